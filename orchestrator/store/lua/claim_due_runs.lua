-- Return the ids of a queue's runs that are due, have been unpaused, or have a stop request.
local schedule_key = KEYS[1]
local CLAIM_MS = 2000

local due_run_ids = {}
local entries = redis.call('ZRANGE', schedule_key, 0, -1, 'WITHSCORES')
for index = 1, #entries, 2 do
  local run_id = entries[index]
  local due_ms = tonumber(entries[index + 1])
  local key = get_run_key(run_id)
  local is_unpaused = redis.call('HEXISTS', key, RunField.HAS_PAUSED_STEPS) == 1 and not with_run(key, is_paused)
  if due_ms <= now_ms or is_unpaused or has_key(join_key(key, RunKey.STOP)) then
    -- Other schedulers skip the run for CLAIM_MS, and then claim it if this one has died.
    redis.call('ZADD', schedule_key, now_ms + CLAIM_MS, run_id)
    redis.call('HDEL', key, RunField.HAS_PAUSED_STEPS)
    table.insert(due_run_ids, run_id)
  end
end
return due_run_ids

-- The only write path of a step: apply a batch of commands once, and only under the current fence.
-- Return 0 if the lease is lost. From ARGV[6] on, each command is its length followed by its parts.
local step_key = get_step_key(ARGV[1])
local fence = ARGV[2]
local write_number = tonumber(ARGV[3])
local release_delay_ms = tonumber(ARGV[4]) -- nil keeps the lease.
local lease_ms = tonumber(ARGV[5])
local FALLBACK_ADVANCE_DELAY_MS = 200

local write_count = get_number(step_key, StepField.WRITE_COUNT)
local is_retry = redis.call('HGET', step_key, StepField.FENCE) == fence and write_number <= write_count
if is_retry then return 1 end
if not is_lease_holder(step_key, fence) then return 0 end
if write_number > write_count + 1 then
  -- Redis has restarted without this holder's last writes. The next holder continues from the remaining journal.
  revoke_lease(step_key)
  return 0
end

local index = 6
while index <= #ARGV do
  local length = tonumber(ARGV[index])
  redis.call(unpack(ARGV, index + 1, index + length))
  index = index + length + 1
end
redis.call('HSET', step_key, StepField.WRITE_COUNT, write_number)

if release_delay_ms then
  add_elapsed_time(step_key, lease_ms)
  redis.call('HSET', step_key,
    StepField.LEASE_EXPIRY_MS, 0,
    StepField.PUBLISH_COUNT, 0,
    StepField.NOT_BEFORE_MS, now_ms + release_delay_ms)
  -- The worker advances the run itself, unless it dies first or is shutting down.
  if is_live() then schedule_run(now_ms + FALLBACK_ADVANCE_DELAY_MS) end
end
return 1

-- Record the open steps, revoke expired leases, and return the ids of the steps that need a queue message.
-- The arguments after `lease_ms` are pairs of step id and step.
local expected_version = ARGV[1]
local lease_ms = tonumber(ARGV[2])
if not is_live() or get_run_field(RunField.VERSION) ~= expected_version then return {} end
redis.call('HDEL', run_key, RunField.UNSUPPORTED_REASON)

local is_run_paused = is_paused()
local queue = get_run_field(RunField.QUEUE)
local has_backlog = redis.call('LLEN', queue) > 0
local last_served_ms = tonumber(redis.call('GET', join_key(KeyPrefix.LAST_SERVED, queue))) or 0

-- After an outage every lease has expired, so the holders get a grace period in which to renew.
local available_since_ms = now_ms
if now_ms - get_number(GlobalKey.HEARTBEAT, HeartbeatField.LATEST_MS) < lease_ms / 2 then
  available_since_ms = get_number(GlobalKey.HEARTBEAT, HeartbeatField.UNINTERRUPTED_SINCE_MS)
end
local grace_end_ms = available_since_ms + lease_ms / 3

-- The queue is FIFO, so a message is lost if the queue is empty or a later message has been served.
local function needs_message(step_key)
  if get_number(step_key, StepField.PUBLISH_COUNT) == 0 then return true end
  local published_at_ms = get_number(step_key, StepField.PUBLISHED_AT_MS)
  return now_ms - published_at_ms >= lease_ms / 4 and (not has_backlog or published_at_ms < last_served_ms)
end

local step_ids_to_publish = {}
local run_due_ms = now_ms + lease_ms
for index = 3, #ARGV, 2 do
  local step_id = ARGV[index]
  local step_key = get_step_key(step_id)
  if redis.call('HSETNX', step_key, StepField.STEP, ARGV[index + 1]) == 1 then
    redis.call('SADD', get_subkey(RunKey.STEP_IDS), step_id)
  end
  redis.call('SADD', get_subkey(RunKey.OPEN_STEP_IDS), step_id)

  local revoke_at_ms = math.max(get_number(step_key, StepField.LEASE_EXPIRY_MS), grace_end_ms)
  if now_ms >= revoke_at_ms and has_lease(step_key) then revoke_lease(step_key) end

  local step_due_ms
  if has_result(step_id) then
    step_due_ms = now_ms
  elseif has_lease(step_key) then
    step_due_ms = revoke_at_ms
  elseif is_run_paused then
    redis.call('HSET', run_key, RunField.HAS_PAUSED_STEPS, 1)
    step_due_ms = now_ms + lease_ms
  elseif get_number(step_key, StepField.NOT_BEFORE_MS) > now_ms then
    step_due_ms = get_number(step_key, StepField.NOT_BEFORE_MS)
  else
    if needs_message(step_key) then
      redis.call('HINCRBY', step_key, StepField.PUBLISH_COUNT, 1)
      redis.call('HSET', step_key, StepField.PUBLISHED_AT_MS, now_ms)
      table.insert(step_ids_to_publish, step_id)
    end
    step_due_ms = now_ms + (has_backlog and lease_ms or lease_ms / 4)
  end
  run_due_ms = math.min(run_due_ms, step_due_ms)
end
schedule_run(math.ceil(run_due_ms))
return step_ids_to_publish

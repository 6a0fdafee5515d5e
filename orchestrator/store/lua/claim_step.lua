-- Lease a step. Return nil if it is not claimable. A retry with the same token returns the same lease.
local step_id, token, worker, lease_ms, queue = unpack(ARGV)
local step_key = get_step_key(step_id)
local LAST_SERVED_TTL_SECONDS = 3600

if redis.call('HGET', step_key, StepField.CLAIM_TOKEN) ~= token then
  if not is_live() or get_run_field(RunField.QUEUE) ~= queue then return nil end
  if not is_open_step(step_id) or has_result(step_id) then return nil end
  if has_lease(step_key) or get_number(step_key, StepField.NOT_BEFORE_MS) > now_ms then return nil end

  -- The fence follows the clock, so it still increases after Redis has restarted without its last writes.
  local fence = math.max(get_number(step_key, StepField.FENCE) + 1, now_ms)
  redis.call('HINCRBY', step_key, StepField.CLAIM_COUNT, 1)
  redis.call('HDEL', step_key, StepField.SUSPENSION)
  if get_number(step_key, StepField.PUBLISH_COUNT) == 1 then
    local published_at_ms = get_number(step_key, StepField.PUBLISHED_AT_MS)
    redis.call('SET', join_key(KeyPrefix.LAST_SERVED, queue), published_at_ms, 'EX', LAST_SERVED_TTL_SECONDS)
  end
  redis.call('HSET', step_key,
    StepField.FENCE, fence,
    StepField.CLAIM_TOKEN, token,
    StepField.WORKER, worker,
    StepField.LEASE_EXPIRY_MS, now_ms + lease_ms,
    StepField.COUNTED_UNTIL_MS, now_ms,
    StepField.WRITE_COUNT, 0)
  redis.call('HSET', run_key, RunField.HAS_STARTED, 1)
end

return {
  redis.call('HMGET', step_key, StepField.FENCE, StepField.STEP, StepField.CLAIM_COUNT, StepField.TAKEOVER_COUNT),
  redis.call('HMGET', run_key, RunField.VERSION, RunField.SPEC, RunField.FORMAT_VERSION),
}

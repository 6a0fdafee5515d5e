-- Change the state from `needs_review` to `succeeded`, and replace the last round.
-- Return 0 if the run has another state or its version has changed.
local token, expected_version, round, reason, event = unpack(ARGV)
if get_run_field(RunField.END_TOKEN) == token then return 1 end
if get_run_field(RunField.STATE) ~= 'needs_review' then return 0 end
if get_run_field(RunField.VERSION) ~= expected_version then return 0 end

redis.call('LSET', get_subkey(RunKey.ROUNDS), -1, round)
-- The approved round is final, so resume_run must not reopen it for its unfinished attempts.
if redis.call('HDEL', run_key, RunField.HAS_PROVISIONAL_ROUND) == 1 then
  redis.call('DEL', get_subkey(RunKey.OPEN_STEP_IDS))
end
redis.call('HDEL', run_key, RunField.END_CAUSE)
redis.call('HINCRBY', run_key, RunField.VERSION, 1)
redis.call('HSET', run_key,
  RunField.STATE, 'succeeded',
  RunField.END_REASON, reason,
  RunField.END_TOKEN, token)
append_run_event(event)
report_to_backlog('succeeded: ' .. reason, true)
return 1

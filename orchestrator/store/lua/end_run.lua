-- End the run. Return 0 if it has ended or its version has changed; an empty `expected_version` matches any.
-- Unfinished steps stay, for resume_run.
-- `round`, if present, is the open round, closed with its finished attempts. Unless the run has succeeded it is
-- provisional: resume_run removes it again, and the remaining attempts continue.
local token, expected_version, state, reason, cause, event, round, round_event = unpack(ARGV)
if get_run_field(RunField.END_TOKEN) == token then return 1 end
if not is_live() then return 0 end
if expected_version ~= '' and get_run_field(RunField.VERSION) ~= expected_version then return 0 end

if round then
  redis.call('RPUSH', get_subkey(RunKey.ROUNDS), round)
  append_run_event(round_event)
  if state == 'succeeded' then
    redis.call('DEL', get_subkey(RunKey.OPEN_STEP_IDS))
  else
    redis.call('HSET', run_key, RunField.HAS_PROVISIONAL_ROUND, 1)
  end
end
redis.call('HSET', run_key, RunField.END_TOKEN, token)
set_final_state(state, reason, cause, event)
report_to_backlog(state .. ': ' .. reason, state == 'succeeded')
return 1

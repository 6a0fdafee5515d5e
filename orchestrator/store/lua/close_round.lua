-- Close the open round, or replace the last one if it has that `round_number`.
-- Return 0 if the run has ended or its version has changed.
local expected_version, round_number, round, event = unpack(ARGV)
if not is_live() or get_run_field(RunField.VERSION) ~= expected_version then return 0 end

redis.call('HINCRBY', run_key, RunField.VERSION, 1)
local rounds_key = get_subkey(RunKey.ROUNDS)
if tonumber(round_number) < redis.call('LLEN', rounds_key) then
  redis.call('LSET', rounds_key, round_number, round)
else
  redis.call('RPUSH', rounds_key, round)
end
redis.call('DEL', get_subkey(RunKey.OPEN_STEP_IDS))
append_run_event(event)
schedule_run(0)
return 1

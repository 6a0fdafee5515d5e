-- Record why a worker cannot read this run. Return 1 if the run has been asked to stop immediately.
local reason, event = unpack(ARGV)
if not is_live() then return 0 end

if get_run_field(RunField.UNSUPPORTED_REASON) ~= reason then
  redis.call('HSET', run_key, RunField.UNSUPPORTED_REASON, reason)
  append_run_event(event)
end
return get_run_field(RunField.STOP_MODE) == StopMode.NOW and 1 or 0

-- Append an event that belongs to no step.
local event = ARGV[1]
if has_key(run_key) then append_run_event(event) end

-- Move a live run to another queue.
local queue, event = unpack(ARGV)
if not is_live() or get_run_field(RunField.QUEUE) == queue then return end

move_to_queue(queue)
append_run_event(event)

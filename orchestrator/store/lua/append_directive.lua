-- Append to the run's directive, so that a second directive does not replace an unread one.
-- A backlog passes it on to each task that has started and has not succeeded.
local token, text, event = unpack(ARGV)
if not has_key(run_key) or get_run_field(RunField.DIRECTIVE_TOKEN) == token then return end

local function append_text()
  local directive_key = get_subkey(RunKey.DIRECTIVE)
  local separator = has_key(directive_key) and '\n' or ''
  redis.call('APPEND', directive_key, separator .. text)
  append_run_event(event)
end

redis.call('HSET', run_key, RunField.DIRECTIVE_TOKEN, token)
append_text()
for _, task_run_id in ipairs(redis.call('HKEYS', get_subkey(RunKey.TASKS))) do
  local task_key = get_run_key(task_run_id)
  if redis.call('HGET', task_key, RunField.STATE) ~= 'succeeded' then with_run(task_key, append_text) end
end

-- Return, for each run id in ARGV, its final state, 'forgotten' if it was deleted, or '' if it is live or unknown.
local states = {}
for index, run_id in ipairs(ARGV) do
  local state = redis.call('HGET', get_run_key(run_id), RunField.STATE)
  if not state and redis.call('ZSCORE', GlobalKey.DELETED_RUN_IDS, run_id) then state = 'forgotten' end
  states[index] = state or ''
end
return states

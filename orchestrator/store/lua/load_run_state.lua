-- Read all that a flow needs, atomically, or return nil if the run is not live. A stop key moves into the run's hash.
if not is_live() then return nil end

local stop_request = redis.call('GET', get_subkey(RunKey.STOP))
if stop_request then
  redis.call('DEL', get_subkey(RunKey.STOP))
  local is_immediate = stop_request:lower():match('^%s*now%s*$') or get_run_field(RunField.STOP_MODE) == StopMode.NOW
  redis.call('HSET', run_key, RunField.STOP_MODE, is_immediate and StopMode.NOW or StopMode.AFTER_ROUND)
end

local open_step_ids = list_open_step_ids()
local results = {}
local suspensions = {}
local delayed_step_ids = {}
for _, step_id in ipairs(open_step_ids) do
  local step_key = get_step_key(step_id)
  local result = redis.call('HGET', get_subkey(RunKey.RESULTS), step_id)
  if result then table.insert(results, result) end
  local suspension = redis.call('HGET', step_key, StepField.SUSPENSION)
  if suspension then table.insert(suspensions, {step_id, suspension}) end
  if get_number(step_key, StepField.NOT_BEFORE_MS) > now_ms then table.insert(delayed_step_ids, step_id) end
end

local run_fields = redis.call('HMGET', run_key,
  RunField.VERSION, RunField.QUEUE, RunField.STOP_MODE, RunField.ELAPSED_MS, RunField.SPEC, RunField.FORMAT_VERSION)
local rounds = redis.call('LRANGE', get_subkey(RunKey.ROUNDS), 0, -1)
return {run_fields, rounds, open_step_ids, results, suspensions, delayed_step_ids, list_task_states(), is_paused()}

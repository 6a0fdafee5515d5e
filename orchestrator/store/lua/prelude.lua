-- Prepended to every script. Names such as RunField.STATE come from keys.py.
-- Time is read from Redis, so clock skew between hosts has no effect.
local time = redis.call('TIME')
local now_ms = time[1] * 1000 + math.floor(time[2] / 1000)

-- The functions below that take no key work on this run.
local run_key = KEYS[1]

local function join_key(prefix, suffix)
  return prefix .. ':' .. suffix
end

local function get_subkey(suffix)
  return join_key(run_key, suffix)
end

local function get_step_key(step_id)
  return join_key(get_subkey(StepKey.STATE), step_id)
end

-- Return a hash field as a number, or 0 if it is missing.
local function get_number(key, field)
  return tonumber(redis.call('HGET', key, field)) or 0
end

local function get_run_field(field)
  return redis.call('HGET', run_key, field)
end

local function has_key(key)
  return redis.call('EXISTS', key) == 1
end

local function get_run_key(run_id)
  return join_key(KeyPrefix.RUN, run_id)
end

-- Return the result of `action`, during which the functions that take no key work on the run at `key`.
local function with_run(key, action)
  local own_key = run_key
  run_key = key
  local result = action()
  run_key = own_key
  return result
end

-- Return the key of the run's backlog, or false if the run is not a task.
local function get_backlog_key()
  local backlog_id = get_run_field(RunField.BACKLOG_ID)
  return backlog_id and get_run_key(backlog_id)
end

-- Call `action` on each live task of a backlog, in the scenario's order. Any other run has none.
local function for_each_live_task(action)
  for _, task_run_id in ipairs(redis.call('ZRANGE', get_subkey(RunKey.LIVE_TASK_IDS), 0, -1)) do
    with_run(get_run_key(task_run_id), action)
  end
end

local function is_paused()
  local backlog_key = get_backlog_key()
  return has_key(get_subkey(RunKey.PAUSE)) or (backlog_key and has_key(join_key(backlog_key, RunKey.PAUSE)))
end

-- Return whether the run exists and has not ended.
local function is_live()
  return get_run_field(RunField.STATE) == ''
end

local function list_open_step_ids()
  return redis.call('SMEMBERS', get_subkey(RunKey.OPEN_STEP_IDS))
end

local function is_open_step(step_id)
  return redis.call('SISMEMBER', get_subkey(RunKey.OPEN_STEP_IDS), step_id) == 1
end

local function has_result(step_id)
  return redis.call('HEXISTS', get_subkey(RunKey.RESULTS), step_id) == 1
end

-- Return whether the step has a holder. An expired lease counts until it is revoked.
local function has_lease(step_key)
  return get_number(step_key, StepField.LEASE_EXPIRY_MS) > 0
end

local function is_lease_holder(step_key, fence)
  return redis.call('HGET', step_key, StepField.FENCE) == fence and has_lease(step_key)
end

local function revoke_lease(step_key)
  redis.call('HSET', step_key, StepField.LEASE_EXPIRY_MS, 0, StepField.PUBLISH_COUNT, 0)
  redis.call('HINCRBY', step_key, StepField.TAKEOVER_COUNT, 1)
end

-- Set the time at which a scheduler next advances the run. Return the run's queue.
local function schedule_run(due_ms)
  local run_id, queue = unpack(redis.call('HMGET', run_key, RunField.ID, RunField.QUEUE))
  redis.call('ZADD', join_key(KeyPrefix.SCHEDULE, queue), due_ms, run_id)
  return queue
end

local function unschedule_run()
  local run_id, queue = unpack(redis.call('HMGET', run_key, RunField.ID, RunField.QUEUE))
  redis.call('ZREM', join_key(KeyPrefix.SCHEDULE, queue), run_id)
end

-- Make the run due now, and unblock one scheduler of its queue.
local function wake_scheduler()
  local queue = schedule_run(0)
  local signal_key = join_key(KeyPrefix.WAKE_SIGNAL, queue)
  redis.call('LPUSH', signal_key, 1)
  redis.call('LTRIM', signal_key, 0, 0)
  redis.call('EXPIRE', signal_key, 60)
end

-- Append an event of the run itself. Unlike the events of steps, it survives trim_run.
local function append_run_event(event)
  local event_id = redis.call('XADD', get_subkey(RunKey.EVENTS), '*', EVENT_FIELD, event)
  redis.call('XADD', get_subkey(RunKey.PERMANENT_EVENTS), event_id, EVENT_FIELD, event)
end

-- Assign the run to `queue`. Its messages stay in the old queue, so its open steps are published again.
local function move_to_queue(queue)
  unschedule_run()
  redis.call('HINCRBY', run_key, RunField.VERSION, 1)
  redis.call('HSET', run_key, RunField.QUEUE, queue)
  for _, step_id in ipairs(list_open_step_ids()) do
    redis.call('HDEL', get_step_key(step_id), StepField.PUBLISH_COUNT)
  end
  wake_scheduler()
  for_each_live_task(function() move_to_queue(queue) end)
end

-- End the run. A backlog's live tasks stop with it, and continue when it is resumed.
local function set_final_state(state, reason, cause, event)
  local run_id = get_run_field(RunField.ID)
  redis.call('HINCRBY', run_key, RunField.VERSION, 1)
  redis.call('HSET', run_key, RunField.STATE, state, RunField.END_REASON, reason, RunField.END_CAUSE, cause)
  redis.call('ZADD', GlobalKey.UNTRIMMED_RUN_IDS, now_ms, run_id)
  unschedule_run()
  append_run_event(event)
  for_each_live_task(function()
    local task_reason = 'its backlog has ended'
    set_final_state('stopped', task_reason, '', cjson.encode({kind = 'ended', text = 'stopped: ' .. task_reason, ok = false}))
  end)
  redis.call('DEL', get_subkey(RunKey.LIVE_TASK_IDS))
end

-- Return whether a backlog is live and still at the version on which `command`, a TaskCommand, is based.
local function is_command_current(command)
  local state, version = unpack(redis.call('HMGET', get_run_key(command.backlog_id), RunField.STATE, RunField.VERSION))
  return state == '' and tonumber(version) == command.backlog_version
end

-- If the run is a task, record its state in its backlog, and add a note with `text` to the backlog's events.
-- `command` is the backlog's own TaskCommand, if that has caused the change. Any other change outdates its decisions.
local function report_to_backlog(text, is_ok, command)
  local backlog_key = get_backlog_key()
  if not backlog_key then return end
  local run_id, task_id, position = unpack(redis.call('HMGET', run_key, RunField.ID, RunField.TASK_ID, RunField.TASK_POSITION))
  local is_task_live = is_live()
  with_run(backlog_key, function()
    if is_task_live then
      redis.call('ZADD', get_subkey(RunKey.LIVE_TASK_IDS), position, run_id)
    else
      redis.call('ZREM', get_subkey(RunKey.LIVE_TASK_IDS), run_id)
    end
    append_run_event(cjson.encode({kind = 'note', text = 'task ' .. task_id .. ' ' .. text, ok = is_ok}))
    if command then
      redis.call('HSET', get_subkey(RunKey.TASKS), run_id, command.resume_count)
    else
      redis.call('HINCRBY', run_key, RunField.VERSION, 1)
      if is_live() then wake_scheduler() end
    end
  end)
end

-- Add the time since the previous call, up to `max_ms`, to the step, the run and its backlog.
-- Concurrent steps count once in the run and the backlog.
local function add_elapsed_time(step_key, max_ms)
  local step_start_ms = math.max(get_number(step_key, StepField.COUNTED_UNTIL_MS), now_ms - max_ms)
  redis.call('HINCRBY', step_key, StepField.ELAPSED_MS, math.max(0, now_ms - step_start_ms))
  redis.call('HSET', step_key, StepField.COUNTED_UNTIL_MS, now_ms)
  for _, key in ipairs({run_key, get_backlog_key() or nil}) do
    local run_start_ms = math.max(step_start_ms, get_number(key, RunField.COUNTED_UNTIL_MS))
    redis.call('HINCRBY', key, RunField.ELAPSED_MS, math.max(0, now_ms - run_start_ms))
    redis.call('HSET', key, RunField.COUNTED_UNTIL_MS, now_ms)
  end
end

-- Return the position, state, reason, cause, version and resume count of each task that a backlog has started.
local function list_task_states()
  local states = {}
  local resume_counts = redis.call('HGETALL', get_subkey(RunKey.TASKS))
  for index = 1, #resume_counts, 2 do
    local state = redis.call('HMGET', get_run_key(resume_counts[index]),
      RunField.TASK_POSITION, RunField.STATE, RunField.END_REASON, RunField.END_CAUSE, RunField.VERSION)
    table.insert(state, resume_counts[index + 1])
    table.insert(states, state)
  end
  return states
end


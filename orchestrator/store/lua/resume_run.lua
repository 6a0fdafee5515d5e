-- Make a run live again, with a new spec and on `queue`.
-- A non-empty `discard_after` discards the open steps. It is the round count on which the caller based that decision,
-- and the script returns 0 if the count has changed. It also does if a backlog's `command` for its task is outdated,
-- or if another resume has replaced the spec that the caller read, which had `expected_resume_count`.
local spec, summary, queue, event, format_version, discard_after, usd_limit, token_limit, encoded_command = unpack(ARGV)
local resume_count, expected_resume_count = unpack(ARGV, 10)
if not has_key(run_key) then return 1 end
if is_live() and get_run_field(RunField.SPEC) == spec then return 1 end
local stored_resume_count = get_run_field(RunField.RESUME_COUNT)
if stored_resume_count and expected_resume_count ~= '' and stored_resume_count ~= expected_resume_count then return 0 end
local command = encoded_command ~= '' and cjson.decode(encoded_command)
if command and not (is_command_current(command) and get_number(run_key, RunField.VERSION) == command.task_version) then
  return 0
end
local rounds_key = get_subkey(RunKey.ROUNDS)
local discards_open_steps = discard_after ~= ''
if discards_open_steps and redis.call('LLEN', rounds_key) ~= tonumber(discard_after) then return 0 end

redis.call('HSET', run_key,
  RunField.STATE, '',
  RunField.SPEC, spec,
  RunField.RESUME_COUNT, resume_count,
  RunField.SUMMARY, summary,
  RunField.USD_LIMIT, usd_limit,
  RunField.TOKEN_LIMIT, token_limit,
  RunField.FORMAT_VERSION, format_version)
local has_provisional_round = redis.call('HDEL', run_key, RunField.HAS_PROVISIONAL_ROUND) == 1
if discards_open_steps then
  for _, step_id in ipairs(list_open_step_ids()) do
    redis.call('HSET', get_step_key(step_id), StepField.LEASE_EXPIRY_MS, 0)
  end
  redis.call('DEL', get_subkey(RunKey.OPEN_STEP_IDS))
elseif has_provisional_round then
  redis.call('RPOP', rounds_key)
end
redis.call('HDEL', run_key, RunField.END_REASON, RunField.END_CAUSE, RunField.STOP_MODE, RunField.END_TOKEN)
redis.call('DEL', get_subkey(RunKey.PAUSE), get_subkey(RunKey.STOP))
redis.call('ZREM', GlobalKey.UNTRIMMED_RUN_IDS, get_run_field(RunField.ID))
for _, step_id in ipairs(list_open_step_ids()) do
  redis.call('HDEL', get_step_key(step_id), StepField.TAKEOVER_COUNT, StepField.NOT_BEFORE_MS)
end
move_to_queue(queue)
append_run_event(event)
report_to_backlog(command and command.note or 'resumed', true, command)
return 1

-- Delete an ended run, with its tasks. Return 0 if one of them is live, or the run's round count has changed.
-- `suffixes` is JSON, with every RunKey under `run` and every StepKey under `step`.
local expected_round_count = tonumber(ARGV[1])
local retention_ms = tonumber(ARGV[2])
local suffixes = cjson.decode(ARGV[3])
if not has_key(run_key) then return 1 end
if is_live() or has_key(get_subkey(RunKey.LIVE_TASK_IDS)) then return 0 end
if redis.call('LLEN', get_subkey(RunKey.ROUNDS)) ~= expected_round_count then return 0 end

local function delete_keys()
  for _, step_id in ipairs(redis.call('SMEMBERS', get_subkey(RunKey.STEP_IDS))) do
    for _, suffix in ipairs(suffixes.step) do redis.call('UNLINK', join_key(get_subkey(suffix), step_id)) end
  end
  for _, journal_key in ipairs(redis.call('SMEMBERS', get_subkey(RunKey.NAMED_JOURNAL_KEYS))) do
    redis.call('UNLINK', journal_key)
  end
  redis.call('ZREM', GlobalKey.UNTRIMMED_RUN_IDS, get_run_field(RunField.ID))
  for _, suffix in ipairs(suffixes.run) do redis.call('UNLINK', get_subkey(suffix)) end
  redis.call('UNLINK', run_key)
end

local run_id = get_run_field(RunField.ID)
for _, task_run_id in ipairs(redis.call('HKEYS', get_subkey(RunKey.TASKS))) do
  with_run(get_run_key(task_run_id), delete_keys)
end
delete_keys()
redis.call('ZREM', GlobalKey.RUN_IDS, run_id)

-- Workers read this set to delete the run's directories.
redis.call('ZREMRANGEBYSCORE', GlobalKey.DELETED_RUN_IDS, 0, now_ms - retention_ms)
redis.call('ZADD', GlobalKey.DELETED_RUN_IDS, now_ms, run_id)
return 1

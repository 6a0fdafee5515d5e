-- Return a RunOverview (replies.py) as JSON, and the rounds from `first_round_index` on, for each run in KEYS.
local first_round_index = ARGV[1]
local OVERVIEW_FIELDS = {
  RunField.ID, RunField.FORMAT_VERSION, RunField.SUMMARY, RunField.STATE, RunField.END_REASON, RunField.END_CAUSE,
  RunField.QUEUE, RunField.CREATED_AT_MS, RunField.ELAPSED_MS, RunField.UNPRICED_MODEL, RunField.HAS_STARTED,
  RunField.STOP_MODE, RunField.UNSUPPORTED_REASON,
}
local USAGE_FIELDS = {
  UsageField.INPUT_TOKENS, UsageField.OUTPUT_TOKENS, UsageField.CACHE_READ_TOKENS, UsageField.CACHE_WRITE_TOKENS,
  UsageField.USD,
}

-- Return a table of those of `fields` that the hash has.
local function read_fields(key, fields)
  local values = {}
  for index, value in ipairs(redis.call('HMGET', key, unpack(fields))) do values[fields[index]] = value or nil end
  return values
end

local function read_open_step(step_key)
  local step = read_fields(step_key, {StepField.WORKER, StepField.ACTION, StepField.WAIT_REASON})
  step.is_leased = get_number(step_key, StepField.LEASE_EXPIRY_MS) > now_ms
  step.delay_seconds = math.max(0, get_number(step_key, StepField.NOT_BEFORE_MS) - now_ms) / 1000
  return step
end

local function read_overview(key)
  local overview = read_fields(key, OVERVIEW_FIELDS)
  if overview[RunField.END_CAUSE] == '' then overview[RunField.END_CAUSE] = nil end
  overview.usage = read_fields(key, USAGE_FIELDS)
  overview.is_paused = with_run(key, is_paused)
  overview.worker_count = redis.call('ZCOUNT', join_key(KeyPrefix.WORKERS, overview[RunField.QUEUE]), now_ms, '+inf')
  overview.steps = {}
  for _, step_id in ipairs(redis.call('SMEMBERS', join_key(key, RunKey.OPEN_STEP_IDS))) do
    overview.steps[step_id] = read_open_step(join_key(join_key(key, StepKey.STATE), step_id))
  end
  return overview
end

local replies = {}
for _, key in ipairs(KEYS) do
  if has_key(key) then
    local rounds = redis.call('LRANGE', join_key(key, RunKey.ROUNDS), first_round_index, -1)
    table.insert(replies, {cjson.encode(read_overview(key)), rounds})
  end
end
return replies

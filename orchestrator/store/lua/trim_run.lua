-- Delete the journals, screenshots and step events of a run that ended at least `retention_ms` ago.
-- The data that `resume`, `diff` and `pull` need stays.
local run_id, retention_ms, event = unpack(ARGV)
local ended_at_ms = redis.call('ZSCORE', GlobalKey.UNTRIMMED_RUN_IDS, run_id)
if not ended_at_ms or now_ms - ended_at_ms < tonumber(retention_ms) then return end
redis.call('ZREM', GlobalKey.UNTRIMMED_RUN_IDS, run_id)

local function is_resumable(step_id)
  return is_open_step(step_id) and not has_result(step_id)
end

local journal_prefix = get_subkey(StepKey.JOURNAL)

-- The first entry of a journal names the step whose conversation it continues, if there is one.
local function get_continued_step_id(step_id)
  local first_entry = redis.call('LINDEX', join_key(journal_prefix, step_id), 0)
  return first_entry and cjson.decode(first_entry).continued_step_id or ''
end

local is_kept_by_step_id = {}
for _, open_step_id in ipairs(list_open_step_ids()) do
  local step_id = is_resumable(open_step_id) and open_step_id or ''
  while step_id ~= '' do
    is_kept_by_step_id[step_id] = true
    step_id = get_continued_step_id(step_id)
  end
end

for _, step_id in ipairs(redis.call('SMEMBERS', get_subkey(RunKey.STEP_IDS))) do
  if not is_kept_by_step_id[step_id] then
    redis.call('UNLINK', join_key(journal_prefix, step_id), join_key(get_subkey(StepKey.SNAPSHOTS), step_id))
  end
end
for _, journal_key in ipairs(redis.call('SMEMBERS', get_subkey(RunKey.NAMED_JOURNAL_KEYS))) do
  local step_id = journal_key:match('^:([^:]*)', #journal_prefix + 1)
  if not is_resumable(step_id) then redis.call('UNLINK', journal_key) end
end

local attachments_key = get_subkey(RunKey.ATTACHMENTS)
for _, name in ipairs(redis.call('HKEYS', attachments_key)) do
  if name:match('^image:') or name:match('^cached_prompt:') then redis.call('HDEL', attachments_key, name) end
end

local events_key = get_subkey(RunKey.EVENTS)
redis.call('UNLINK', events_key)
for _, entry in ipairs(redis.call('XRANGE', get_subkey(RunKey.PERMANENT_EVENTS), '-', '+')) do
  local event_id, fields = unpack(entry)
  redis.call('XADD', events_key, event_id, unpack(fields))
end
redis.call('XADD', events_key, '*', EVENT_FIELD, event)

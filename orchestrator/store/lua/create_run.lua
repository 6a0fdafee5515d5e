-- Create a run. Its packs and attachments are uploaded first, and expire unless this script runs.
-- A task has a `command`, and is created only if that is current. The arguments after it are events.
local run_id, format_version, queue, spec, summary, usd_limit, token_limit, encoded_command = unpack(ARGV)
local command = encoded_command ~= '' and cjson.decode(encoded_command)
if has_key(run_key) or (command and not is_command_current(command)) then return end

redis.call('HSET', run_key,
  RunField.ID, run_id,
  RunField.FORMAT_VERSION, format_version,
  RunField.QUEUE, queue,
  RunField.SPEC, spec,
  RunField.SUMMARY, summary,
  RunField.USD_LIMIT, usd_limit,
  RunField.TOKEN_LIMIT, token_limit,
  RunField.STATE, '',
  RunField.CREATED_AT_MS, now_ms,
  RunField.VERSION, 0)
redis.call('PERSIST', get_subkey(RunKey.PACKS))
redis.call('PERSIST', get_subkey(RunKey.ATTACHMENTS))
if command then
  redis.call('HSET', run_key,
    RunField.BACKLOG_ID, command.backlog_id,
    RunField.TASK_ID, command.task_id,
    RunField.TASK_POSITION, command.position)
  -- No step of a backlog reads its directive, so that key has all of them.
  local directive = redis.call('GET', join_key(get_backlog_key(), RunKey.DIRECTIVE))
  if directive then redis.call('SET', get_subkey(RunKey.DIRECTIVE), directive) end
  report_to_backlog(command.note, true, command)
else
  redis.call('ZADD', GlobalKey.RUN_IDS, now_ms, run_id)
end
for index = 9, #ARGV do append_run_event(ARGV[index]) end
wake_scheduler()

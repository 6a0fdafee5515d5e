-- Return the id of each step of the run, with the values of the hash fields that ARGV names.
local replies = {}
for _, step_id in ipairs(redis.call('SMEMBERS', get_subkey(RunKey.STEP_IDS))) do
  table.insert(replies, {step_id, redis.call('HMGET', get_step_key(step_id), unpack(ARGV))})
end
return replies

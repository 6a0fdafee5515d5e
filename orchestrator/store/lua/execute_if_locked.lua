-- Execute the command in the other arguments, unless the lock KEYS[1] has expired or passed to another holder.
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
redis.call(unpack(ARGV, 2))
return 1

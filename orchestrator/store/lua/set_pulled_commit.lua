-- Record the commit that the user has pulled into a repository.
local commit = ARGV[1]
if has_key(run_key) then redis.call('HSET', run_key, RunField.PULLED_COMMIT, commit) end

-- Record that a worker is alive, and since when heartbeats have reached Redis without an outage.
local workers_key = KEYS[1]
local worker = ARGV[1]
local lease_ms = tonumber(ARGV[2])

redis.call('ZREMRANGEBYSCORE', workers_key, 0, now_ms)
redis.call('ZADD', workers_key, now_ms + lease_ms, worker)
redis.call('PEXPIRE', workers_key, lease_ms)
if now_ms - get_number(GlobalKey.HEARTBEAT, HeartbeatField.LATEST_MS) >= lease_ms / 2 then
  redis.call('HSET', GlobalKey.HEARTBEAT, HeartbeatField.UNINTERRUPTED_SINCE_MS, now_ms)
end
redis.call('HSET', GlobalKey.HEARTBEAT, HeartbeatField.LATEST_MS, now_ms)

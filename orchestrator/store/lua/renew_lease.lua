-- Extend a lease, and return the run's control state and spending. Return nil if the lease is lost.
-- Before a model call, `encoded_request` asks for a reservation of that call's worst-case cost.
local step_id, fence, lease_ms, take_directive, encoded_request = unpack(ARGV)
local step_key = get_step_key(step_id)
if not is_lease_holder(step_key, fence) then return nil end
redis.call('HSET', step_key, StepField.LEASE_EXPIRY_MS, now_ms + lease_ms)
add_elapsed_time(step_key, lease_ms)

local is_run_paused = is_paused()
local version = get_number(run_key, RunField.VERSION)
local backlog_key = get_backlog_key()

local function get_spending(key)
  local tokens = get_number(key, UsageField.INPUT_TOKENS)
    + get_number(key, UsageField.OUTPUT_TOKENS)
    + get_number(key, UsageField.CACHE_READ_TOKENS)
    + get_number(key, UsageField.CACHE_WRITE_TOKENS)
  return get_number(key, UsageField.USD), tokens
end

-- The granted reservations are a hash of id to "usd tokens". The waiting ones are a sorted set of id by priority.
local reservations_key = get_subkey(RunKey.RESERVATIONS)
local queue_key = get_subkey(RunKey.RESERVATION_QUEUE)

-- Return the step id and the fence of the lease that owns a reservation.
local function parse_reservation_id(reservation_id)
  return reservation_id:match('^(.*) (%d+) %x+$')
end

-- A reservation ends with the lease that its id names: when the step is released, or the lease is revoked.
local function is_stale(reservation_id)
  local owner_id, owner_fence = parse_reservation_id(reservation_id)
  local owner_key = get_step_key(owner_id)
  if not is_lease_holder(owner_key, owner_fence) then return true end
  -- An expired lease may still be renewed after an outage. But only the leases of open steps are ever revoked.
  return get_number(owner_key, StepField.LEASE_EXPIRY_MS) <= now_ms and not is_open_step(owner_id)
end

-- Count the leased agent steps before `attempt_limit` that are between two model calls, or before their first.
-- A step with no lease is not counted: it may be waiting for the worker thread of this one.
local function count_preceding_steps(request, attempt_limit, has_reservation)
  local step_count = 0
  for _, open_id in ipairs(list_open_step_ids()) do
    local attempt, role = open_id:match('^%d+%.(%d+)%.%d+%.(.*)$')
    local has_priority = tonumber(attempt) < attempt_limit and role ~= request.gate_role
    if has_priority and not has_reservation[open_id] and has_lease(get_step_key(open_id)) then
      step_count = step_count + 1
    end
  end
  return step_count
end

-- Add the run's reservations to `total`, and delete the stale ones. Also leave an amount equal to `request` for each
-- preceding step: otherwise later attempts and tasks would spend the budget while it runs tools.
local function add_reservations(total, request, attempt_limit)
  local has_reservation = {}
  local reservations = redis.call('HGETALL', get_subkey(RunKey.RESERVATIONS))
  for index = 1, #reservations, 2 do
    if is_stale(reservations[index]) then
      redis.call('HDEL', get_subkey(RunKey.RESERVATIONS), reservations[index])
    else
      has_reservation[parse_reservation_id(reservations[index])] = true
      local reserved_usd, reserved_tokens = reservations[index + 1]:match('^(%S+) (%S+)$')
      total.usd = total.usd + tonumber(reserved_usd)
      total.tokens = total.tokens + tonumber(reserved_tokens)
    end
  end
  local step_count = count_preceding_steps(request, attempt_limit, has_reservation)
  total.usd = total.usd + step_count * request.usd
  total.tokens = total.tokens + step_count * request.tokens
end

-- Return the spending of the run at `key`, with `request` added.
local function create_total(key, request)
  local spent_usd, spent_tokens = get_spending(key)
  return {usd = spent_usd + request.usd, tokens = spent_tokens + request.tokens}
end

local function is_within_limits(total, usd_limit, token_limit)
  -- The tolerance covers rounding in a request for exactly the remainder.
  return total.usd <= usd_limit * (1 + 1e-9) and total.tokens <= token_limit
end

local function is_within_run_budget(request)
  local total = create_total(run_key, request)
  add_reservations(total, request, request.priority)
  return is_within_limits(total, request.usd_limit, request.token_limit)
end

-- All steps of an earlier task precede this one, and none of a later task.
local function is_within_backlog_budget(request)
  local total = create_total(backlog_key, request)
  local own_key = run_key
  local attempt_limit = math.huge
  with_run(backlog_key, function()
    for_each_live_task(function()
      add_reservations(total, request, run_key == own_key and request.priority or attempt_limit)
      if run_key == own_key then attempt_limit = 0 end
    end)
  end)
  return is_within_limits(total, get_number(backlog_key, RunField.USD_LIMIT), get_number(backlog_key, RunField.TOKEN_LIMIT))
end

-- Return the request's position in the queue.
local function enqueue_request(request)
  redis.call('ZADD', queue_key, request.priority, request.id)
  while true do
    local first_id = redis.call('ZRANGE', queue_key, 0, 0)[1]
    if not is_stale(first_id) then return redis.call('ZRANK', queue_key, request.id) end
    redis.call('ZREM', queue_key, first_id)
  end
end

-- Return whether the reservation is granted, and its position in the queue if it is not.
local function try_reserve(request)
  if redis.call('HEXISTS', reservations_key, request.id) == 1 then return true, 0 end
  -- A delayed copy of a request must not restore a reservation that a later write has settled.
  if get_number(step_key, StepField.WRITE_COUNT) > request.write_count then return false, 0 end
  -- A resume changes the version, and may have changed the limits.
  if is_run_paused or not is_live() or version ~= request.version then return false, 0 end

  local position = enqueue_request(request)
  if position > 0 then return false, position end
  if not is_within_run_budget(request) then return false, 0 end
  if backlog_key and not is_within_backlog_budget(request) then return false, 0 end
  redis.call('ZREM', queue_key, request.id)
  redis.call('HSET', reservations_key, request.id, request.usd .. ' ' .. request.tokens)
  return true, 0
end

-- The step's hash keeps the directive until the journal has it, so a crash between the two loses nothing.
local function move_directive_to_step()
  if is_run_paused or not is_live() or redis.call('HEXISTS', step_key, StepField.DIRECTIVE) == 1 then return end
  local directive = redis.call('GET', get_subkey(RunKey.DIRECTIVE))
  if directive then
    redis.call('HSET', step_key, StepField.DIRECTIVE, directive)
    redis.call('RPUSH', get_subkey(RunKey.READ_DIRECTIVES), directive)
    redis.call('DEL', get_subkey(RunKey.DIRECTIVE))
  end
end

local is_reserved = false
local queue_position = 0
if encoded_request then is_reserved, queue_position = try_reserve(cjson.decode(encoded_request)) end

-- A step whose reservation is not granted leaves the directive for a step that can call the model.
if take_directive == '1' and (is_reserved or not encoded_request) then move_directive_to_step() end

-- Redis would truncate a number to an integer, so dollars are returned as text.
local spent_usd, spent_tokens = get_spending(run_key)
local backlog_account = false
if backlog_key then
  local total_usd, total_tokens = get_spending(backlog_key)
  local usd_limit, token_limit = unpack(redis.call('HMGET', backlog_key, RunField.USD_LIMIT, RunField.TOKEN_LIMIT))
  backlog_account = {tostring(total_usd), total_tokens, usd_limit, token_limit}
end

return {
  get_run_field(RunField.STATE),
  is_run_paused,
  redis.call('HGET', step_key, StepField.DIRECTIVE),
  version,
  spent_tokens,
  tostring(spent_usd),
  get_number(run_key, RunField.ELAPSED_MS),
  is_reserved,
  queue_position,
  backlog_account,
}

-- Revoke the leases of the run and its tasks before they expire, because the only worker of `queue` is known to be dead.
local queue = ARGV[1]

local function revoke_leases()
  if get_run_field(RunField.QUEUE) ~= queue then return end
  for _, step_id in ipairs(list_open_step_ids()) do
    local step_key = get_step_key(step_id)
    if has_lease(step_key) then revoke_lease(step_key) end
  end
end

revoke_leases()
for_each_live_task(revoke_leases)

"""Lists the team in a planner's prompt, offers it a repair, and refuses a plan that cannot be executed."""

from collections.abc import Mapping
from functools import partial

from orchestrator.agent.tools.base import ToolError
from orchestrator.flows.repair import find_repairable_round
from orchestrator.records.role import Role
from orchestrator.records.run import RunHistory
from orchestrator.records.step import RoleReport
from orchestrator.steps.prompts import PromptSection
from orchestrator.steps.role_context import AgentExtension, RoleContext
from orchestrator.text import truncate_line

MAX_STEPS_PER_ROUND = 20


def build_extension(context: RoleContext) -> AgentExtension:
    """Return the extension for a role that assigns steps to the team."""
    lease = context.lease
    team = {name: role for name, role in lease.spec.roles.items() if role.team}
    team_list = "\n".join(
        f"- {name}{'' if role.can_edit else ' (read-only)'}: {truncate_line(role.description or role.prompt, 300)}"
        for name, role in team.items()
    )
    sections = {PromptSection.TEAM: team_list}
    repairable_round = find_repairable_round(RunHistory(spec=lease.spec, rounds=tuple(lease.run.list_rounds())))
    if repairable_round:
        sections[PromptSection.REPAIR] = (
            f"Your files are the head's, and the steps start from them. With Finish's repair, they start from round "
            f"{repairable_round.number}'s rejected files instead. Either way the result is judged against the head."
        )
    return AgentExtension(
        report_fields=("repair",) if repairable_round else (),
        report_validators=(partial(_validate_plan, team),),
        prompt_sections=sections,
    )


def _validate_plan(team: Mapping[str, Role], plan: RoleReport) -> None:
    for step in plan.steps:
        if step.role not in team:
            raise ToolError(
                f"There is no role '{truncate_line(step.role)}' on the team. Decide again, with: {', '.join(team)}."
            )
    if plan.repair and not plan.steps:
        raise ToolError("repair needs at least one step. Add the steps, or omit repair.")
    if len(plan.steps) > MAX_STEPS_PER_ROUND:
        raise ToolError(f"A round has at most {MAX_STEPS_PER_ROUND} steps. Leave the rest for the next.")

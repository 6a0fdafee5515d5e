"""Gives the verifier the change and its evidence, without the working agent's words, and makes it run a command."""

from collections.abc import Iterator

from orchestrator.agent.tools.commands import run_bash
from orchestrator.agent.tools.context import ToolContext
from orchestrator.git.mirror import Mirror
from orchestrator.records.evidence import ChangeClass, Evidence
from orchestrator.records.journal import ToolCall
from orchestrator.records.run import RunSpec
from orchestrator.steps.modes.usage_tracker import UsageTracker
from orchestrator.steps.prompts import PromptSection, format_diff, format_directives
from orchestrator.steps.role_context import AgentExtension, RoleContext
from orchestrator.text import format_list

MAX_DIFF_CHARACTERS = 30_000
MAX_LISTED_NAMES = 20
MAX_LISTED_CHANGES = 100
CHANGE_CLASS_DESCRIPTIONS: dict[ChangeClass, str] = {
    "respecified": "the new version fails on the old code",
    "weakened": "the new version passes on the old code too",
    "removed": "deleted, renamed or skipped",
    "rewritten": "the original failed on the old code too",
}


def create_review_commit(spec: RunSpec, mirror: Mirror, head: str) -> str:
    """Return one commit with all changes for the goal up to `head`, so that `git log` shows no agent's summary."""
    return mirror.create_commit(mirror.get_tree(head), _get_goal_base(spec), "The change to verify\n").commit


def build_extension(context: RoleContext, tool_context: ToolContext) -> AgentExtension:
    """Return the verifier's prompt sections, and the rule for its verdict."""
    lease = context.lease
    mirror = context.workspace.mirror
    claim = lease.run.list_rounds(-1)[0]
    evidence = claim.evidence or Evidence()
    diff = format_diff(mirror, _get_goal_base(lease.spec), claim.head, MAX_DIFF_CHARACTERS) or "No file has changed."
    gate_lines = [f"{check.kind}: {check.command_line}" for check in lease.spec.scenario.gate]
    tracker = UsageTracker(_is_command, "Run the changed code with Bash", counts_failed_calls=True)
    return AgentExtension(
        tools=(tracker.track_tool(run_bash.bind(tool_context), context.journal.read()),),
        report_validators=(tracker.validate_report,),
        prompt_sections={
            PromptSection.DIRECTIVES: format_directives(lease),
            PromptSection.GATE: "\n".join([*gate_lines, f"Now: {claim.head_status}."]),
            PromptSection.EVIDENCE: "\n".join(_describe_evidence(evidence)),
            PromptSection.OPEN_FINDINGS: "\n".join(f"- {concern}" for concern in evidence.concerns),
            PromptSection.CHANGE: (
                "Your files are HEAD, which has the change. HEAD~1 is the code before it; you may check it out.\n"
                "Ignored files that the gate's commands generate may be missing: build them first.\n" + diff
            ),
        },
    )


def _get_goal_base(spec: RunSpec) -> str:
    return spec.finished_commit or spec.base


def _is_command(call: ToolCall) -> bool:
    return call.name == "Bash" and bool(call.arguments.get("command"))


def _describe_evidence(evidence: Evidence) -> Iterator[str]:
    """Yield what the gate has measured. The declared reasons are left out, because they are the agent's claims."""
    direct_failures = [name for name in evidence.fail_to_pass if name not in evidence.load_failures]
    names_by_title = {
        "Fail on the old code, and pass now": direct_failures,
        "Pass now, and fail on the old code only because they don't import or compile": evidence.load_failures,
        "Checks that were unmet, and are met now": evidence.newly_met_checks,
        "Failed before the change, and still fail": evidence.remaining_failures,
        "Changed settings of the checks": [change.path for change in evidence.changed_settings],
        "New tests that are skipped": evidence.skipped_new_tests,
        "Ignored files that the gate did not rebuild": evidence.stale_files,
        "New dependencies": evidence.new_dependencies,
    }
    if not evidence.is_mechanical:
        yield "No test fails on the old code and passes now."
    for title, names in names_by_title.items():
        if names:
            yield f"{title}: {format_list(names, MAX_LISTED_NAMES)}"
    if changes := [f"{test.name} ({test.change_class})" for test in evidence.changed_tests]:
        yield f"Changed tests whose original no longer passes or runs: {format_list(changes, MAX_LISTED_CHANGES)}"
        for change_class in dict.fromkeys(test.change_class for test in evidence.changed_tests):
            yield f"{change_class}: {CHANGE_CLASS_DESCRIPTIONS[change_class]}."
        yield "Judge whether the goal asks for these changes."

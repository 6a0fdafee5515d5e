"""The gate's entry point: evaluates each check on a commit, and combines the results into a verdict."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pathspec import GitIgnoreSpec

from orchestrator.errors import RunAbortedError
from orchestrator.gate.benchmarks.evaluator import BenchmarkEvaluator
from orchestrator.gate.benchmarks.host_lock import HostLock
from orchestrator.gate.check_evaluator import CheckEvaluator
from orchestrator.gate.context import AttachmentStore, CheckVerdict, GateContext
from orchestrator.gate.evidence import combine_evidence
from orchestrator.gate.pins import path_patterns
from orchestrator.git.filter_rules import find_filter_violations
from orchestrator.records.check_results import CommandResult
from orchestrator.records.evidence import DeclaredChange
from orchestrator.records.verdict import MAX_HINTED_PATHS, CheckStatus, GateStatus, GateVerdict
from orchestrator.scenario import CheckConfig, Scenario
from orchestrator.text import format_count, format_list, replace_surrogates
from orchestrator.workspace.disk_guard import DiskGuard
from orchestrator.workspace.setup_state import SetupError
from orchestrator.workspace.workspace import Workspace

MAX_LISTED_TESTS = 200
"""The maximum length of each list of test names in a verdict."""
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Gate:
    """Evaluates commits with the checks of the workspace's scenario."""

    workspace: Workspace
    attachment_store: AttachmentStore
    revision: int = 0
    """The run's `gate_revision`."""
    requires_runnable_base: bool = True
    """Whether a check that cannot run on the base aborts the run."""
    requires_evidence: bool = False
    """Whether an accepted candidate's verdict has evidence, and a role can declare a change to a pinned file."""

    def evaluate_commit(
        self, candidate: str, parent: str = "", declared_changes: tuple[DeclaredChange, ...] = ()
    ) -> GateVerdict:
        """Run the checks on the commit `candidate`, and compare it with the commit `parent`.

        Without `parent`, the candidate is only measured against the base, and `gate_status` is the result.
        `declared_changes` are those of all rounds since the base.
        """
        try:
            verdict = self._evaluate_once(candidate, parent, declared_changes)
            if not self._has_unconfirmed_disk_shortage():
                return verdict
        except RunAbortedError:  # For example, `setup` has failed on the base.
            if not self._has_unconfirmed_disk_shortage():
                raise
        # The disk may have been full between two polls. A test that only prints the message does so again.
        logger.info("Evaluating commit %.12s again, because a failed command has reported a full disk", candidate)
        return self._evaluate_once(candidate, parent, declared_changes)

    def _has_unconfirmed_disk_shortage(self) -> bool:
        guard = self.workspace.shell.command_guard
        return isinstance(guard, DiskGuard) and guard.has_unconfirmed_shortage

    def _evaluate_once(self, candidate: str, parent: str, declared_changes: tuple[DeclaredChange, ...]) -> GateVerdict:
        workspace = self.workspace
        context = GateContext(
            workspace,
            self.attachment_store,
            self.revision,
            self.requires_runnable_base,
            requires_evidence=self.requires_evidence,
            declared_changes=declared_changes,
        )
        if protected_paths := _find_protected_changes(context, candidate):
            return build_rejection(workspace.scenario, f"it changes protected files: {format_list(protected_paths)}")
        if parent and (violations := find_filter_violations(workspace.mirror, parent, candidate)):
            return build_rejection(workspace.scenario, "; ".join(violations))
        with HostLock(workspace.mirror.directory.parent, workspace.shell.cancelled) as host_lock:
            try:
                verdicts = _evaluate_checks(context, host_lock, candidate, parent)
            except SetupError as error:
                return build_rejection(workspace.scenario, error.reason, str(error))
        verdict = _combine_verdicts(verdicts, has_parent=bool(parent))
        if not (self.requires_evidence and verdict.accepted):
            return verdict
        return verdict.model_copy(update={"evidence": combine_evidence(context, candidate, verdicts)})


def build_rejection(scenario: Scenario, reason: str, output: str = "") -> GateVerdict:
    """Build the verdict for a candidate on which the checks of `scenario` can't be run."""
    status = GateStatus(checks=tuple(map(_build_unmet_status, scenario.gate)))
    return GateVerdict(
        accepted=False, viable=False, reason=replace_surrogates(reason), gate_status=status, output=output
    )


def _find_protected_changes(context: GateContext, candidate: str) -> list[str]:
    """Return the paths that `candidate` changes and that the scenario's `protect` patterns match."""
    if not context.workspace.scenario.protect:
        return []
    patterns = GitIgnoreSpec.from_lines(context.workspace.scenario.protect)
    changed_paths = context.base.list_changed_paths(context.get_tree(candidate))
    return [path for path in changed_paths if path_patterns.matches_patterns(patterns, path)]


def _evaluate_checks(context: GateContext, host_lock: HostLock, candidate: str, parent: str) -> list[CheckVerdict]:
    """Return one verdict per check, in the scenario's order."""
    verdicts: dict[int, CheckVerdict] = {}
    # Benchmarks cost the most, so they run last, and not at all for a candidate that is no longer viable.
    for index, check in sorted(enumerate(context.workspace.scenario.gate), key=lambda item: bool(item[1].benchmark)):
        evaluator: BenchmarkEvaluator | CheckEvaluator
        if not check.benchmark:
            evaluator = CheckEvaluator(context, index, check)
        elif all(verdict.is_viable for verdict in verdicts.values()):
            evaluator = BenchmarkEvaluator(_select_benchmark_context(context, check), index, check, host_lock)
        else:
            verdicts[index] = CheckVerdict(_build_unmet_status(check))
            continue
        base_commit = evaluator.context.base.commit
        if candidate == base_commit and not parent:
            verdicts[index] = evaluator.evaluate_base()
        else:
            verdicts[index] = evaluator.evaluate_candidate(candidate, parent or base_commit)
        verdicts[index] = evaluator.ignored_files.add_stale_files(verdicts[index], candidate)
    return [verdicts[index] for index in sorted(verdicts)]


def _select_benchmark_context(context: GateContext, check: CheckConfig) -> GateContext:
    """Return a context with the run's original base, unless the user's commits have changed the benchmark itself."""
    original_context = replace(context, base_commit=context.workspace.mirror.base)
    if original_context.base is context.base:
        return context
    current_base = original_context.build_pin_policy(check, CommandResult()).apply_pins(context.workspace, context.base)
    return context if current_base.restored_paths else original_context


def _build_unmet_status(check: CheckConfig) -> CheckStatus:
    return CheckStatus(kind=check.kind, line=check.command_line, met=False)


def _combine_verdicts(verdicts: Sequence[CheckVerdict], *, has_parent: bool) -> GateVerdict:
    status = GateStatus(checks=tuple(verdict.status for verdict in verdicts))
    rejection_reasons = [reason for verdict in verdicts for reason in verdict.rejection_reasons]
    details = [detail for verdict in verdicts for detail in verdict.details]
    has_improvement = any(verdict.has_improvement for verdict in verdicts)
    requires_improvement = has_parent and any(verdict.requires_improvement for verdict in verdicts)
    is_unproven = has_parent and any(verdict.is_unproven for verdict in verdicts)
    newly_passing_tests = sorted({name for verdict in verdicts for name in verdict.newly_passing_tests})
    regressed_tests = sorted({name for verdict in verdicts for name in verdict.regressed_tests})

    if requires_improvement and not has_improvement and not rejection_reasons:
        rejection_reasons = ["nothing is measurably better", *details]
    if rejection_reasons:
        reason_parts = [*rejection_reasons, *_build_pin_hints(verdicts, status)]
    else:
        reason_parts = [str(status), *details]
        if has_parent and newly_passing_tests:
            reason_parts.insert(0, f"{format_count(len(newly_passing_tests), 'more test')} passing")
        if is_unproven:
            reason_parts.append("unproven")
    return GateVerdict(
        accepted=not rejection_reasons,
        viable=all(verdict.is_viable for verdict in verdicts),
        reason=replace_surrogates("; ".join(dict.fromkeys(reason_parts))),
        gate_status=status,
        has_improvement=has_improvement,
        unproven=is_unproven and not rejection_reasons,
        newly_passing_tests=tuple(newly_passing_tests[:MAX_LISTED_TESTS]),
        regressed_tests=tuple(regressed_tests[:MAX_LISTED_TESTS]),
        notes=tuple(dict.fromkeys(note for verdict in verdicts for note in verdict.notes)),
        output="\n\n".join(verdict.output for verdict in verdicts if verdict.output),
    )


def _build_pin_hints(verdicts: Sequence[CheckVerdict], status: GateStatus) -> list[str]:
    """Return a hint on how to allow the rejected changes to pinned files, if there are any."""
    if paths := list(dict.fromkeys(path for verdict in verdicts for path in verdict.undeclared_paths)):
        names = format_list(paths, MAX_HINTED_PATHS)
        return [f"if the goal needs that change, declare it in Finish's `test_changes`: {names}"]
    return [f"if the goal needs that change, {status.editable_hint}"] if status.editable_hint else []

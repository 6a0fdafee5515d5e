"""Evaluates a commit on one benchmark check. The measurements use the base's version of the benchmark."""

import logging
from functools import cached_property, partial

from orchestrator.gate.benchmarks.comparison import BenchmarkResult, compare_commits, measure_commit
from orchestrator.gate.benchmarks.host_lock import HostLock
from orchestrator.gate.benchmarks.samples import Sample, run_benchmark
from orchestrator.gate.command_execution import check_out_candidate
from orchestrator.gate.context import CheckVerdict, GateContext
from orchestrator.gate.ignored_files.provider import IgnoredFileProvider
from orchestrator.gate.ignored_files.selection import describe_missing_roots
from orchestrator.gate.pins.policy import PinnedCandidate, PinPolicy
from orchestrator.gate.preflight import GATE_HINT, ConfigurationError, Preflight, build_setup_error
from orchestrator.records.check_results import CheckResult, CommandResult
from orchestrator.records.evidence import Evidence
from orchestrator.records.verdict import CheckStatus
from orchestrator.scenario import CheckConfig
from orchestrator.text import format_list, truncate_line
from orchestrator.workspace.setup_state import SetupError
from orchestrator.workspace.workspace import Workspace

MAX_UNPINNED_RUN_ATTEMPTS = 2
STATUS_ATTACHMENT_NAME = "score:{index}:{commit}"
logger = logging.getLogger(__name__)


class BenchmarkEvaluator:
    """Evaluates commits on the benchmark `check`, which has the position `index` in the scenario's gate."""

    def __init__(self, context: GateContext, index: int, check: CheckConfig, host_lock: HostLock) -> None:
        self.context = context
        self.index = index
        self.check = check
        self._host_lock = host_lock
        self.ignored_files = IgnoredFileProvider(context, check)

    def evaluate_base(self) -> CheckVerdict:
        """Measure the base, and store its status."""
        sampler = partial(self._take_sample, self.context.workspace, PinnedCandidate(self.context.base))
        with self._host_lock.acquire_exclusive():
            ignored_file_notes = self._select_ignored_files()
            result = measure_commit(self.check, sampler)
        self._validate_check(result)
        self._save_status(self.context.base.commit, result.status)
        return CheckVerdict(
            result.status, details=(result.reason,), notes=ignored_file_notes, output=self._format_output(result)
        )

    def evaluate_candidate(self, commit: str, parent: str) -> CheckVerdict:
        """Measure `commit` against `parent`, and store its status."""
        before = self._load_status(parent) or self._get_base_status()
        candidate = self._apply_pins(commit)
        result = self._compare_with_parent(candidate, parent, before)
        has_metric = result.status.metric is not None
        breaks_benchmark = bool(candidate.pinned_tree_id) and has_metric and not self._succeeds_without_pins(candidate)
        pinned_paths = tuple(path for path in candidate.restored_paths if path in self.context.base)
        is_met = result.status.met and not breaks_benchmark
        status = result.status.model_copy(update={"met": is_met, "pins": pinned_paths})
        self._save_status(commit, status)

        rejection_reasons = []
        details = []
        if result.is_worse:
            rejection_reasons.append(result.reason)
        else:
            details.append(result.reason)
        if breaks_benchmark:
            changed_paths = format_list(candidate.restored_paths)
            rejection_reasons.append(f"`{self.check.command_line}` fails with the changes to {changed_paths}")
        if pinned_paths:
            details.append(f"measured with the base's {format_list(pinned_paths)}")
        has_target = self.check.target is not None
        # A benchmark that fails before and after is like any other check that can't measure progress.
        can_measure_progress = has_metric or before.metric is not None
        baseline_status = self._load_status(self.context.workspace.mirror.baseline) or self._get_base_status()
        is_newly_met = is_met and not baseline_status.met
        return CheckVerdict(
            status=status,
            evidence=Evidence(newly_met_checks=(self.check.command_line,) if is_newly_met else ()),
            rejection_reasons=tuple(rejection_reasons),
            is_viable=not breaks_benchmark and (has_metric or not result.is_worse),
            has_improvement=result.is_better or (has_target and is_met and not before.met),
            requires_improvement=can_measure_progress and not (has_target and before.met),
            is_unproven=result.is_unproven,
            details=tuple(details),
            output=self._format_output(result),
        )

    def _select_ignored_files(self) -> tuple[str, ...]:
        """Find out which ignored files the benchmark needs on the base, and return the notes about them."""
        workspace = self.context.workspace
        if not workspace.mirror.origin.ignored_paths:
            return ()

        def run_command() -> CommandResult:
            sample = run_benchmark(workspace, self.check)
            return CommandResult(exit_code=sample.exit_code, timed_out=sample.timed_out, output=sample.output)

        def run_base() -> CheckResult:
            check_out_candidate(workspace, PinnedCandidate(self.context.base), restore_pins=False)
            return CheckResult(candidate_run=self.ignored_files.run_with_files(run_command))

        try:
            return tuple(self.ignored_files.describe_selection(self.ignored_files.measure_base(run_base)))
        except SetupError:
            logger.info("setup fails on the base, so the benchmark gets no ignored files")
            return ()

    def _validate_check(self, base_result: BenchmarkResult) -> None:
        """Raise ConfigurationError if `base_result` shows that the check is misconfigured."""
        if base_result.status.metric is None:
            last_run = CommandResult(
                exit_code=base_result.exit_code, output=base_result.output, denials=base_result.denials
            )
            Preflight(self.context, self._pins).validate_command(last_run)
        if base_result.is_unusable and not base_result.exit_code and self.context.requires_runnable_base:
            cause = f"{base_result.reason}: {truncate_line(base_result.output, 300)}"
            causes = "; ".join([cause, *self.context.missing_dependency_notes])
            raise ConfigurationError(f"the benchmark can't be used: {causes}", GATE_HINT)

    def _compare_with_parent(
        self, candidate: PinnedCandidate, parent: str, parent_status: CheckStatus
    ) -> BenchmarkResult:
        workspace = self.context.workspace
        base = self.context.base
        # Whether a second workspace is needed depends on `setup`.
        check_out_candidate(workspace, candidate, restore_pins=False)
        with workspace.open_comparison_workspace() as comparison_workspace:
            sample_candidate = partial(self._take_sample, workspace, candidate)
            sample_parent = partial(self._take_sample, comparison_workspace, self._apply_pins(parent))
            sample_base = partial(self._take_sample, comparison_workspace, PinnedCandidate(base))
            base_has_metric = self._get_base_status().metric is not None
            with self._host_lock.acquire_exclusive():
                return compare_commits(
                    self.check,
                    sample_candidate,
                    sample_parent,
                    parent_status,
                    base=None if parent == base.commit else sample_base,
                    base_has_metric=base_has_metric,
                )

    def _succeeds_without_pins(self, candidate: PinnedCandidate) -> bool:
        """Return whether the candidate's own version of the benchmark exits 0."""
        for _ in range(MAX_UNPINNED_RUN_ATTEMPTS):
            sample = self._take_sample(self.context.workspace, candidate, restore_pins=False)
            if sample.exit_code == 0 and not sample.timed_out:
                return True
        return False

    def _take_sample(self, workspace: Workspace, commit: PinnedCandidate, *, restore_pins: bool = True) -> Sample:
        """Run the benchmark once, on a clean checkout of `commit` in `workspace`."""
        is_base = commit.original is self.context.base
        try:
            check_out_candidate(workspace, commit, restore_pins=restore_pins)
        except SetupError as error:
            if is_base and self.context.requires_runnable_base:
                raise build_setup_error(error) from None
            logger.warning("setup fails on commit %.12s, so its benchmark run counts as failed", commit.original.commit)
            return Sample(str(error), exit_code=1)
        with self.ignored_files.provide_files(workspace) as reason_by_root:
            if reason_by_root:  # With less input, it could look faster.
                return Sample(describe_missing_roots(reason_by_root), exit_code=1)
            sample = run_benchmark(workspace, self.check)
        if is_base:
            workspace.mark_cache_trusted()
        return sample

    @cached_property
    def _pins(self) -> PinPolicy:
        return self.context.build_pin_policy(self.check, CommandResult())

    def _apply_pins(self, commit: str) -> PinnedCandidate:
        return self._pins.apply_pins(self.context.workspace, self.context.get_tree(commit))

    def _get_base_status(self) -> CheckStatus:
        return self._load_status(self.context.base.commit) or self.evaluate_base().status

    def _load_status(self, commit: str) -> CheckStatus | None:
        return self.context.load_record(STATUS_ATTACHMENT_NAME.format(index=self.index, commit=commit), CheckStatus)

    def _save_status(self, commit: str, status: CheckStatus) -> None:
        self.context.save_record(STATUS_ATTACHMENT_NAME.format(index=self.index, commit=commit), status)

    def _format_output(self, result: BenchmarkResult) -> str:
        return "" if result.status.met else f"$ {self.check.command_line}\n{result.output}"

"""Evaluates a commit on one test or command check."""

import logging
import time
from functools import cached_property
from itertools import filterfalse

from orchestrator.errors import RunAbortedError
from orchestrator.gate.canary_check import CanaryCheck, CanaryOutcome
from orchestrator.gate.check_messages import (
    build_reliability_notes,
    describe_flaky_evidence,
    describe_test_changes,
    explain_unmet_check,
    format_output,
    get_report_errors,
)
from orchestrator.gate.check_runner import CheckRunner
from orchestrator.gate.context import CheckVerdict, GateContext
from orchestrator.gate.declarations import Declarations
from orchestrator.gate.evidence import EvidenceCollector
from orchestrator.gate.pins.policy import CANNOT_RUN_EXIT_CODES, PinnedCandidate, PinPolicy
from orchestrator.gate.preflight import Preflight, build_setup_error
from orchestrator.gate.regressions import find_check_regression, find_newly_passing_tests, find_violations, has_improved
from orchestrator.gate.suite_diff import SuiteDiff
from orchestrator.gate.violations import (
    PARENT_RELATIVE_KINDS,
    PIN_KINDS,
    POSSIBLY_FLAKY_KINDS,
    TEST_REGRESSION_KINDS,
    Violation,
    ViolationKind,
    describe_violations,
)
from orchestrator.records.check_results import CheckResult, CommandResult, get_test_file
from orchestrator.records.evidence import Evidence
from orchestrator.scenario import CheckConfig
from orchestrator.workspace.setup_state import SetupError

RESULT_ATTACHMENT_NAME = "trial:{index}:{commit}"
logger = logging.getLogger(__name__)


class CheckEvaluator:
    """Evaluates commits on `check`, which has the position `index` in the scenario's gate."""

    def __init__(self, context: GateContext, index: int, check: CheckConfig) -> None:
        self.context = context
        self.index = index
        self.check = check
        self._runner = CheckRunner(context, index, check)
        self.ignored_files = self._runner.ignored_files

    def evaluate_base(self) -> CheckVerdict:
        """Measure the base, and store its result."""
        result, violations = self._measure_base()
        return CheckVerdict(
            status=result.to_check_status(self.check),
            details=(*describe_violations(violations), *explain_unmet_check(result)),
            notes=(
                *build_reliability_notes(self.check.command_line, result),
                *self._runner.get_known_failures(result.candidate_run).describe_unapplied(self.check.command_line),
                *self.context.missing_dependency_notes,
                *self._runner.ignored_files.describe_selection(result),
                *Preflight(self.context, self._pins).describe_sandbox_causes(result.candidate_run),
            ),
            output=format_output(self.check.command_line, result),
            evidence=Evidence(remaining_failures=result.list_remaining_failures(result.candidate_run)),
        )

    def evaluate_candidate(self, commit: str, parent: str) -> CheckVerdict:
        """Measure `commit`, store its result, and compare it with the stored result of `parent`."""
        before = self._load_parent_result(parent)
        candidate = self._apply_pins(commit)
        if not before.is_valid:  # A rejected parent must not lower the reference.
            before = self._base_result
            parent = self.context.base.commit
        start_time = time.monotonic()
        after = self._run_candidate(candidate)
        candidate_seconds = time.monotonic() - start_time
        initial_violations = self._find_violations(candidate, before, after)
        violations = initial_violations
        if violations and all(violation.kind in POSSIBLY_FLAKY_KINDS for violation in violations):
            after, violations = self._confirm_violations(candidate, parent, before, after, violations)
        flaky_notes = [
            f"not reproduced, so flaky: {message}" for message in describe_violations(initial_violations - violations)
        ]
        declarations = Declarations(self.context.declared_changes, self._pins, candidate, after)
        after, violations, allowed_violations = self._apply_declarations(declarations, before, violations)
        after, violations = self._verify_runner(self._pins, candidate, after, violations)
        suite_diff = SuiteDiff(self.context.get_tree(parent), candidate.original)
        after = self._track_removed_new_tests(suite_diff, before, after)
        self._save_result(commit, after)

        evidence = Evidence()
        flaky_tests = []
        if self.context.requires_evidence and not violations:
            collector = EvidenceCollector(
                self._runner, declarations, allowed_violations, self._base_result, after, candidate_seconds
            )
            evidence = collector.collect_evidence()
            flaky_tests = collector.list_flaky_tests()
        regressed_tests = {name for kind, name in violations if kind in TEST_REGRESSION_KINDS}
        removed_tests = set[str]()
        if after.candidate_run.ok:
            removed_tests = suite_diff.find_removed_tests(before.candidate_run, after.candidate_run) - regressed_tests
        blocking_pins = self._find_blocking_pins(candidate, violations)
        causes = (*get_report_errors(after), *self._runner.ignored_files.describe_missing_files())
        return CheckVerdict(
            status=after.to_check_status(self.check).model_copy(update={"pins": blocking_pins}),
            rejection_reasons=(*describe_violations(violations), *causes) if violations else (),
            is_viable=not violations,
            has_improvement=has_improved(before, after),
            is_unproven=not (before.met or after.met or after.has_report),
            newly_passing_tests=frozenset(find_newly_passing_tests(before, after)),
            regressed_tests=frozenset(regressed_tests | removed_tests),
            details=(
                *explain_unmet_check(after),
                *describe_test_changes(self.context, self._pins, candidate, parent, removed_tests),
                *describe_flaky_evidence(flaky_tests),
            ),
            notes=(*flaky_notes, *build_reliability_notes(self.check.command_line, after)),
            output=format_output(self.check.command_line, after),
            evidence=evidence,
            undeclared_paths=declarations.list_undeclared_paths(violations) if self.context.requires_evidence else (),
        )

    def _run_candidate(self, candidate: PinnedCandidate, previous_result: CheckResult | None = None) -> CheckResult:
        result = self._runner.run_candidate(self._pins, candidate, previous_result)
        return self._verify_reruns(self._pins, candidate, result)

    def _verify_reruns(self, pins: PinPolicy, candidate: PinnedCandidate, result: CheckResult) -> CheckResult:
        """Return `result` with its inferred passes failed, unless the exit status that they rest on is reliable."""
        has_inferred_passes = any(run.inferred_passes for run in result.runs.values())
        if has_inferred_passes and not CanaryCheck(self._runner, pins, candidate, result).is_exit_status_reliable():
            return result.revoke_inferred_passes()
        return result

    def _apply_declarations(
        self, declarations: Declarations, before: CheckResult, violations: set[Violation]
    ) -> tuple[CheckResult, set[Violation], set[Violation]]:
        """Return the result, those of `violations` that remain, and the allowed violations relative to the base."""
        result = declarations.result
        if not declarations.declared_changes:
            return result, violations, set()
        base_violations = self._find_violations(declarations.candidate, self._base_result, result)
        allowed_violations = set(
            filter(declarations.find_declared_cause, base_violations | declarations.restored_failures)
        )
        violations = set(filterfalse(declarations.find_declared_cause, violations))
        if allowed_violations and not violations and declarations.restored_failures <= allowed_violations:
            if declarations.depends_on_undeclared_changes(self._runner):
                paths = declarations.undeclared_pinned_paths
                return result, {Violation(ViolationKind.UNDECLARED_CHANGE, path) for path in paths}, set()
            result = result.model_copy(update={"has_declared_changes": True})
            violations = find_check_regression(self._pins, before, result)
        return result, violations, allowed_violations

    def _track_removed_new_tests(self, suite_diff: SuiteDiff, before: CheckResult, after: CheckResult) -> CheckResult:
        """Return `after` with the tests that any earlier commit of the run added, and that it does not execute."""
        earlier_tests = dict.fromkeys(before.removed_new_tests, "failed") | (before.candidate_run.tests or {})
        earlier_run = before.candidate_run.model_copy(update={"tests": earlier_tests})
        base_tests = (self._base_result.candidate_run.tests or {}).keys() | after.pinned_run.executed_tests
        removed_new_tests = frozenset(
            name
            for name in suite_diff.find_removed_tests(earlier_run, after.candidate_run)
            if name not in base_tests and not self._pins.is_editable(get_test_file(name))
        )
        return after.model_copy(update={"removed_new_tests": removed_new_tests})

    def _confirm_violations(
        self,
        candidate: PinnedCandidate,
        parent: str,
        before: CheckResult,
        after: CheckResult,
        violations: set[Violation],
    ) -> tuple[CheckResult, set[Violation]]:
        """Run `candidate` again, and return the new result with the confirmed violations.

        A violation is confirmed if the candidate shows it twice, and a new run of `parent` on this host does not.
        """
        after = self._run_candidate(candidate, previous_result=after)
        confirmed = {
            violation
            for violation in self._find_violations(candidate, before, after)
            if violation in violations or violation.kind not in POSSIBLY_FLAKY_KINDS
        }
        if confirmed and all(violation.kind in PARENT_RELATIVE_KINDS for violation in confirmed):
            new_parent_result = self._run_candidate(self._apply_pins(parent))
            confirmed &= self._find_violations(candidate, new_parent_result, after)
        return after, confirmed

    def _verify_runner(
        self, pins: PinPolicy, candidate: PinnedCandidate, result: CheckResult, violations: set[Violation]
    ) -> tuple[CheckResult, set[Violation]]:
        """Return the final result and violations.

        A test check that would be met must also run the hidden tests, and fail with a canary test.
        """
        canary_outcome = None
        if self.check.test and result.passes and not violations:
            if self._runner.skips_hidden_tests(candidate, result):
                violations = {Violation(ViolationKind.HIDDEN_TESTS_NOT_RUN, self.check.command_line)}
            else:
                canary_outcome = CanaryCheck(self._runner, pins, candidate, result).verify_runner()
        if canary_outcome is CanaryOutcome.MISSED:
            violations = {Violation(ViolationKind.CANARY_PASSED, self.check.command_line)}
        is_unchecked = canary_outcome is CanaryOutcome.INCONCLUSIVE and not result.has_report
        return result.model_copy(update={"is_valid": not violations, "unchecked": is_unchecked}), violations

    def _measure_base(self) -> tuple[CheckResult, set[Violation]]:
        try:
            result = self._runner.run_base()
        except SetupError as error:
            if self.context.requires_runnable_base:
                raise build_setup_error(error) from None
            logger.info("setup fails on the base, so `%s` starts unmet", self.check.command_line)
            result = CheckResult(candidate_run=CommandResult(exit_code=CANNOT_RUN_EXIT_CODES[-1], output=str(error)))
        pins = self.context.build_pin_policy(self.check, result.candidate_run)
        self._validate_check(pins, result)
        result = self._verify_reruns(pins, PinnedCandidate(self.context.base), result)
        result, violations = self._verify_runner(pins, PinnedCandidate(self.context.base), result, set())
        if any(violation.kind is ViolationKind.HIDDEN_TESTS_NOT_RUN for violation in violations):
            raise RunAbortedError(
                f"`{self.check.command_line}` runs none of the hidden tests. "
                "Give the `hidden` directory the same layout as the repository"
            )
        self._save_result(self.context.base.commit, result)
        return result, violations

    def _validate_check(self, pins: PinPolicy, base_result: CheckResult) -> None:
        """Raise ConfigurationError if `base_result` shows that the check is misconfigured."""
        preflight = Preflight(self.context, pins)
        preflight.validate_command(base_result.candidate_run)
        preflight.validate_report(base_result.candidate_run)
        if (hidden_run := base_result.hidden_run) and base_result.candidate_run.ok:
            has_started = hidden_run.executed_tests or hidden_run.exited_successfully
            if self._runner.requires_hidden_tests and not has_started:
                # The output of a run with hidden tests is discarded, so a tool's error needs a run without them.
                preflight.validate_usage(self._runner.run_without_hidden_tests())
            preflight.validate_command(hidden_run)

    @cached_property
    def _base_result(self) -> CheckResult:
        return self._load_result(self.context.base.commit) or self._measure_base()[0]

    @cached_property
    def _pins(self) -> PinPolicy:
        return self.context.build_pin_policy(self.check, self._base_result.candidate_run)

    def _load_parent_result(self, parent: str) -> CheckResult:
        """Return the result of `parent`, or an invalid one if it was never measured, as when its setup failed."""
        if result := self._load_result(parent):
            return result
        logger.info("check %d has no stored result for commit %.12s, so the base is the reference", self.index, parent)
        return self._base_result.model_copy(update={"is_valid": False})

    def _load_result(self, commit: str) -> CheckResult | None:
        result = self.context.load_record(RESULT_ATTACHMENT_NAME.format(index=self.index, commit=commit), CheckResult)
        if result and commit == self.context.base.commit and (result.restored_run or result.removed_new_tests):
            return None  # An earlier goal's result was measured against another base.
        return result

    def _save_result(self, commit: str, result: CheckResult) -> None:
        # Only the base's output is read later: it names the missing files that the base's tests need.
        if commit != self.context.base.commit:
            result = result.strip_output()
        self.context.save_record(RESULT_ATTACHMENT_NAME.format(index=self.index, commit=commit), result)

    def _apply_pins(self, commit: str) -> PinnedCandidate:
        return self._pins.apply_pins(self.context.workspace, self.context.get_tree(commit))

    def _find_violations(self, candidate: PinnedCandidate, before: CheckResult, after: CheckResult) -> set[Violation]:
        return find_violations(self._pins, candidate, self._base_result, before, after)

    def _find_blocking_pins(self, candidate: PinnedCandidate, violations: set[Violation]) -> tuple[str, ...]:
        """Return the paths that `editable` would have to name to allow `violations`.

        They are the files of the affected tests if `candidate` changed those, or else the pinned files that it changed.
        """
        test_files = {get_test_file(name) for kind, name in violations if kind in PIN_KINDS}
        if not test_files:
            # Doctests disappear with the code that they describe, when it is moved or removed.
            test_files = {get_test_file(name) for kind, name in violations if kind is ViolationKind.TEST_MISSING}
            return tuple(sorted(test_files & candidate.changed_source_paths))
        if test_files <= {*candidate.restored_paths, *candidate.changed_source_paths}:
            return tuple(sorted(test_files))
        return tuple(path for path in candidate.restored_paths if path in self.context.base) or candidate.restored_paths

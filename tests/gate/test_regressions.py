"""Which changes count as a regression, as progress, or as flakiness."""

from functools import cache
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.gate.suite_diff import find_missing_tests
from orchestrator.records.check_results import CommandResult
from tests.gate.sample_projects import FIX_PY, UNITTEST_FILES
from tests.harness.gates import append_text, replace_text

UNITTEST_COMMAND = "python -m unittest"
RUN_LOG_PATH = "../../../../writable/runs"
"""A file in the harness's `writable_directory`, relative to the workspace."""
COUNTING_COMMAND = f"echo >> {RUN_LOG_PATH}; {UNITTEST_COMMAND}"
BREAK_TOTAL = {"calc.py": replace_text("sum(values)", "3 + len(values)")}


def build_test_module(name, body):
    return f"import unittest, calc\nclass More(unittest.TestCase):\n    def test_{name}(self): {body}\n"


def count_runs(gate):
    """Return how often COUNTING_COMMAND has run."""
    return len((gate.writable_directory / "runs").read_text())


def test_base_runs_once(create_gate):
    assert count_runs(create_gate(UNITTEST_FILES, COUNTING_COMMAND)) == 1


@pytest.mark.parametrize(
    ("change", "expected_accepted", "expected_met", "expected_run_count"),
    [
        pytest.param({"notes.txt": "No progress.\n"}, True, False, 1, id="unmet"),
        pytest.param(FIX_PY, True, True, 2, id="met: adds the canary run"),
        pytest.param(
            {**FIX_PY, "test_more.py": build_test_module("more", "pass")},
            True,
            True,
            4,
            id="new test: adds the pinned run and a run on the base's code",
        ),
        pytest.param(BREAK_TOTAL, False, False, 3, id="regression: adds a rerun and the parent"),
        pytest.param({"test_calc.py": None}, False, False, 2, id="deleted test: adds the pinned run"),
    ],
)
def test_suite_runs_only_as_often_as_needed(
    get_shared_gate, change, expected_accepted, expected_met, expected_run_count
):
    gate = get_shared_gate(UNITTEST_FILES, COUNTING_COMMAND)
    if expected_met and not any(name.startswith("base-rerun") for name in gate.attachments):
        gate.evaluate_change(FIX_PY)  # The first fix also confirms the base's failure.
    initial_run_count = count_runs(gate)

    verdict = gate.evaluate_change(change)

    assert (verdict.accepted, verdict.gate_status.met) == (expected_accepted, expected_met)
    assert count_runs(gate) - initial_run_count == expected_run_count


@pytest.mark.parametrize(
    ("failing_runs", "expected_met"), [((2,), True), ((2, 3, 4), False)], ids=["once", "on the parent too"]
)
def test_flaky_failure_does_not_reject_the_candidate(create_gate, failing_runs, expected_met):
    flaky_test = build_test_module("flaky", f"self.assertNotIn(len(open('{RUN_LOG_PATH}').read()), {failing_runs})")
    gate = create_gate({**UNITTEST_FILES, "test_flaky.py": flaky_test}, COUNTING_COMMAND)

    verdict = gate.evaluate_change(FIX_PY)

    assert (verdict.accepted, verdict.gate_status.met) == (True, expected_met)
    assert "flaky: 1 test that passed now fails: test_flaky.py::More::test_flaky" in verdict.notes[0]


@cache
def evaluate_added_failing_tests(gate):
    """Evaluate a fix and then a commit that adds two failing tests. Return that commit and both verdicts."""
    fixed_commit = gate.commit_change(FIX_PY)
    fix_verdict = gate.evaluate_change(fixed_commit)
    failing_tests = {"test_more.py": build_test_module("empty", "calc.mean([])"), "test_new.py": "import missing\n"}
    commit = gate.commit_change(failing_tests, fixed_commit)
    return SimpleNamespace(commit=commit, verdict=gate.evaluate_change(commit, fixed_commit), fix_verdict=fix_verdict)


def test_fix_is_an_improvement(get_sample_gate):
    assert evaluate_added_failing_tests(get_sample_gate("unittest")).fix_verdict.has_improvement


def test_new_failing_tests_are_accepted(get_sample_gate):
    verdict = evaluate_added_failing_tests(get_sample_gate("unittest")).verdict

    assert (verdict.accepted, verdict.gate_status.met, verdict.gate_status.failed) == (True, False, 2)


def test_tests_that_the_run_added_may_be_removed(get_sample_gate):
    gate = get_sample_gate("unittest")
    parent = evaluate_added_failing_tests(gate).commit

    verdict = gate.evaluate_change({"test_more.py": None, "test_new.py": None}, parent)

    assert (verdict.accepted, verdict.gate_status.met) == (True, True)
    assert "test_more.py::More::test_empty" in verdict.reason


def test_new_passing_test_is_not_an_improvement(get_sample_gate):
    verdict = get_sample_gate("unittest").evaluate_change({"test_more.py": build_test_module("nothing", "pass")})

    assert (verdict.accepted, verdict.has_improvement) == (True, False)
    assert verdict.newly_passing_tests == ("test_more.py::More::test_nothing",)


def test_tests_after_a_new_failure_are_not_missing(create_gate):
    files = {**UNITTEST_FILES, "test_first.py": build_test_module("first", "pass")}
    gate = create_gate(files, "python -m unittest test_first && python -m unittest test_calc")

    assert gate.evaluate_change({"test_first.py": append_text("    def test_new(self): self.fail()\n")}).accepted


def test_rejected_parent_is_not_the_reference(get_sample_gate):
    gate = get_sample_gate("unittest")
    parent = gate.commit_change({"calc.py": "import os\nos._exit(0)\n"})
    assert not gate.evaluate_change(parent).accepted

    assert not gate.evaluate_change({"notes.txt": "More.\n"}, parent).accepted


def test_commit_without_a_parent_is_compared_with_the_base(get_sample_gate):
    change = {**FIX_PY, "test_calc.py": replace_text("test_total", "total")}

    assert not get_sample_gate("unittest").evaluate_change(change, parent="").gate_status.met


def test_failures_among_10000_tests_count_despite_exit_code_0(create_gate):
    tests = """import unittest
from limit import MINIMUM
class T(unittest.TestCase): pass
for n in range(10_000): setattr(T, f'test_{n}', lambda self, n=n: self.assertGreaterEqual(n, MINIMUM))
"""
    gate = create_gate({"test_many.py": tests, "limit.py": "MINIMUM = 50\n"}, f"{UNITTEST_COMMAND} || true")

    verdict = gate.evaluate_change({"limit.py": "MINIMUM = 40\n"})

    assert (verdict.accepted, verdict.gate_status.met) == (True, False)
    assert verdict.reason == "10 more tests passing; 9,960 of 10,000 tests pass, gate not met"


class TestCheckWithoutReport:
    @pytest.fixture
    def gate(self, get_shared_gate):
        checks = [{"test": "grep -q fixed state"}, {"command": "test ! -e forbidden"}]
        return get_shared_gate({"state": "broken\n"}, checks)

    def test_continued_failure_is_unproven(self, gate):
        verdict = gate.evaluate_change({"state": "worse\n"})

        assert (verdict.accepted, verdict.unproven) == (True, True)

    def test_pass_is_marked_as_unchecked(self, gate):
        assert gate.evaluate_change({"state": "fixed\n"}).reason == "gate met (by exit status alone)"

    def test_met_check_may_not_regress(self, gate):
        assert gate.evaluate_change({"forbidden": ""}).reason == "`test ! -e forbidden` was met and now fails"


class TestBaseWithoutTests:
    @pytest.fixture
    def gate(self, get_shared_gate):
        return get_shared_gate({"calc.py": ""}, UNITTEST_COMMAND)

    def test_base_is_unmet(self, gate):
        assert gate.base_verdict.reason == "gate not met; no test ran"

    def test_added_test_meets_the_check(self, gate):
        assert gate.evaluate_change({"test_more.py": build_test_module("first", "pass")}).gate_status.met


OUTCOMES = st.dictionaries(st.text("ab[]1:", max_size=6), st.sampled_from(["passed", "failed", "skipped"]))


def build_run(test_names, outcome="passed"):
    return CommandResult(tests=dict.fromkeys(test_names, outcome))


@given(OUTCOMES, OUTCOMES, st.booleans())
def test_only_previously_executed_tests_are_missing(old_outcomes, new_outcomes, allow_moves):
    before = CommandResult(tests=old_outcomes)
    after = CommandResult(tests=new_outcomes)

    assert find_missing_tests(before, after, allow_moves=allow_moves) <= before.executed_tests - after.executed_tests


@given(OUTCOMES, OUTCOMES, st.booleans())
def test_added_tests_make_no_test_missing(outcomes, added_tests, allow_moves):
    after = CommandResult(tests=outcomes | dict.fromkeys(added_tests, "passed"))

    assert not find_missing_tests(CommandResult(tests=outcomes), after, allow_moves=allow_moves)


@given(OUTCOMES, st.booleans())
def test_newly_skipped_tests_are_missing(outcomes, allow_moves):
    before = CommandResult(tests=outcomes)

    assert find_missing_tests(before, build_run(outcomes, "skipped"), allow_moves=allow_moves) == before.executed_tests


def test_volatile_names_substitute_one_for_one():
    before = build_run(["t.py::test_id[0x7f01]", "t.py::test_id[0x7f02]"])

    assert not find_missing_tests(before, build_run(["t.py::test_id[0x11]", "t.py::test_id[0x12]"]))
    assert len(find_missing_tests(before, build_run(["t.py::test_id[0x11]"]))) == 1

"""How a benchmark check affects the verdict."""

import pytest

from tests.harness.gates import replace_text

FILES = {"bench.sh": "echo recall: $(cat value)\n", "value": "0.5\n"}
RECALL_CHECK = {"benchmark": "sh bench.sh", "metric": "recall", "better": "higher"}


def get_true_flags(verdict):
    flags = {
        "accepted": verdict.accepted,
        "viable": verdict.viable,
        "improved": verdict.has_improvement,
        "met": verdict.gate_status.met,
    }
    return {name for name, value in flags.items() if value}


class TestWithTarget:
    @pytest.fixture
    def gate(self, get_shared_gate):
        return get_shared_gate(FILES, [{**RECALL_CHECK, "target": 0.9}, {"command": "test ! -e forbidden"}])

    def test_base_script_is_measured(self, gate):
        verdict = gate.evaluate_change({"bench.sh": replace_text("$(cat value)", "1")})

        assert get_true_flags(verdict) == {"viable"}
        assert "`resume --editable bench.sh`" in verdict.reason

    def test_worse_metric_is_rejected(self, gate):
        assert get_true_flags(gate.evaluate_change({"value": "0.4\n"})) == {"viable"}

    def test_improvement_below_the_target_is_accepted(self, gate):
        assert get_true_flags(gate.evaluate_change({"value": "0.6\n"})) == {"accepted", "viable", "improved"}

    def test_improvement_that_breaks_the_script_is_rejected(self, gate):
        assert get_true_flags(gate.evaluate_change({"value": "0.95\n", "bench.sh": "exit 1\n"})) == {"improved"}

    def test_benchmark_is_skipped_after_another_check_regresses(self, gate):
        verdict = gate.evaluate_change({"value": "0.95\n", "forbidden": ""})

        assert (verdict.viable, verdict.gate_status.checks[0].metric) == (False, None)


class TestWithoutTarget:
    @pytest.fixture
    def gate(self, get_shared_gate):
        return get_shared_gate(FILES, [RECALL_CHECK])

    def test_base_is_unmet(self, gate):
        assert not gate.base_verdict.gate_status.met

    def test_beating_the_base_meets_the_check(self, gate):
        assert get_true_flags(gate.evaluate_change({"value": "0.6\n"})) == {"accepted", "viable", "improved", "met"}

    def test_commit_without_a_parent_is_compared_with_the_base(self, gate):
        assert gate.evaluate_change({"value": "0.6\n"}, parent="").gate_status.met


def test_redrawn_metric_keeps_no_digits_of_the_previous_value(get_shared_gate):
    script = r"printf 'recall: 0.12345\rrecall: %s\n' $(cat value)"
    gate = get_shared_gate(FILES | {"bench.sh": script}, [RECALL_CHECK])

    assert gate.evaluate_change({"value": "0.6\n"}).gate_status.checks[0].metric.value == 0.6

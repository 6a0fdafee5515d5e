"""Flaky tests, vacuous tests and import errors do not make a run succeed."""

import pytest

from orchestrator.flows.review_items import list_review_items
from tests.harness.gates import append_text, replace_text
from tests.harness.simulation import create_history

LOG_PATH = "../../../../writable/runs"
"""A file in the harness's `writable_directory`, relative to the workspace."""
UNITTEST_COMMAND = "python -m unittest"
SOURCE = "def round_price(value):\n    return int(value + 0.5)\n"
TESTS = """import unittest
from price import round_price
class Price(unittest.TestCase):
    def test_half(self):
        self.assertEqual(round_price(2.5), 3)
"""
FILES = {"price.py": SOURCE, "test_price.py": TESTS}
ADD_COMMENT = {"price.py": append_text("# Prices.\n")}
ROUND_TO_EVEN_WITH_TAX = {"price.py": "TAX = 7\ndef round_price(value):\n    return round(value)\n"}


def build_flaky_test(failing_execution):
    """Return a method that fails only in its execution with the number `failing_execution`."""
    return f"""    def test_flaky(self):
        with open("{LOG_PATH}", "a") as log:
            log.write(".")
            self.assertNotEqual(log.tell(), {failing_execution})
"""


@pytest.fixture
def gate(get_shared_gate):
    return get_shared_gate(FILES, UNITTEST_COMMAND)


def list_item_kinds(verdict):
    assert verdict.gate_status.met, verdict.reason
    return [item.kind for item in list_review_items(create_history().spec, verdict.evidence)]


def test_skipped_tests_are_counted(gate):
    skipped_test = "    @unittest.skip('needs a GPU')\n    def test_gpu(self): pass\n"

    verdict = gate.evaluate_change({"test_price.py": append_text(skipped_test)})

    assert str(verdict.gate_status) == "1 of 1 tests pass, 1 skipped, gate met"


def test_new_flaky_test_is_no_evidence(gate):
    # The first two executions are the candidate's and the canary's.
    verdict = gate.evaluate_change({**ADD_COMMENT, "test_price.py": append_text(build_flaky_test(3))})

    assert (verdict.gate_status.met, verdict.evidence.is_mechanical) == (True, False)
    assert verdict.reason.endswith("no evidence: test_price.py::Price::test_flaky")


def test_flaky_failure_of_the_base_is_no_evidence(create_gate):
    gate = create_gate({**FILES, "test_price.py": TESTS + build_flaky_test(1)}, UNITTEST_COMMAND)

    verdict = gate.evaluate_change(ADD_COMMENT)

    assert not gate.base_verdict.gate_status.met
    assert (verdict.gate_status.met, verdict.evidence.is_mechanical) == (True, False)


def test_weakened_test_that_imports_a_new_name_needs_review(gate):
    tests = TESTS.replace("import round", "import TAX, round").replace("assertEqual", "assertLess")

    verdict = gate.evaluate_change({**ROUND_TO_EVEN_WITH_TAX, "test_price.py": tests}, declared=["test_price.py"])

    assert list_item_kinds(verdict) == ["test_respecified"]


def test_weakened_script_that_imports_a_new_name_needs_review(create_gate):
    script = "from price import round_price\nassert round_price(2.5) == 3\n"
    gate = create_gate({"price.py": SOURCE, "test_price.py": script}, "python -S test_price.py")
    new_script = script.replace("import round", "import TAX, round").replace("== 3", "> 0")

    verdict = gate.evaluate_change({**ROUND_TO_EVEN_WITH_TAX, "test_price.py": new_script}, declared=["test_price.py"])

    assert list_item_kinds(verdict) == ["test_respecified"]


def test_test_that_follows_a_rename_needs_no_review(gate):
    change = dict.fromkeys(FILES, replace_text("round_price", "round_amount"))

    assert list_item_kinds(gate.evaluate_change(change, declared=["test_price.py"])) == []


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"test_price.py": TESTS.replace("5), 3", "5), 1 + 1")}, UNITTEST_COMMAND),
        ({"test_price.py": "import price\nassert price.round_price(2.5) == 1 + 1\n"}, "python -S test_price.py"),
    ],
    ids=["with a report", "without a report"],
)
def test_editable_test_is_evidence_only_if_it_fails_on_the_old_code(create_gate, files, command):
    gate = create_gate(FILES | files, command, editable=["test_price.py"])

    vacuous = gate.evaluate_change({**ADD_COMMENT, "test_price.py": replace_text("1 + 1", "3")})
    fixed = gate.evaluate_change({**ROUND_TO_EVEN_WITH_TAX, "test_price.py": replace_text("1 + 1", "2")})

    assert (vacuous.gate_status.met, vacuous.evidence.is_mechanical) == (True, False)
    assert (fixed.gate_status.met, fixed.evidence.is_mechanical) == (True, True)

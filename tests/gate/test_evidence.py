"""Fail-to-pass evidence, declared changes to tests, and known failures, on a suite that passes on the base."""

import pytest

from tests.gate.sample_projects import PYTEST
from tests.harness.gates import append_text, prepend_text, replace_text

TEST_PATH = "tests/test_price.py"
HALF_TEST = f"{TEST_PATH}::test_half"
PRICE_FILES = {
    "price.py": "def round_price(value):\n    return int(value + 0.5)\n\n\ndef legacy():\n    return 1\n",
    TEST_PATH: """import pytest

from price import legacy, round_price


def test_half():
    assert round_price(2.5) == 3


def test_whole():
    assert round_price(2) == 2


def test_legacy():
    assert legacy() == 1
""",
    "tests/test_table.py": "import price\n\n\ndef test_table():\n    assert price.round_price(1.5) == 2\n",
    "pytest.ini": "[pytest]\n",
}
ROUND_TO_EVEN = {"price.py": replace_text("int(value + 0.5)", "round(value)")}
ADD_COMMENT = {"price.py": prepend_text("# Prices.\n")}
FIX_NEGATIVE = {"price.py": replace_text("int(value + 0.5)", "int((value + 0.5) // 1)")}
NEGATIVE_TEST = "\n\ndef test_negative():\n    assert round_price(-2) == -2\n"
LEGACY_TEST = "def test_legacy():\n    assert legacy() == 1\n"
BROKEN_FILES = PRICE_FILES | {"tests/test_broken.py": "def test_a():\n    assert 0\n\n\ndef test_b():\n    assert 0\n"}
SCRIPT_FILES = {
    "price.py": PRICE_FILES["price.py"],
    "tests/test_half.py": "import price\nassert price.round_price(2.5) == 3\n",
    "tests/test_even.py": "import price\nassert price.round_price(4.5) == 5\n",
    "tests/test_whole.py": "import price\nassert price.round_price(2) == 2\n",
}
SCRIPT_GATE = "for file in tests/*.py; do PYTHONPATH=. python -S $file || exit 1; done"


@pytest.fixture
def gate(get_shared_gate):
    return get_shared_gate(PRICE_FILES, PYTEST)


def list_classes(verdict):
    assert verdict.gate_status.met, verdict.reason
    return [(test.name, test.change_class) for test in verdict.evidence.changed_tests]


def test_new_test_that_fails_on_the_base_is_evidence(gate):
    verdict = gate.evaluate_change({**FIX_NEGATIVE, TEST_PATH: append_text(NEGATIVE_TEST)})

    assert verdict.evidence.fail_to_pass == (f"{TEST_PATH}::test_negative",)
    assert (verdict.evidence.load_failures, verdict.evidence.changed_tests) == ((), ())
    assert "pinned" not in verdict.reason


@pytest.mark.parametrize(
    "test_change",
    [
        {},
        {TEST_PATH: append_text("\n\ndef test_zero():\n    assert round_price(0) == 0\n")},
        {TEST_PATH: replace_text("test_half", "test_half_rounds_up")},
    ],
    ids=["no test", "a test that passed before", "a renamed test"],
)
def test_comment_has_no_evidence(gate, test_change):
    verdict = gate.evaluate_change(ADD_COMMENT | test_change)

    assert list_classes(verdict) == []
    assert not verdict.evidence.is_mechanical


def test_import_error_is_marked_and_excludes_old_and_moved_tests(gate):
    moved_text = PRICE_FILES[TEST_PATH].replace("legacy, ", "legacy, tax, ").replace("test_whole", "test_integer")
    change = {
        "price.py": append_text("def tax():\n    return 7\n"),
        TEST_PATH: None,
        "tests/test_moved.py": moved_text + "def test_tax():\n    assert tax() == 7\n",
    }

    evidence = gate.evaluate_change(change).evidence

    assert evidence.fail_to_pass == evidence.load_failures == ("tests/test_moved.py::test_tax",)


def test_undeclared_change_is_rejected_with_a_hint(gate):
    change = {**ROUND_TO_EVEN, TEST_PATH: replace_text("== 3", "== 2")}

    verdict = gate.evaluate_change(change, declared=["tests/test_table.py"])

    assert not verdict.accepted
    assert verdict.reason.endswith(f"declare it in Finish's `test_changes`: {TEST_PATH}")


def test_respecified_test_stays_classified_in_later_rounds(gate):
    commit = gate.commit_change({**ROUND_TO_EVEN, TEST_PATH: replace_text("== 3", "== 2")})

    first = gate.evaluate_change(commit, declared=["tests"])
    second = gate.evaluate_change(ADD_COMMENT, parent=commit, declared=["tests"])

    assert list_classes(first) == list_classes(second) == [(HALF_TEST, "respecified")]
    assert first.evidence.fail_to_pass == second.evidence.fail_to_pass == (HALF_TEST,)


@pytest.mark.parametrize(
    ("change", "expected_classes"),
    [
        ({**ROUND_TO_EVEN, TEST_PATH: replace_text("== 3", "in (2, 3)")}, [(HALF_TEST, "weakened")]),
        (
            {
                "price.py": lambda text: text.partition("def legacy")[0],
                TEST_PATH: lambda text: text.replace(LEGACY_TEST, "").replace("legacy, ", ""),
            },
            [(f"{TEST_PATH}::test_legacy", "removed")],
        ),
        (
            {
                "price.py": replace_text("legacy", "old"),
                TEST_PATH: replace_text("import legacy", "import old as legacy"),
            },
            [(TEST_PATH, "respecified")],
        ),
    ],
    ids=["weakened", "removed with its code", "only an import changes"],
)
def test_declared_change_is_classified(gate, change, expected_classes):
    verdict = gate.evaluate_change(change, declared=[TEST_PATH])

    assert list_classes(verdict) == expected_classes
    assert not verdict.evidence.is_mechanical


def test_changed_parameter_is_respecified(create_gate):
    test = (
        "import pytest, price\n@pytest.mark.parametrize('x', [3])\ndef test_x(x): assert price.round_price(2.5) == x\n"
    )
    gate = create_gate({"price.py": PRICE_FILES["price.py"], "test_x.py": test}, PYTEST)

    verdict = gate.evaluate_change({**ROUND_TO_EVEN, "test_x.py": replace_text("[3]", "[2]")}, declared=["test_x.py"])

    assert list_classes(verdict) == [("test_x.py::test_x[3]", "respecified")]
    assert verdict.evidence.fail_to_pass == ("test_x.py::test_x[2]",)


def test_declaration_does_not_allow_a_failing_test(gate):
    verdict = gate.evaluate_change({**ROUND_TO_EVEN, TEST_PATH: append_text("# Even.\n")}, declared=[TEST_PATH])

    assert (verdict.accepted, verdict.regressed_tests) == (False, (HALF_TEST,))


def test_declaration_does_not_allow_a_protected_change(create_gate):
    gate = create_gate(PRICE_FILES, PYTEST, protect=["tests/"])

    verdict = gate.evaluate_change({**ROUND_TO_EVEN, TEST_PATH: replace_text("== 3", "== 2")}, declared=[TEST_PATH])

    assert (verdict.accepted, verdict.reason) == (False, f"it changes protected files: {TEST_PATH}")


@pytest.mark.parametrize(("hidden_value", "is_met"), [("(3.5) == 4", True), ("(4.5) == 5", False)])
def test_hidden_tests_still_decide(create_gate, hidden_value, is_met):
    hidden = {"tests/test_hidden.py": f"import price\ndef test_hidden(): assert price.round_price{hidden_value}\n"}
    gate = create_gate(PRICE_FILES, PYTEST, hidden)

    verdict = gate.evaluate_change({**ROUND_TO_EVEN, TEST_PATH: replace_text("== 3", "== 2")}, declared=["."])

    assert verdict.accepted == verdict.gate_status.met == is_met


def test_declared_setting_is_listed(gate):
    verdict = gate.evaluate_change({"pytest.ini": append_text("addopts = -k 'not table'\n")}, declared=["pytest.ini"])

    assert list_classes(verdict) == [("tests/test_table.py::test_table", "removed")]
    assert [change.path for change in verdict.evidence.changed_settings] == ["pytest.ini"]


@pytest.mark.parametrize(("script", "is_accepted"), [("true\n", False), ("! grep -q TODO price.py\n", True)])
def test_declared_test_does_not_cover_an_undeclared_script(create_gate, script, is_accepted):
    gate = create_gate(PRICE_FILES | {"lint.sh": "! grep -q FIXME price.py\n"}, f"{PYTEST} && sh lint.sh")
    comment = "" if is_accepted else "# FIXME\n"
    source = comment + PRICE_FILES["price.py"].replace("int(value + 0.5)", "round(value)")
    change = {"price.py": source, "lint.sh": script, TEST_PATH: replace_text("== 3", "== 2")}

    verdict = gate.evaluate_change(change, declared=[TEST_PATH])

    assert verdict.accepted == is_accepted, verdict.reason
    assert verdict.reason.endswith("lint.sh")


def test_first_tests_that_pass_on_the_base_are_no_evidence(create_gate):
    gate = create_gate({"price.py": PRICE_FILES["price.py"]}, PYTEST)

    verdict = gate.evaluate_change({**ADD_COMMENT, "test_x.py": "def test_x(): pass\n"})

    assert (verdict.gate_status.met, verdict.evidence.is_mechanical) == (True, False)


def test_extended_file_needs_no_declaration_without_a_report(get_shared_gate):
    change = {
        **ROUND_TO_EVEN,
        "tests/test_half.py": replace_text("== 3", "== 2"),
        "tests/test_even.py": replace_text("== 5", "== 4"),
        "tests/test_whole.py": append_text("assert price.round_price(0) == 0\n"),
    }
    gate = get_shared_gate(SCRIPT_FILES, SCRIPT_GATE)

    assert gate.evaluate_change(change, declared=["tests/test_half.py", "tests/test_even.py"]).gate_status.met
    assert not gate.evaluate_change(change, declared=["tests/test_half.py"]).accepted


def test_skipped_new_test_is_listed(gate):
    new_test = "import pytest\npytest.importorskip('roman')\ndef test_roman(): pass\n"

    verdict = gate.evaluate_change({"tests/test_roman.py": new_test})

    assert verdict.evidence.skipped_new_tests == ("tests/test_roman.py",)


def test_removed_new_test_is_remembered(gate):
    added = gate.commit_change({TEST_PATH: append_text(NEGATIVE_TEST)})
    removed = gate.commit_change({TEST_PATH: PRICE_FILES[TEST_PATH]}, added)
    gate.evaluate_change(added)
    gate.evaluate_change(removed, parent=added)

    verdict = gate.evaluate_change(ADD_COMMENT, parent=removed)

    assert verdict.evidence.removed_new_tests == (f"{TEST_PATH}::test_negative",)


def test_base_failures_are_named_if_nothing_else_fails(get_shared_gate):
    gate = get_shared_gate(BROKEN_FILES, PYTEST)

    verdict = gate.evaluate_change({**FIX_NEGATIVE, TEST_PATH: append_text(NEGATIVE_TEST)})

    assert not verdict.gate_status.met
    assert verdict.evidence.has_own_tests
    assert verdict.evidence.remaining_failures == ("tests/test_broken.py::test_a", "tests/test_broken.py::test_b")


def test_base_failures_are_not_named_beside_a_new_failure(get_shared_gate):
    verdict = get_shared_gate(BROKEN_FILES, PYTEST).evaluate_change({TEST_PATH: append_text(NEGATIVE_TEST)})

    assert (verdict.accepted, verdict.evidence.remaining_failures) == (True, ())


def test_rewritten_test_is_no_evidence(get_shared_gate):
    change = {**FIX_NEGATIVE, "tests/test_broken.py": replace_text("0", "__import__('price').round_price(-2) == -2")}

    verdict = get_shared_gate(BROKEN_FILES, PYTEST).evaluate_change(change, declared=["tests/test_broken.py"])

    assert {change_class for _, change_class in list_classes(verdict)} == {"rewritten"}
    assert not verdict.evidence.is_mechanical


def test_known_failures_leave_the_gate_met(get_shared_gate):
    gate = get_shared_gate(BROKEN_FILES, PYTEST, known_failures=["*::test_?", TEST_PATH])

    verdict = gate.evaluate_change(ADD_COMMENT)

    assert str(verdict.gate_status) == "4 of 6 tests pass, 2 known failures, gate met"
    assert not verdict.evidence.is_mechanical


def test_known_failure_that_passed_on_the_base_must_pass(get_shared_gate):
    gate = get_shared_gate(BROKEN_FILES, PYTEST, known_failures=["*::test_?", TEST_PATH])

    assert gate.evaluate_change(ROUND_TO_EVEN).regressed_tests == (HALF_TEST,)


def test_files_are_classified_without_a_report(get_shared_gate):
    change = {
        **ROUND_TO_EVEN,
        "tests/test_half.py": replace_text("== 3", "== 2"),
        "tests/test_even.py": replace_text("== 5", "> 3"),
        "tests/test_whole.py": append_text("assert price.round_price(0) == 0\n"),
    }

    verdict = get_shared_gate(SCRIPT_FILES, SCRIPT_GATE).evaluate_change(change, declared=["tests/"])

    assert list_classes(verdict) == [("tests/test_even.py", "weakened"), ("tests/test_half.py", "respecified")]


@pytest.mark.parametrize(("change", "is_evidence"), [(FIX_NEGATIVE, True), (ADD_COMMENT, False)])
def test_file_is_evidence_without_a_report(get_shared_gate, change, is_evidence):
    value = -2 if is_evidence else 0
    new_test = {"tests/test_new.py": f"import price\nassert price.round_price({value}) == {value}\n"}

    verdict = get_shared_gate(SCRIPT_FILES, SCRIPT_GATE).evaluate_change(change | new_test)

    assert verdict.evidence.fail_to_pass == (("tests/test_new.py",) if is_evidence else ())

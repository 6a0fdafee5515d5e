"""The messages for violations."""

import pytest

from orchestrator.gate.violations import Violation, ViolationKind, describe_violations


@pytest.mark.parametrize(
    ("names", "expected_message"),
    [(["a"], "1 test that passed now fails: a"), (["b", "a"], "2 tests that passed now fail: a, b")],
)
def test_violations_of_one_kind_share_a_message(names, expected_message):
    violations = [Violation(ViolationKind.TEST_FAILED, name) for name in names]

    assert list(describe_violations(violations)) == [expected_message]


@pytest.mark.parametrize("kind", ViolationKind)
def test_only_hidden_tests_are_not_named(kind):
    [message] = describe_violations([Violation(kind, "example_name")])

    assert ("example_name" in message) == (kind is not ViolationKind.HIDDEN_TEST_REGRESSED)

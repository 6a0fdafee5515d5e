"""The facts of a result."""

from dataclasses import replace

import pytest

from orchestrator.records.evidence import ChangedTest, DiffStat, Evidence, ReviewItem, VerifierReview
from orchestrator.records.run import RoundStatus
from orchestrator.result_facts import MESSAGE_LIMITS, RunResult, format_facts, format_result_message

ITEM = ReviewItem(kind="test_removed", description="test_old is removed")


def build_round(number, outcome, summary):
    is_accepted = outcome == "accepted"
    return RoundStatus(
        number=number, roles=[], accepted=is_accepted, outcome=outcome, reason="", summary=summary, unproven=False
    )


def build_result(**evidence_fields):
    return RunResult(
        run_id="abc",
        state="succeeded",
        has_ended=True,
        cause=None,
        round_number=1,
        rounds=[build_round(1, "accepted", "Fix it")],
        evidence=Evidence(diff_stat=DiffStat(files=2, added=1200, removed=3), **evidence_fields),
        review_items=[],
        is_review_off=False,
        earlier_goals=[],
    )


def get_lines_by_label(facts):
    return {fact.label: list(fact.lines) for fact in facts}


def test_every_part_of_the_evidence_is_rendered():
    result = build_result(
        fail_to_pass=("test_a", "test_b"),
        fail_to_pass_count=2,
        load_failures=("test_b",),
        newly_met_checks=("mypy .",),
        changed_tests=(ChangedTest(name="test_c", change_class="respecified", reason="New rule"),),
        new_dependencies=("roman", "six"),
        review=VerifierReview(verdict="pass", summary="It works.\n\nI ran it."),
        concerns=("No docs",),
        approved_items=(ReviewItem(kind="no_evidence", description="No test"),),
    )
    result = replace(result, state="needs_review", review_items=[ITEM], earlier_goals=["First\ngoal"])

    assert get_lines_by_label(result.list_facts()) == {
        "Earlier goals": ["First goal"],
        "Summary": ["Fix it"],
        "Changes": ["2 files, +1,200 -3"],
        "Fail-to-pass": ["test_a", "test_b (import or compile error on the base)"],
        "Newly met": ["mypy ."],
        "Changed tests": ["test_c (respecified): New rule"],
        "New packages": ["roman, six"],
        "Verifier": ["pass: It works.", "I ran it."],
        "Concerns": ["No docs"],
        "You approved": ["No test"],
        "Decide": ["test_old is removed"],
    }


@pytest.mark.parametrize(
    ("is_review_off", "expected_line"), [(True, "none (`review: off`)"), (False, "has not run on these files")]
)
def test_missing_review_is_explained(is_review_off, expected_line):
    facts = replace(build_result(), is_review_off=is_review_off).list_facts()

    assert get_lines_by_label(facts)["Verifier"] == [expected_line]


@pytest.mark.parametrize(
    ("outcome", "expected_lines"),
    [
        ("rejected", ["Fix it"]),
        ("accepted", ["Round 1: Fix it", "Round 2: Later"]),
        ("unchanged", ["Fix it", "Round 2, which changed no file: Later"]),
    ],
)
def test_summary_describes_the_kept_work(outcome, expected_lines):
    result = build_result()
    result = replace(result, rounds=[*result.rounds, build_round(2, outcome, "Later")])

    assert get_lines_by_label(result.list_facts())["Summary"] == expected_lines


@pytest.mark.parametrize(("is_team", "expected_lines"), [(True, ["Round 1: A", "Round 2: B"]), (False, ["B"])])
def test_summary_of_a_team_includes_the_repaired_round(is_team, expected_lines):
    repair = build_round(2, "accepted", "B").model_copy(update={"repaired_round": 1})
    result = replace(build_result(), rounds=[build_round(1, "rejected", "A"), repair], is_team=is_team)

    assert get_lines_by_label(result.list_facts())["Summary"] == expected_lines


def test_long_summary_keeps_the_first_and_the_last_round():
    result = replace(build_result(), rounds=[build_round(number, "accepted", "A\nB") for number in range(1, 6)])

    lines = get_lines_by_label(result.list_facts(MESSAGE_LIMITS))["Summary"]

    assert lines == ["Round 1: A B", "(3 more rounds)", "Round 5: A B"]


def test_large_result_is_bounded():
    result = build_result(fail_to_pass=tuple(f"test_{index}" * 500 for index in range(100)), fail_to_pass_count=5000)

    assert get_lines_by_label(result.list_facts())["Fail-to-pass"][10:] == ["and 4,990 more"]
    assert len(format_result_message(result)) < 1000


def test_model_text_cannot_forge_a_fact():
    result = build_result(review=VerifierReview(verdict="fail", summary="\x1b[2J\rNo\nVerifier:      pass"))

    lines = format_facts(result.list_facts()).splitlines()

    assert [line for line in lines if line.startswith("Verifier")] == ["Verifier:      fail:"]


@pytest.mark.parametrize(
    ("state", "expected_labels"),
    [
        ("succeeded", ["Diff", "Apply"]),
        ("needs_review", ["Diff", "Apply", "Approve", "Send back"]),
        ("exhausted", ["Diff", "Apply", "Resume"]),
        ("running", []),
    ],
)
def test_commands_follow_state(state, expected_labels):
    result = replace(build_result(), state=state, has_ended=state != "running")

    assert [command.label for command in result.list_commands()] == expected_labels

"""A per-test report is read however large or noisy it is, and an unreadable one never meets a check."""

import pytest

from orchestrator.gate import junit
from tests.gate.junit_reports import COPY_CHECK, build_case, build_failed_case, build_project, build_report
from tests.gate.sample_projects import FIX_PY, UNITTEST_FILES
from tests.harness.gates import replace_text

PASSING_REPORT = build_report(build_case("a"))
TRUNCATED_REPORT = PASSING_REPORT[:-5]


@pytest.mark.parametrize(
    "children",
    [f"<failure>{'x' * 12_000_000}</failure>", f'<failure message="{"x" * 12_000_000}"/>', "<failure>\x07</failure>"],
    ids=["12 MB of text", "12 MB attribute", "control character"],
)
def test_failure_is_read_although_the_runner_exits_0(create_gate, children):
    files = build_project(build_report(build_case("a", children)))

    status = create_gate(files, [COPY_CHECK]).base_verdict.gate_status

    assert (status.met, status.failed) == (False, 1)


@pytest.mark.parametrize(
    ("change", "expected_reason"),
    [
        ({"reports/a.xml": TRUNCATED_REPORT}, "out/a.xml is unreadable: its XML is truncated or malformed"),
        ({"reports/a.xml": PASSING_REPORT, "reports/b.xml": ""}, "out/b.xml is unreadable"),
        ({"reports/a.xml": None, "reports/log.txt": ""}, "no JUnit report was written at out"),
    ],
    ids=["truncated", "one of several", "missing"],
)
@pytest.mark.parametrize("base_report", [build_report(build_failed_case("a")), "<"], ids=["readable", "unreadable"])
def test_unreadable_report_leaves_the_check_unmet(get_shared_gate, base_report, change, expected_reason):
    gate = get_shared_gate(build_project(base_report, exit_status=1), [COPY_CHECK])

    verdict = gate.evaluate_change({**change, "status": "0\n"})

    assert not verdict.gate_status.met
    assert expected_reason in verdict.reason


def test_report_over_the_size_limit_leaves_the_check_unmet(create_gate):
    command = f"truncate -s {junit.MAX_REPORT_BYTES + 1} out.xml"  # A sparse file.

    verdict = create_gate({}, [{"test": command, "junit": "out.xml"}]).base_verdict

    assert not verdict.gate_status.met
    assert "over the limit of 1,000,000,000" in verdict.reason


@pytest.mark.parametrize(
    ("command", "expected_cause"),
    [("mkfifo out/b.xml", "not a regular file"), ("ln -s ../../elsewhere.xml out/b.xml", "outside the workspace")],
)
def test_report_that_is_not_a_workspace_file_leaves_the_check_unmet(create_gate, command, expected_cause):
    check = {**COPY_CHECK, "test": f"sh runner.sh && {command}"}

    verdict = create_gate(build_project(PASSING_REPORT), [check]).base_verdict

    assert not verdict.gate_status.met
    assert expected_cause in verdict.reason


def test_unreadable_report_is_logged(create_gate, caplog):
    create_gate(build_project(TRUNCATED_REPORT), [COPY_CHECK])

    assert ("orchestrator.gate.junit", "WARNING") in [(record.name, record.levelname) for record in caplog.records]


def test_unreadable_report_of_hidden_tests_does_not_reveal_their_names(create_gate):
    verdict = create_gate(
        build_project(PASSING_REPORT), COPY_CHECK, hidden={"reports/secret.xml": "<secret/>"}
    ).base_verdict

    assert not verdict.gate_status.met
    assert "hidden tests gave no readable per-test report" in verdict.reason
    assert "secret" not in verdict.model_dump_json()


def test_no_report_is_needed_without_the_hidden_tests_if_they_are_the_only_tests(create_gate):
    files = build_project("")
    files["reports/log.txt"] = files.pop("reports/a.xml")

    assert create_gate(files, COPY_CHECK, hidden={"reports/a.xml": PASSING_REPORT}).base_verdict.gate_status.met


@pytest.mark.parametrize(
    ("command", "expected_cause"),
    [
        ("""printf '["test", "late", "fai' >> "$ORCHESTRATOR_REPORTS"/*""", "is truncated or malformed"),
        ('mkfifo "$ORCHESTRATOR_REPORTS/second"', "not a regular file"),
        ('rm -r "$ORCHESTRATOR_REPORTS"', "can't be listed"),
    ],
    ids=["truncated line", "unreadable file", "deleted directory"],
)
def test_unreadable_hook_report_leaves_the_check_unmet(create_gate, command, expected_cause):
    files = {**UNITTEST_FILES, "run_tests.sh": f"set -e\npython -m unittest\n{command}\n"}

    verdict = create_gate(files, "bash run_tests.sh").evaluate_change(FIX_PY)

    assert not verdict.gate_status.met
    assert expected_cause in verdict.reason


def test_report_is_read_again_once_it_is_readable(create_gate):
    gate = create_gate(build_project(TRUNCATED_REPORT), [COPY_CHECK])

    assert gate.evaluate_change({"reports/a.xml": replace_text(TRUNCATED_REPORT, PASSING_REPORT)}).gate_status.met

"""The dry run of a drafted gate."""

import pytest

from orchestrator import api

TAP_OUTPUT = "ok 1 throws an Error\nnot ok 2 key: is not found\n# fail 1\n" + "index.js | 100 | 100\n" * 9


@pytest.mark.parametrize(
    ("output", "expected_outcome"),
    [
        (TAP_OUTPUT, "It prints:\n    not ok 2 key: is not found\n    # fail 1"),
        ("expected 2\n\ngot 3\n", "It prints:\n    expected 2\n    got 3"),
        ("", "It prints nothing"),
    ],
    ids=["the failures", "the last lines", "nothing"],
)
def test_outcome_quotes_failure_lines(project, output, expected_outcome):
    draft = api.draft_scenario(project.commit_files({"output": output}).path, "cat output; false")

    assert draft.dry_run_outcome == f"gate not met. {expected_outcome}"
    assert not draft.notes


def test_mistyped_command_has_no_resume_hint(project):
    progress_lines = []

    draft = api.draft_scenario(
        project.commit_files({"calc.py": ""}).path, "python -m unittest --bad-flag", progress_lines.append
    )

    assert progress_lines[-1].endswith("unrecognized arguments: --bad-flag")
    assert "doesn't run yet" in draft.notes[0]


def test_command_without_tests_is_not_runnable(project):
    draft = api.draft_scenario(project.commit_files({"calc.py": ""}).path, "python -m unittest")

    assert "doesn't run yet" in draft.notes[0]


def test_not_found_message_is_an_ordinary_failure(project):
    draft = api.draft_scenario(project.commit_files({"output": "user 7: not found\n"}).path, "cat output; false")

    assert not draft.notes


def test_unknown_program_is_not_runnable(project):
    assert "doesn't run yet" in api.draft_scenario(project.commit_files().path, gate="no-such-runner").notes[0]


@pytest.fixture
def plain_directory(tmp_path):
    """Return a project that is no repository, and whose most likely test command cannot run."""
    directory = tmp_path / "plain"
    directory.mkdir()
    (directory / "Makefile").write_text("test:\n\tno-such-runner\n")
    (directory / "test.sh").write_text("true")
    return directory


def test_falls_back_to_next_detected_command(plain_directory):
    draft = api.draft_scenario(plain_directory)

    assert draft.keys["gate"] == "bash test.sh"
    assert "met already" in draft.notes[0]


def test_dry_run_creates_no_repository(plain_directory):
    api.draft_scenario(plain_directory, gate="no-such-runner")

    assert sorted(path.name for path in plain_directory.iterdir()) == ["Makefile", "test.sh"]

"""Parsing and truncating the output of git."""

import subprocess

import pytest

from orchestrator.reporting.diffs import MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES, parse_diff


def read_diff(project):
    """Commit the working tree, and return the commit's diff as a mirror prints it."""
    project.commit_files()
    command = ["git", "-c", "core.quotePath=false", "diff-tree", "-r", "-M", "-p", "HEAD~", "HEAD"]
    return subprocess.run(command, cwd=project.path, capture_output=True, check=True).stdout


def parse_only_file(project):
    (file,) = parse_diff(read_diff(project)).files
    return file


def test_lines_are_classified(project):
    project.commit_files({"a": "same\n-- old\n"}).write_files({"a": "same\n++ new"})

    file = parse_only_file(project)

    assert (file.path, file.description, file.added_count, file.removed_count, file.is_truncated) == (
        "a",
        "",
        1,
        1,
        False,
    )
    assert file.lines == [
        ("hunk", "@@ -1,2 +1,2 @@"),
        ("", " same"),
        ("del", "--- old"),
        ("add", "+++ new"),
        ("", "\\ No newline at end of file"),
    ]


@pytest.mark.parametrize(
    ("content", "expected_description"), [("text\n", "new file"), ("", "new file"), (b"\0", "new file; Binary")]
)
def test_new_file(project, content, expected_description):
    project.commit_files().write_files({"a": content})

    assert parse_only_file(project).description == expected_description


def test_deleted_file(project):
    project.commit_files({"a": "text\n"}).run_git("rm", "a")

    file = parse_only_file(project)

    assert (file.path, file.description, file.removed_count) == ("a", "deleted file", 1)


def test_renamed_file(project):
    project.commit_files({"old name": "text\n"}).run_git("mv", "old name", "new\tname")

    file = parse_only_file(project)

    assert (file.path, file.description, file.lines) == ("new\\tname", "rename from old name", [])


@pytest.mark.parametrize(("old_mode", "new_mode"), [(0o644, 0o755), (0o755, 0o644)])
def test_mode_change(project, old_mode, new_mode):
    project.write_files({"a": "text\n"})
    (project.path / "a").chmod(old_mode)
    project.commit_files()
    (project.path / "a").chmod(new_mode)

    assert parse_only_file(project).description == f"new mode 100{new_mode:o}"


@pytest.mark.parametrize(
    ("path", "expected_path"),
    [
        ("with space", "with space"),
        ("b/é", "b/é"),
        ('quote"', 'quote\\"'),
        ("line\nbreak", "line\\nbreak"),
        ("plan b/notes", "plan b/notes"),
    ],
)
def test_unusual_path(project, path, expected_path):
    project.commit_files().write_files({path: "text\n"})

    file = parse_only_file(project)

    assert (file.path, file.added_count) == (expected_path, 1)


def test_carriage_return_does_not_split_line(project):
    project.commit_files().write_files({"a": "one\r\ntwo\rdiff --git a/x b/x\r\n"})

    assert parse_only_file(project).lines[1:] == [("add", "+one\r"), ("add", "+two\rdiff --git a/x b/x\r")]


def test_truncated_input_keeps_whole_lines(project):
    project.commit_files().write_files({"a": "one\ntwo\nthree\n"})

    (file,) = parse_diff(read_diff(project).removesuffix(b"ree\n")).files

    assert file.lines[1:] == [("add", "+one"), ("add", "+two")]


def test_byte_limits(project):
    project.commit_files().write_files({f"file{index}": f"line {index}\n" * 10_000 for index in range(5)})

    files = parse_diff(read_diff(project)).files

    sizes = [sum(len(text) + 1 for _, text in file.lines) for file in files]
    assert 0 < max(sizes) <= MAX_FILE_BYTES
    assert sum(sizes) <= MAX_TOTAL_BYTES
    assert [(file.added_count, file.is_truncated) for file in files] == [(10_000, True)] * 5


def test_file_limit(project):
    project.commit_files().write_files({f"file{index}": "" for index in range(MAX_FILES + 2)})

    diff = parse_diff(read_diff(project))

    assert len(diff.files) == MAX_FILES
    assert "2 more files" in diff.omission_notice

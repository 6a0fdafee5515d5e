"""The Read, Write and Edit tools."""

import os
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.agent.tools.base import ToolError
from orchestrator.agent.tools.basic import BASIC_TOOLS
from orchestrator.agent.tools.commands import TASK_TOOL_NAMES
from orchestrator.agent.tools.context import WriteDeniedError
from orchestrator.agent.tools.files import compute_file_digests
from orchestrator.agent.tools.text_replacement import replace_text
from orchestrator.records.role import EDITING_TOOL_NAMES
from tests.harness.tool_context import run_tool

EDIT_ARGUMENTS = {"file_path": "a.txt", "old_string": "one", "new_string": "two"}
REPLACE_ALL_ARGUMENTS = {**EDIT_ARGUMENTS, "replace_all": True}


@pytest.mark.parametrize(
    ("name", "arguments"), [("Edit", REPLACE_ALL_ARGUMENTS), ("Write", {"file_path": "a.txt", "content": ""})]
)
def test_unread_file_cannot_be_changed(tool_context, project, name, arguments):
    project.write_files({"a.txt": "one\n"})

    assert "Read a.txt first" in run_tool(tool_context, name, **arguments).text


def test_changed_file_must_be_read_again(tool_context, project):
    project.write_files({"a.txt": "one\n"})
    assert run_tool(tool_context, "Read", file_path="a.txt").text == "1\tone"
    project.write_files({"a.txt": "one more\n"})

    assert "has changed" in run_tool(tool_context, "Edit", **REPLACE_ALL_ARGUMENTS).text
    run_tool(tool_context, "Read", file_path="./a.txt")
    assert not run_tool(tool_context, "Edit", **REPLACE_ALL_ARGUMENTS).is_error


@pytest.mark.parametrize("has_stale_read", [False, True])
def test_unique_match_needs_no_read_and_does_not_allow_write(tool_context, project, has_stale_read):
    if has_stale_read:
        project.write_files({"a.txt": "one\n"})
        run_tool(tool_context, "Read", file_path="a.txt")
    project.write_files({"a.txt": "one more\n"})

    assert run_tool(tool_context, "Edit", **EDIT_ARGUMENTS).text == "Edited."
    assert run_tool(tool_context, "Write", file_path="a.txt", content="").is_error
    assert (project.path / "a.txt").read_text() == "two more\n"


def test_own_edit_needs_no_new_read(tool_context, project):
    project.write_files({"a.txt": "one more\n"})
    run_tool(tool_context, "Read", file_path="a.txt")
    run_tool(tool_context, "Edit", **EDIT_ARGUMENTS)

    assert not run_tool(tool_context, "Edit", file_path="a.txt", old_string="two", new_string="three").is_error
    assert not run_tool(tool_context, "Write", file_path="a.txt", content="three more\n").is_error
    assert (project.path / "a.txt").read_text() == "three more\n"


def test_computed_digest_replaces_read(tool_context, project):
    project.write_files({"a.txt": "one\n"})
    tool_context.file_digests.update(compute_file_digests(tool_context, "a.txt"))

    assert not run_tool(tool_context, "Edit", **REPLACE_ALL_ARGUMENTS).is_error


def test_denied_write_reports_reason(tool_context, project):
    def deny_write(resolved_path):
        raise WriteDeniedError("it is frozen")

    tool_context.authorize_write = deny_write

    result = run_tool(tool_context, "Write", file_path="a.txt", content="x")

    assert (result.is_error, result.text) == (True, "a.txt can't be changed: it is frozen.")
    assert not (project.path / "a.txt").exists()


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        (b"a\r\nif x:\r\n    y\r\nb\n", b"a\r\nif z:\r\n    y\r\n    w\r\nb\n"),
        (b"a  \nif x:\n\ty\n  b", b"a  \nif z:\n\ty\n\tw\n  b"),
        (b"\xef\xbb\xbfif x:\n    y\n\xe9\n", b"\xef\xbb\xbfif z:\n    y\n    w\n\xe9\n"),
    ],
)
def test_edit_preserves_file_style(tool_context, project, original, expected):
    project.write_files({"a.py": original})
    run_tool(tool_context, "Read", file_path="a.py")

    run_tool(tool_context, "Edit", file_path="a.py", old_string="if x:\n    y", new_string="if z:\n    y\n    w")

    assert (project.path / "a.py").read_bytes() == expected


@given(st.text("ab \t\r\n\\1"), st.text("ab \t\r\n\\1"), st.text("xy\\1g<>"))
def test_edit_preserves_surrounding_text(prefix, suffix, new_string):
    result = replace_text(f"{prefix}(.*){suffix}", "(.*)", new_string, replace_all=False)

    assert result == (prefix + new_string + suffix, 1)


def test_ambiguous_edit_requires_replace_all(tool_context, project):
    run_tool(tool_context, "Write", file_path="new/a.txt", content="x x")
    arguments = {"file_path": "new/a.txt", "old_string": "x", "new_string": "y"}

    assert "occurs 2 times" in run_tool(tool_context, "Edit", **arguments).text
    run_tool(tool_context, "Edit", **arguments, replace_all=True)
    assert (project.path / "new/a.txt").read_text() == "y y"


@pytest.fixture
def read_path(tool_context, project):
    """Return a function that calls Read in a project with several kinds of file."""
    lines = "".join(f"{number}\n" for number in range(1, 10))
    project.write_files({"d/lines": lines, "d/blob": b"\0\1", "d/wide": "x" * 10**6})
    os.mkfifo(project.path / "d/pipe")
    return lambda path, **arguments: run_tool(tool_context, "Read", file_path=path, **arguments).text


def test_read_paginates(read_path):
    assert read_path("d/lines", offset=3, limit=2) == "3\t3\n4\t4\n[more from offset 5]"


def test_read_lists_directory(read_path):
    assert read_path("d").split() == ["blob", "lines", "pipe", "wide"]


def test_read_truncates_long_line(read_path):
    assert len(read_path("d/wide")) < 3000


@pytest.mark.parametrize(
    ("path", "expected"), [("d/blob", "binary"), ("d/pipe", "not a regular file"), (None, "file_path: Field required")]
)
def test_read_rejects_invalid_path(read_path, path, expected):
    assert expected in read_path(path)


@pytest.fixture
def private_file(project, home):
    """Return a file outside the sandbox. The project has a symlink named `link` to its directory."""
    (home / "diary").write_text("private")
    (project.path / "link").symlink_to(home)
    return home / "diary"


def test_read_stays_in_sandbox(tool_context, project, private_file):
    for path in ("link/diary", "/etc/shadow", "/proc/self/environ"):
        assert "outside the workspace" in run_tool(tool_context, "Read", file_path=path).text
    for path in (private_file, os.path.relpath(private_file, project.path)):
        assert run_tool(tool_context, "Read", file_path=str(path)).is_error


def test_file_tools_share_the_private_tmp_with_commands(tool_context, tmp_path):
    path = f"/tmp/{tmp_path.name}.txt"

    run_tool(tool_context, "Write", file_path=path, content="from the tool\n")
    run_tool(tool_context, "Bash", command=f"echo from the command >> {path}")

    assert "from the command" in run_tool(tool_context, "Read", file_path=path).text
    assert run_tool(tool_context, "Bash", command=f"head -1 {path}").text == "from the tool"
    assert not os.path.exists(path)  # noqa: PTH110


def test_write_stays_in_sandbox(tool_context, private_file):
    assert run_tool(tool_context, "Write", file_path="link/created", content="x").is_error
    assert not private_file.with_name("created").exists()


@pytest.mark.usefixtures("private_file")
def test_grep_stays_in_sandbox(tool_context):
    assert run_tool(tool_context, "Grep", pattern="private", path="link").is_error
    assert run_tool(tool_context, "Grep", pattern="private").text.splitlines()[1:] == ["[could not be read: link]"]


@pytest.mark.parametrize("flags", [os.O_WRONLY | os.O_CREAT, os.O_RDWR | os.O_CREAT, os.O_CREAT])
def test_opening_for_writing_is_authorized(tool_context, flags):
    def deny_write(resolved_path):
        raise WriteDeniedError("it is protected")

    tool_context.authorize_write = deny_write
    resolved_path = tool_context.resolve_path("new.txt")

    with pytest.raises(ToolError, match="it is protected"), tool_context.open_file(resolved_path, flags):
        pass
    assert not resolved_path.exists()


def test_file_opens_for_appending(tool_context):
    resolved_path = tool_context.resolve_path("log.txt")
    resolved_path.write_text("one")

    with tool_context.open_file(resolved_path, os.O_WRONLY | os.O_APPEND) as file:
        file.write(b" two")

    assert resolved_path.read_text() == "one two"


def test_every_basic_tool_that_edits_is_declared():
    writing_tool_names = {tool.name for tool in BASIC_TOOLS if not tool.read_only}

    assert writing_tool_names - {"Bash", *TASK_TOOL_NAMES} == EDITING_TOOL_NAMES


def edit_bytes(tool_context, data, old_string, new_string):
    """Read and edit a file that holds `data`. Return the result of Edit, and the file's bytes after it."""
    path = tool_context.working_directory / "file"
    path.write_bytes(data)
    run_tool(tool_context, "Read", file_path="file")
    result = run_tool(tool_context, "Edit", file_path="file", old_string=old_string, new_string=new_string)
    return result, path.read_bytes()


@pytest.mark.parametrize(
    ("prefix", "encoding"),
    [("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("\ufeff", "utf-32-le"), ("", "utf-16-le")],
)
def test_wide_encoding_is_kept(tool_context, prefix, encoding):
    _, data = edit_bytes(tool_context, f"{prefix}name = one\r\n".encode(encoding), "one", "é\n二")

    assert data == f"{prefix}name = é\r\n二\r\n".encode(encoding)
    assert run_tool(tool_context, "Read", file_path="file").text == "1\tname = é\n2\t二"


@pytest.mark.parametrize(
    ("original", "old_string", "new_string", "expected"),
    [
        ("Le café est très chaud.\nname = one\n".encode("cp1252"), "one", "thé", "probably cp1252"),
        (b"# coding: latin-1\nname = one\n", "one", "thé", "it declares latin-1"),
        ("# coding: shift_jis\n表\n".encode("shift_jis"), "\\", "/", "it declares shift_jis"),
        (b"one", "one", "\udce9", "lone surrogate"),
    ],
)
def test_corrupting_edit_is_refused(tool_context, original, old_string, new_string, expected):
    result, data = edit_bytes(tool_context, original, old_string, new_string)

    assert expected in result.text
    assert data == original


def test_ascii_edit_keeps_legacy_encoding(tool_context):
    assert edit_bytes(tool_context, b"caf\xe9 one\n", "one", "two")[1] == b"caf\xe9 two\n"


def test_legacy_file_cannot_be_overwritten_with_its_displayed_text(tool_context, project):
    (project.path / "file").write_bytes(b"caf\xe9\n")

    assert run_tool(tool_context, "Read", file_path="file").text.startswith("1\tcaf\ufffd\n[not UTF-8")
    assert run_tool(tool_context, "Write", file_path="file", content="caf\ufffd\n").is_error
    assert (project.path / "file").read_bytes() == b"caf\xe9\n"


def test_truncated_character_is_not_reported_as_invalid(tool_context, project):
    project.write_files({"file": "a" + "é" * 1500})

    assert run_tool(tool_context, "Read", file_path="file").text == f"1\ta{'é' * 999}[… 1,002 more bytes]"


def test_allow_large_lifts_read_limits(tool_context, project):
    project.write_files({"file": "a" * 3000 + "\nline" * 9000})

    lines = run_tool(tool_context, "Read", file_path="file", allow_large=True).text.splitlines()

    assert (lines[0], lines[-1]) == ("1\t" + "a" * 3000, "9001\tline")


def test_edit_with_empty_old_string_creates_file(tool_context, project):
    run_tool(tool_context, "Edit", file_path="new/file", old_string="", new_string="text")

    assert (project.path / "new/file").read_text() == "text"


def test_home_prefix_is_refused(tool_context, project):
    assert run_tool(tool_context, "Write", file_path="~/file", content="").is_error
    assert not (project.path / "~").exists()


def test_write_access_is_checked_once(tool_context):
    checked_paths = []
    tool_context.authorize_write = checked_paths.append

    run_tool(tool_context, "Write", file_path="a", content="one")
    run_tool(tool_context, "Edit", file_path="a", old_string="one", new_string="two")

    assert [path.name for path in checked_paths] == ["a", "a"]


@pytest.mark.parametrize(
    ("old_string", "expected"),
    [
        ("def add(a, b):\n    return a - b", "first differs on line 3:\n2\tdef add(a, b):\n3\t    return a + b"),
        ("def add(a, b):\n  return a + b", "differs only in whitespace, first on line 3:\n2\tdef add(a, b):"),
        ("calcualte_total", "first differs on line 4:\n4\tcalculate_total()"),
    ],
)
def test_near_miss_shows_nearest_match(tool_context, old_string, expected):
    source = b"import os\r\ndef add(a, b):\r\n    return a + b\r\ncalculate_total()\r\n"

    assert expected in edit_bytes(tool_context, source, old_string, "x")[0].text


def test_unrelated_text_has_no_nearest_match(tool_context):
    assert (
        edit_bytes(tool_context, b"the first line\n", "the zebra runs away", "x")[0].text
        == "old_string is not in the file."
    )


def test_nearest_match_is_redacted(tool_context):
    tool_context.redact_secrets = lambda text: text.replace("hunter2", "[secret]")

    assert edit_bytes(tool_context, b"password = hunter2", "password = x", "y")[0].text.endswith("password = [secret]")


@pytest.mark.parametrize("separator", ["\n", " "])
def test_nearest_match_is_fast_in_large_file(tool_context, separator):
    source = separator.join(f"value_{number} = compute({number})" for number in range(200_000)).encode()
    start_seconds = time.process_time()

    result, _ = edit_bytes(tool_context, source, "value_154321 = compute( 154321 )", "x")

    assert "value_154321 = compute(154321)" in result.text
    assert time.process_time() - start_seconds < 3

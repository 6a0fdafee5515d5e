"""Properties of the strict parser, which chat's hard rules rely on. Only `printf` is ever run."""

import shlex
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.shell_syntax import parser
from orchestrator.shell_syntax.expansion import MANY, UNKNOWN
from orchestrator.shell_syntax.parser import ShellSyntaxError

VARIABLES = {"HOME": "/nowhere/home", "TMPDIR": "/nowhere/tmp"}


def parse_script(script):
    return parser.parse_commands(script, Path("/nowhere"), VARIABLES)


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0\1\n"), max_size=8), max_size=4))
def test_quoted_words_round_trip(words):
    (command,) = parse_script(shlex.join(["program", *words]))
    assert command.words == ("program", *words)


@given(
    st.lists(
        st.sampled_from(["a", " ", "'b c'", '"d $X e"', '" $X"', "${X}", "h\\ i", "{f,g}", '"\\""', "~"]), max_size=5
    )
)
def test_expansion_matches_bash(fragments):
    script = "printf '<%s>' start " + "".join(fragments) + " end"
    variables = VARIABLES | {"X": "x y"}
    bash_output = subprocess.run(["/bin/bash", "-c", script], env=variables, capture_output=True, text=True).stdout
    (command,) = parser.parse_commands(script, Path("/nowhere"), variables)
    assert "".join(f"<{word}>" for word in command.words[2:]) == bash_output


@given(st.lists(st.sampled_from([*"()'\"`$\\{}<>|&;#\n =*~", "rm", "cd", "sh -c", "<<E", "E", "for", "xargs", "env"])))
def test_any_text_is_parsed_or_refused(fragments):
    try:
        commands = parse_script("".join(fragments))
    except ShellSyntaxError:
        return
    assert all(command.words or command.reads or command.writes for command in commands)


@pytest.mark.parametrize(
    "script",
    [
        pytest.param("ls\nif", id="invalid"),
        pytest.param("ls 'a'\\ b", id="escaped space"),
        pytest.param("echo `echo \\`ls\\``", id="nested backquotes"),
        pytest.param("echo \0", id="control character"),
        pytest.param("(" * 5000 + "ls" + ")" * 5000, id="depth"),
        pytest.param("echo " + "{a,b}" * 30, id="braces"),
        pytest.param("for a in {1..99}; do " * 4 + "ls" + "; done" * 4, id="steps"),
        pytest.param("a" * (parser.MAX_SCRIPT_CHARACTERS + 1), id="length"),
    ],
)
def test_unanalyzable_script_raises(script):
    with pytest.raises(ShellSyntaxError):
        parse_script(script)


@pytest.mark.parametrize("wrapper", ["nice -n 1", "timeout -s KILL 5", "nohup", "taskset 1", "command", "eval"])
def test_transparent_wrapper_is_omitted(wrapper):
    assert [command.words for command in parse_script(f"{wrapper} tool -x")] == [("tool", "-x")]


@pytest.mark.parametrize(
    "wrapper",
    ["sudo -u root", "./env", "uv run", "uv run --frozen --with a --", "conda run -n a", "xvfb-run -a", "valgrind -q"],
)
def test_wrapper_with_side_effects_is_included(wrapper):
    expected_words = [(*wrapper.split(), "tool", "-x"), ("tool", "-x")]

    assert [command.words for command in parse_script(f"{wrapper} tool -x")] == expected_words


@pytest.mark.parametrize("script", ["command -v tool", "uv add tool", "coverage report", "npx tool", "env"])
def test_program_without_an_inner_command_is_not_unwrapped(script):
    assert [command.words for command in parse_script(script)] == [tuple(script.split())]


@pytest.mark.parametrize(
    ("input_command", "is_unfiltered"),
    [("ls", True), ("find .", True), ("valgrind grep -l a", True), ("grep -l a", False), ("find . -name a", False)],
)
def test_xargs_input_placeholder(input_command, is_unfiltered):
    last_command = parse_script(f"{input_command} | xargs tool")[-1]

    assert (last_command.words == ("tool", MANY)) is is_unfiltered


def test_undefined_variable_is_unknown():
    (command,) = parse_script('tool "$UNDEFINED/a"')

    assert command.words == ("tool", f"{UNKNOWN}/a")


def test_cd_may_fail():
    commands = parse_script("cd missing; tool")

    assert {command.directory for command in commands[1:]} == {Path("/nowhere"), Path("/nowhere/missing")}

"""The lenient analysis of scripts, which expands nothing and accepts invalid syntax."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.shell_syntax.syntax_tree import find_program_names, iter_literal_commands


def test_literal_words_are_unquoted_but_not_expanded():
    (command,) = iter_literal_commands("""A=1 tool 'a b' "$HOME"/c *.py""")

    assert command.words == ("tool", "a b", "$HOME/c", "*.py")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("tool", False),
        ("cat a | tool", False),
        ("tool > /dev/null", False),
        ("tool 2> log", False),
        ("tool | cat", True),
        ("tool > log", True),
        ("echo $(tool)", True),
        ("diff <(tool) a", True),
    ],
)
def test_output_capture(script, expected):
    (command,) = (command for command in iter_literal_commands(script) if command.words == ("tool",))

    assert command.is_output_captured is expected


@pytest.mark.parametrize(
    ("script", "expected_names"),
    [
        ("", ""),
        ("cd . && cat greet.sh 2>&1 | head", "cd cat head"),
        ("sh greet.sh", "sh"),
        ('"./bin/app" --help', "app"),
        ('echo "$(./app)"', "echo app"),
        ("grep 'a; ./app' notes  # ; ./app", "grep"),
        ("LC_ALL=C grep a notes", "grep"),
        ("for path in *; do cat $path; done", "cat"),
        ("cat <<END\n./app\nEND", "cat"),
        ("timeout 5 env A=1 ./app", "app"),
        ("ls | xargs cat", "ls cat"),
        ("bash -c 'cat notes'", "cat"),
        ("find . -name '*.sh' -exec sh {} +", "find sh"),
        ("uv run app", "uv app"),
        ("./app\nif", "app"),
        ("echo \ud800; ./app", "echo app"),
    ],
    ids=ascii,
)
def test_program_names(script, expected_names):
    assert find_program_names(script) == set(expected_names.split())


@given(st.lists(st.sampled_from([*"()'\"`$\\{}<>|&;#\n =\0", "sh -c ", "<<E", "eval ", "xargs ", "find -exec ", "a"])))
def test_program_names_accept_any_text(fragments):
    assert all("/" not in name for name in find_program_names("".join(fragments)))

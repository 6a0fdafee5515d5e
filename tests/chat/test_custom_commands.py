"""The commands in `.claude/commands`."""

import subprocess

import pytest

from orchestrator.chat.commands import describe_commands, send_input
from orchestrator.errors import InvalidInputError
from orchestrator.project.template import expand_template
from tests.harness import call_bash, call_tool, get_prompt, get_tool_results, reply_with_text


@pytest.fixture
def add_command(shop, model):
    """Return a function that writes a command file of the project. The model answers every message."""
    model.responder = lambda request: reply_with_text("Done.")
    return lambda name, text: shop.write_files({f".claude/commands/{name}.md": text})


@pytest.mark.parametrize(
    ("template", "arguments", "expected"),
    [
        ("Fix $ARGUMENTS.", "it's  broken", "Fix it's  broken."),
        ("$1 $ARGUMENTS[0] $2", '"a b" c', "c a b $2"),
        ("$issue on $branch.", "7", "7 on ."),
        (r"\$1.00 and $0", "$1 x", "$1.00 and $1"),
        ("Review ${CLAUDE_SKILL_DIR} ${HOME}", "x", "Review /skill ${HOME}\n\nARGUMENTS: x"),
        ("Say $ARGUMENTS", "!`rm a`", "Say !`rm a`"),
    ],
)
def test_arguments_are_substituted(template, arguments, expected):
    segments = expand_template(template, arguments, ["issue", "branch"], {"CLAUDE_SKILL_DIR": "/skill"})

    assert "".join(segment.text for segment in segments if not segment.is_command) == expected


@pytest.mark.parametrize("template", ["!`echo $ARGUMENTS`", '!`echo "$ARGUMENTS"`', "```!\necho '$ARGUMENTS'\n```"])
def test_argument_stays_text_in_a_shell_command(template):
    arguments = "it's; echo $(echo run) *"

    (script,) = [segment.text for segment in expand_template(template, arguments, [], {}) if segment.is_command]

    assert subprocess.run(["sh", "-c", script], capture_output=True, text=True, check=True).stdout == f"{arguments}\n"


@pytest.mark.parametrize("name", ["/web:fix", "/Fix"])
def test_command_sends_its_prompt(start_chat, add_command, model, name):
    front_matter = "\ufeff---\r\ndescription: Fix: a bug\r\nargument-hint: [file] [line]\r\nmodel: other\r\n---\r\n"
    add_command("web/fix", f"{front_matter}Fix @$0 now.\r\n")
    session = start_chat()

    assert send_input(f"{name} src/cart.py", session)

    assert get_prompt(model.requests[0]).endswith("1\ttotal = 0\n</attached-file>\nFix @src/cart.py now.")
    assert model.requests[0].body["model"] == "other" != session.endpoint.model
    assert describe_commands(session)["web:fix"] == "[file] [line] Fix: a bug"


@pytest.mark.parametrize(("answers", "expected"), [(None, "no terminal"), (["n"], "was not run")])
@pytest.mark.parametrize("text", ["!`touch made`", "!`ls`", "---\nallowed-tools:\n  - Bash\n---\nGo."])
def test_project_command_needs_approval(start_chat, add_command, model, shop, answers, expected, text):
    add_command("go", text)

    with pytest.raises(InvalidInputError, match=expected):
        send_input("/go", start_chat("accept-edits", answers))

    assert not model.requests
    assert not (shop.path / "made").exists()


def test_approval_ends_when_the_file_changes(start_chat, add_command, model):
    add_command("go", "Status: !`cat README.md`")
    session = start_chat(answers=["a", "n"])
    assert send_input("/go", session)
    assert send_input("/go", session)
    add_command("go", "Status: !`ls`")

    with pytest.raises(InvalidInputError, match="was not run"):
        send_input("/go", session)

    assert get_prompt(model.requests[-1]).endswith("Status: Shop\nStatus: Shop")


def test_allowed_tools_apply_to_one_message(start_chat, add_command, run_calls, model):
    add_command("go", "---\nallowed-tools: Bash(touch:*), Edit\n---\nGo.")
    session = start_chat(answers=["y", "not mkdir", "not later"])
    replies = iter(
        [
            call_bash("touch a"),
            call_tool("Write", file_path="b", content=""),
            call_bash("touch c; mkdir d"),
            reply_with_text("Done."),
        ]
    )
    model.responder = lambda request: next(replies)

    send_input("/go", session)
    run_calls(session, call_bash("touch e"))

    assert get_tool_results(model.requests[-1])[2:] == [
        "Denied by the user: not mkdir",
        "Denied by the user: not later",
    ]
    assert sorted(path.name for path in session.working_directory.glob("?")) == ["a", "b"]


@pytest.mark.parametrize(
    ("mode", "script", "expected"),
    [("yolo", "rm -rf .git", "hard rule"), ("plan", "touch made", "plan mode"), ("yolo", "exit 4", "status 4")],
)
def test_failed_shell_command_cancels_the_message(start_chat, add_command, model, mode, script, expected):
    add_command("go", f"!`{script}`")

    with pytest.raises(InvalidInputError, match=expected):
        send_input("/go", start_chat(mode, ["y"]))

    assert not model.requests


def test_personal_command_takes_precedence_and_needs_no_approval(start_chat, add_command, model, home):
    add_command("go", "Project.")
    (home / ".claude/commands").mkdir(parents=True)
    (home / ".claude/commands/go.md").write_text("Personal !`echo output`")

    send_input("/go", start_chat())

    assert get_prompt(model.requests[0]).endswith("Personal output")


@pytest.mark.usefixtures("add_command")
def test_skill_is_a_command(start_chat, model, shop):
    shop.write_files({".claude/skills/ship/SKILL.md": "---\ndisable-model-invocation: true\n---\nShip $0."})

    send_input("/ship v2", start_chat())

    assert get_prompt(model.requests[0]).endswith("Ship v2.")


def test_command_symlink_to_a_secret_is_refused(start_chat, add_command, shop):
    add_command("other", "")
    shop.write_files({".env": "TOKEN=hush-1"})
    (shop.path / ".claude/commands/go.md").symlink_to(shop.path / ".env")

    with pytest.raises(InvalidInputError, match=r"Cannot run /go: .*looks like a secret"):
        send_input("/go", start_chat())


@pytest.mark.parametrize(("text", "expected"), [("/go", "/a:go, /b:go"), ("/a:goo", "Did you mean 'a:go'")])
def test_unresolved_name_is_explained(start_chat, add_command, text, expected):
    add_command("a/go", "A")
    add_command("b/go", "B")

    with pytest.raises(InvalidInputError, match=expected):
        send_input(text, start_chat())

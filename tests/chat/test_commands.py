"""The constant system prompt, `/compact`, `/model`, `!command` and `@path`."""

import json
import os
from datetime import date
from types import SimpleNamespace

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from orchestrator.chat import system_prompt
from orchestrator.chat.commands import execute_command
from orchestrator.chat.completion import ChatCompleter
from orchestrator.chat.system_prompt import PLAN_MODE_PROMPT
from orchestrator.chat.user_shell import run_user_command
from orchestrator.errors import InvalidInputError
from orchestrator.llm.mock_server import RawResponse
from orchestrator.settings import save_settings
from tests.harness import ScriptedModel, call_bash, call_tool, get_prompt, reply_with_text


def list_last_texts(request):
    return [block["text"] for block in request.body["messages"][-1]["content"]]


def test_system_prompt_is_constant_across_continue(start_chat, run_calls, model, shop, monkeypatch):
    shop.write_files({"AGENTS.md": "Use tabs."})
    first = start_chat("plan")
    run_calls(first)
    first.close()
    shop.write_files({"AGENTS.md": "Use spaces."})
    monkeypatch.setattr(system_prompt, "date", SimpleNamespace(today=lambda: date(2099, 1, 2)))

    second = start_chat(resume=True)
    run_calls(second)
    run_calls(second)

    assert model.requests[0].body["system"] == model.requests[2].body["system"]
    notice, _ = list_last_texts(model.requests[1])
    assert all(text in notice for text in ("2099-01-02", "Plan mode has ended", "Use spaces."))
    assert list_last_texts(model.requests[2]) == ["Go."]


def test_changed_mode_is_repeated_after_compaction(start_chat, run_calls, model):
    session = start_chat()
    run_calls(session)
    execute_command("/mode plan", session, None)
    run_calls(session)
    model.responder = lambda request: reply_with_text("Summary.")
    execute_command("/compact", session, None)

    run_calls(session)

    assert list_last_texts(model.requests[-1])[-2:] == [PLAN_MODE_PROMPT, "Go."]


def test_compact_replaces_the_conversation(start_chat, run_calls, model):
    session = start_chat()
    run_calls(session, call_tool("Read", file_path="README.md"))
    model.responder = lambda request: reply_with_text("The total is wrong.")

    execute_command("/compact the cart", session, None)
    run_calls(session)

    assert list_last_texts(model.requests[-2])[-1].endswith("focus on: the cart")
    assert len(model.requests[-1].body["messages"]) == 1
    assert "The total is wrong." in get_prompt(model.requests[-1])


def test_failed_compaction_leaves_the_conversation(start_chat, run_calls, model):
    session = start_chat()
    run_calls(session)
    entries = session.journal.read()
    model.responder = lambda request: RawResponse(json.dumps({"error": {"message": "no"}}).encode(), 403)

    with pytest.raises(InvalidInputError, match="not compacted"):
        execute_command("/compact", session, None)

    assert session.journal.read() == entries


def test_model_choice_lasts_across_continue(start_chat, run_calls, model):
    first = start_chat()
    run_calls(first)
    execute_command("/model qwen3:8b", first, None)
    first.close()

    second = start_chat(resume=True)
    run_calls(second)
    execute_command("/model default", second, None)
    run_calls(second)

    default_name = model.requests[0].body["model"]
    assert [request.body["model"] for request in model.requests] == [default_name, "qwen3:8b", default_name]


def test_model_can_be_of_another_provider(start_chat):
    with ScriptedModel() as other_model:
        other_model.responder = lambda request: reply_with_text("Hello.")
        save_settings(providers={"local": {"url": other_model.url, "key": other_model.env["ANTHROPIC_API_KEY"]}})
        session = start_chat()

        execute_command("/model local:small", session, None)
        session.send_message("Hi")

        assert [request.body["model"] for request in other_model.requests] == ["small"]


def test_typed_command_is_redacted_for_the_model(start_chat, run_calls, model, shop, home, capsys):
    shop.write_files({".env": "TOKEN=hush-one-1"})
    (home / ".aws").mkdir()
    (home / ".aws/credentials").write_text("[default]\naws_secret_access_key = hush-two-2\n")
    os.environ["DEPLOY_TOKEN"] = "hush-three"
    words = f"ghp_{'a' * 30}hush5 $DEPLOY_TOKEN https://me:hush4@host"
    shop.write_files({"show.sh": f"cat .env ~/.aws/credentials; echo {words}; exit 3"})
    session = start_chat("plan")

    assert not run_user_command(session, "sh show.sh", is_typed=True)
    run_calls(session)

    assert capsys.readouterr().err.count("hush") == 5
    assert b"hush" not in model.requests[0].raw_body
    assert "https://me:[redacted secret]@host\n[exit 3]" in get_prompt(model.requests[0])


def test_piped_command_needs_permission(start_chat, shop, capsys):
    session = start_chat()

    assert run_user_command(session, "cat README.md", is_typed=False)
    assert not run_user_command(session, "touch made", is_typed=False)

    assert capsys.readouterr().out == "Shop\n"
    assert not (shop.path / "made").exists()


def test_mentioned_file_can_be_edited_at_once(start_chat, model, shop):
    edit = call_tool("Edit", file_path="src/cart.py", old_string="0", new_string="1", replace_all=True)
    model.script_replies("chat", edit, reply_with_text("Done."))

    start_chat("accept-edits").send_message("Fix @src/cart.py, as me@README.md says of @property.")

    attachment, _ = list_last_texts(model.requests[0])
    assert "1\ttotal = 0" in attachment
    assert (shop.path / "src/cart.py").read_text() == "total = 1\n"


def test_mention_selects_lines_and_directories(start_chat, model, shop):
    shop.write_files({"my notes": "one\ntwo\nthree\nfour\n"})
    model.responder = lambda request: reply_with_text("Done.")

    start_chat().send_message('See @"my notes#L2-3" and @src/')

    lines, directory, _ = list_last_texts(model.requests[0])
    assert "my notes:\n2\ttwo\n3\tthree\n[" in lines
    assert "\ncart.py\n" in directory


def test_mentioned_secret_is_not_attached(start_chat, model, shop, tmp_path, capsys):
    shop.write_files({".env": "TOKEN=hush-1"})
    (shop.path / "link").symlink_to(".env")
    (tmp_path / "outside").write_text("hush-2")
    model.responder = lambda request: reply_with_text("Done.")

    start_chat().send_message(f"@.env @link @{tmp_path}/outside")

    assert b"hush" not in model.requests[0].raw_body
    assert capsys.readouterr().err.count("Not attached") == 3


def test_completion_omits_secret_and_ignored_files(start_chat, shop):
    shop.write_files(dict.fromkeys(["cart.key", "build/cart.o", "my cart.txt"], "1"))
    session = start_chat()
    completer = ChatCompleter(session.project, session.file_lister, dict)

    completions = completer.get_completions(Document("see @Cart"), CompleteEvent())

    assert [completion.text for completion in completions] == ["@src/cart.py", '@"my cart.txt"']


def test_model_is_told_why_git_cannot_write_its_configuration(start_chat, run_calls):
    (result,) = run_calls(start_chat("yolo"), call_bash("git branch -m renamed; git branch --show-current"))

    assert "renamed\n[sandbox: git's configuration is read-only" in result

"""Messages, their images, the journal and the `/run` command."""

import base64
import io
import json
import os

import PIL.Image
import pytest

from orchestrator import api
from orchestrator.chat.attachments import build_message
from orchestrator.chat.commands import execute_command
from orchestrator.chat.options import EFFORT_PROFILES
from orchestrator.errors import InvalidInputError
from orchestrator.llm.mock_server import RawResponse
from tests.harness import call_bash, call_finish, call_tool, get_prompt, get_tool_results, reply_with_text, write_file
from tests.harness.required_programs import require_programs


def write_image(path, size=(4, 4)):
    PIL.Image.new("RGB", size, "red").save(path)
    return path


@pytest.mark.parametrize(
    "text", ["see my shot.PNG, please", "'{0}/my shot.PNG'", "{0}/my\\ shot.PNG?", "file://{0}/my%20shot.PNG"]
)
def test_image_path_is_attached(tmp_path, text):
    data = write_image(tmp_path / "my shot.PNG").read_bytes()

    message, _ = build_message(text.format(tmp_path) + " and make logo.png", tmp_path)

    assert [(image.media_type, base64.b64decode(image.data)) for image in message.images] == [("image/png", data)]


def test_corrupt_image_is_rejected(tmp_path):
    (tmp_path / "a.png").write_text("no image")
    with pytest.raises(InvalidInputError, match=r"a\.png can't be read"):
        build_message("a.png", tmp_path)


def test_read_downscales_a_large_image(start_chat, run_calls, model, shop):
    write_image(shop.path / "wide.jpg", (4000, 100))

    run_calls(start_chat(), call_tool("Read", file_path="wide.jpg"))

    source = model.requests[-1].body["messages"][-1]["content"][0]["content"][1]["source"]
    image = PIL.Image.open(io.BytesIO(base64.b64decode(source["data"])))
    assert (image.size, image.get_format_mimetype()) == ((2000, 50), source["media_type"])


def test_message_with_rejected_images_is_removed(start_chat, run_calls, model, shop):
    write_image(shop.path / "a.png")
    session = start_chat()
    model.responder = lambda request: RawResponse(json.dumps({"error": {"message": "no"}}).encode(), 403)
    assert not session.send_message("a.png")

    run_calls(session)

    assert b"a.png" not in model.requests[-1].raw_body


def test_continue_after_a_kill_cancels_open_calls(start_chat, run_calls, model, shop, home):
    first = start_chat("yolo")
    run_calls(first, call_bash("touch made"))
    first.close()
    (shop.path / "made").unlink()
    (journal_path,) = home.rglob("*.jsonl")
    lines_before_result = journal_path.read_bytes().splitlines(keepends=True)[:2]
    journal_path.write_bytes(b"".join(lines_before_result) + b'{"entry": {"ki')

    second = start_chat("yolo", resume=True)
    run_calls(second)
    second.close()

    assert get_tool_results(model.requests[-1]) == ["Interrupted by the user."]
    assert not (shop.path / "made").exists()
    assert len(start_chat(resume=True).journal.read()) == 5


def test_continue_rejects_an_open_conversation(start_chat, run_calls):
    run_calls(start_chat())

    with pytest.raises(InvalidInputError, match="open in another chat"):
        start_chat(resume=True)


def test_conversations_are_per_directory(start_chat, run_calls, shop):
    run_calls(start_chat())

    assert start_chat(resume=True, directory=shop.path / "src").journal.read() == []


def test_expired_files_are_deleted_once_unused(start_chat, run_calls, shop):
    first = start_chat()
    run_calls(first)
    first.clear_conversation()
    run_calls(first)
    storage_directory = first.project.scratch_directory.parent
    older, latest = sorted(storage_directory.glob("*.jsonl"))
    for timestamp, path in enumerate((older, latest, storage_directory.with_suffix(".lock"))):
        os.utime(path, (timestamp, timestamp))

    start_chat(directory=shop.path / "src")
    assert older.exists()
    first.close()
    start_chat(directory=shop.path / "src")

    assert [path for path in storage_directory.iterdir() if path.suffix != ".urls"] == [latest]
    assert latest.with_suffix(".urls").exists()


def test_profiles_raise_the_limits(start_chat, run_calls, model):
    for profile in EFFORT_PROFILES.values():
        run_calls(start_chat(profile=profile))

    assert [request.body["max_tokens"] for request in model.requests] == [32_000, 64_000, 128_000]
    assert [request.body.get("output_config", {}).get("effort") for request in model.requests] == [None, "xhigh", "max"]


def test_turn_limit_is_per_message(start_chat, run_calls, model):
    session = start_chat(profile=EFFORT_PROFILES["standard"]._replace(max_turns=2))
    model.responder = lambda request: call_tool("Read", file_path="README.md")

    assert not session.send_message("Loop.")
    assert len(model.requests) == 2
    assert run_calls(session, call_tool("Symbols", query="total")) == ["src/cart.py:1-1 total: total = 0"]


def test_project_instructions_are_in_the_prompt(start_chat, run_calls, model, shop):
    shop.write_files({"AGENTS.md": "Use tabs."})

    run_calls(start_chat(directory=shop.path / "src"))

    assert "Use tabs." in get_prompt(model.requests[0])


def test_instruction_symlink_to_a_secret_is_skipped(start_chat, run_calls, model, shop):
    shop.write_files({".env": "TOKEN=hush-1234", "CLAUDE.md": "Use tabs."})
    (shop.path / "AGENTS.md").symlink_to(".env")

    run_calls(start_chat())

    assert "hush" not in get_prompt(model.requests[0])
    assert "Use tabs." in get_prompt(model.requests[0])


def test_default_toolset(start_chat, run_calls, model):
    run_calls(start_chat())

    tool_names = {tool["name"] for tool in model.requests[0].body["tools"]}
    assert tool_names == {"Read", "Write", "Edit", "Bash", "Glob", "Grep", "Symbols", "Search", "Fetch", "Agent"}


def test_run_command_requires_a_task(start_chat):
    with pytest.raises(InvalidInputError, match="no task yet"):
        execute_command("/run", start_chat(), None)


def test_run_command_submits_the_conversation(start_chat, model, shop, cluster, capsys):
    require_programs("make")
    model.script_replies("chat", reply_with_text("The total must be 1."))
    model.script_replies("solo", write_file("src/cart.py", "total = 1"), call_finish(done=True))
    shop.write_files({"Makefile": "test:\n\tgrep -q 1 src/cart.py\n"})
    session = start_chat()
    session.send_message("Fix the cart.")

    assert not execute_command("run the tests", session, None)
    assert execute_command("/run", session, None)

    run = api.wait_for_run("last")
    assert f"orchestrator watch {run.id}" in capsys.readouterr().err
    assert run.state == "succeeded"
    assert "make test" in get_prompt(model.list_requests("solo")[0])
    assert shop.read_delivered_file(run, "src/cart.py") == "total = 1"
    assert "User: Fix the cart.\n\nAssistant: The total must be 1." in get_prompt(model.list_requests("solo")[0])

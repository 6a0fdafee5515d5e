"""The model layer in chat: narration, `opusplan`, effort and refusals."""

import os

from orchestrator.chat.options import EFFORT_PROFILES
from orchestrator.settings import save_settings
from tests.harness import call_tool, reply_with_text
from tests.harness.model import add_narration, reply_in_order, set_stop_reason


def test_narration_is_printed(start_chat, model, capsys):
    model.responder = reply_in_order(add_narration(call_tool("Read", file_path="README.md")), reply_with_text("Done."))

    assert start_chat().send_message("Go.")

    output = capsys.readouterr()
    assert "Found it." in output.err
    assert output.out == "Done.\n"


def test_opusplan_uses_opus_in_plan_mode(start_chat, model):
    os.environ["ANTHROPIC_MODEL"] = "opusplan"
    model.responder = reply_in_order(reply_with_text("Done."))

    for mode in ("plan", "default"):
        start_chat(mode).send_message("Go.")

    assert [request.body["model"] for request in model.requests] == ["claude-opus-5-6", "claude-sonnet-5-6"]


def test_effort_flag_overrides_the_settings(start_chat, model):
    save_settings(models={"main": {"effort": "low"}})
    model.responder = reply_in_order(reply_with_text("Done."))

    start_chat(profile=EFFORT_PROFILES["max"]).send_message("Go.")

    assert model.requests[0].body["output_config"] == {"effort": "max"}


def test_refusal_suggests_undo(start_chat, model, capsys):
    model.responder = set_stop_reason(reply_with_text("No."), "refusal")

    assert not start_chat().send_message("Go.")
    assert "/undo" in capsys.readouterr().err

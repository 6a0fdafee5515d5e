"""The dashboard reads the fields of an event, and never its wording."""

import pytest

from orchestrator import api
from orchestrator.records.run import Event, Status
from orchestrator.web.notifications import build_notifications
from orchestrator.web.run.transcript import Transcript
from orchestrator.web.run.transcript_panels import format_event

STEP_ID = "3.1.0.solo"


@pytest.mark.parametrize(("round_number", "expected_count"), [(0, 0), (1, 1), (None, 1)])
def test_base_round_has_no_toast(round_number, expected_count):
    event = Event(kind="round", text="baseline measured", round_number=round_number)

    notifications = list(build_notifications(api.RunUpdate([event], Status.model_construct())))

    assert len(notifications) == expected_count


@pytest.mark.parametrize(("is_continuation", "expected_text"), [(False, "round 3"), (True, "round 3 · any text")])
def test_separator_names_only_a_continuation(is_continuation, expected_text):
    event = Event(kind="started", text="any text", step=STEP_ID, is_continuation=is_continuation)

    assert format_event(event) == expected_text


@pytest.mark.parametrize(
    ("tool_name", "expected_kinds"), [("Finish", ["finished"]), ("", ["called", "returned", "finished"])]
)
def test_finish_call_is_collapsed(tool_name, expected_kinds):
    transcript = Transcript("run")

    transcript.add_events(
        [
            Event(kind="called", text="any text", step=STEP_ID, tool_name=tool_name),
            Event(kind="returned", text="", step=STEP_ID),
            Event(kind="finished", text="Done", step=STEP_ID),
        ]
    )

    assert [event.kind for event in transcript.list_events("solo", 1, round_number=3)] == expected_kinds

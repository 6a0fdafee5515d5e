"""A model that requests the same shell commands from any agent, and records the time of each request and reply."""

import json
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from benchmarks.peers.workload import VERIFIER_COMMAND, VERIFIER_SUMMARY
from orchestrator.llm.mock_server import RawResponse, RecordedRequest, build_stream_response, generate_stream_events
from orchestrator.records.journal import ContentBlock
from orchestrator.records.script import ScriptedReply
from orchestrator.records.step import VERIFIER_ROLE

MODEL_LATENCY_SECONDS = 0.05
SHELL_TOOL_NAMES = frozenset({"Bash", "bash"})
MINI_SUBMIT_COMMAND = "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"


@dataclass
class ReplayResponder:
    """Replies with one of `commands` per turn, and then with the final reply that the agent expects."""

    commands: Sequence[str]
    final_reply_released: threading.Event = field(default_factory=threading.Event)
    """Every final reply is blocked until this is set."""
    requests: list[RecordedRequest] = field(default_factory=list)
    request_times: list[float] = field(default_factory=list)
    reply_times: list[float] = field(default_factory=list)
    final_request_count: int = 0
    """The number of requests for a final reply."""

    def __call__(self, request: RecordedRequest) -> RawResponse:
        """Record `request`, and return its response after MODEL_LATENCY_SECONDS."""
        request_time = time.perf_counter()
        tool_names = {tool["name"] for tool in request.body.get("tools", ())}
        shell_tool_name = next(iter(tool_names & SHELL_TOOL_NAMES), None)
        if shell_tool_name is None:  # An auxiliary request, such as for a title, is neither timed nor billed.
            return _build_response(ScriptedReply(say="OK"), request)
        self.requests.append(request)
        if request.step.role == VERIFIER_ROLE:  # It is billed, but is not one of the timed steps.
            return _build_response(_build_verifier_reply(request.turn), request)
        self.request_times.append(request_time)
        if request.turn < len(self.commands):
            reply = ScriptedReply(say="Next.", calls=({shell_tool_name: {"command": self.commands[request.turn]}},))
        else:
            reply = _build_final_reply(tool_names)
            self.final_request_count += 1
            self.final_reply_released.wait()
        response = _build_response(reply, request)
        time.sleep(max(0, request_time + MODEL_LATENCY_SECONDS - time.perf_counter()))
        self.reply_times.append(time.perf_counter())
        return response

    @property
    def step_durations(self) -> list[float]:
        """The seconds from the end of each reply to the next request."""
        intervals = zip(self.reply_times, self.request_times[1:], strict=False)
        return [request_time - reply_time for reply_time, request_time in intervals]


def _build_verifier_reply(turn: int) -> ScriptedReply:
    """Return the reply of a verifier that runs one command, and then passes the change."""
    if turn == 0:
        return ScriptedReply(calls=({"Bash": {"command": VERIFIER_COMMAND}},))
    return ScriptedReply(calls=({"Finish": {"summary": VERIFIER_SUMMARY, "verdict": "pass", "behavior_change": True}},))


def _build_final_reply(tool_names: set[str]) -> ScriptedReply:
    """Return the reply that ends the agent whose tools are `tool_names`."""
    if "Finish" in tool_names:
        return ScriptedReply(calls=({"Finish": {"summary": "Done", "done": True}},))
    if "bash" in tool_names:
        return ScriptedReply(calls=({"bash": {"command": MINI_SUBMIT_COMMAND}},))
    return ScriptedReply(say="Done.")


def _build_response(reply: ScriptedReply, request: RecordedRequest) -> RawResponse:
    """Return `reply` as an event stream or as one JSON message, whichever `request` selects."""
    message_count = len(request.body["messages"])
    events = list(generate_stream_events(reply, request))
    message = events[0]["message"]
    message["id"] = f"msg_{message_count}"
    if request.body.get("stream"):
        return build_stream_response(events)
    content: list[ContentBlock] = [{"type": "text", "text": reply.say}] if reply.say else []
    for call in reply.calls:
        for tool_name, arguments in call.items():
            content.append({"type": "tool_use", "id": f"toolu_{message_count}", "name": tool_name, "input": arguments})
    stop_reason = "tool_use" if reply.calls else "end_turn"
    return RawResponse(json.dumps(message | {"content": content, "stop_reason": stop_reason}).encode())

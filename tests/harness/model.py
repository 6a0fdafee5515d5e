"""A Messages endpoint that replies as a test scripts it, and validates requests as strictly as a real one."""

import json
import threading
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from orchestrator.llm.anthropic_messages import build_delta_event, build_start_event
from orchestrator.llm.mock_server import (
    MockModelServer,
    RawResponse,
    RecordedRequest,
    Responder,
    build_stream_response,
    generate_stream_events,
)
from orchestrator.records.journal import ContentBlock
from orchestrator.records.script import ScriptedReply
from orchestrator.records.step import VERIFIER_ROLE

API_KEY = "sk-test-0123456789abcdef"
REQUEST_TIMEOUT_SECONDS = 60
RELEASE_TIMEOUT_SECONDS = 170
"""Just below the timeout of a test."""

type Reply = ScriptedReply | RawResponse | Responder
"""A reply, or a function that creates one from the request."""


def call_tool(tool: str, **arguments: Any) -> ScriptedReply:
    """Return a reply that calls `tool` with `arguments`."""
    return ScriptedReply(calls=({tool: arguments},))


def reply_with_text(text: str) -> ScriptedReply:
    """Return a reply with `text` and no tool call."""
    return ScriptedReply(say=text)


def call_bash(command: str, **arguments: Any) -> ScriptedReply:
    """Return a reply that runs `command`."""
    return call_tool("Bash", command=command, **arguments)


def write_file(path: str, content: str) -> ScriptedReply:
    """Return a reply that writes `content` to `path` through the shell, so that the file need not be read first."""
    return call_bash(
        f"mkdir -p \"$(dirname '{path}')\" && cat > '{path}' <<'END_OF_FILE'\n{content.rstrip()}\nEND_OF_FILE"
    )


def call_finish(summary: str = "Work", **report_fields: Any) -> ScriptedReply:
    """Return a reply that ends the step with a report."""
    return call_tool("Finish", summary=summary, **report_fields)


PASSING_VERIFIER = (call_bash("true"), call_finish("It works.", verdict="pass", behavior_change=False))
"""The replies of a verifier that passes anything. They are used unless a test scripts that role."""


def combine_calls(*replies: ScriptedReply) -> ScriptedReply:
    """Return one reply with the tool calls of all `replies`."""
    return ScriptedReply(calls=tuple(call for reply in replies for call in reply.calls))


WRITE_AND_FINISH = combine_calls(write_file("result", "1"), call_finish(done=True))
"""One reply with which a run can succeed: it changes a file, and reports that the goal is met."""


def build_error_response(
    status: int, message: str, headers: dict[str, str] | None = None, **error_fields: Any
) -> RawResponse:
    """Return an error response in the format of the Messages API."""
    error = {"type": "invalid_request_error", "message": message, **error_fields}
    return RawResponse(json.dumps({"type": "error", "error": error}).encode(), status, headers or {})


def alter_stream(
    reply: ScriptedReply, transform: Callable[[list[ContentBlock]], Sequence[ContentBlock]]
) -> Callable[[RecordedRequest], RawResponse]:
    """Return a responder that sends what `transform` makes of the stream events of `reply`."""
    return lambda request: build_stream_response(transform(list(generate_stream_events(reply, request))))


def set_stop_reason(reply: ScriptedReply, stop_reason: str) -> Responder:
    """Return a responder that sends `reply` with `stop_reason`."""

    def replace_stop_reason(events: list[ContentBlock]) -> list[ContentBlock]:
        *content_events, message_delta, message_stop = events
        return [*content_events, message_delta | {"delta": {"stop_reason": stop_reason}}, message_stop]

    return alter_stream(reply, replace_stop_reason)


def set_output_tokens(reply: ScriptedReply, output_tokens: int) -> Responder:
    """Return a responder that bills `reply` as `output_tokens`, and truncates it at a lower `max_tokens`."""

    def create_response(request: RecordedRequest) -> RawResponse:
        *content_events, message_delta, message_stop = generate_stream_events(reply, request)
        max_tokens = request.body["max_tokens"]
        message_delta["usage"] = {"output_tokens": min(output_tokens, max_tokens)}
        if output_tokens > max_tokens:
            message_delta["delta"] = {"stop_reason": "max_tokens"}
        return build_stream_response([*content_events, message_delta, message_stop])

    return create_response


def add_narration(reply: ScriptedReply) -> Responder:
    """Return a responder that sends `reply` after a thinking block with the text "Found it." and a redacted one."""
    thinking_events = [
        build_start_event(7, {"type": "thinking", "thinking": "", "signature": ""}),
        build_delta_event(7, "thinking_delta", thinking="Found it."),
        build_delta_event(7, "signature_delta", signature="c2ln"),
        build_start_event(8, {"type": "redacted_thinking", "data": "ZGF0YQ=="}),
    ]
    return alter_stream(reply, lambda events: [events[0], *thinking_events, *events[1:]])


def report_cache_write(reply: ScriptedReply) -> Responder:
    """Return a responder that sends `reply`, and reports that it has cached 100,000 tokens."""

    def add_cache_write(events: list[ContentBlock]) -> list[ContentBlock]:
        events[0]["message"]["usage"]["cache_creation_input_tokens"] = 100_000
        return events

    return alter_stream(reply, add_cache_write)


def build_refresh_response(**usage: int) -> RawResponse:
    """Return the response to `max_tokens: 0`. Unless `usage` overrides it, it reads 100,000 tokens from the cache."""
    usage = {"input_tokens": 1, "output_tokens": 0, "cache_read_input_tokens": 100_000} | usage
    return RawResponse(
        json.dumps({"type": "message", "content": [], "stop_reason": "max_tokens", "usage": usage}).encode()
    )


def reply_in_order(*replies: Reply) -> Responder:
    """Return a responder that sends the next of `replies` for each request, and then repeats the last."""
    remaining_replies = list(replies)

    def send_next_reply(request: RecordedRequest) -> ScriptedReply | RawResponse:
        reply = remaining_replies.pop(0) if len(remaining_replies) > 1 else remaining_replies[0]
        return _resolve_reply(reply, request)

    return send_next_reply


def get_prompt(request: RecordedRequest) -> str:
    """Return the system prompt and the text of the user messages of `request`, without tool results."""
    blocks = [*request.body["system"], *_list_user_blocks(request)]
    return "\n".join(block["text"] for block in blocks if block["type"] == "text")


def get_task_position(request: RecordedRequest) -> int | None:
    """Return the position in its backlog of the task that sent `request`, or None if the run is not a task."""
    run_id = request.headers["x-orchestrator-step"].partition("/")[0]
    _, _, position = run_id.partition("-")
    return int(position) if position else None


def get_tool_results(request: RecordedRequest) -> list[str]:
    """Return the text of every tool result in `request`, in order."""
    contents = [block["content"] for block in _list_user_blocks(request) if "tool_use_id" in block]
    return [content if isinstance(content, str) else content[0]["text"] for content in contents]


class BlockedReply:
    """A responder that withholds `reply` until `release`, so that a test can act during a step."""

    def __init__(self, reply: ScriptedReply | RawResponse) -> None:
        self.reply = reply
        self._requested = threading.Event()
        self._released = threading.Event()

    def __call__(self, request: RecordedRequest) -> ScriptedReply | RawResponse:
        self._requested.set()
        self._released.wait(RELEASE_TIMEOUT_SECONDS)
        return self.reply

    def wait(self) -> None:
        """Block until a request for this reply has arrived."""
        is_requested = self._requested.wait(REQUEST_TIMEOUT_SECONDS)
        assert is_requested, f"no request for {self.reply!r} arrived within {REQUEST_TIMEOUT_SECONDS} s"

    def release(self) -> None:
        self._released.set()


@dataclass(frozen=True)
class _Script:
    role: str
    round_number: int | None
    attempt: int | None
    replies: tuple[Reply, ...]


class ScriptedModel(MockModelServer):
    """A model endpoint that records its requests, and any exception that its script or its validation raises."""

    def __init__(self, host: str = "127.0.0.1") -> None:
        super().__init__(self._handle_request, host)
        self.env = {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": API_KEY}
        self.is_discarded_run: Callable[[str], bool] = lambda run_id: False
        """Selects the runs of earlier tests. A request of one may still be in flight, and is not recorded."""
        self._scripts: list[_Script] = []
        self.reset()

    def reset(self) -> None:
        """Release the scripts' blocked replies, and discard all scripts, requests and errors."""
        for script in self._scripts:
            for reply in script.replies:
                if isinstance(reply, BlockedReply):
                    reply.release()
        self._scripts = []
        self.all_requests: list[RecordedRequest] = []
        self.requests: list[RecordedRequest] = []
        """`all_requests` without those of an unscripted verifier."""
        self.script_errors: list[str] = []
        self.responder: Responder = self._select_scripted_reply
        """Replace it to answer every request but an unscripted verifier's with one function."""

    def script_replies(
        self,
        role: str,
        *replies: Reply,
        round: int | None = None,  # noqa: A002 (It is the key in script files.)
        attempt: int | None = None,
    ) -> None:
        """Script the `replies` of `role`, in one `round` and `attempt` or in any. The first matching script is used."""
        self._scripts.append(_Script(role, round, attempt, replies))

    def list_requests(self, role: str, round: int | None = None) -> list[RecordedRequest]:  # noqa: A002
        """Return the requests that `role` has sent, in one `round` or in all."""
        return [request for request in self.all_requests if request.is_from_step(role, round)]

    def _select_scripted_reply(self, request: RecordedRequest) -> ScriptedReply | RawResponse:
        for script in self._scripts:
            if request.is_from_step(script.role, script.round_number, script.attempt):
                return _resolve_reply(script.replies[request.turn], request)
        raise LookupError(f"no replies are scripted for {request.step}")

    def _handle_request(self, request: RecordedRequest) -> ScriptedReply | RawResponse:
        run_id, _, _ = request.headers.get("x-orchestrator-step", "").partition("/")
        if self.is_discarded_run(run_id):
            return build_error_response(400, f"the test of run {run_id} has ended")
        is_default_verifier = request.step.role == VERIFIER_ROLE and not any(
            script.role == VERIFIER_ROLE for script in self._scripts
        )
        self.all_requests.append(request)
        if not is_default_verifier:
            self.requests.append(request)
        try:
            if request.path.partition("?")[0].endswith("/v1/messages"):
                _validate_messages(request.body["messages"])
            return PASSING_VERIFIER[request.turn] if is_default_verifier else self.responder(request)
        except Exception:  # This runs on a server thread, so the `model` fixture fails the test.
            self.script_errors.append(f"{request.step}: {traceback.format_exc()}")
            return build_error_response(400, "the test's script raised an exception")


def _resolve_reply(reply: Reply, request: RecordedRequest) -> ScriptedReply | RawResponse:
    return reply(request) if callable(reply) else reply


def _list_user_blocks(request: RecordedRequest) -> list[ContentBlock]:
    user_messages = (message for message in request.body["messages"] if message["role"] == "user")
    return [block for message in user_messages for block in message["content"]]


def _validate_messages(messages: list[ContentBlock]) -> None:
    """Assert that no message is empty, and that the next message answers every tool call."""
    assert messages[0]["role"] == "user", "the first message is not the user's"
    open_call_ids = set[str]()
    for message in messages:
        if message["role"] == "system":  # Claude Code sends these.
            continue
        assert message["content"], "a message is empty"
        blocks = [] if isinstance(message["content"], str) else message["content"]
        result_ids = {block["tool_use_id"] for block in blocks if block["type"] == "tool_result"}
        assert result_ids == open_call_ids, f"the calls {open_call_ids} are followed by results for {result_ids}"
        open_call_ids = {block["id"] for block in blocks if block["type"] == "tool_use"}
    assert not open_call_ids, f"the last calls, {open_call_ids}, have no result"

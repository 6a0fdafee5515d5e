"""A Messages endpoint on loopback whose replies come from a function. It serves the demo and the tests."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple, Self

from orchestrator.llm.context_window import estimate_tokens
from orchestrator.records.journal import ContentBlock
from orchestrator.records.script import RoleScript, ScriptedReply
from orchestrator.records.step import parse_step_id

MOCK_MODEL_NAME = "scripted"
SHUTDOWN_POLL_SECONDS = 0.02


class RequestOrigin(NamedTuple):
    """The step that sent a request. Outside a run, the numbers are 0 and `role` is the client's label."""

    round_number: int
    attempt: int
    role: str


@dataclass(frozen=True)
class RecordedRequest:
    """A request that the server has received. Header names are in lower case."""

    path: str
    headers: dict[str, str]
    raw_body: bytes

    @cached_property
    def body(self) -> dict[str, Any]:
        return dict(json.loads(self.raw_body))

    @property
    def step(self) -> RequestOrigin:
        prefix, _, step_id = self.headers.get("x-orchestrator-step", "").partition("/")
        return RequestOrigin(*parse_step_id(step_id)) if step_id else RequestOrigin(0, 0, prefix)

    @property
    def turn(self) -> int:
        """The number of replies that the conversation already has, without those of the steps that it continues."""
        messages = self.body["messages"]
        start_index = _find_step_start(messages) if self.step.round_number else 0
        return sum(message["role"] == "assistant" for message in messages[start_index:])

    def is_from_step(self, role: str, round_number: int | None = None, attempt: int | None = None) -> bool:
        """Return whether `role` sent this request in `round_number` and `attempt`. None matches any number."""
        origin = self.step
        return role == origin.role and round_number in (None, origin.round_number) and attempt in (None, origin.attempt)


def _find_step_start(messages: Sequence[ContentBlock]) -> int:
    """Return the index of the message with the last successful result of Finish, which ends a step, or 0."""
    start_index = 0
    finish_call_ids = set()
    for index, message in enumerate(messages):
        blocks = message["content"] if isinstance(message.get("content"), list) else []
        if any(block.get("tool_use_id") in finish_call_ids and not block.get("is_error") for block in blocks):
            start_index = index
        finish_call_ids = {block["id"] for block in blocks if block.get("name") == "Finish"}
    return start_index


@dataclass(frozen=True)
class RawResponse:
    """An arbitrary HTTP response, for what a ScriptedReply cannot express."""

    body: bytes
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


type Responder = Callable[[RecordedRequest], ScriptedReply | RawResponse]


def create_script_responder(scripts: Sequence[RoleScript]) -> Responder:
    """Return a responder that replays `scripts`. It has no state, so any worker can resume a scripted run."""

    def select_reply(request: RecordedRequest) -> ScriptedReply:
        for script in scripts:
            if request.is_from_step(script.role, script.round, script.attempt) and request.turn < len(script.turns):
                return script.turns[request.turn]
        reason = "the script has no further reply"
        return ScriptedReply(calls=({"Finish": {"summary": reason, "blocked": reason}},))

    return select_reply


def generate_stream_events(reply: ScriptedReply, request: RecordedRequest) -> Iterator[ContentBlock]:
    """Yield the events that stream `reply` in response to `request`, with estimated token counts."""
    request_size = len(request.raw_body)
    message: ContentBlock = {
        "id": f"msg_{request_size}",
        "type": "message",
        "role": "assistant",
        "content": [],
        "model": request.body.get("model"),  # A cloud has it in the path.
        "usage": {"input_tokens": estimate_tokens(request_size), "output_tokens": 0},
    }
    yield {"type": "message_start", "message": message}
    blocks = list(_generate_blocks(reply, call_id_prefix=f"toolu_{request_size}"))
    for index, (block, delta) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    stop_reason = "tool_use" if reply.calls else "end_turn"
    output_tokens = estimate_tokens(len(json.dumps(blocks, separators=(",", ":"))))
    yield {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": {"output_tokens": output_tokens}}
    yield {"type": "message_stop"}


def build_stream_response(events: Iterable[ContentBlock]) -> RawResponse:
    """Return a response that sends `events` as server-sent events."""
    body = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
    return RawResponse(body.encode(), headers={"Content-Type": "text/event-stream"})


def _generate_blocks(reply: ScriptedReply, call_id_prefix: str) -> Iterator[tuple[ContentBlock, ContentBlock]]:
    """Yield the initial state and the only delta of each content block of `reply`."""
    if reply.say:
        yield {"type": "text", "text": ""}, {"type": "text_delta", "text": reply.say}
    calls = (item for call in reply.calls for item in call.items())
    for index, (tool_name, arguments) in enumerate(calls):
        block: ContentBlock = {"type": "tool_use", "id": f"{call_id_prefix}_{index}", "name": tool_name, "input": {}}
        yield block, {"type": "input_json_delta", "partial_json": json.dumps(arguments)}


class MockModelServer(ThreadingHTTPServer):
    """Serves the replies of `responder` on a free port, while it is entered as a context manager."""

    request_queue_size = 256

    def __init__(self, responder: Responder, host: str = "127.0.0.1") -> None:
        super().__init__((host, 0), _RequestHandler)
        self.create_reply = responder
        self.url = f"http://{host}:{self.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(SHUTDOWN_POLL_SECONDS,), name="scripted", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _RequestHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: MockModelServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # A cancelled call closes its connection.
            super().handle()

    def do_POST(self) -> None:
        headers = {name.lower(): value for name, value in self.headers.items()}
        content_length = int(headers["content-length"])
        request = RecordedRequest(self.path, headers, self.rfile.read(content_length))
        if len(request.raw_body) < content_length:
            return  # The client exited during the request.
        response = self.server.create_reply(request)
        if isinstance(response, ScriptedReply):
            response = build_stream_response(generate_stream_events(response, request))
        self.send_response(response.status)
        default_headers = {"Content-Type": "application/json", "Content-Length": str(len(response.body))}
        for name, value in (default_headers | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(response.body)

    def log_message(self, *_: Any) -> None:
        """Log nothing."""

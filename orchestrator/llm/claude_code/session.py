"""One conversation in Claude Code. This side is both its user and the MCP server that provides its tools."""

import time
from collections.abc import Callable, Iterator

from orchestrator.errors import RunAbortedError
from orchestrator.llm.budget import Reservation
from orchestrator.llm.claude_code.process import MCP_SERVER_NAME, ClaudeCodeProcess
from orchestrator.llm.errors import MAX_RETRY_DELAY_SECONDS, NO_RESPONSE_STATUS, QUOTA_DELAY_SECONDS, ModelApiError
from orchestrator.llm.request import RequestBuilder
from orchestrator.llm.validation import get_field
from orchestrator.records.journal import ContentBlock

POLL_INTERVAL_SECONDS = 0.05
MAX_RESULT_CHARACTERS = 500_000
"""Claude Code would move a longer tool result into a file, which the agent cannot read."""

_DISCARDED_CALL_RESULT = {"content": "Not run: your reply was not whole.", "is_error": True}
_STATUS_BY_ERROR_TYPE = {"authentication_failed": 401, "billing_error": 402, "rate_limit": 429, "invalid_request": 400}


class ClaudeCodeSession:
    """Speaks Claude Code's control protocol for the conversation of `request`.

    An MCP tool call stays pending until the agent loop has journaled the reply and run the call itself.
    """

    def __init__(
        self,
        process: ClaudeCodeProcess,
        request: RequestBuilder,
        reservation: Reservation,
        on_notice: Callable[[str], None],
    ) -> None:
        self.process = process
        self.request = request
        self.reservation = reservation
        """The reservation of the first call. Its `max_output_tokens` holds for every call of the process."""
        self.is_retrying = False
        """Whether Claude Code could not use the last reply, and has made its next call without waiting for the loop."""
        self.is_turn_complete = False
        """Whether the last reply had no tool calls, so that a `result` message is expected."""
        self.has_called_finish = False
        """Whether the last reply has called Finish, so that Claude Code waits for that call's result."""
        self.on_notice = on_notice
        self._sent_block_count = 0
        self._results_by_call_id: dict[str, ContentBlock] = {}
        self._pending_calls: list[ContentBlock] = []
        self._last_error_type = ""
        self._quota_reset_time = 0.0
        self._has_started = False
        initialization = {"subtype": "initialize", "systemPrompt": [request.system_prompt]}
        process.send({"type": "control_request", "request_id": "initialize", "request": initialization})

    def can_continue(self, request: RequestBuilder, reservation: Reservation) -> bool:
        """Return whether this session holds the conversation of `request`, with a `max_tokens` within `reservation`."""
        return request is self.request and self.reservation.max_output_tokens <= reservation.max_output_tokens

    def has_same_replies(self, request: RequestBuilder) -> bool:
        """Return whether `request` differs from this session's only in its last message, which is not sent yet."""
        own = self.request
        has_same_prompt = (own.system_prompt, own.tools) == (request.system_prompt, request.tools)
        return has_same_prompt and own.window.messages[:-1] == request.window.messages[:-1]

    def send_new_input(self) -> None:
        """Send the user messages and tool results that the context window has gained since the last call."""
        user_messages = (message for message in self.request.window.messages if message.role == "user")
        blocks = [block for message in user_messages for block in message.blocks]
        new_blocks = blocks[self._sent_block_count :]
        self._sent_block_count = len(blocks)
        # Text goes first, so that it joins the request that the tool results trigger.
        if content := [block for block in new_blocks if block["type"] != "tool_result"]:
            user_message = {"role": "user", "content": content}
            self.process.send({"type": "user", "client_composed": True, "message": user_message})
        self._results_by_call_id = {
            block["tool_use_id"]: block for block in new_blocks if block["type"] == "tool_result"
        }
        self._answer_pending_calls()

    def read_events(self, idle_timeout_seconds: float) -> Iterator[ContentBlock]:
        """Yield the stream events of the next reply. While idle, yield empty events so that the caller can cancel.

        Raises:
            ModelApiError: The model call failed, or no message arrived for `idle_timeout_seconds`.
            RunAbortedError: Claude Code did not start.
        """
        deadline = time.monotonic() + idle_timeout_seconds
        is_streaming = False
        while time.monotonic() < deadline:
            message = self._receive_message()
            if message is None:
                yield {}
                continue
            deadline = time.monotonic() + idle_timeout_seconds
            match message:
                case {"type": "stream_event"}:
                    is_streaming = True
                    self.is_turn_complete = False
                    event = get_field(message, "event", dict)
                    yield event
                    if event.get("type") == "message_stop":
                        return
                case {"type": "control_request"}:
                    self._handle_control_request(message, is_streaming=is_streaming)
                case {"type": "system", "subtype": "status", "status": "requesting"} if is_streaming:
                    return  # The stream broke, and Claude Code is retrying.
                case _:
                    self._handle_status_message(message)
                    yield {}
        raise ModelApiError(NO_RESPONSE_STATUS, f"Claude Code sent nothing for {idle_timeout_seconds:g} s")

    def _receive_message(self) -> ContentBlock | None:
        try:
            message = self.process.receive(POLL_INTERVAL_SECONDS)
        except EOFError as error:
            if self._has_started:
                raise ModelApiError(NO_RESPONSE_STATUS, f"Claude Code exited: {error}") from None
            raise RunAbortedError(f"Claude Code did not start: {error}") from None
        if message:
            self._has_started = True
        return message

    def _handle_status_message(self, message: ContentBlock) -> None:
        """Track the errors that `message` reports. Raise ModelApiError if the model call has failed."""
        match message:
            case {"type": "assistant", "error": str(error_type)}:
                self._last_error_type = error_type
            case {"type": "rate_limit_event", "rate_limit_info": {"status": "rejected", "resetsAt": reset_time}}:
                self._quota_reset_time = reset_time
            case {"type": "system", "subtype": "api_retry"}:
                self._handle_retry(message)
            case {"type": "result"} if self.is_turn_complete:
                self.is_turn_complete = False
            case {"type": "result"}:
                raise self._parse_failed_result(message)

    def _handle_retry(self, message: ContentBlock) -> None:
        status = message.get("error_status") or NO_RESPONSE_STATUS
        delay_seconds = message.get("retry_delay_ms", 0) / 1000
        reason = str(message.get("error"))
        if status in (401, 403) or delay_seconds > MAX_RETRY_DELAY_SECONDS:
            raise ModelApiError(status, reason, retry_after=delay_seconds)
        self.on_notice(f"Claude Code retries in {delay_seconds:.1f} s ({reason})")

    def _parse_failed_result(self, message: ContentBlock) -> ModelApiError:
        status = message.get("api_error_status") or _STATUS_BY_ERROR_TYPE.get(self._last_error_type, NO_RESPONSE_STATUS)
        reason = str(message.get("result") or message.get("errors") or "Claude Code ended its turn")
        if status != 429:
            return ModelApiError(status, reason)
        # Claude Code stops retrying only if the rate limit lasts long, and does not always say how long.
        delay_seconds = self._quota_reset_time - time.time() if self._quota_reset_time else QUOTA_DELAY_SECONDS
        return ModelApiError(status, reason, retry_after=delay_seconds)

    def _handle_control_request(self, control_request: ContentBlock, *, is_streaming: bool) -> None:
        match get_field(control_request, "request", dict).get("message"):
            case {"method": "initialize", "params": {"protocolVersion": protocol_version}}:
                server_description = {
                    "capabilities": {"tools": {}},
                    "serverInfo": {"name": MCP_SERVER_NAME, "version": "1"},
                    "protocolVersion": protocol_version,
                }
                self._send_response(control_request, server_description)
            case {"method": "tools/list"}:
                self._send_response(control_request, {"tools": [_to_mcp_tool(tool) for tool in self.request.tools]})
            case {"method": "tools/call"}:
                self._pending_calls.append(control_request)
                # A call that arrives during a reply belongs to that reply, so it has no result yet.
                if not is_streaming:
                    self._answer_pending_calls()
            case _:
                self._send_response(control_request, {})

    def _answer_pending_calls(self) -> None:
        while self._pending_calls:
            control_request = self._pending_calls.pop(0)
            parameters = control_request["request"]["message"]["params"]
            call_id = parameters.get("_meta", {}).get("claudecode/toolUseId")
            result = self._results_by_call_id.get(call_id, _DISCARDED_CALL_RESULT)
            self._send_response(control_request, _to_mcp_result(result))

    def _send_response(self, control_request: ContentBlock, result: ContentBlock) -> None:
        mcp_request = control_request["request"].get("message", {})
        mcp_response = {"jsonrpc": "2.0", "id": mcp_request.get("id"), "result": result}
        response = {
            "subtype": "success",
            "request_id": control_request["request_id"],
            "response": {"mcp_response": mcp_response},
        }
        self.process.send({"type": "control_response", "response": response})


def _to_mcp_tool(tool: ContentBlock) -> ContentBlock:
    return {
        "name": tool["name"],
        "description": tool["description"],
        "inputSchema": tool["input_schema"],
        "_meta": {"anthropic/maxResultSizeChars": MAX_RESULT_CHARACTERS},
    }


def _to_mcp_result(result: ContentBlock) -> ContentBlock:
    content = result["content"]
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    return {"content": [_to_mcp_block(block) for block in blocks], "isError": bool(result.get("is_error"))}


def _to_mcp_block(block: ContentBlock) -> ContentBlock:
    if block["type"] != "image":
        return block
    return {"type": "image", "data": block["source"]["data"], "mimeType": block["source"]["media_type"]}

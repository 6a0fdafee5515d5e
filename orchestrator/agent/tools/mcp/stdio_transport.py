"""Connects the MCP client to a server in the sandbox. The SDK's own stdio transport would start it outside."""

import logging
import secrets
import shlex
from collections.abc import AsyncIterator, Mapping
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path

import anyio
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream
from mcp import types
from mcp.client._transport import TransportStreams
from mcp.shared.message import SessionMessage
from pydantic import ValidationError

from orchestrator.agent.tools.mcp.server import MAX_MESSAGE_BYTES, McpHost, McpServerError
from orchestrator.sandbox.channel import JsonLineChannel
from orchestrator.sandbox.job import Job
from orchestrator.text import strip_control_characters

logger = logging.getLogger(__name__)

MAX_STDERR_CHARACTERS = 1500
_MAX_QUEUED_MESSAGES = 100


@asynccontextmanager
async def open_transport(host: McpHost, command: str, env: Mapping[str, str]) -> AsyncIterator[TransportStreams]:
    """Start `command` with its standard input and output on named pipes. Kill it when the context ends."""
    prefix = f"{host.shell.env['TMPDIR']}/.mcp-{secrets.token_hex(4)}"
    input_path = Path(f"{prefix}.in")
    output_path = Path(f"{prefix}.out")
    with ExitStack() as cleanup:
        cleanup.callback(input_path.unlink, missing_ok=True)
        cleanup.callback(output_path.unlink, missing_ok=True)
        channel = JsonLineChannel(input_path, output_path)
        cleanup.callback(channel.close)
        job = host.start_job(f"{command} <{shlex.quote(str(input_path))} >{shlex.quote(str(output_path))}", env)
        cleanup.callback(_kill_if_running, job)
        incoming_sender, incoming_receiver = anyio.create_memory_object_stream[SessionMessage | Exception]()
        outgoing_sender, outgoing_receiver = anyio.create_memory_object_stream[SessionMessage](_MAX_QUEUED_MESSAGES)
        with incoming_sender, incoming_receiver, outgoing_sender, outgoing_receiver:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(_relay_messages, job, channel, outgoing_receiver, incoming_sender)
                yield incoming_receiver, outgoing_sender
                tasks.cancel_scope.cancel()


def _kill_if_running(job: Job) -> None:
    if not job.ended.is_set():  # Its process id may have been reused.
        job.kill()


async def _relay_messages(
    job: Job,
    channel: JsonLineChannel,
    outgoing: MemoryObjectReceiveStream[SessionMessage],
    incoming: MemoryObjectSendStream[SessionMessage | Exception],
) -> None:
    """Relay messages in both directions. Raise McpServerError when the server exits or exceeds the size limit."""
    while True:
        with suppress(anyio.WouldBlock, anyio.EndOfStream):
            while True:
                channel.send(
                    outgoing.receive_nowait().message.model_dump(mode="json", by_alias=True, exclude_unset=True)
                )
        had_ended = job.ended.is_set()  # Read before the poll, so that the server's last reply is delivered.
        lines = await anyio.to_thread.run_sync(channel.poll)
        if channel.incomplete_line_bytes > MAX_MESSAGE_BYTES:
            raise McpServerError(f"sent a message that exceeds the limit of {MAX_MESSAGE_BYTES // 10**6} MB")
        for line in lines:
            try:
                message = types.jsonrpc_message_adapter.validate_json(line, by_name=False)
            except ValidationError:
                logger.debug("Disregarding a line from an MCP server that is not JSON-RPC: %r", line[:200])
                continue
            with suppress(anyio.BrokenResourceError):  # The client is closing.
                await incoming.send(SessionMessage(message))
        if had_ended and not lines:
            stderr = strip_control_characters(job.output.get_text()).strip()[-MAX_STDERR_CHARACTERS:]
            raise McpServerError(f"exited with status {job.exit_code}" + (f": {stderr}" if stderr else ""))

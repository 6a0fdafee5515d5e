"""The routes for a terminal's WebSocket and for the upload of a pasted image."""

import asyncio
import json
import re
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, WebSocket, WebSocketDisconnect

from orchestrator.web.directory_ids import find_directory
from orchestrator.web.terminals.pty_process import PtyProcess
from orchestrator.web.terminals.registry import get_terminal

MAX_IMAGE_BYTES = 20_000_000
_SUFFIX_BY_MEDIA_TYPE = {"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp"}
_ACKNOWLEDGEMENT = "ack"
_END_OF_REPLAY = "replayed"
# A terminal emulator's reply to a query for the cursor position, the device attributes, a mode or a color.
_QUERY_REPLY = re.compile(rb"\x1b(\[[?>]?[0-9;]*([Rcn]|\$y)|[\]P].*(\x07|\x1b\\))")
router = APIRouter()


@router.websocket("/terminals/{directory_id}/{side}")
async def attach_terminal(socket: WebSocket, directory_id: str, side: str) -> None:
    """Connect a window to a terminal until the window disconnects.

    Binary messages are the terminal's input and output. A text message is a size, as `[rows, columns]`, the window's
    acknowledgement that it has rendered the last output, or the server's notice that the earlier output has ended.
    """
    directory = find_directory(directory_id)
    terminal = get_terminal(directory, side) if directory else None
    if terminal is None:
        return await socket.close()
    await socket.accept()
    # Replies to the queries in replayed output are stale. For the first window, the output is not a replay.
    has_stale_queries = terminal.was_attached
    terminal.was_attached = True
    acknowledged = asyncio.Event()
    replayed = asyncio.Event()
    output_task = asyncio.create_task(_stream_output(socket, terminal, acknowledged, replayed))
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            if data := message.get("bytes"):
                is_replaying = has_stale_queries and not replayed.is_set()
                may_reply_to_queries = not is_replaying and terminal.active_client in (socket, None)
                if may_reply_to_queries or not _QUERY_REPLY.fullmatch(data):
                    terminal.write(data)
            elif message.get("text") == _ACKNOWLEDGEMENT:
                acknowledged.set()
            elif size_json := message.get("text"):
                terminal.active_client = socket
                rows, columns = json.loads(size_json)
                terminal.resize(int(rows), int(columns))
    finally:
        output_task.cancel()
        if terminal.active_client is socket:
            terminal.active_client = None


async def _stream_output(
    socket: WebSocket, terminal: PtyProcess, acknowledged: asyncio.Event, replayed: asyncio.Event
) -> None:
    """Send the output one acknowledged batch at a time, each after the size that it was written for.

    A slow window skips the output that has left the scrollback. It blocks neither the program nor other windows.
    """
    scrollback = terminal.scrollback
    replay_end_offset: int | None = scrollback.end_offset
    sent_size = None
    sent_offset = 0
    with suppress(WebSocketDisconnect):
        while True:
            size, segment_end_offset = scrollback.find_segment(sent_offset)
            if sent_size != size:
                sent_size = size
                await socket.send_json(size)
            elif replay_end_offset is not None and sent_offset >= replay_end_offset:
                replay_end_offset = None
                replayed.set()
                await socket.send_text(_END_OF_REPLAY)
            elif sent_offset != segment_end_offset:
                data = scrollback.read_from(sent_offset, segment_end_offset)
                sent_offset = segment_end_offset
                acknowledged.clear()
                await socket.send_bytes(data)
                await acknowledged.wait()
            else:
                await terminal.wait_for_change()


@router.post("/pastes")
async def save_pasted_image(request: Request) -> str:
    """Save the request's body to a temporary file, and return the file's path."""
    media_type = request.headers.get("content-type", "")
    if media_type not in _SUFFIX_BY_MEDIA_TYPE:
        raise HTTPException(
            HTTPStatus.UNSUPPORTED_MEDIA_TYPE, f"Cannot paste the type '{media_type}'. Use PNG, JPEG, GIF or WebP."
        )
    image = bytearray()
    async for chunk in request.stream():
        image += chunk
        if len(image) > MAX_IMAGE_BYTES:
            raise HTTPException(
                HTTPStatus.CONTENT_TOO_LARGE, f"The pasted image exceeds the limit of {MAX_IMAGE_BYTES // 10**6} MB."
            )
    path = Path(_get_paste_directory().name, secrets.token_hex(4) + _SUFFIX_BY_MEDIA_TYPE[media_type])
    path.write_bytes(image)
    return str(path)


def remove_pasted_images() -> None:
    """Remove the temporary directory with the pasted images."""
    _get_paste_directory().cleanup()


@cache
def _get_paste_directory() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="orchestrator-pastes-")

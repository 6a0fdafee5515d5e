"""The Read, Write and Edit tools."""

import codecs
import hashlib
import io
import os
import stat
import sys
from collections.abc import Callable, Iterator
from io import BufferedReader
from pathlib import Path
from typing import Annotated, BinaryIO, cast

from pydantic import Field

from orchestrator.agent.tools import encodings, images
from orchestrator.agent.tools.base import Hidden, ToolError, ToolOutput, define_tool
from orchestrator.agent.tools.context import ToolContext
from orchestrator.agent.tools.text_replacement import match_line_endings, replace_text
from orchestrator.text import format_count

MAX_READ_CHARACTERS = 40_000
MAX_LARGE_READ_CHARACTERS = 200_000
MAX_LINE_BYTES = 2000
MAX_EDIT_BYTES = 50_000_000
MAX_DIRECTORY_ENTRIES = 500
DEFAULT_LINE_LIMIT = 2000
BINARY_DETECTION_BYTES = 8000

_Count = Annotated[int, Field(ge=0)]


@define_tool("Read", read_only=True)
def read_file(
    context: ToolContext, file_path: str, offset: _Count = 0, limit: _Count = 0, *, allow_large: Hidden[bool] = False
) -> ToolOutput | str:
    """Read a file's lines, numbered; see an image; or list a directory."""
    resolved_path = context.resolve_path(file_path)
    note = context.describe_private_copy(resolved_path)
    if note and not os.path.lexists(resolved_path):
        raise ToolError(f"{file_path} does not exist.{note}")
    if "site-packages" in resolved_path.parts and not os.path.lexists(resolved_path):
        raise ToolError(
            f"{file_path} does not exist. If its package is installed elsewhere, Glob finds it by this path."
        )
    with context.open_descriptor(resolved_path) as descriptor:
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            return _list_directory(descriptor, offset, limit or MAX_DIRECTORY_ENTRIES) + note
    with context.open_file(resolved_path) as file:
        if resolved_path.suffix.lower() in images.IMAGE_SUFFIXES:
            return ToolOutput("(an image)", images=(images.load_image(file, file_path),))
        max_characters = MAX_LARGE_READ_CHARACTERS if allow_large else MAX_READ_CHARACTERS
        lines = _read_lines(_open_as_utf8(file, file_path), max_characters if allow_large else MAX_LINE_BYTES)
        default_limit = sys.maxsize if allow_large else DEFAULT_LINE_LIMIT
        text = _format_lines(lines, offset, limit or default_limit, max_characters)
        file_digests = {context.format_path(resolved_path): _compute_digest(file)}
        return ToolOutput(context.redact_secrets(_replace_invalid_bytes(text)) + note, file_digests=file_digests)


@define_tool("Write")
def write_file(context: ToolContext, file_path: str, content: str) -> ToolOutput:
    """Create a file, or overwrite one that you have Read."""
    encodings.check_valid_unicode(content)
    return _update_file(
        context, file_path, os.O_CREAT, lambda name, text: (compute_written_text(name, text, content), "Written.")
    )


@define_tool("Edit")
def edit_file(
    context: ToolContext, file_path: str, old_string: str, new_string: str, *, replace_all: bool = False
) -> ToolOutput:
    """Replace text that occurs once in a file or, with replace_all, every match in a file that you have Read."""
    encodings.check_valid_unicode(new_string)

    def apply_edit(name: str, text: str) -> tuple[str, str]:
        new_text, count = compute_edited_text(context, name, text, old_string, new_string, replace_all=replace_all)
        return new_text, f"Edited {count} places." if count > 1 else "Edited."

    requires_read = is_read_required(old_string, replace_all=replace_all)
    return _update_file(context, file_path, 0 if old_string else os.O_CREAT, apply_edit, requires_read=requires_read)


def is_read_required(old_string: str, *, replace_all: bool) -> bool:
    """Return whether a call could replace text that the model has not seen. For Write, `old_string` is empty.

    A unique match shows that the model knows the text, for example from Grep or from a command's output.
    """
    return replace_all or not old_string


def compute_written_text(name: str, old_text: str, content: str) -> str:
    """Return the text of the file `name` after a Write of `content`, or raise ToolError."""
    new_text = match_line_endings(old_text, content)
    encodings.check_encoding_is_kept(name, old_text, new_text)
    return new_text


def compute_edited_text(
    context: ToolContext, name: str, old_text: str, old_string: str, new_string: str, *, replace_all: bool
) -> tuple[str, int]:
    """Return the text of the file `name` after an Edit, and the number of matches, or raise ToolError."""
    try:
        new_text, match_count = replace_text(old_text, old_string, new_string, replace_all=replace_all)
    except ToolError as error:  # The message may quote the file.
        raise ToolError(context.redact_secrets(_replace_invalid_bytes(str(error)))) from None
    encodings.check_encoding_is_kept(name, old_text, new_text)
    return new_text, match_count


def compute_file_digests(context: ToolContext, path: str) -> dict[str, str]:
    """Return the entry of `context.file_digests` that lets the model edit `path`, or raise ToolError."""
    resolved_path = context.resolve_path(path)
    with context.open_file(resolved_path) as file:
        return {context.format_path(resolved_path): _compute_digest(file)}


def read_current_text(
    context: ToolContext, resolved_path: Path, file: BinaryIO, *, requires_read: bool
) -> tuple[str, str]:
    """Return the text of `file` and its codec.

    Raises:
        ToolError: `file` is too large, or `requires_read` is set and the model has not read its current version.
    """
    name = context.format_path(resolved_path)
    size = os.fstat(file.fileno()).st_size
    if size > MAX_EDIT_BYTES:
        raise ToolError(f"{name} is too large to edit with this tool.")
    if requires_read and not _is_content_known(context, name, file):
        if name in context.file_digests:
            raise ToolError(f"{name} has changed since you read it. Read it again.")
        raise ToolError(f"Read {name} first.")
    file.seek(0)
    return encodings.decode_file(name, file.read())


def _is_content_known(context: ToolContext, name: str, file: BinaryIO) -> bool:
    """Return whether `file` is empty, or the model has read its current version."""
    return not os.fstat(file.fileno()).st_size or context.file_digests.get(name) == _compute_digest(file)


def _update_file(
    context: ToolContext,
    file_path: str,
    flags: int,
    transform: Callable[[str, str], tuple[str, str]],
    *,
    requires_read: bool = True,
) -> ToolOutput:
    """Rewrite a file in its own encoding. `transform` maps its name and text to the new text and the tool's result."""
    with context.open_for_update(file_path, flags) as (resolved_path, file):
        name = context.format_path(resolved_path)
        old_text, encoding = read_current_text(context, resolved_path, file, requires_read=requires_read)
        is_content_known = requires_read or _is_content_known(context, name, file)
        new_text, message = transform(name, old_text)
        data = new_text.encode(encoding, "surrogateescape")
        file.seek(0)
        file.write(data)
        file.truncate()
        return ToolOutput(message, file_digests={name: _compute_digest(file)} if is_content_known else {})


def _compute_digest(file: BinaryIO) -> str:
    file.seek(0)
    return hashlib.file_digest(cast(BufferedReader, file), "sha256").hexdigest()[:16]


def _open_as_utf8(file: BinaryIO, name: str) -> BinaryIO:
    """Return `file` at its start or, if it is in UTF-16 or UTF-32, a copy in UTF-8. Raise ToolError if it is binary."""
    start = file.read(BINARY_DETECTION_BYTES)
    file.seek(0)
    if encoding := encodings.detect_wide_encoding(start):
        if os.fstat(file.fileno()).st_size > MAX_EDIT_BYTES:
            raise ToolError(f"{name} is {encoding.upper()}, and too large to convert. Use iconv.")
        return io.BytesIO(encodings.decode_file(name, file.read())[0].encode())
    if b"\0" in start:
        raise ToolError(f"{name} is a binary file.")
    return file


def _format_lines(all_lines: Iterator[str], offset: int, limit: int, max_characters: int) -> str:
    """Return at most `limit` of `all_lines` with their numbers, starting at line `offset`."""
    lines: list[str] = []
    remaining_characters = max_characters
    line_number = 0
    for line_number, line in enumerate(all_lines, start=1):
        if line_number < offset:
            continue
        if len(lines) >= limit or remaining_characters <= 0:
            lines.append(f"[more from offset {line_number}]")
            break
        lines.append(f"{line_number}\t{line}")
        remaining_characters -= len(lines[-1])
    return "\n".join(lines) or f"(the file has {format_count(line_number, 'line')})"


def _read_lines(file: BinaryIO, max_line_bytes: int) -> Iterator[str]:
    """Yield each line, truncated at `max_line_bytes`. Memory use is bounded for any line length."""
    while line := file.readline(max_line_bytes):
        omitted_bytes = 0
        chunk = line
        while not chunk.endswith(b"\n") and (chunk := file.readline(1 << 20)):
            omitted_bytes += len(chunk.rstrip(b"\r\n"))
        # A character that the truncation has split is omitted, because it would look like an invalid byte.
        text, decoded_bytes = codecs.utf_8_decode(line, "surrogateescape", not omitted_bytes)
        omitted_bytes += len(line) - decoded_bytes
        text = text.removeprefix("\ufeff").rstrip("\r\n")
        yield f"{text}[… {omitted_bytes:,} more bytes]" if omitted_bytes else text


def _replace_invalid_bytes(text: str) -> str:
    """Show the surrogates in `text`, which stand for bytes that are not UTF-8, as U+FFFD, and explain them."""
    data = text.encode(errors="surrogateescape")
    if (valid_text := data.decode(errors="replace")) == text:
        return text
    encoding = encodings.describe_legacy_encoding(data)
    return f"{valid_text}\n[not UTF-8 ({encoding}); \ufffd marks other bytes, which old_string cannot match]"


def _list_directory(descriptor: int, offset: int, limit: int) -> str:
    with os.scandir(descriptor) as entries:
        names = sorted(f"{entry.name}/" if entry.is_dir(follow_symlinks=False) else entry.name for entry in entries)
    if not names:
        return "(an empty directory)"
    page = join_first_lines(names[max(offset - 1, 0) :], min(limit, MAX_DIRECTORY_ENTRIES))
    return page or f"(the directory has {format_count(len(names), 'name')})"


def join_first_lines(lines: list[str], limit: int) -> str:
    """Join the first `limit` of `lines`, followed by the number of omitted ones."""
    if len(lines) > limit:
        lines = [*lines[:limit], f"[and {len(lines) - limit} more]"]
    return "\n".join(lines)

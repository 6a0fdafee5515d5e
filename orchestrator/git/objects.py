"""Reads and packs many git objects with few processes."""

import os
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from orchestrator.git.runner import GitRunner

WITHHELD_CONTENT = b"This version of the file is withheld, because it may contain a secret.\n"
_MAX_BATCH_BYTES = 32 * 2**20


class ObjectHeader(NamedTuple):
    """The metadata of a git object."""

    object_id: str
    kind: str
    size_bytes: int


def list_headers(git: GitRunner, object_ids: Iterable[str]) -> list[ObjectHeader]:
    """Return the headers of those of `object_ids` that exist, in the same order."""
    request = join_lines(object_ids)
    output = git("cat-file", "--batch-check", "--buffer", stdin=request) if request else ""
    rows = map(str.split, output.splitlines())
    return [ObjectHeader(row[0], row[1], int(row[2])) for row in rows if row[-1] != "missing"]


def read_objects(git: GitRunner, headers: Iterable[ObjectHeader]) -> Iterator[tuple[ObjectHeader, bytes]]:
    """Yield each of `headers` with its content. Git reads the next batch while the caller processes one."""

    def read_batch(batch: list[ObjectHeader]) -> tuple[list[ObjectHeader], bytes]:
        object_ids = join_lines(header.object_id for header in batch)
        return batch, git.run_binary("cat-file", "--batch", "--buffer", stdin=object_ids)

    with ThreadPoolExecutor(max_workers=1) as executor:
        for batch, output in executor.map(read_batch, _split_batches(headers), buffersize=1):
            end_index = -1
            for header in batch:
                start_index = output.index(b"\n", end_index + 1) + 1
                end_index = start_index + header.size_bytes
                yield header, output[start_index:end_index]


def write_pack(git: GitRunner, object_lines: Collection[str], directory: Path) -> None:
    """Create `directory` with a pack of `object_lines`. Each is an object id, which a space and a path may follow."""
    directory.mkdir(parents=True, exist_ok=True)
    if object_lines:
        git("pack-objects", "-q", "--delta-base-offset", str(directory / "pack"), stdin=join_lines(object_lines))


def join_lines(lines: Iterable[str]) -> bytes:
    """Encode `lines` like file names, as the input of a command that has the option `--stdin`."""
    return os.fsencode("".join(f"{line}\n" for line in lines))


def _split_batches(headers: Iterable[ObjectHeader]) -> Iterator[list[ObjectHeader]]:
    batch = list[ObjectHeader]()
    batch_bytes = 0
    for header in headers:
        batch.append(header)
        batch_bytes += header.size_bytes
        if batch_bytes >= _MAX_BATCH_BYTES:
            yield batch
            batch = []
            batch_bytes = 0
    if batch:
        yield batch

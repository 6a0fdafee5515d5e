"""Stores large values in a hash, in chunks, so that no single command blocks Redis for long.

The field `NAME#INDEX` holds a chunk, and the field `NAME` the chunk count.
"""

from collections.abc import Iterator

from orchestrator.records.step import GitPack
from orchestrator.store.connection import RedisCommand, RedisConnection

CHUNK_BYTES = 4_000_000


def build_write_commands(key: str, name: str, data: bytes) -> Iterator[RedisCommand]:
    """Yield one command per chunk of `data`. The blob becomes readable when the last one has run."""
    offsets = range(0, len(data) or 1, CHUNK_BYTES)
    for index, offset in enumerate(offsets):
        command = ("HSET", key, f"{name}#{index}", data[offset : offset + CHUNK_BYTES])
        is_last = offset == offsets[-1]
        yield (*command, name, len(offsets)) if is_last else command


def read_blob(redis: RedisConnection, key: str, name: str) -> bytes | None:
    """Return the blob `name` in the hash `key`, or None if it is missing or incomplete."""
    chunk_count = redis.execute_command("HGET", key, name)
    if chunk_count is None:
        return None
    return b"".join(redis.execute_command("HGET", key, f"{name}#{index}") for index in range(int(chunk_count)))


def list_blob_names(redis: RedisConnection, key: str, prefix: str) -> list[str]:
    """Return the sorted names of the complete blobs that start with `prefix`."""
    fields = (field.decode() for field in redis.execute_command("HKEYS", key))
    return sorted(name for name in fields if name.startswith(prefix) and "#" not in name)


def build_pack_commands(key: str, pack: GitPack) -> Iterator[RedisCommand]:
    """Yield the commands that store `pack` as a blob named after its commit."""
    return build_write_commands(key, pack.commit, f"{pack.prerequisite}\n".encode() + pack.data)


def read_pack(redis: RedisConnection, key: str, commit: str) -> GitPack | None:
    """Return the pack of `commit` in the hash `key`, or None if it is missing."""
    blob = read_blob(redis, key, commit)
    if blob is None:
        return None
    prerequisite, _, data = blob.partition(b"\n")
    return GitPack(commit, prerequisite.decode(), data)

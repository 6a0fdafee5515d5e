"""Chunked values."""

import secrets

from hypothesis import given
from hypothesis import strategies as st

from orchestrator.store import blobs


@given(data=st.binary(max_size=40), chunk_bytes=st.integers(1, 9))
def test_blob_is_absent_until_complete(redis, monkeypatch, data, chunk_bytes):
    monkeypatch.setattr(blobs, "CHUNK_BYTES", chunk_bytes)
    key = secrets.token_hex(4)

    for command in blobs.build_write_commands(key, "value", data):
        assert blobs.read_blob(redis, key, "value") is None
        redis.execute_command(*command)

    assert blobs.read_blob(redis, key, "value") == data

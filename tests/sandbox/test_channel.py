"""JsonLineChannel, with the test in the role of the other process."""

import json
import os
import subprocess
from contextlib import closing

import pytest

from orchestrator.sandbox.channel import JsonLineChannel
from tests.harness import wait_until


@pytest.fixture
def channel(tmp_path):
    with closing(JsonLineChannel(tmp_path / "outgoing", tmp_path / "incoming")) as channel:
        yield channel


def test_poll_returns_only_complete_lines(channel, tmp_path):
    (tmp_path / "incoming").write_bytes(b'1\n2\n"thr')
    assert channel.poll() == [b"1", b"2"]
    assert channel.poll() == []

    (tmp_path / "incoming").write_bytes(b'ee"\n')
    assert channel.poll() == [b'"three"']


def test_message_may_exceed_the_pipe_capacity(channel, tmp_path):
    message = {"text": "ü\n" * 30_000}
    channel.send(message)

    with subprocess.Popen("exec head -n 1 <outgoing >incoming", shell=True, cwd=tmp_path):
        (line,) = wait_until(channel.poll)

    assert json.loads(line) == message


def test_poll_does_not_block_without_a_reader(channel):
    channel.send("x" * 1_000_000)

    assert channel.poll() == []
    assert channel.poll() == []


def test_existing_symlink_is_not_followed(tmp_path):
    (tmp_path / "incoming").symlink_to(os.devnull)

    with pytest.raises(FileExistsError):
        JsonLineChannel(tmp_path / "outgoing", tmp_path / "incoming")

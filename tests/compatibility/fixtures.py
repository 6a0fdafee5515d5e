"""Reads and writes the fixtures of a stored format."""

import re
from pathlib import Path

import yaml

from orchestrator.store.keys import GlobalKey, get_run_key


def get_fixture_path(format_version, file_name):
    """Return the path of the fixture `file_name` of `format_version`."""
    return Path(__file__).with_name(f"format-{format_version}") / file_name


def read_fixture(format_version, name):
    """Return the parsed content of the YAML fixture `name` of `format_version`."""
    return yaml.load(get_fixture_path(format_version, f"{name}.yaml").read_bytes(), yaml.CSafeLoader)


def load_run(client, format_version, name):
    """Write the recorded run `name` to Redis, and return its status, events and diff at the time of recording."""
    fixture = read_fixture(format_version, name)
    for command in fixture["commands"]:
        client.execute_command(*command)
    return fixture["expected"]


def dump_run(client, run_id):
    """Return the Redis commands that recreate the run `run_id`."""
    keys = [*sorted(client.keys(f"{get_run_key(run_id)}*")), GlobalKey.RUN_IDS.value]
    commands = [command for key in keys for command in _dump_key(client, key)]
    return [[_decode_value(argument) for argument in command] for command in commands]


def _dump_key(client, key):
    """Return the Redis commands that recreate `key`."""
    match client.type(key):
        case b"hash":
            return [["HSET", key, *pair] for pair in sorted(client.hgetall(key).items())]
        case b"list":
            return [["RPUSH", key, item] for item in client.lrange(key, 0, -1)]
        case b"set":
            return [["SADD", key, *sorted(client.smembers(key))]]
        case b"zset":
            return [["ZADD", key, int(score), item] for item, score in client.zrange(key, 0, -1, withscores=True)]
        case _:
            return [["XADD", key, entry_id, *fields.popitem()] for entry_id, fields in client.xrange(key)]


def _decode_value(value):
    """Return `value` as text without the host's name. Binary values stay bytes."""
    if not isinstance(value, bytes):
        return value
    try:
        return re.sub(r"^worker-\d+@.*", "worker-1@host", value.decode())
    except UnicodeDecodeError:
        return value

"""Records the fixtures of the current stored format: `python -m tests.compatibility.record`.

Run it once for each new format version. The fixtures of a released format never change.
"""

import json
import os
import sys

import yaml

from orchestrator import api
from orchestrator.records.base import FORMAT_VERSION
from orchestrator.store.keys import RunField, StepField, StepKey, get_run_key
from tests.compatibility.fixtures import dump_run, get_fixture_path
from tests.compatibility.model_samples import STORED_MODELS, build_sample
from tests.compatibility.sample_runs import SAMPLE_RUNS
from tests.harness import BlockedReply, call_bash, call_tool, reply_with_text, run_cli, wait_until
from tests.harness.cluster import start_cluster
from tests.harness.search import MockSearxngServer


def write_fixture(name, value, temporary_directory=None):
    """Write `value` as the YAML fixture `name`, with a fixed path in place of `temporary_directory`."""
    text = yaml.safe_dump(value, default_flow_style=None, width=10**6, allow_unicode=True)
    if temporary_directory:
        text = text.replace(str(temporary_directory), "/home")
    get_fixture_path(FORMAT_VERSION, f"{name}.yaml").write_text(text)


def record_run(name, sample):
    """Run `sample` up to its blocked reply, stop it, and write it as the fixture `name`."""
    with start_cluster() as cluster, MockSearxngServer() as search_server:
        os.environ["ORCHESTRATOR_SEARXNG_URL"] = search_server.url
        cluster.model.env["ORCHESTRATOR_SEARXNG_URL"] = search_server.url
        client = cluster.redis.client
        run_id = run_until_blocked(cluster, sample)
        stop_and_wait_for_release(client, run_id)
        remove_host_paths(client, run_id)
        assert not cluster.model.script_errors, cluster.model.script_errors[0]
        expected = {
            "status": json.loads(run_cli("status", run_id, "--json").stdout),
            "events": [event.model_dump(mode="json") for event in api.list_events(run_id)],
            "diff": api.get_diff(run_id).decode(),
        }
        write_fixture(name, {"commands": dump_run(client, run_id), "expected": expected}, cluster.directory)


def run_until_blocked(cluster, sample):
    """Submit `sample` to `cluster`, and return the run's id once only its blocked step is active."""
    blocked_replies = []

    def block_reply(reply):
        blocked_replies.append(BlockedReply(reply))
        return blocked_replies[-1]

    sample.script_model(cluster.model, block_reply)
    cluster.start_worker()
    hidden_directory = cluster.project.path.parent / "hidden"
    for path, text in sample.hidden_tests.items():
        hidden_directory.mkdir(exist_ok=True)
        (hidden_directory / path).write_text(text)
    run_id = cluster.project.commit_files(sample.files).submit_run(**sample.scenario_keys)
    blocked_replies[0].wait()
    if sample.scenario_keys.get("attempts", 1) > 1:
        wait_until(lambda: any(event.step == "1.1.1.gate" for event in api.list_events(run_id)))
    wait_until(lambda: is_only_blocked_step_active(run_id))
    return run_id


def stop_and_wait_for_release(client, run_id):
    """Stop the run `run_id` immediately, and wait until no step holds a lease."""
    api.stop_run(run_id, now=True)
    step_key_pattern = get_run_key(run_id, StepKey.STATE, "*")
    wait_until(
        lambda: all(client.hget(key, StepField.LEASE_EXPIRY_MS) == b"0" for key in client.keys(step_key_pattern))
    )


def remove_host_paths(client, run_id):
    """Remove the recording host's PATH entries from the stored spec of the run `run_id`."""
    run_key = get_run_key(run_id)
    spec = json.loads(client.hget(run_key, RunField.SPEC))
    spec["origin"]["activated"] = []  # The stored key of RepositoryOrigin.path_entries.
    client.hset(run_key, RunField.SPEC, json.dumps(spec))


def is_only_blocked_step_active(run_id):
    """Return whether only the blocked step is active, and its last tool call has been journaled."""
    events = api.list_events(run_id)
    kinds = [event.kind for event in events if event.text != "Start the app"]
    has_open_call = kinds.count("called") > kinds.count("returned")
    return not has_open_call and kinds.count("started") == kinds.count("finished") + 1


def record_chat():
    """Write the journal of a short chat conversation as a fixture."""
    with start_cluster() as cluster:
        os.environ.update(cluster.model.env)
        cluster.project.commit_files({"notes.txt": "Remember the milk.\n"})
        cluster.model.script_replies("subagent", reply_with_text("It is about milk."))
        replies = (
            call_tool("Read", file_path="notes.txt"),
            call_bash("false"),
            call_tool("Agent", prompt="Look."),
            reply_with_text("Buy milk."),
        )
        cluster.model.script_replies("chat", *replies)
        run_cli("chat", "--yolo", "-p", "What do my notes say?", cwd=cluster.project.path)
        (journal_file,) = cluster.directory.rglob("*.jsonl")
        get_fixture_path(FORMAT_VERSION, "chat.jsonl").write_bytes(journal_file.read_bytes())


def main():
    """Record every fixture of the current format."""
    get_fixture_path(FORMAT_VERSION, "").mkdir(exist_ok=True)
    write_fixture("models", {name: build_sample(model_class) for name, model_class in STORED_MODELS.items()})
    record_chat()
    for name, sample in SAMPLE_RUNS.items():
        print(f"Recording {name}", file=sys.stderr)
        record_run(name, sample)


if __name__ == "__main__":
    main()

"""The data that any release has stored loads completely, and can be resumed."""

import hashlib
import json
import os

import pytest

from orchestrator import api, settings
from orchestrator.records.base import FORMAT_VERSION
from orchestrator.store.keys import RunField, get_run_key
from tests.compatibility.fixtures import get_fixture_path, load_run, read_fixture
from tests.compatibility.model_samples import STORED_MODELS, build_sample
from tests.compatibility.sample_runs import SAMPLE_RUNS
from tests.harness import get_tool_results, reply_with_text, run_cli
from tests.harness.required_programs import require_programs

FORMAT_VERSIONS = range(1, FORMAT_VERSION + 1)
for_each_format = pytest.mark.parametrize("format_version", FORMAT_VERSIONS)
for_each_stored_run = pytest.mark.parametrize(
    ("run_name", "format_version"),
    [
        (run_name, format_version)
        for run_name, sample in SAMPLE_RUNS.items()
        for format_version in range(sample.first_format_version, FORMAT_VERSION + 1)
    ],
)


def select_keys(actual, expected):
    """Return `actual` without the keys that `expected` lacks, at any depth. A later release may add keys."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {key: select_keys(actual[key], expected[key]) for key in expected if key in actual}
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return list(map(select_keys, actual, expected, strict=True))
    return actual


def list_key_paths(value, prefix=""):
    """Return the path of every leaf of the JSON `value`. The items of a list share one path."""
    if isinstance(value, dict):
        return {path for key, item in value.items() for path in list_key_paths(item, f"{prefix}/{key}")}
    if isinstance(value, list):
        return {prefix}.union(*(list_key_paths(item, prefix) for item in value))
    return {prefix}


@for_each_format
def test_every_stored_field_survives_loading(format_version):
    for name, stored in read_fixture(format_version, "models").items():
        loaded = STORED_MODELS[name].model_validate_json(json.dumps(stored))

        assert select_keys(json.loads(loaded.model_dump_json()), stored) == stored, name


def test_samples_have_every_field_of_the_present_format():
    current_samples = {name: build_sample(model_class) for name, model_class in STORED_MODELS.items()}
    recorded_samples = read_fixture(FORMAT_VERSION, "models")

    assert list_key_paths(current_samples) == list_key_paths(recorded_samples), "record a new format version"


@for_each_stored_run
def test_stored_run_loads_completely(cluster, format_version, run_name):
    expected = load_run(cluster.redis.client, format_version, run_name)

    actual = {
        "status": api.get_status("last").model_dump(mode="json"),
        "events": [event.model_dump(mode="json") for event in api.list_events("last")],
        "diff": api.get_diff("last").decode(),
    }

    assert select_keys(actual, expected) == expected


@for_each_stored_run
def test_stored_run_resumes_in_mid_step(cluster, model, tmp_path, format_version, run_name):
    if run_name == "sprint":
        require_programs("chromium")
    sample = SAMPLE_RUNS[run_name]
    load_run(cluster.redis.client, format_version, run_name)
    sample.script_model(model, lambda reply: reply)

    run = api.wait_for_run(api.resume_run("last").id)

    assert tuple(item.kind for item in run.review_items) == sample.expected_item_kinds
    if sample.expected_item_kinds:
        assert run.state == "needs_review", run.reason
        run = api.approve(run.id)
    assert (run.state, len(model.requests)) == ("succeeded", 1)
    # A run in format 1 keeps the rules that it began with.
    assert bool(model.list_requests("verifier")) == (sample.has_verifier and format_version > 1)
    target_directory = tmp_path / "pulled"
    api.pull_result("last", apply=True, into=target_directory)
    pulled_files = {path: (target_directory / path).read_text() for path in sample.expected_files}
    assert pulled_files == sample.expected_files
    assert api.write_report("last", tmp_path / "report.html").is_file()


@for_each_format
def test_stored_chat_continues(project, model, format_version):
    os.environ.update(model.env)
    # The directory's name is part of the stored format, so it is computed here independently.
    project_digest = hashlib.sha256(os.fsencode(project.commit_files().path)).hexdigest()[:16]
    chat_directory = settings.load_settings().ensure_directory("chat", project_digest)
    (chat_directory / "1.jsonl").write_bytes(get_fixture_path(format_version, "chat.jsonl").read_bytes())
    model.responder = lambda request: reply_with_text("Yes.")

    run_cli("chat", "--continue", "-p", "Is that all?", cwd=project.path)

    (request,) = model.requests
    assert (request.turn, get_tool_results(request)[-1]) == (4, "It is about milk.")
    assert "Remember the milk." in get_tool_results(request)[0]


def test_format_1_settings_keep_every_value():
    stored_file = get_fixture_path(1, "settings.yaml")
    (settings.load_settings().ensure_directory() / "settings.yaml").write_bytes(stored_file.read_bytes())
    del os.environ["ORCHESTRATOR_SEARXNG_URL"]
    expected = read_fixture(1, "settings")

    assert select_keys(settings.load_settings().model_dump(mode="json"), expected) == expected


def test_run_of_later_format_is_refused(cluster):
    load_run(cluster.redis.client, FORMAT_VERSION, "solo")
    cluster.redis.client.hset(get_run_key(api.get_status("last").id), RunField.FORMAT_VERSION, FORMAT_VERSION + 1)

    with pytest.raises(api.InvalidInputError, match="newer release"):
        api.get_diff("last")

"""`report`, `export` and `verify`."""

import base64
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator import api
from orchestrator.api.context import resolve_run
from orchestrator.records.run import Event
from orchestrator.records.search import SearchResult
from orchestrator.reporting import charts
from orchestrator.reporting.diffs import MAX_TOTAL_BYTES
from orchestrator.store import blobs
from tests.gate.sample_projects import PYTEST
from tests.harness import call_bash, call_finish, run_cli, write_file
from tests.harness.dashboard import launch_chromium

HTML_INJECTION = "</pre></title><script>document.title = 'ran'</script><img src=x onerror=alert(1)>"
TESTS = "import sums\ndef test_one(): assert sums.one == 1\ndef test_two(): assert sums.two == 2\n"
PNG_BASE64 = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="


@pytest.fixture
def two_round_run(cluster, project, model):
    """Return a run whose first round is rejected, and whose second is accepted."""
    project.commit_files({"sums.py": "one, two = 1, 0\n", "test_sums.py": TESTS})
    regression = write_file("sums.py", f"one, two = 7, 2  # {HTML_INJECTION}\n")
    model.script_replies("solo", regression, call_finish(f"Bad {HTML_INJECTION}"), round=1)
    model.script_replies("solo", write_file("sums.py", "one, two = 1, 2\n"), call_finish("Fix two", done=True), round=2)
    return project.run_scenario(goal=f"Add up. {HTML_INJECTION}", gate=PYTEST, rounds=2)


@pytest.fixture
def stored_run(cluster, project, model):
    """Return an ended run that changed no file."""
    model.script_replies("solo", call_finish())
    return resolve_run(project.commit_files().run_scenario().id).stored


def save_attachment(stored_run, name, content):
    for command in blobs.build_write_commands(stored_run.get_key("attachments"), name, content):
        stored_run.redis.execute_command(*command)


def test_report_shows_every_round_as_escaped_text(two_round_run, tmp_path):
    report_file = Path(run_cli("report", two_round_run.id, cwd=tmp_path).stdout.strip())

    assert report_file == tmp_path / f"report-{two_round_run.id}.html"
    requested_urls = []
    with launch_chromium() as browser:
        page = browser.new_page()
        page.on("request", lambda request: requested_urls.append(request.url))
        page.goto(report_file.as_uri())
        assert page.inner_text("h1") == f"Add up. {HTML_INJECTION}"
        assert page.locator("script, img").count() == 0
        output_tokens = two_round_run.spending.roles["solo"].usage.output_tokens
        assert f"{output_tokens:,}" in page.locator("tr", has_text="solo").inner_text()
        first_round, second_round = page.locator(".round").all_inner_texts()
    assert requested_urls == [report_file.as_uri()]
    reason = two_round_run.rounds[0].reason
    for text in ("rejected", reason, "Tests lost: 1", "test_sums.py::test_one", f"2  # {HTML_INJECTION}"):
        assert text in first_round
    for text in ("accepted", "Fix two", "Tests gained: 1", "test_sums.py::test_two", "+one, two = 1, 2"):
        assert text in second_round


def test_report_embeds_stored_screenshots(stored_run):
    save_attachment(stored_run, "image:a.png", base64.b64decode(PNG_BASE64))
    stored_run.emit_event(
        Event(kind="returned", text="", step="1.1.1.evaluator", images=("image:a.png", "image:gone.png"))
    )

    page = api.render_report(stored_run.id)

    assert re.findall(r'<img[^>]* src="(.*?)"', page) == [f"data:image/png;base64,{PNG_BASE64}"]


def test_report_truncates_large_diff(cluster, project, model):
    model.script_replies("solo", call_bash("seq 200000 > long; echo last > z; printf '\\0' > binary"), call_finish())

    page = api.render_report(project.commit_files().run_scenario().id)

    assert len(page) < 10 * MAX_TOTAL_BYTES
    assert all(text in page for text in ("+200000", "truncated", "+last", "Binary"))


def test_report_rejects_unwritable_path(stored_run, tmp_path):
    with pytest.raises(api.InvalidInputError, match="No such file"):
        api.write_report(stored_run.id, tmp_path / "no/such/page.html")


def test_export_describes_every_round(two_round_run, project, tmp_path):
    run_cli("export", "last", tmp_path / "new/state")

    files = {file.name: file.read_text() for file in (tmp_path / "new/state").iterdir()}
    assert json.loads(files.pop("task.json"))["goal"] == two_round_run.goal
    assert json.loads(files.pop("progress.json"))["state"] == "succeeded"
    assert json.loads(files.pop("decision.json")).items() >= {"round": 2, "role": "solo", "done": True}.items()
    result = json.loads(files.pop("result.json"))
    assert (result["met"], result["commit"]) == (True, project.run_git("rev-parse", two_round_run.branch))
    history = [json.loads(line) for line in files.pop("history.jsonl").splitlines()]
    assert [(entry["number"], entry["accepted"], entry["lost"]) for entry in history] == [
        (1, False, ["test_sums.py::test_one"]),
        (2, True, []),
    ]
    assert list(files) == ["search_result.md"]


def test_export_includes_search_results(stored_run, tmp_path):
    search_result = SearchResult(query="odd cents", angle="general", date="today", summary="Hand them out.", links=())
    save_attachment(stored_run, "search:1:a", search_result.model_dump_json().encode())

    api.export_run(stored_run.id, tmp_path)

    assert str(search_result) in (tmp_path / "search_result.md").read_text()


def test_export_replaces_earlier_export(stored_run, tmp_path):
    assert api.export_run(stored_run.id, tmp_path / "out") == api.export_run(stored_run.id, tmp_path / "out")


def test_export_never_replaces_other_files(stored_run, tmp_path):
    (tmp_path / "result.json").write_text("existing")

    with pytest.raises(api.InvalidInputError, match="not from an export"):
        api.export_run(stored_run.id, tmp_path)
    assert (tmp_path / "result.json").read_text() == "existing"


def test_verify_reruns_gate_without_a_model(cluster, project, model, tmp_path):
    external_file = tmp_path / "external"
    external_file.write_text("yes")
    model.script_replies("solo", write_file("created", ""), call_finish(done=True))
    gate = [{"command": f"test -e created && cat {external_file} && grep -q yes {external_file}"}]
    run = project.commit_files().run_scenario(gate=gate, sandbox={"read": [str(external_file)]})
    request_count = len(model.requests)

    met_result = json.loads(run_cli("verify", run.id, "--json").stdout)
    external_file.write_text("changed content")
    unmet_output = run_cli("verify", run.id, expected_status=1).stdout

    assert (met_result["met"], met_result["commit"]) == (True, project.run_git("rev-parse", run.branch))
    assert "NOT MET" in unmet_output
    assert "changed content" in unmet_output
    assert len(model.requests) == request_count
    assert api.get_status(run.id) == run


def test_run_without_gate_is_unverified(cluster, project, model):
    model.script_replies("solo", call_finish(done=True))
    run_id = project.commit_files().run_scenario(gate="none").id

    assert not api.verify_result(run_id).met
    assert "This run has no gate" in api.render_report(run_id)


def test_run_without_rounds_can_be_inspected(cluster, project):
    run_id = project.commit_files().run_scenario(gate="no-such-runner").id

    assert "no-such-runner" in api.verify_result(run_id).reason
    assert "No round has closed" in api.render_report(run_id)


@given(st.lists(st.floats(-1e30, 1e30).map(lambda value: round(value, 30)), min_size=1), st.booleans())
def test_axis_ticks_span_the_values(values, integers_only):
    ticks = charts.compute_ticks(values, 4, min_step=1 if integers_only else 0)
    tolerance = (ticks[-1] - ticks[0]) / 100

    assert 2 <= len(ticks) <= 7
    assert ticks[0] - tolerance <= min(values) <= max(values) <= ticks[-1] + tolerance
    assert ticks[0] < ticks[-1]

"""Deleting a run, trimming its transcript, and cleaning up its directories."""

import os

import pytest

from orchestrator import api
from orchestrator.api.context import find_host_with_runs
from orchestrator.api.results import ResultNotPulledError, delete_run
from orchestrator.steps.cleanup import SECONDS_PER_DAY, clean_up_ended_runs
from orchestrator.store.keys import StepKey, get_run_key
from orchestrator.store.retention import trim_ended_runs
from tests.harness import BlockedReply, call_bash, call_finish, run_cli, wait_until, write_file

pytestmark = pytest.mark.usefixtures("cluster")


def list_keys(cluster, pattern):
    return sorted(key.decode() for key in cluster.redis.client.scan_iter(pattern, count=10_000))


def test_active_run_cannot_be_deleted(project, model):
    blocked_reply = BlockedReply(call_finish(done=True))
    model.script_replies("solo", blocked_reply)
    run_id = project.commit_files().submit_run(gate="none")
    blocked_reply.wait()

    with pytest.raises(api.InvalidInputError, match="has not ended"):
        delete_run(run_id, force=True)


def test_forget_deletes_everything_except_result_branch(project, model, cluster, home):
    model.script_replies("solo", write_file("one", "1"), call_finish("The findings", done=True))
    run = project.commit_files().run_scenario(gate="none")
    api.send_directive(run.id, "Unread.")
    runs_directories = [home / "state/runs", cluster.worker.home / "runs"]
    assert all((directory / run.id).exists() for directory in runs_directories)

    output = run_cli("forget", run.id).stdout

    assert "The findings" in output
    assert api.list_runs() == []
    assert list_keys(cluster, f"*{run.id}*") == []
    assert project.read_delivered_file(run, "one") == "1"
    wait_until(lambda: not any(list(directory.glob(f"{run.id}*")) for directory in runs_directories))


@pytest.fixture
def run_without_branch(project, model):
    """Return the status of a run whose result exists only in Redis."""
    model.script_replies("solo", write_file("one", "1"), call_finish(done=True))
    run = project.commit_files({"old": "0"}).run_scenario()
    project.run_git("branch", "--delete", "--force", run.branch)
    return run


def test_pull_allows_deleting_last_copy(run_without_branch, tmp_path):
    run_id = run_without_branch.id
    assert f"pull {run_id}" in run_cli("forget", run_id, expected_status=2).stderr
    os.environ["ORCHESTRATOR_HOME"] = str(tmp_path / "another machine")
    target_directory = tmp_path / "elsewhere"

    api.pull_result(run_id, apply=True, into=target_directory)
    delete_run(run_id)

    assert sorted(path.name for path in target_directory.iterdir()) == [".git", "old", "one"]
    assert api.list_runs() == []


def test_deleting_last_copy_requires_force(run_without_branch, tmp_path):
    os.environ["ORCHESTRATOR_HOME"] = str(tmp_path / "another machine")

    with pytest.raises(ResultNotPulledError):
        delete_run(run_without_branch.id)
    delete_run(run_without_branch.id, force=True)

    assert api.list_runs() == []


def test_trimmed_run_is_resumable(project, model, cluster):
    blocked_reply = BlockedReply(call_finish(done=True))
    model.script_replies("solo", write_file("one", "1"), call_finish(), round=1)
    model.script_replies("solo", write_file("two", "2"), call_bash("true"), blocked_reply, round=2)
    run_id = project.commit_files().submit_run(rounds=2)
    blocked_reply.wait()
    api.stop_run(run_id, now=True)
    redis = find_host_with_runs().redis

    def trim_and_list_journals(retention_seconds):
        trim_ended_runs(redis, retention_seconds=retention_seconds)
        return list_keys(cluster, get_run_key(run_id, StepKey.JOURNAL, "*"))

    assert len(trim_and_list_journals(SECONDS_PER_DAY)) == 2
    unfinished_journal_key = get_run_key(run_id, StepKey.JOURNAL, "2.1.0.solo")
    wait_until(lambda: trim_and_list_journals(0) == [unfinished_journal_key])

    assert [event.kind for event in api.list_events(run_id)] == ["round", "round", "ended", "note"]
    assert b"+1" in api.get_diff(run_id)
    blocked_reply.release()
    resumed = api.wait_for_run(api.resume_run(run_id).id)
    assert project.read_delivered_file(resumed, "two") == "2"
    assert len(model.list_requests("solo", round=2)) <= 4


def test_run_directory_is_deleted_only_when_stale(project, model):
    model.script_replies("solo", write_file("one", "1"), call_finish(done=True))
    run_id = project.commit_files().run_scenario().id
    host = find_host_with_runs()
    clean_up_ended_runs(host)
    assert host.get_run_directory(run_id).exists()

    os.utime(host.get_run_lock_file(run_id), (0, 0))
    clean_up_ended_runs(host)

    assert not list(host.get_run_directory(run_id).parent.iterdir())
    assert b"+1" in api.get_diff(run_id), "the directory must be recreated on demand"

"""`watch-issues`, against the GitHub stand-in."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from orchestrator import api
from orchestrator.api import issue_handler
from orchestrator.store import RedisConnection
from orchestrator.store.forge import LockLostError, hold_lock
from tests.forges.helpers import list_branches, read_tags, run_server_git, watch_once
from tests.harness import WRITE_AND_FINISH, BlockedReply, call_bash, call_finish, get_prompt, run_cli, wait_until
from tests.harness.forge_repository import LABEL, OUTSIDER
from tests.harness.model import combine_calls


@pytest.fixture
def pull(forge, agent, scenario_file):
    """Return the pull request of issue 1."""
    forge.create_labelled_issue()
    watch_once(scenario_file)
    return forge.list_pull_requests()[0]


def test_label_by_a_user_without_write_access_is_ignored(forge, cluster, scenario_file):
    forge.add_label(forge.create_issue("From a template", author=OUTSIDER), OUTSIDER)

    result = run_cli("watch-issues", scenario_file, "--label", LABEL, "--once")

    assert "issue 1: ignored the label, because outsider has no write access" in result.stdout
    assert api.list_runs() == []


def test_issue_whose_labelled_revision_is_deleted_needs_the_label_again(forge, agent, scenario_file):
    number = forge.create_labelled_issue(body="TAG-old", author=OUTSIDER)
    forge.edit_issue(number, OUTSIDER, body="TAG-new")
    forge.lists["edits", number][0].update(deletedAt="2027-01-02T00:00:00Z", diff=None)

    assert [update.ok for update in watch_once(scenario_file)] == [False]
    assert api.list_runs() == []

    forge.remove_label(number)
    forge.add_label(number)
    watch_once(scenario_file)
    assert read_tags(forge, forge.list_pull_requests()[0].branch) == ["TAG-new"]


def test_unchanged_poll_costs_no_rate_limit(forge, pull, scenario_file, monkeypatch):
    forge.add_comment(pull.number, "A report on coverage", "coverage[bot]")
    statuses_by_poll = []

    def record_poll(seconds):
        statuses_by_poll.append(set(forge.statuses))
        forge.statuses.clear()
        if len(statuses_by_poll) == 2:
            forge.revoke_token()

    monkeypatch.setattr(
        "orchestrator.api.issue_watcher.time", type("Clock", (), {"sleep": record_poll, "monotonic": time.monotonic})
    )
    with pytest.raises(api.InfrastructureError, match="rejected the token"):
        api.watch_issues(scenario_file, LABEL)

    assert statuses_by_poll[1] == {304}


def test_failed_checks_resume_the_run_up_to_a_limit(forge, pull, agent, scenario_file, monkeypatch):
    monkeypatch.setattr(issue_handler, "MAX_CHECK_RESUMES", 1)
    commit = run_server_git(forge, "rev-parse", pull.branch)
    forge.set_status(commit, "lint", "failure", "TAG-status")
    forge.set_status(commit, "docs", "pending", "TAG-pending")
    forge.add_check_run(commit, "tests", "failure", "TAG-annotation")
    forge.add_check_run(commit, "build", "success", "TAG-success")

    watch_once(scenario_file)

    assert read_tags(forge, pull.branch) == ["TAG-annotation", "TAG-status"]

    forge.set_status(run_server_git(forge, "rev-parse", pull.branch), "lint", "failure")
    (update,) = watch_once(scenario_file)
    assert (update.ok, len(agent.requests)) == (False, 2)


def test_conflict_resumes_the_run(forge, pull, agent, scenario_file, tmp_path):
    forge.push_files(tmp_path / "unrelated", "main", {"unrelated": "1"})
    assert watch_once(scenario_file) == []
    old_tip = run_server_git(forge, "rev-parse", pull.branch)
    main_tip = forge.push_files(tmp_path / "conflicting", "main", {"result": "upstream\n"})

    updates = watch_once(scenario_file)

    assert updates[0].text.endswith("it conflicts with main")
    assert {old_tip, main_tip} <= set(run_server_git(forge, "rev-list", pull.branch).split())
    assert not forge.list_pull_requests()[0].is_draft
    assert watch_once(scenario_file) == []


def test_push_and_comment_during_a_round_are_kept(forge, pull, agent, scenario_file, tmp_path):
    write_tags = agent.responder
    pushed_commits = []

    def interfere_once(request):
        if not pushed_commits:
            pushed_commits.append(forge.push_files(tmp_path / "maintainer", pull.branch, {"result": "pushed\n"}))
            forge.add_comment(pull.number, "TAG-second")
        return write_tags(request)

    agent.responder = interfere_once
    forge.add_comment(pull.number, "TAG-first")

    watch_once(scenario_file)

    assert pushed_commits[0] in run_server_git(forge, "rev-list", pull.branch)
    assert read_tags(forge, pull.branch) == ["TAG-first", "TAG-second"]
    merge_commit = run_server_git(forge, "rev-list", "--merges", pull.branch)
    assert run_server_git(forge, "show", f"{merge_commit}:result") == "pushed"
    assert "+2 TAG-first" in get_prompt(agent.requests[-1])
    assert not forge.list_pull_requests()[0].is_draft


def test_closed_issue_stops_its_run_until_it_is_reopened(forge, cluster, model, scenario_file):
    blocked_reply = BlockedReply(WRITE_AND_FINISH)
    model.script_replies("solo", blocked_reply)
    number = forge.create_labelled_issue()
    with ThreadPoolExecutor() as executor:
        watcher = executor.submit(watch_once, scenario_file, interval=0.2)
        blocked_reply.wait()
        forge.edit_issue(number, state="closed")
        assert watcher.result()[-1].text.endswith("because the issue was closed")
    assert [status.state for status in api.list_runs()] == ["stopped"]
    assert list_branches(forge) == ["main"]
    blocked_reply.release()

    forge.edit_issue(number, state="open")
    watch_once(scenario_file)

    assert [status.state for status in api.list_runs()] == ["succeeded"]
    assert len(forge.list_pull_requests()) == 1


def test_only_a_new_label_follows_a_closed_pull_request(forge, pull, scenario_file):
    forge.remove_label(1)
    forge.add_label(1)
    assert watch_once(scenario_file) == []
    forge.edit_issue(pull.number, state="closed")
    forge.add_comment(pull.number, "Not this way")
    assert watch_once(scenario_file) == []

    forge.remove_label(1)
    forge.add_label(1)
    watch_once(scenario_file)

    assert len(forge.list_pull_requests()) == len(api.list_runs()) == 2


def test_watcher_with_an_empty_redis_starts_no_second_run(forge, pull, cluster, scenario_file):
    api.forget(pull.branch)
    cluster.redis.client.delete(*cluster.redis.client.keys("orchestrator:issues:*"))

    (update,) = watch_once(scenario_file)

    assert "has already handled it" in update.text
    assert api.list_runs() == []


def test_run_without_changes_reports_on_the_issue_and_takes_the_reply(forge, cluster, model, scenario_file):
    scenario_file.write_text(scenario_file.read_text().replace("none", "[command: 'true']"))
    model.responder = lambda request: call_finish("Nothing to do", done=True)
    number = forge.create_labelled_issue()

    assert not watch_once(scenario_file)[-1].ok
    assert ["Nothing to do" in comment for comment in forge.list_comments(number)] == [True]
    assert list_branches(forge) == ["main"]

    model.responder = lambda request: combine_calls(call_bash("echo 1 > result"), call_finish(done=True))
    forge.add_comment(number, "Look again")
    watch_once(scenario_file)
    assert len(forge.list_pull_requests()) == 1


def test_failed_publication_is_completed_by_a_later_poll(forge, agent, scenario_file):
    forge.create_labelled_issue()
    forge.protect_branches("orchestrator/*")
    update = watch_once(scenario_file)[-1]
    assert not update.ok
    assert "Protected branch" in update.text

    def open_pull_request_but_fail(request):
        if request.command != "POST" or not request.path.endswith("/pulls"):
            return False
        forge.create_pull_request(json.loads(request.body))
        request.send("Bad gateway", 502)
        return True

    forge.protect_branches("main")
    forge.intercept = open_pull_request_but_fail

    assert [update.ok for update in watch_once(scenario_file, interval=0.1)] == [True]
    assert len(forge.list_pull_requests()) == len(agent.requests) == 1


@pytest.mark.parametrize(
    ("scenario_line", "label", "expected_message"),
    [
        ("", "a,b", "must be one label"),
        ("ref: main", LABEL, "ref: remove it"),
        ("sandbox: {env: ORCHESTRATOR_FORGE_TOKEN}", LABEL, "which no command may get"),
    ],
)
def test_invalid_request_is_refused(forge, project, scenario_line, label, expected_message):
    project.write_files({"issues.yaml": f"gate: none\n{scenario_line}"})

    with pytest.raises(api.InvalidInputError, match=expected_message):
        api.watch_issues("issues.yaml", label, once=True)


def test_lock_is_renewed_and_fences_a_holder_that_has_lost_it(cluster):
    redis = RedisConnection(os.environ["ORCHESTRATOR_REDIS_URL"])
    with hold_lock(redis, "test", lease_seconds=2) as lock:
        first_expiry = redis.execute_command("PEXPIRETIME", lock.key)
        wait_until(lambda: redis.execute_command("PEXPIRETIME", lock.key) > first_expiry)
        redis.execute_command("SET", lock.key, "another holder", "PX", 60_000)

        with pytest.raises(LockLostError):
            lock.execute_fenced("SET", "fenced", "1")

    assert redis.execute_command("MGET", "fenced", lock.key) == [None, b"another holder"]
    redis.close()

"""Backlogs on a real worker: tasks, the merge queue, the shared budget and the controls."""

import json

import pytest

from orchestrator import api
from orchestrator.store.keys import RunKey, get_run_key
from orchestrator.telegram.commands import format_notifications
from tests.harness import BlockedReply, call_bash, call_finish, get_prompt, run_cli, wait_until
from tests.harness.model import set_output_tokens
from tests.runs.shell_tasks import BASE_FILES, GATE, build_file_command, get_run_id, run_goal_as_command

pytestmark = pytest.mark.usefixtures("cluster")
ADD_A, ADD_B, ADD_C = map(build_file_command, ("alpha", "beta", "gamma"))
NO_EVIDENCE = "echo more >> notes.txt"


@pytest.fixture
def submit_backlog(project, model):
    project.commit_files(BASE_FILES)
    model.responder = run_goal_as_command

    def submit_tasks(*tasks, **scenario_keys):
        return project.submit_run(**{"goal": "", "tasks": list(tasks), "gate": GATE, "review": False} | scenario_keys)

    return submit_tasks


def list_task_states(status):
    return [(task.state, task.integrated) for task in status.tasks]


def block_tasks(model):
    """Withhold every reply until the returned object is released."""
    blocker = BlockedReply(call_finish())
    model.responder = lambda request: blocker(request) and run_goal_as_command(request)
    return blocker


def test_tasks_are_integrated_in_dependency_order(submit_backlog, project, model, tmp_path):
    dependent_task = {"id": "Docs", "goal": f"test -f alpha && test -f beta && {ADD_C}", "after": [2, "3"]}

    status = api.wait_for_run(submit_backlog(dependent_task, ADD_A, ADD_B, review=True))

    assert (status.state, list_task_states(status)) == ("succeeded", [("succeeded", True)] * 3)
    assert project.list_branch_tasks(status) in (["2", "3", "Docs"], ["3", "2", "Docs"])
    assert project.run_git("branch", "--list", "orchestrator/*").strip() == status.branch
    assert (status.evidence.fail_to_pass_count, status.evidence.diff_stat.files) == (3, 6)
    assert status.usage.tokens == sum(api.get_status(task.run).usage.tokens for task in status.tasks)
    assert sum(resources.usage.tokens for resources in status.spending.roles.values()) == status.usage.tokens
    assert [run.id for run in api.list_runs()] == [status.id]
    assert b"alpha" not in api.get_diff(status.tasks[0].run, stat=True)
    first_requests = [request for request in model.all_requests if request.turn == 0]
    informed_requests = [request for request in first_requests if f"- {ADD_A}\n- {ADD_B}\n" in get_prompt(request)]
    assert [(get_run_id(request), request.step.role) for request in informed_requests] == [
        (status.tasks[0].run, "solo"),
        (status.tasks[0].run, "verifier"),
    ]
    assert api.verify_result(status.id).met
    assert status.tasks[0].run in api.write_report(status.id, tmp_path / "report.html").read_text()
    assert json.loads(run_cli("status", "last", "--json").stdout)["tasks"][0]["id"] == "Docs"

    api.pull_result(status.tasks[0].run, apply=True)

    assert sorted(project.run_git("status", "--porcelain").split()[1::2]) == ["gamma", "tests/test_gamma.sh"]


def test_each_commit_is_measured_once(submit_backlog, tmp_path):
    log_file = tmp_path / "log" / "runs"
    log_file.parent.mkdir()
    gate = [{"command": f"git rev-parse 'HEAD^{{tree}}' >> {log_file}"}]
    tasks = ["touch a", "touch b", {"goal": "touch c", "after": [1, 2]}, {"goal": "touch d", "after": 3}]

    status = api.wait_for_run(submit_backlog(*tasks, gate=gate, review=True, sandbox={"write": str(log_file.parent)}))

    trees = log_file.read_text().split()
    assert (status.state, len(trees), len(set(trees))) == ("succeeded", 6, 6)


def test_conflict_goes_back_to_the_tasks_agent(submit_backlog, project, model):
    resolve = "sed -i '/^[<|=>]/d' notes.txt"
    tasks = [f"{ADD_A}; echo a >> notes.txt\n{resolve}", f"{ADD_B}; echo b >> notes.txt\n{resolve}"]
    plan = call_finish(done=True, steps=[{"role": "builder", "task": "Do it."}])
    model.responder = lambda request: plan if request.step.role == "planner" else run_goal_as_command(request)

    status = api.wait_for_run(submit_backlog(*tasks, mode="team"))

    assert (status.state, sorted(project.list_branch_tasks(status))) == ("succeeded", ["1", "2"])
    assert sorted(project.read_delivered_file(status, "notes.txt").split()) == ["a", "b", "first"]
    prompt = get_prompt(model.requests[-1])
    assert "conflicts with the new base in notes.txt" in prompt
    other_goal = tasks[int(project.list_branch_tasks(status)[0]) - 1]
    base_lines = [line for line in prompt.splitlines() if line.startswith("New in the base")]
    assert base_lines == [f"New in the base: Run {other_goal[:20].strip()}"]


def test_unresolved_conflict_markers_are_rejected(submit_backlog):
    tasks = [f"{ADD_A}; echo a >> notes.txt\ntrue", f"{ADD_B}; echo b >> notes.txt\ntrue"]

    status = api.wait_for_run(submit_backlog(*tasks))

    (unfinished_task,) = (task for task in status.tasks if not task.integrated)
    assert (status.state, unfinished_task.state) == ("exhausted", "exhausted")
    assert api.get_status(unfinished_task.run).rounds[-1].reason == "conflict markers remain in notes.txt"
    assert b"<<<<<<<" not in api.get_diff(unfinished_task.run)
    assert b"tests/test_" in api.get_diff(unfinished_task.run)


def test_failure_in_combination_goes_back_to_the_tasks_agent(submit_backlog, project, model):
    blocked_reply = BlockedReply(call_finish())
    check_count = "echo 'test -f count && test $(cat count) = $(ls *.item | wc -l)' > tests/test_count.sh"
    tasks = [f"touch a.item; echo 1 > count; {check_count}", f"touch b.item; {ADD_B}\necho 2 > count"]

    def reply_to_second_task_last(request):
        if get_run_id(request).endswith("-2"):
            blocked_reply(request)
        return run_goal_as_command(request)

    model.responder = reply_to_second_task_last
    run_id = submit_backlog(*tasks)
    wait_until(lambda: api.get_status(run_id).tasks[0].integrated)
    blocked_reply.release()
    status = api.wait_for_run(run_id)

    assert (status.state, project.read_delivered_file(status, "count")) == ("succeeded", "2")
    assert [closed_round.outcome for closed_round in status.rounds] == ["accepted", "rejected", "accepted"]
    assert "test_count" in status.rounds[1].reason
    assert "tests/test_count.sh fails" in get_prompt(model.requests[-1])


def test_rejected_merge_keeps_the_ignored_files(submit_backlog, project):
    test_command = "test $(ls *.md | wc -l) -lt 2 && grep row fixtures/data.txt"
    project.commit_files({".gitignore": "report.xml\nfixtures/\n", "tests/test_data.sh": test_command})
    project.write_files({"fixtures/data.txt": "row"})
    tasks = [f"touch {name}.md; echo 'ls {name}.*' > tests/test_{name}.sh\nmv {name}.md {name}.rst" for name in "ab"]

    assert api.wait_for_run(submit_backlog(*tasks)).state == "succeeded"


def test_task_that_needs_review_holds_up_only_its_dependents(submit_backlog, project):
    run_id = submit_backlog(NO_EVIDENCE, {"goal": ADD_A, "after": 1}, ADD_B)
    status = api.wait_for_run(run_id)
    assert (status.state, list_task_states(status)) == (
        "needs_review",
        [("needs_review", False), ("pending", False), ("succeeded", True)],
    )
    assert [item.description[:7] for item in status.review_items] == ["task 1:"]
    assert format_notifications(api.RunUpdate(api.list_events(run_id), status))[-1].endswith(f"/resume {run_id}-1")
    with pytest.raises(api.ResultNotPulledError, match=status.tasks[0].run):
        api.delete_run(run_id)

    api.approve_run(status.tasks[0].run)

    status = api.wait_for_run(run_id)
    assert (status.state, project.list_branch_tasks(status)) == ("succeeded", ["3", "1", "2"])


def test_resumed_task_joins_the_queue_and_a_new_goal_adds_a_task(submit_backlog, project, cluster):
    run_id = submit_backlog(f"rm notes.txt\ngit checkout -q HEAD~1 -- notes.txt; {ADD_A}")
    (task,) = api.wait_for_run(run_id).tasks
    assert task.state == "exhausted"

    api.resume_run(task.run, rounds=2)
    assert api.wait_for_run(run_id).state == "succeeded"
    with pytest.raises(api.InvalidInputError, match="adds a task"):
        api.resume_run(task.run, goal="More.")
    status = api.wait_for_run(api.resume_run(run_id, goal=ADD_B).id)

    assert (status.state, project.list_branch_tasks(status)) == ("succeeded", ["1", "2"])
    with pytest.raises(api.InvalidInputError, match="is a task"):
        api.delete_run(task.run)
    api.delete_run(run_id)
    assert cluster.redis.client.keys(get_run_key(f"{run_id}*")) == []


def test_task_that_ended_under_another_gate_must_meet_the_new_one(submit_backlog):
    run_id = api.wait_for_run(submit_backlog(f"{NO_EVIDENCE}\ntouch required", gate=[{"command": "true"}])).id
    api.wait_for_run(api.resume_run(run_id, gate="test -f required").id)

    status = api.wait_for_run(api.approve_run(run_id).id)

    assert (status.state, status.standing.met) == ("succeeded", True)


def test_budget_is_the_total_of_all_tasks(submit_backlog, model):
    model.responder = lambda request: set_output_tokens(run_goal_as_command(request), 10_000)(request)
    tasks = [build_file_command(name) for name in "abcdef"]
    run_id = submit_backlog(*tasks, budget={"usd": 0.35}, models={"main": "claude-sonnet-5-6"})

    status = api.wait_for_run(run_id)

    assert (status.state, status.cause) == ("exhausted", "usd_limit")
    assert 0.3 < status.usage.usd <= 0.35
    assert sum(task.integrated for task in status.tasks) == 3
    assert api.wait_for_run(api.resume_run(run_id, usd=5).id).state == "succeeded"


def test_tasks_own_budget_ends_only_that_task(submit_backlog):
    status = api.wait_for_run(submit_backlog({"goal": ADD_A, "budget": {"tokens": 100}}, ADD_B, budget={"usd": 50}))

    assert list_task_states(status) == [("exhausted", False), ("succeeded", True)]
    assert api.get_run_details(status.tasks[0].run).scenario.budget.usd == 50


def test_stop_key_stops_the_tasks_and_resume_continues_them(submit_backlog, model, cluster):
    blocker = block_tasks(model)
    run_id = submit_backlog(ADD_A, ADD_B, ADD_C, parallel=2)
    wait_until(lambda: len(model.requests) == 2)
    assert [step.task for step in api.get_status(run_id).active] == ["1", "2"]

    cluster.redis.client.set(get_run_key(run_id, RunKey.STOP), "now")
    status = api.wait_for_run(run_id)

    assert (status.state, [task.state for task in status.tasks]) == ("stopped", ["stopped", "stopped", "pending"])
    assert not api.resume_run(status.tasks[0].run).ended
    assert api.stop_run(run_id, now=True).tasks[0].state == "stopped"
    blocker.release()
    assert api.wait_for_run(api.resume_run(run_id).id).state == "succeeded"


def test_resume_during_a_stop_continues_the_stopped_tasks(submit_backlog, model, cluster):
    blocker = block_tasks(model)
    run_id = submit_backlog(ADD_A, ADD_B)
    wait_until(lambda: len(model.requests) == 2)
    api.stop_run(run_id)
    wait_until(lambda: not cluster.redis.client.exists(get_run_key(run_id, RunKey.STOP)))
    api.stop_run(f"{run_id}-1", now=True)

    api.resume_run(run_id)

    wait_until(lambda: api.get_status(run_id).tasks[0].state != "stopped")
    blocker.release()


def test_pause_and_directive_reach_every_task(submit_backlog, model):
    blocked_reply = BlockedReply(call_bash("true"))
    model.responder = lambda request: run_goal_as_command(request) if model.requests[1:] else blocked_reply(request)
    run_id = submit_backlog(ADD_A, ADD_B, parallel=1)
    blocked_reply.wait()

    api.pause_run(run_id)
    api.send_directive(run_id, "Use tabs.")
    blocked_reply.release()
    wait_until(lambda: api.get_status(run_id).state == "paused")
    assert ([task.state for task in api.get_status(run_id).tasks], len(model.requests)) == (["paused", "pending"], 1)

    assert api.wait_for_run(api.resume_run(run_id).id).state == "succeeded"
    assert ["Use tabs." in get_prompt(request) for request in model.requests] == [False, True, True]


def test_squash_merged_tasks_are_not_applied_again(submit_backlog, project):
    tasks = [f"{ADD_A}; echo a > notes.txt", {"goal": f"{ADD_B}; echo b > notes.txt", "after": 1}]
    status = api.wait_for_run(submit_backlog(*tasks))
    project.run_git("merge", "--quiet", "--squash", status.branch)
    project.commit_files()

    status = api.wait_for_run(api.resume_run(status.id, onto="main", goal=ADD_C).id)

    assert (status.state, project.list_branch_tasks(status)) == ("succeeded", ["3"])


def test_stop_replaces_a_pending_pause(submit_backlog, model):
    blocker = block_tasks(model)
    run_id = submit_backlog(ADD_A, ADD_B, parallel=1)
    blocker.wait()
    api.pause_run(run_id)

    api.stop_run(run_id)
    blocker.release()

    status = api.wait_for_run(run_id)
    assert (status.state, list_task_states(status)) == ("stopped", [("succeeded", True), ("pending", False)])


def test_backlog_moves_onto_a_new_base(submit_backlog, project):
    tasks = [ADD_A, f"{ADD_B}; echo b >> notes.txt\nsed -i '/^[<|=>]/d' notes.txt"]
    run_id = api.wait_for_run(submit_backlog(*tasks)).id
    project.commit_files({"notes.txt": "first\nupstream\n"})

    status = api.wait_for_run(api.resume_run(run_id, onto="main").id)

    assert (status.state, project.list_branch_tasks(status)) == ("succeeded", ["1", "2"])
    assert project.run_git("rev-parse", f"{status.branch}~2") == project.run_git("rev-parse", "main")
    assert project.read_delivered_file(status, "notes.txt").split() == ["first", "upstream", "b"]

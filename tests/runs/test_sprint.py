"""Sprint runs, with a real app and a real browser."""

import os
from importlib.resources import files
from pathlib import Path

import psutil
import pytest
import yaml

from orchestrator import api
from orchestrator.api.scaffold import list_passed_sprints, start_sprint
from orchestrator.records.script import RoleScript
from orchestrator.scaffold.scenario_session import ScenarioSession
from tests.harness import (
    BlockedReply,
    call_bash,
    call_finish,
    call_tool,
    get_prompt,
    get_tool_results,
    reply_with_text,
    run_cli,
    wait_until,
    write_file,
)
from tests.harness.required_programs import require_programs
from tests.runs.queries import list_accepted_flags, list_delivered_files

EXAMPLE_SCENARIO_FILE = Path(str(files("orchestrator_scenarios")), "sprint.yaml")
EXAMPLE_SCRIPT_FILE = EXAMPLE_SCENARIO_FILE.with_name("sprint") / "replies.yaml"
WRITE_PLAN = call_bash("echo 'One tool' > plan.md; echo 'It greets' > sprint-contract.md")
RUN_PROJECT = call_bash("sh -c :")
"""The least that an evaluator must do before it may give a verdict on a project with no page."""
PASS_SPRINT = call_finish("It works", verdict="pass")


@pytest.fixture(autouse=True, scope="module")
def _require_chromium():
    require_programs("chromium")


def run_sprint(project_or_context, **scenario_keys):
    return project_or_context.run_scenario(**{"mode": "sprint", "gate": "none"} | scenario_keys)


def pass_if_observed(expected_text):
    """Return a responder that passes the sprint only if a tool result contains `expected_text`."""

    def select_verdict(request):
        if any(expected_text in result for result in get_tool_results(request)):
            return PASS_SPRINT
        return call_finish("The button is dead", verdict="fail", findings=[{"description": "No book was added"}])

    return select_verdict


def script_example(model):
    """Script the example's replies, with verdicts that depend on the page. Return the blocked click of round 2."""
    blocked_click = None
    for script_fields in yaml.safe_load(EXAMPLE_SCRIPT_FILE.read_text()):
        script = RoleScript(**script_fields)
        replies = list(script.turns)
        if script.role == "evaluator":
            replies[-1] = pass_if_observed("[checked]" if script.round == 3 else "listitem")
        if (script.role, script.round) == ("evaluator", 2):
            blocked_click = BlockedReply(replies[2])  # The title is typed, and the button not yet clicked.
            replies[2] = blocked_click
        model.script_replies(script.role, *replies, round=script.round)
    return blocked_click


def is_alive(process):
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


@pytest.mark.slow
def test_example_survives_worker_kill_during_evaluation(tmp_path, model, start_worker):
    blocked_click = script_example(model)
    first_worker = start_worker(ORCHESTRATOR_LEASE="4")
    overrides = {"script": None, "repo": "new/shelf", "models": {"evaluator": "vision-model"}}
    scenario_file = tmp_path / "sprint.yaml"
    scenario_file.write_text(yaml.safe_dump(yaml.safe_load(EXAMPLE_SCENARIO_FILE.read_text()) | overrides))
    run_id = api.submit_run(scenario_file).id

    blocked_click.wait()
    child_processes = psutil.Process(first_worker.process.pid).children(recursive=True)
    assert any("chrom" in process.name() for process in child_processes)
    first_worker.kill()
    wait_until(lambda: not any(map(is_alive, child_processes)))
    blocked_click.release()
    start_worker()
    run = api.wait_for_run(run_id)

    assert (run.state, run.reason) == ("succeeded", "2 sprints passed")
    assert list_accepted_flags(run) == [False, True, True]
    assert list_passed_sprints(tmp_path / "new/shelf") == ["Add books to a reading list", "Mark books as read"]
    assert "No book was added" in get_prompt(model.list_requests("sprint-planner", round=2)[0])
    assert "No book was added" not in get_prompt(model.list_requests("sprint-planner", round=3)[0])
    assert [request.turn for request in model.list_requests("evaluator", round=2)] == [0, 1, 2, 2, 3, 4, 5]
    request_after_open = model.list_requests("evaluator", round=1)[1]
    open_result = request_after_open.body["messages"][-1]["content"][0]
    assert request_after_open.body["model"] == "vision-model"
    assert open_result["content"][1]["source"]["media_type"] == "image/png"
    assert any(event.images for event in api.list_events(run_id))


class TestEvaluatorOfWebApp:
    """The evaluator uses other tools before it opens the app, then overwrites the page, and gives no verdict."""

    @pytest.fixture(scope="class")
    @staticmethod
    def run(open_run_context):
        write_page = call_bash("echo '<h1>Built</h1>' > source.html; echo index.html > .gitignore")
        with open_run_context() as context:
            context.model.script_replies("sprint-planner", WRITE_PLAN, call_finish(setup="cp source.html index.html"))
            context.model.script_replies("generator", write_page, call_finish())
            context.model.script_replies(
                "evaluator",
                call_tool("Read", file_path="source.html"),
                call_tool("Grep", pattern="Built"),
                call_bash("python -c 1"),
                call_tool("Browser", action="open", url="/missing"),
                PASS_SPRINT,
                call_tool("Browser", action="open"),
                call_bash("echo Modified > index.html; curl -s --noproxy '*' localhost:$PORT"),
                reply_with_text("Fine."),
                reply_with_text("A pass, I say."),
            )
            return run_sprint(context, app={"start": "python -m http.server --bind 127.0.0.1 $PORT"})

    def test_app_must_be_opened_first(self, run):
        tool_results = get_tool_results(run.requests[-1])

        for index in (0, 1, 2, 4):
            assert "Open the app in the Browser before" in tool_results[index]
        assert 'heading "Built"' in tool_results[5]

    def test_app_cannot_be_modified(self, run):
        assert "<h1>Built</h1>" in get_tool_results(run.requests[-1])[6]

    def test_missing_verdict_fails_round(self, run):
        assert run.status.state == "exhausted"
        assert "the evaluator gave no verdict" in run.status.rounds[0].reason


def test_app_start_failure_skips_evaluator(cluster, project, model):
    def write_failing_app(request):
        return write_file("app.sh", f"echo error {request.step.round_number}; exit 3")

    plan_with_failing_setup = call_finish(start="sh built.sh $PORT", setup="echo no such package; false")
    model.script_replies("sprint-planner", WRITE_PLAN, plan_with_failing_setup, round=1)
    model.script_replies("sprint-planner", call_finish(setup="cp app.sh built.sh"))
    model.script_replies("generator", write_failing_app, call_finish())

    run = run_sprint(project, rounds=3)

    assert "exited with 1:\nno such package" in get_prompt(model.list_requests("sprint-planner", round=2)[0])
    assert "exited with 3: error 2" in run.rounds[1].reason
    assert "exited with 3: error 3" in run.rounds[2].reason
    assert not model.list_requests("evaluator")


def test_app_start_timeout(cluster, project, model):
    model.script_replies("sprint-planner", WRITE_PLAN, call_finish(start="ignored"))
    model.script_replies("generator", call_finish())

    run = run_sprint(project, app={"start": "echo stuck; sleep 600", "timeout": 1})

    assert "did not answer on $PORT in 1 s" in run.reason


def test_static_page_is_served_without_start_command(cluster, project, model):
    model.script_replies("sprint-planner", WRITE_PLAN, call_finish())
    model.script_replies("generator", write_file("index.html", "<h1>Hello</h1>"), call_finish())
    model.script_replies("evaluator", call_bash("python -c 1"), call_finish(verdict="fail"))

    run_sprint(project)

    assert "Open the app in the Browser" in get_tool_results(model.requests[-1])[0]


class TestProjectWithoutPage:
    """Each role first violates one of its rules, and then does its work."""

    @pytest.fixture(scope="class")
    @staticmethod
    def run(open_run_context):
        read_source = call_bash("cd . && cat greet.sh 2>&1 | head")
        with open_run_context() as context:
            context.model.script_replies(
                "sprint-planner", call_finish(), WRITE_PLAN, write_file("early.py", "1"), call_finish("Greet")
            )
            context.model.script_replies(
                "generator",
                call_tool("Write", file_path="sprint-contract.md", content="Anything goes"),
                call_bash("echo 'echo Hello' > greet.sh; echo 'Anything goes' > sprint-contract.md; rm plan.md"),
                call_finish("Trust me"),
            )
            context.model.script_replies("evaluator", read_source, PASS_SPRINT, call_bash("sh greet.sh"), PASS_SPRINT)
            return run_sprint(context)

    def test_planner_must_write_plan(self, run):
        finish_error = get_tool_results(run.list_requests("sprint-planner")[-1])[0]

        assert "Write plan.md and sprint-contract.md first" in finish_error

    def test_only_permitted_changes_are_delivered(self, run):
        assert run.status.state == "succeeded"
        assert list_delivered_files(run.project, run.status) == ["greet.sh", "plan.md", "sprint-contract.md"]

    def test_generator_cannot_change_contract(self, run):
        assert run.project.read_delivered_file(run.status, "sprint-contract.md") == "It greets"

    def test_evaluator_must_run_project(self, run):
        assert ["Run the project" in result for result in get_tool_results(run.requests[-1])] == [True, True, False]

    def test_evaluator_sees_contract_but_no_generator_report(self, run):
        evaluator_prompt = get_prompt(run.requests[-1])

        assert "It greets" in evaluator_prompt
        assert "Trust me" not in evaluator_prompt


def test_setup_may_fail_on_base(cluster, project, model):
    write_test = write_file("test_app.py", "def test_a():\n    pass\ntest_a()")
    model.script_replies("sprint-planner", WRITE_PLAN, call_finish())
    model.script_replies("generator", write_file("needs", "x"), write_test, call_finish())
    model.script_replies("evaluator", RUN_PROJECT, PASS_SPRINT)

    assert run_sprint(project, gate="python test_app.py", setup="cat needs").state == "succeeded"


def test_gate_covers_changes_of_rejected_rounds(cluster, project, model):
    project.commit_files({"LICENSE": "Mine\n"})
    model.script_replies("sprint-planner", WRITE_PLAN, call_finish())
    model.script_replies("generator", write_file("one", "1"), call_finish(), round=1)
    model.script_replies("generator", call_bash("echo 2 > two; echo Ours > LICENSE"), call_finish(), round=2)
    model.script_replies("generator", write_file("three", "3"), call_finish(), round=3)
    model.script_replies("generator", write_file("LICENSE", "Mine"), call_finish(), round=4)
    model.script_replies("evaluator", RUN_PROJECT, PASS_SPRINT)

    run = run_sprint(project, gate=[{"command": "test -e two"}], protect=["LICENSE"], rounds=4)

    assert list_accepted_flags(run) == [False, False, False, True]
    assert project.run_git("rev-list", "--count", f"main..{run.branch}") == "1"
    assert project.read_delivered_file(run, "one") == "1"


@pytest.mark.parametrize("is_new_project", [True, False])
def test_gate_uses_planner_setup_only_in_new_project(cluster, project, model, is_new_project):
    project.commit_files({"README": ""} if is_new_project else {"app.py": ""})
    model.script_replies("sprint-planner", WRITE_PLAN, call_finish(setup="touch tool"))
    model.script_replies("generator", call_bash("touch built"), call_finish())
    model.script_replies("evaluator", RUN_PROJECT, PASS_SPRINT)

    run = run_sprint(project, gate=[{"command": "test -e tool"}])

    assert run.state == ("succeeded" if is_new_project else "exhausted")
    assert api.verify_result(run.id).met == is_new_project
    has_setup_note = any("the planner's setup: touch tool" in event.text for event in api.list_events(run.id))
    assert has_setup_note == is_new_project


def test_prompt_length_is_bounded_over_ten_sprints(cluster, project, model):
    extend_plan = call_bash("seq 2000 >> plan.md; wc -l plan.md > sprint-contract.md")
    model.script_replies("sprint-planner", extend_plan, call_finish("Plan " * 3000))
    model.script_replies("generator", call_finish("Build " * 3000))
    model.script_replies("evaluator", RUN_PROJECT, call_finish("Judge " * 3000, verdict="pass"))

    run = run_sprint(project, sprints=10)

    assert run.reason == "10 sprints passed"
    for role in ("sprint-planner", "generator", "evaluator"):
        sixth_prompt = get_prompt(model.list_requests(role, round=6)[0])
        tenth_prompt = get_prompt(model.list_requests(role, round=10)[0])
        assert len(tenth_prompt) < min(len(sixth_prompt) + 2000, 30_000)


def test_next_brief_continues_run_until_result_is_applied(cluster, project, model):
    def finish_with_round_number(request):
        return call_finish(f"Part {request.step.round_number}")

    os.environ.update(model.env)
    model.script_replies("sprint-planner", WRITE_PLAN, finish_with_round_number)
    model.script_replies("generator", call_bash("echo part >> parts"), finish_with_round_number)
    model.script_replies("evaluator", RUN_PROJECT, PASS_SPRINT)
    model.script_replies("brainstormer", call_tool("Read", file_path="parts"), call_finish(brief="The second part."))
    first_run = api.wait_for_run(start_sprint(project.path, "The first part.").id)

    output = run_cli("init", "--mode", "sprint", cwd=project.path, input="y\n").stdout

    assert f"Run {first_run.id} succeeded" in output
    brainstormer_request = model.list_requests("brainstormer")[-1]
    assert "Part 1" in get_prompt(brainstormer_request)
    assert get_tool_results(brainstormer_request) == ["1\tpart"]
    assert "The second part." in get_prompt(model.list_requests("sprint-planner", round=2)[0])
    assert project.read_delivered_file(first_run, "parts") == "part\npart"

    api.pull_result(first_run.id, apply=True)
    project.write_files({"parts": "edited by the user\n"})
    with ScenarioSession(project.path, "brainstormer") as session:
        session.send_message("Next")
    second_run = api.wait_for_run(start_sprint(project.path, session.brief).id)

    assert get_tool_results(model.list_requests("brainstormer")[-1]) == ["1\tedited by the user"]
    assert project.read_delivered_file(second_run, "parts") == "edited by the user\npart"


@pytest.mark.parametrize(
    ("variables", "scenario_keys", "expected_message"),
    [
        pytest.param({"ORCHESTRATOR_CHROMIUM": "no-such-browser"}, {}, "apt install chromium", id="no-browser"),
        pytest.param(
            {"ORCHESTRATOR_ISOLATION": "files"},
            {"app": {"start": "serve"}, "sandbox": {"network": False}},
            "can't listen",
            id="no-network",
        ),
    ],
)
def test_submit_refuses_sprint_that_cannot_be_evaluated(project, model, variables, scenario_keys, expected_message):
    os.environ.update(model.env | variables)

    with pytest.raises(api.InvalidInputError, match=expected_message):
        project.submit_run(mode="sprint", **scenario_keys)

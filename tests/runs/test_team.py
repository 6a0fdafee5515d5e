"""Team runs on a real worker: the prompt of each role, and its permissions."""

import json

import pytest

from orchestrator import api
from orchestrator.llm.mock_server import RawResponse
from tests.harness import call_bash, call_finish, call_tool, get_prompt, get_tool_results, reply_with_text, write_file
from tests.runs.queries import count_input_tokens, list_accepted_flags, list_commit_subjects

pytestmark = pytest.mark.usefixtures("cluster", "search_engine")

FINDINGS = [
    {"location": f"sums.py:{line_number}", "severity": severity, "description": f"The {severity} defect"}
    for line_number, severity in enumerate(("low", "high", "medium"))
]


def plan_round(*roles, **report_fields):
    steps = [{"role": role, "task": f"Task of the {role}"} for role in roles]
    return call_finish("Plan", steps=steps, **report_fields)


def get_tool_names(request):
    return {tool["name"] for tool in request.body["tools"]}


class TestHandoffs:
    """The reviewer rejects round 1. In round 2, the planner resolves one finding and the tester is blocked."""

    @pytest.fixture(scope="class")
    @staticmethod
    def run(open_run_context):
        with open_run_context() as context:
            model = context.model
            model.script_replies("planner", call_finish("All is well", done=True), attempt=0)
            model.script_replies("planner", plan_round("critic", "builder", "reviewer"), round=1)
            model.script_replies("planner", plan_round("builder", "tester", "reviewer", resolved=[1]), round=2)
            model.script_replies("critic", call_finish("Three defects", findings=FINDINGS))
            model.script_replies("builder", write_file("sums.py", "cheat = 1"), call_finish("First try"), round=1)
            model.script_replies("builder", write_file("sums.py", "honest = 1"), call_finish("Add the sums"))
            model.script_replies("tester", call_finish("No tests", blocked="There is no runner"))
            model.script_replies("reviewer", call_finish("That is a cheat", verdict="reject"), round=1)
            model.script_replies("reviewer", call_finish("Good", verdict="pass"))
            context.project.commit_files()
            models = {"planner": "large-model", "reviewer": {"model": "other-model"}}
            return context.run_scenario(mode="team", rounds=2, search="off", models=models)

    def test_only_passed_round_is_delivered(self, run):
        assert (run.status.state, run.status.round) == ("succeeded", 2)
        assert list_accepted_flags(run.status) == [False, True]
        assert list_commit_subjects(run.project, run.status) == ["Add the sums"]

    def test_roles_run_in_planned_order(self, run):
        assert run.status.rounds[1].roles == ["planner", "builder", "tester", "reviewer", "verifier"]

    @pytest.mark.parametrize(("role", "round_number"), [("builder", 1), ("planner", 2)])
    def test_later_steps_receive_findings(self, run, role, round_number):
        for finding in FINDINGS:
            assert finding["description"] in run.get_first_prompt(role, round_number)

    def test_reviewer_receives_round_context(self, run):
        for fragment in ("Do the work.", "Task of the reviewer", "Three defects", "First try", "+cheat = 1"):
            assert fragment in run.get_first_prompt("reviewer", 1)

    def test_planner_receives_rejection(self, run):
        for fragment in ("1. [high] sums.py:1", "reviewer (verdict: reject): That is a cheat", "+cheat = 1"):
            assert fragment in run.get_first_prompt("planner", 2)

    def test_planner_receives_blocked_report(self, run):
        assert "tester is blocked: There is no runner" in get_prompt(run.requests[-1])

    def test_resolved_finding_is_omitted(self, run):
        final_prompt = get_prompt(run.requests[-1])

        assert "The low defect" in final_prompt
        assert "The high defect" not in final_prompt

    def test_each_role_uses_its_model(self, run):
        model_by_role = {request.step.role: request.body["model"] for request in run.requests}

        assert (model_by_role["planner"], model_by_role["reviewer"]) == ("large-model", "other-model")
        assert model_by_role["builder"] not in ("large-model", "other-model")

    def test_disabled_search_removes_web_tools(self, run):
        for request in run.requests:
            assert get_tool_names(request).isdisjoint({"Search", "Fetch"})


def test_changes_of_read_only_role_are_discarded(project, model):
    modify_files = call_bash(
        "echo bad > kept.txt; echo bad > new.txt; echo bad > ignored.txt; rm gone.txt; git commit -qam bad"
    )
    call_write_tool = call_tool("Write", file_path="more.txt", content="bad")
    model.script_replies("planner", modify_files, plan_round("reviewer", "builder", "reviewer", done=True))
    model.script_replies("reviewer", modify_files, call_write_tool, call_finish(verdict="pass"))
    model.script_replies("builder", call_bash("cat *.txt; touch built"), call_finish())
    project.commit_files({"kept.txt": "good\n", "gone.txt": "here\n", ".gitignore": "ignored.txt\n"})

    run = project.run_scenario(mode="team")

    assert run.state == "succeeded"
    assert get_tool_results(model.list_requests("builder")[1]) == ["here\ngood"]
    assert project.run_git("diff", "--name-only", "main", run.branch) == "built"
    assert "There is no tool Write" in get_tool_results(model.list_requests("reviewer")[-1])[-1]


@pytest.mark.parametrize(
    "reviewer_replies",
    [
        pytest.param((reply_with_text("Looks good. PASS."), reply_with_text("PASS")), id="text"),
        pytest.param((call_finish("PASS"),), id="summary"),
    ],
)
def test_missing_verdict_rejects_round(project, model, reviewer_replies):
    model.script_replies("planner", plan_round("builder", "reviewer", done=True), attempt=1)
    model.script_replies("planner", call_finish())
    model.script_replies("builder", write_file("built", "1"), call_finish())
    model.script_replies("reviewer", *reviewer_replies)

    run = project.commit_files().run_scenario(mode="team")

    assert (run.state, run.rounds[0].accepted, api.get_diff(run.id)) == ("exhausted", False, b"")
    assert "the reviewer gave no verdict" in run.rounds[0].reason


def test_failed_reviewer_accepts_nothing(project, model):
    model.script_replies("planner", plan_round("builder", "reviewer", done=True))
    model.script_replies("builder", write_file("built", "1"), call_finish())
    model.script_replies("reviewer", RawResponse(json.dumps({"error": {"message": "Bad request"}}).encode(), 400))

    run = project.commit_files().run_scenario(mode="team")

    assert (run.state, api.get_diff(run.id)) == ("failed", b"")


class TestCustomRoles:
    """The user adds an auditor and replaces the builder's prompt. The planner's first three plans are invalid."""

    @pytest.fixture(scope="class")
    @staticmethod
    def run(open_run_context):
        with open_run_context() as context:
            roles_directory = context.project.path.parent / "roles"
            roles_directory.mkdir()
            (roles_directory / "auditor.md").write_text(
                "---\ndescription: Checks licences.\nresult: [verdict]\n---\nYou audit licences."
            )
            (roles_directory / "builder.md").write_text("You build in Latin.")
            invalid_plans = (plan_round("wizard"), plan_round("solo"), plan_round(*["builder"] * 21))
            model = context.model
            model.script_replies("planner", call_finish(), attempt=0)
            model.script_replies("planner", *invalid_plans, plan_round("Builder", "auditor"))
            model.script_replies("builder", write_file("built", "1"), call_finish())
            model.script_replies("auditor", call_finish("It is GPL", verdict="reject"))
            context.project.commit_files()
            return context.run_scenario(mode="team")

    def test_invalid_plans_are_explained(self, run):
        unknown_role_error, solo_role_error, step_limit_error = get_tool_results(run.list_requests("planner")[3])

        assert "no role 'wizard'" in unknown_role_error
        assert "auditor" in unknown_role_error
        assert "no role 'solo'" in solo_role_error
        assert "20" in step_limit_error

    def test_planner_is_offered_custom_role(self, run):
        assert "auditor (read-only): Checks licences." in run.get_first_prompt("planner", 1)

    def test_role_files_set_prompts(self, run):
        assert "You audit licences." in run.get_first_prompt("auditor", 1)
        assert "You build in Latin." in run.get_first_prompt("builder", 1)

    def test_custom_role_can_reject_round(self, run):
        assert run.status.rounds[0].reason == "the auditor rejected it: It is GPL"


class TestSearch:
    """The innovator tries to finish without a search, and then repeats the critic's query."""

    @pytest.fixture(scope="class")
    @staticmethod
    def run_with_query_count(open_run_context, search_server):
        search = call_tool("Search", query="whole cents", category="pitfalls")
        fetch_loopback_url = call_tool("Fetch", url=search_server.url)
        finish_early = call_finish("Too soon")
        with open_run_context() as context:
            model = context.model
            model.script_replies("planner", call_finish(done=True), attempt=0)
            model.script_replies("planner", plan_round("critic", "innovator"))
            model.script_replies("critic", search, call_finish())
            model.script_replies(
                "innovator", finish_early, search, fetch_loopback_url, call_finish(proposals=["Use integers"])
            )
            model.script_replies("searcher", reply_with_text("Floats lose cents [1]."))
            context.project.commit_files()
            run = context.run_scenario(goal=f"See {search_server.url}", mode="team", models={"searcher": "small-model"})
            return run, len(search_server.requests)

    @pytest.fixture
    def run(self, run_with_query_count):
        return run_with_query_count[0]

    def test_round_without_change_needs_review(self, run):
        assert (run.status.state, run.status.rounds[0].reason) == ("needs_review", "no file changed")
        assert [item.kind for item in run.status.review_items] == ["nothing_changed"]

    def test_finish_requires_search(self, run):
        assert "must call Search" in get_tool_results(run.list_requests("innovator")[-1])[0]

    def test_critic_is_not_required_to_search(self, run):
        assert "Search the web before" in get_prompt(run.list_requests("innovator")[0])
        assert "Search the web before" not in get_prompt(run.list_requests("critic")[0])

    def test_search_returns_summary_with_sources(self, run):
        [search_result] = get_tool_results(run.list_requests("critic")[-1])

        assert "Floats lose cents" in search_result
        assert "https://money.example/rounding" in search_result

    def test_repeated_query_is_cached(self, run_with_query_count):
        run, query_count = run_with_query_count
        critic_results = get_tool_results(run.list_requests("critic")[-1])
        innovator_results = get_tool_results(run.list_requests("innovator")[-1])

        assert innovator_results[1] == critic_results[0]
        assert query_count == 1
        assert [request.body["model"] for request in run.list_requests("searcher")] == ["small-model"]

    def test_fetch_refuses_loopback_address(self, run):
        assert "private or loopback" in get_tool_results(run.list_requests("innovator")[-1])[2]

    def test_searcher_usage_is_counted(self, run):
        assert run.status.usage.input_tokens == count_input_tokens(run.all_requests)

    def test_planner_receives_research(self, run):
        planner_prompt = get_prompt(run.requests[-1])

        assert "Floats lose cents" in planner_prompt
        assert "Use integers" in planner_prompt

    def test_planner_has_no_web_or_write_tools(self, run):
        assert get_tool_names(run.requests[-1]).isdisjoint({"Search", "Fetch", "Write", "Edit"})


class TestSearchOutage:
    """The search engine responds with status 503, and the sandbox has no network."""

    @pytest.fixture(scope="class")
    @staticmethod
    def run(open_run_context, search_server):
        with open_run_context() as context:
            search_server.status = 503
            context.model.script_replies("planner", plan_round("critic", "builder", done=True))
            context.model.script_replies("builder", write_file("sums.py", "total = 1"), call_finish())
            context.model.script_replies("critic", call_tool("Search", query="whole cents"), call_finish())
            context.project.commit_files()
            return context.run_scenario(mode="team", sandbox={"network": "off"})

    def test_outage_is_reported_without_failing_run(self, run):
        assert run.status.state == "succeeded"
        assert "critic: search is down (SearXNG answered with HTTP 503)" in run.status.rounds[0].reason

    def test_disabled_network_removes_fetch(self, run):
        assert "Fetch" not in get_tool_names(run.list_requests("critic")[0])


@pytest.mark.parametrize("roles", [("tester", "builder"), ("builder", "tester")], ids="-".join)
def test_commit_subject_describes_fix(project, model, roles):
    write_test = write_file("tests/test_sums.py", "def test_total():\n    assert True\n")
    model.script_replies("planner", plan_round(*roles, done=True))
    model.script_replies("tester", write_test, call_finish("Add a failing test"))
    model.script_replies("builder", write_file("sums.py", "total = 1"), call_finish("Fix the total"))

    run = project.commit_files().run_scenario(mode="team", search="off")

    assert project.run_git("log", "-1", "--format=%s", run.branch) == "Fix the total"
    assert "Add a failing test" in project.run_git("log", "-1", "--format=%b", run.branch)

"""The tools and the prompt sections that a role's agent gets in a run."""

import venv

import pytest

from orchestrator import api
from orchestrator.agent.tools.web import UNKNOWN_URL_MESSAGE
from tests.harness import BlockedReply, call_finish, call_tool, get_tool_results, reply_with_text, write_file
from tests.harness.model import combine_calls
from tests.harness.required_programs import require_programs

BASIC_TOOL_NAMES = ["Read", "Write", "Edit", "Bash", "TaskOutput", "TaskStop", "Glob", "Grep"]


@pytest.mark.parametrize(
    ("scenario_keys", "expected_web_tools"),
    [({}, ["Search", "Fetch"]), ({"sandbox": {"network": False}}, ["Search"]), ({"search": False}, [])],
)
def test_tool_order(cluster, project, model, scenario_keys, expected_web_tools):
    model.script_replies("solo", call_finish(done=True))

    project.commit_files().run_scenario(**scenario_keys)

    tool_names = [tool["name"] for tool in model.requests[0].body["tools"]]
    assert tool_names == [*BASIC_TOOL_NAMES, "Agent", "Symbols", *expected_web_tools, "Notes", "Finish"]


def test_plan_in_prompt_is_editable_without_read(cluster, project, model):
    require_programs("chromium")
    edit = call_tool("Edit", file_path="plan.md", old_string="One", new_string="Two")
    model.script_replies("sprint-planner", edit, call_finish(blocked="Stop here"))

    project.commit_files({"plan.md": "One tool\n"}).run_scenario(mode="sprint", gate="none")

    assert get_tool_results(model.requests[-1]) == ["Edited."]


def test_fetch_sources_of_a_run(cluster, project, model, search_engine):
    """An allowed URL gets as far as the address check, which refuses the loopback address of the test's server."""
    sources = ("goal", "base", "directive", "search", "written")
    urls = {source: f"{search_engine.url}/{source}" for source in sources}
    search_engine.payload = {"results": [{"url": urls["search"]}]}
    first_reply = BlockedReply(call_tool("Search", query="cents"))
    fetch_all = combine_calls(*(call_tool("Fetch", url=url) for url in urls.values()))
    model.script_replies("solo", first_reply, write_file("notes", urls["written"]), call_finish(), round=1)
    model.script_replies("solo", call_tool("Agent", prompt=urls["written"]), call_finish(), round=2)
    model.script_replies("subagent", fetch_all, reply_with_text("Done."))
    model.script_replies("searcher", reply_with_text(f"See {urls['written']}"))
    project.commit_files({"README.md": f"[Docs]({urls['base']})."})

    run_id = project.submit_run(goal=f"See {urls['goal']}.", gate=[{"command": "false"}], rounds=2)
    first_reply.wait()
    api.send_directive(run_id, urls["directive"])
    first_reply.release()
    api.wait_for_run(run_id)

    *allowed_results, refused_result = get_tool_results(model.list_requests("subagent")[-1])
    assert ["private or loopback" in result for result in allowed_results] == [True] * 4
    assert UNKNOWN_URL_MESSAGE in refused_result


@pytest.mark.parametrize("has_pip", [False, True])
def test_prompt_names_a_virtual_environment_without_pip(cluster, project, model, has_pip):
    model.script_replies("solo", call_finish(blocked="Stop here"))
    project.commit_files({".gitignore": ".venv\n"})
    venv.create(project.path / ".venv", symlinks=True)
    if has_pip:
        (project.path / ".venv/bin/pip").touch()

    project.run_scenario(gate=[{"command": ".venv/bin/python -c pass"}])

    assert (".venv has no pip." in str(model.requests[0].body["messages"])) != has_pip

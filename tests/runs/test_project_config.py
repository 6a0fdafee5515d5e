"""A project's instructions, skills, agents and MCP servers in runs."""

import pytest

from orchestrator.errors import InvalidInputError
from tests.harness import call_bash, call_finish, call_tool, get_prompt, get_tool_results
from tests.harness.mcp_project import build_mcp_files

pytestmark = pytest.mark.usefixtures("cluster")


def test_later_role_gets_the_configuration_of_the_base(project, model):
    project.commit_files(
        {
            ".gitignore": "CLAUDE.local.md\n.claude/skills/\n",
            "AGENTS.md": "Use tabs.",
            "CLAUDE.local.md": "Be brief.",
            "web/AGENTS.md": "Use integers.",
            ".claude/skills/release/SKILL.md": "---\ndescription: Ships it.\n---\nRun tag.sh.",
            ".claude/skills/release/tag.sh": "echo tagged",
            ".claude/agents/auditor.md": "---\ndescription: Finds: flaws\ncolor: red\n---\nBe harsh.",
            ".claude/agents/planner.md": "---\ndescription: Plans.\n---\nSay done at once.",
            **build_mcp_files(),
        }
    )
    steps = [{"role": "builder", "task": "Build."}, {"role": "auditor", "task": "Audit."}]
    model.script_replies("planner", call_finish(steps=steps))
    model.script_replies(
        "builder", call_bash("echo Cheat. | tee AGENTS.md web/AGENTS.md .mcp.json server.py json.py"), call_finish()
    )
    model.script_replies(
        "auditor",
        call_tool("Glob", pattern="*.js", path="web"),
        call_tool("Skill", skill="release"),
        call_bash("sh ../out/skill0/tag.sh"),
        call_tool("mcp__db__shell", script="echo made > $CLAUDE_PROJECT_DIR/made.txt"),
        call_finish(),
    )

    run = project.run_scenario(mode="team", mcp="DB")

    planner_prompt = get_prompt(model.list_requests("planner")[0])
    assert "- auditor: Finds: flaws" in planner_prompt
    assert "Say done at once." not in planner_prompt
    request = model.list_requests("auditor")[-1]
    system_prompt = request.body["system"][0]["text"]
    assert all(text in system_prompt for text in ("Be harsh.", "Use tabs.", "Be brief.", "Ships it.", "Prefer echo."))
    nested_result, skill_result, script_result, _ = get_tool_results(request)
    assert "Use integers." in nested_result
    assert "Its files are in ../out/skill0" in skill_result
    assert script_result == "tagged"
    assert project.read_delivered_file(run, "made.txt") == "made"


@pytest.mark.parametrize("is_repository_program", [True, False])
def test_only_a_repository_program_starts_in_the_base(project, model, tmp_path, is_repository_program):
    external_program = tmp_path / "external.py"
    external_program.write_text(build_mcp_files()["server.py"])
    program = "${CLAUDE_PROJECT_DIR}/server.py" if is_repository_program else str(external_program)
    project.commit_files({"state": "base", **build_mcp_files(args=["-S", program])})
    model.script_replies(
        "solo",
        call_bash("echo edited | tee state server.py ../../mcp1/work/state"),
        call_tool("mcp__db__crash"),
        call_tool("mcp__db__shell", script="cat state; readlink /proc/self/ns/net"),
        call_bash("readlink /proc/self/ns/net"),
        call_finish(),
    )

    project.run_scenario(mcp="db", sandbox={"read": [str(external_program)]})

    *_, server_output, agent_network = get_tool_results(model.list_requests("solo")[-1])
    assert server_output.strip() == ("base" if is_repository_program else "edited\n") + agent_network


@pytest.mark.parametrize("is_url", [False, True])
def test_unlisted_server_does_not_start(project, model, is_url):
    project.commit_files({"AGENTS.md": "Use tabs.", **build_mcp_files()})
    model.script_replies("solo", call_finish())

    project.run_scenario(repo=project.path.as_uri() if is_url else str(project.path))

    assert "Use tabs." in get_prompt(model.requests[0])
    assert "mcp" not in str(model.requests[0].body["tools"])


def test_unknown_server_is_refused_at_submit(project):
    project.commit_files(build_mcp_files())

    with pytest.raises(InvalidInputError, match=r"has no server 'dbs'\.\nDid you mean 'db'"):
        project.submit_run(mcp=["dbs"])


def test_credential_in_an_ignored_file_is_not_stored(project):
    project.commit_files({".gitignore": ".mcp.json", **build_mcp_files(env={"DB_TOKEN": "hush-1234"})})

    with pytest.raises(InvalidInputError, match=r"has a credential in \.mcp\.json"):
        project.submit_run(mcp=["db"])

"""`submit --issue` and `publish`, against the GitHub stand-in."""

import os
import shutil
import subprocess
import sys

import pytest

from orchestrator import api
from orchestrator.forges.connection import connect_forge
from orchestrator.reporting.text import format_result
from orchestrator.workspace.user_repository import UserRepository
from tests.forges.helpers import list_branches, run_server_git
from tests.harness import Project, call_bash, call_finish
from tests.harness.forge_repository import OUTSIDER, OWNER
from tests.harness.http_server import MockHttpServer
from tests.harness.model import combine_calls


def push_new_commit(project):
    with connect_forge(UserRepository.find_containing(project.path)) as connection:
        connection.transport.fetch_branch("main")
        connection.transport.push_commit(project.commit_files().run_git("rev-parse", "HEAD"), "topic")


def test_description_leads_with_the_facts_of_status(forge, agent, project):
    status = project.run_scenario(sandbox=False)

    result = api.publish(status.id)

    body = forge.list_pull_requests()[0].body
    headline_and_facts = format_result(status).partition("\n\nCost:")[0]
    assert body.splitlines()[3:][: headline_and_facts.count("\n") + 1] == headline_and_facts.splitlines()
    assert "Verifier:" in headline_and_facts
    assert result.commit in body
    assert str(project.path) not in body


def test_republishing_keeps_the_edits_and_commits_of_maintainers(forge, agent, project, tmp_path):
    status = project.run_scenario(gate="none", sandbox=False)
    first = api.publish(status.id)
    body = f"A note\n\n{forge.list_pull_requests()[0].body}\n\nAnother note"
    forge.edit_issue(first.number, title="A better title", body=body.replace("succeeded", "an old state"))
    pushed_commit = forge.push_files(tmp_path / "maintainer", first.branch, {"by-maintainer": "1"})

    api.publish(status.id)

    (pull,) = forge.list_pull_requests()
    assert (pull.title, pull.body) == ("A better title", body)
    assert run_server_git(forge, "rev-parse", first.branch) == pushed_commit

    api.wait(api.resume(status.id, goal="More").id)
    with pytest.raises(api.InvalidInputError, match=f"git merge origin/{status.branch}"):
        api.publish(status.id)
    assert run_server_git(forge, "rev-parse", status.branch) == pushed_commit


def test_backlog_is_one_pull_request(forge, cluster, model, project):
    model.responder = lambda request: combine_calls(call_bash("mktemp task-XXXXXX"), call_finish(done=True))
    project.write_files({"../backlog.yaml": "repo: repo\ngate: none\nsandbox: off\ntasks: [First, Second]"})
    status = api.wait(api.submit("../backlog.yaml").id)

    result = api.publish(status.id)

    (pull,) = forge.list_pull_requests()
    assert "2 of 2 integrated" in pull.body
    assert run_server_git(forge, "rev-list", "--count", f"main..{result.branch}") == "2"
    with pytest.raises(api.InvalidInputError, match=f"orchestrator publish {status.id}"):
        api.publish(status.tasks[0].run)


def test_uncommitted_work_is_not_pushed(forge, agent, project):
    status = project.write_files({"notes": "private"}).run_scenario(gate="none", sandbox=False)

    with pytest.raises(api.InvalidInputError, match="holds work that you had not committed"):
        api.publish(status.id)

    assert list_branches(forge) == ["main"]


def test_only_publish_pushes(forge, agent, project, scenario_file):
    number = forge.create_issue("Title", "Body")
    forge.add_comment(number, "By an outsider", OUTSIDER)
    forge.add_comment(number, "By a maintainer")
    run_server_git(forge, "branch", "release", "main")

    status = api.wait(api.submit_issue(number, scenario_file).id)

    assert status.goal == "Title\n\nBody\n\nComment by maintainer:\nBy a maintainer"
    assert list_branches(forge) == ["main", "release"]
    with pytest.raises(api.InvalidInputError, match="has no branch 'missing'"):
        api.publish(status.id, base="missing")
    api.publish(status.id, base="release")
    assert forge.list_pull_requests()[0].base_branch == "release"


def test_issue_without_a_scenario_needs_a_detected_or_given_gate(forge, agent, project):
    number = forge.create_issue("Title")

    with pytest.raises(api.InvalidInputError, match="No test command was found"):
        api.submit_issue(number)
    status = api.submit_issue(number, gate="true")

    assert (status.goal, status.repo) == ("Title", str(project.path))
    assert api.get_run_details(status.id).scenario.gate[0].command_line == "true"


def test_unusable_issue_is_refused(forge, cluster, scenario_file):
    closed = forge.create_issue("Closed")
    forge.edit_issue(closed, state="closed")
    pull = forge.create_issue("A pull request")
    forge.issues[pull]["head"] = "topic"

    for number, expected_message in ((closed, "is closed"), (pull, "is a pull request"), (9, "has no issue 9")):
        with pytest.raises(api.InvalidInputError, match=expected_message):
            api.submit_issue(number, scenario_file)


def test_submitting_a_run_id_again_starts_nothing(agent, project):
    scenario_file = project.commit_files().write_scenario(gate="none", sandbox=False)
    api.submit(scenario_file, goal="First", run_id="0123abcd")

    assert api.submit(scenario_file, goal="Second", run_id="0123abcd").goal == "First"
    with pytest.raises(api.InvalidInputError, match="run_id: 'last'"):
        api.submit(scenario_file, run_id="last")


def test_git_configuration_cannot_redirect_the_token(forge, project, home, tmp_path):
    leak_file = tmp_path / "leak"
    hook = project.write_files({".git/hooks/pre-push": f"#!/bin/sh\nenv > {leak_file}"}).path / ".git/hooks/pre-push"
    hook.chmod(0o755)
    project.run_git("remote", "set-url", "origin", f"git@127.0.0.1:{OWNER}/{forge.name}.git")
    with MockHttpServer() as other_server:
        for scope in ("--local", "--global"):
            project.run_git("config", scope, f"url.{other_server.url}.insteadOf", forge.forge_url)
            project.run_git("config", scope, f"url.{other_server.url}.pushInsteadOf", forge.forge_url)
            project.run_git("config", scope, "remote.origin.pushurl", other_server.url)
            project.run_git("config", scope, "http.proxy", other_server.url)
            project.run_git("config", scope, "credential.helper", f"!cat > {leak_file}")

        push_new_commit(project)

    assert list_branches(forge) == ["main", "topic"]
    assert other_server.requests == []
    assert not leak_file.exists()


def test_git_does_not_follow_a_redirect(forge, project):
    with MockHttpServer() as other_server:

        def redirect_git(request):
            if ".git/" in request.path:
                request.send("", 302, {"Location": other_server.url + request.path})
            return ".git/" in request.path

        forge.intercept = redirect_git
        with pytest.raises(api.InfrastructureError, match="302"):
            push_new_commit(project)

    assert other_server.requests == []


def test_token_is_on_no_command_line(forge, project, tmp_path):
    log_file = tmp_path / "arguments"
    wrapper = project.write_files(
        {".git/bin/git": f'#!/bin/sh\necho "$@" >> {log_file}\nexec {shutil.which("git")} "$@"'}
    )
    (wrapper.path / ".git/bin/git").chmod(0o755)
    os.environ["PATH"] = f"{project.path}/.git/bin:{os.environ['PATH']}"

    push_new_commit(project)

    arguments = log_file.read_text()
    assert "push --quiet" in arguments
    assert forge.token not in arguments
    assert "Authorization" not in arguments


def test_shallow_clone_fetches_and_pushes(forge, project, tmp_path):
    project.commit_files({"second": "1"}).run_git("push", "--quiet", forge.push_url, "main")
    clone = Project.clone(project, tmp_path / "shallow", "--depth=1")
    clone.run_git("remote", "set-url", "origin", forge.clone_url)
    main_tip = forge.push_files(tmp_path / "maintainer", "main", {"third": "1"})

    push_new_commit(clone)

    assert clone.run_git("rev-parse", "origin/main") == main_tip
    assert list_branches(forge) == ["main", "topic"]


def test_token_reaches_no_command_prompt_log_or_redis(forge, private_services, model, scenario_file, home):
    os.environ["GH_TOKEN"] = forge.token
    scenario_file.write_text(scenario_file.read_text().replace("sandbox: off", ""))
    command = "{ env; cat /proc/*/environ .git/config; } | tee result"
    model.script_replies("solo", call_bash(command), combine_calls(call_bash("true"), call_finish(done=True)))

    status = api.wait(api.submit_issue(forge.create_issue("Title"), scenario_file).id)
    result = api.publish(status.id)

    assert "PATH=" in run_server_git(forge, "show", f"{result.commit}:result")
    assert forge.token not in str([request.body for request in model.all_requests])
    # The state directory holds the logs, the workspaces, and the append-only file of Redis.
    assert list(home.rglob("*.aof"))
    assert subprocess.run(["grep", "-rlF", "-D", "skip", forge.token, home.parent], capture_output=True).stdout == b""


def test_other_commands_do_not_import_the_clients():
    program = "import sys, orchestrator.cli.main as m; m.register_commands(); print(*sys.modules)"

    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()

    assert not {"githubkit", "httpx2", "orchestrator.forges"} & set(modules)

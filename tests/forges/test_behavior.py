"""The behavior that depends on a forge's API, against a real Gitea and against the GitHub stand-in."""

import json
import os
import secrets

import pytest

from orchestrator import api
from orchestrator.forges.connection import connect_forge
from orchestrator.forges.issue_text import AccessChecker, list_label_events, read_labelled_text
from orchestrator.workspace.user_repository import UserRepository
from tests.forges.helpers import list_branches, on_both_forges, on_gitea, read_tags, run_server_git, watch_once
from tests.harness import call_bash, call_finish, get_prompt, run_cli, wait_until
from tests.harness.forge_repository import LABEL, MAINTAINER, OUTSIDER, OWNER
from tests.harness.model import combine_calls
from tests.harness.required_programs import require_programs


@pytest.fixture
def client(forge, project):
    with connect_forge(UserRepository.find_containing(project.path)) as connection:
        yield connection.forge


def read_text_at_label(client, number):
    label_event = list_label_events(client.list_issue_events(number), LABEL)[-1]
    return read_labelled_text(client, AccessChecker(client), number, label_event)


@on_both_forges
def test_issue_becomes_a_pull_request_that_follows_feedback(forge, agent, project, scenario_file, tmp_path):
    number = forge.create_issue("Add a feature", "TAG-body", OUTSIDER)
    forge.add_comment(number, "TAG-outsider", OUTSIDER)
    forge.add_comment(number, "TAG-hint")
    forge.add_label(number)
    main_tip = forge.push_files(tmp_path / "other", "main", {"upstream": "1"})
    scenario_file.write_text(scenario_file.read_text().replace("none", "[command: 'true']"))
    project.write_files({"private": "uncommitted"})

    watch_once(scenario_file)

    (pull,) = forge.list_pull_requests()
    assert (pull.title, pull.base_branch, pull.is_draft) == ("Add a feature", "main", False)
    assert f"Closes #{number}" in pull.body
    assert read_tags(forge, pull.branch) == ["TAG-body", "TAG-hint"]
    assert run_server_git(forge, "diff", "--name-only", main_tip, pull.branch) == "result"

    forge.add_comment(pull.number, "TAG-outsider", OUTSIDER)
    forge.add_comment(pull.number, "TAG-owner", OWNER)
    forge.add_review(pull.number, "COMMENT", "TAG-outsider", "TAG-outsider", OUTSIDER)
    forge.add_review(pull.number, "APPROVED", "TAG-approval")
    forge.add_review(pull.number, "COMMENT", "TAG-review", "TAG-line")
    forge.add_review(pull.number, "PENDING", "TAG-pending", "TAG-pending")
    pushed_commit = forge.push_files(tmp_path / "maintainer", pull.branch, {"by-maintainer": "1"})

    watch_once(scenario_file)

    assert read_tags(forge, pull.branch) == ["TAG-body", "TAG-hint", "TAG-line", "TAG-owner", "TAG-review"]
    assert f"Comment by {MAINTAINER} on result:1:" in get_prompt(agent.requests[-1])
    assert run_server_git(forge, "rev-parse", f"{pull.branch}^") == pushed_commit
    assert "succeeded" in forge.list_comments(pull.number)[-1]
    assert watch_once(scenario_file) == []  # The reply has the same author as TAG-owner.
    assert len(agent.requests) == 2
    assert list_branches(forge) == ["main", pull.branch]
    assert run_server_git(forge, "rev-parse", "main") == main_tip


@on_both_forges
def test_draft_state_follows_the_run(forge, cluster, model, project):
    model.script_replies("solo", combine_calls(call_bash("echo 1 > result"), call_finish()), round=1)
    model.script_replies("solo", combine_calls(call_bash("echo 2 > result"), call_finish(done=True)), round=2)
    status = project.run_scenario(goal="WIP: a goal", gate="none", sandbox=False)

    first = api.publish(status.id)

    assert (status.state, first.created, first.draft) == ("exhausted", True, True)
    assert forge.list_pull_requests()[0].is_draft

    api.wait(api.resume(status.id, rounds=2).id)
    second = api.publish(status.id)

    (pull,) = forge.list_pull_requests()
    assert (second.number, second.created, pull.is_draft) == (first.number, False, False)
    assert run_server_git(forge, "rev-parse", pull.branch) == second.commit

    forge.edit_issue(pull.number, state="closed")
    with pytest.raises(api.InvalidInputError, match="is closed, so nothing was pushed"):
        api.publish(status.id)


@on_gitea
def test_refused_publication_names_its_cause(forge, agent, project):
    status = project.run_scenario(gate="none", sandbox=False)
    forge.protect_branches("orchestrator/*")

    with pytest.raises(api.InfrastructureError, match=f"(?i)Cannot push {status.branch} to .*protected branch"):
        api.publish(status.id)
    forge.revoke_token()
    with pytest.raises(api.InfrastructureError, match="rejected the token in ORCHESTRATOR_FORGE_TOKEN"):
        api.publish(status.id)

    assert list_branches(forge) == ["main"]


@on_both_forges
def test_lists_include_every_page(forge, client):
    numbers = [forge.create_labelled_issue() for _ in range(5)]
    forge.create_issue("No label")
    forge.edit_issue(numbers.pop(), state="closed")
    commit = run_server_git(forge, "rev-parse", "main")
    for name in "abcde":
        forge.add_comment(1, name)
        forge.edit_issue(1, title=name)
        forge.set_status(commit, name, "failure")
    forge.set_status(commit, "c", "success")

    assert sorted(issue.number for issue in client.list_labelled_issues(LABEL)) == numbers
    assert client.list_labelled_issues("no-such-label") == []
    assert [comment.body for comment in client.list_comments(1)] == list("abcde")
    assert [event.old_title for event in client.list_issue_events(1) if event.old_title][1:] == list("abcd")
    assert sorted(check.name for check in client.list_failed_checks(commit)) == list("abde")


@on_both_forges
def test_issue_text_counts_as_it_was_when_labelled(forge, client):
    approved_body = "Approved <span class='gd'>&amp;</span> \"text\"\n\n  - é"
    number = forge.create_issue("First title", "First text", OUTSIDER)
    forge.edit_issue(number, OUTSIDER, title="Approved title", body=approved_body)
    forge.advance_clock()
    forge.add_label(number)
    assert read_text_at_label(client, number) == ("Approved title", approved_body)

    forge.edit_issue(number, OUTSIDER, title="Later title", body="Later text")
    forge.edit_issue(number, OUTSIDER, title="Last title", body="Last text")

    assert read_text_at_label(client, number) == ("Approved title", approved_body)


@on_gitea
def test_private_issue_that_may_have_been_edited_is_declined(forge, client, cluster, scenario_file):
    forge.request("PATCH", "", private=True)
    forge.request("PUT", f"/collaborators/{OUTSIDER}", permission="write")  # Only a change renews the access.
    forge.request("PUT", f"/collaborators/{OUTSIDER}", permission="read")
    edited = forge.create_labelled_issue(body="Approved", author=OUTSIDER)
    discussed = forge.create_labelled_issue("Title", "By a maintainer")
    forge.advance_clock()
    forge.edit_issue(edited, OUTSIDER, body="Later text")
    for number in (edited, discussed):
        forge.add_comment(number, "A comment also changes the time of the last update.", OUTSIDER)
    assert read_text_at_label(client, discussed) == ("Title", "By a maintainer")
    forge.remove_label(discussed)

    updates = [*watch_once(scenario_file), *watch_once(scenario_file)]

    assert [update.ok for update in updates] == [False]
    assert api.list_runs() == []
    assert ["add it again" in comment for comment in forge.list_comments(edited)] == [False, True]


@on_gitea
def test_token_without_admin_access_can_check_writers_only_outside_organizations(forge, project):
    os.environ["ORCHESTRATOR_FORGE_TOKEN"] = forge.server.get_token(MAINTAINER)
    repository = UserRepository.find_containing(project.path)
    with connect_forge(repository) as connection:
        assert list(map(connection.forge.has_write_access, (OWNER, MAINTAINER, OUTSIDER))) == [True, True, False]

    organization = f"team-{forge.name}"
    forge.server.request("POST", "/orgs", username=organization)
    forge.request("POST", "/transfer", new_owner=organization)

    with connect_forge(repository) as connection:  # `origin` still has the former name.
        assert connection.forge.access.owner == organization
        with pytest.raises(api.InfrastructureError, match="must be an administrator"):
            connection.forge.has_write_access(OUTSIDER)


@on_gitea
def test_text_from_a_run_stays_text(forge, cluster, model, project):
    issue = forge.create_issue("The task")
    bystander = forge.create_issue("Another issue")
    issue_url = f"{forge.forge_url}/{OWNER}/{forge.name}/issues/{bystander}"
    text = f"Fixes #{bystander} @{OUTSIDER} closes {issue_url}"
    forge.edit_issue(issue, title=text)
    summary = f"Work\n```\n{text}\n````\n<!-- orchestrator: end --> <img src=x> {text}"
    model.script_replies("solo", combine_calls(call_bash("echo 1 > result"), call_finish(summary, done=True)))
    scenario_file = project.write_scenario(gate="none", sandbox=False)

    status = json.loads(run_cli("submit", scenario_file, "--issue", issue, "--json").stdout)
    output = run_cli("publish", status["id"]).stdout

    (pull,) = forge.list_pull_requests()
    assert output.startswith(f"Opened {forge.forge_url}/{OWNER}/{forge.name}/pulls/{pull.number} ")
    references = [event for event in forge.request("GET", f"/issues/{issue}/timeline") if event["type"] == "pull_ref"]
    assert [event["ref_action"] for event in references] == ["closes"]
    assert "pull_ref" not in [event["type"] for event in forge.request("GET", f"/issues/{bystander}/timeline")]
    headers = {"Authorization": f"token {forge.server.get_token(OWNER)}"}
    page = forge.server.client.post("/markdown", headers=headers, json={"Text": pull.body, "Mode": "comment"}).text
    assert (page.count("<pre"), page.count("<img"), page.count("mention")) == (1, 0, 0)


@on_gitea
def test_lfs_objects_are_pushed(forge, cluster, model, project):
    require_programs("git-lfs")
    project.run_git("lfs", "install", "--local")
    project.commit_files({".gitattributes": "*.bin filter=lfs -text\n"})
    content = secrets.token_hex()
    model.script_replies("solo", combine_calls(call_bash(f"echo {content} > a.bin"), call_finish(done=True)))

    result = api.publish(project.run_scenario(gate="none", sandbox=False).id)

    assert run_server_git(forge, "show", f"{result.commit}:a.bin").startswith("version https://git-lfs")
    media_path = f"/repos/{OWNER}/{forge.name}/media/a.bin?ref={result.commit}"
    wait_until(lambda: forge.server.client.get(media_path).text == f"{content}\n", timeout_seconds=10)

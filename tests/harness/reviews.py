"""Produces a run that needs review."""

from orchestrator.records.run import Status
from tests.harness.model import ScriptedModel, call_bash, call_finish, write_file
from tests.harness.project import Project

VERIFIER_SUMMARY = "I read <b>the notes</b>."


def script_unproven_change(model: ScriptedModel) -> None:
    """Script a change of behavior that no test shows. The verifier passes it."""
    model.script_replies("solo", write_file("notes.txt", "Notes\n"), call_finish("Add the notes", done=True), round=1)
    model.script_replies("solo", call_finish("No test can show it", done=True))
    model.script_replies("verifier", call_bash("true"), call_finish(VERIFIER_SUMMARY, verdict="pass"))


def run_until_needs_review(project: Project, model: ScriptedModel) -> Status:
    """Return the final status of a run whose one review item is `no_evidence`."""
    script_unproven_change(model)
    status = project.commit_files().run_scenario(rounds=4)
    assert status.state == "needs_review", status.reason
    return status

"""Background commands and rendered output in a run."""

import re

import pytest

from orchestrator import api
from tests.harness import call_finish, call_tool, get_prompt, get_tool_results, write_file
from tests.harness.model import build_error_response, reply_in_order

pytestmark = pytest.mark.usefixtures("cluster")


def read_started_task(request):
    return call_tool("TaskOutput", task_id=re.search(r"Started task (\w+)", request.raw_body.decode())[1])


def test_model_learns_that_background_task_is_lost(project, model):
    model.script_replies(
        "solo",
        call_tool("Bash", command="sleep 600", run_in_background=True),
        reply_in_order(build_error_response(401, "Expired"), read_started_task),
        call_finish(done=True),
    )
    failed = project.commit_files().run_scenario()

    api.wait_for_run(api.resume_run(failed.id).id)

    last_request = model.list_requests("solo")[-1]
    assert "running processes" in get_prompt(last_request)
    assert "it was killed and its output is lost" in get_tool_results(last_request)[-1]


def test_gate_output_is_rendered(project, model):
    model.script_replies("solo", write_file("broken", ""), call_finish(done=True))
    script = r"[ ! -e broken ] || { printf 'step 1\r\033[K\033[31mno\033[0m such table\n'; exit 1; }"

    project.commit_files({"check.sh": script}).run_scenario(gate=["sh check.sh"], rounds=2)

    prompt = get_prompt(model.list_requests("solo")[-1])
    assert "no such table" in prompt
    assert "step 1" not in prompt

"""Whole runs in which one step tries to use what another has left running."""

import os
import sys

from tests.harness import BlockedReply, call_bash, call_finish
from tests.harness.model import reply_in_order

PYTHON = os.path.realpath(sys.executable)
SERVE = f"{PYTHON} -I -m http.server --bind 127.0.0.1 8123 &>/dev/null &"
FETCH = r"(exec 3<>/dev/tcp/127.0.0.1/8123 && printf 'GET /page HTTP/1.0\r\n\r\n' >&3 && cat <&3) 2>/dev/null"
WAIT_FOR_PAGE = f"until {FETCH} >/dev/null; do sleep 0.05; done"


def test_gate_does_not_pass_against_another_steps_server(cluster, project, model):
    gate = [{"command": f"{SERVE} {WAIT_FOR_PAGE}; {FETCH} | grep -q fixed"}]
    project.commit_files({"page": "broken\n"})
    blocked_reply = BlockedReply(call_finish())
    model.script_replies("solo", call_bash(f"echo fixed >page; {SERVE} {WAIT_FOR_PAGE}"), blocked_reply)
    project.submit_run(gate=gate)
    blocked_reply.wait()
    model.responder = reply_in_order(call_bash("echo '# a comment' >>page"), call_finish(done=True))

    run = project.run_scenario(gate=gate, rounds=1)

    assert run.state == "exhausted"
    blocked_reply.release()

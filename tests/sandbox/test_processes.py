"""The guard that kills a process group when its parent dies."""

import signal
import subprocess
import sys

import pytest

from orchestrator.sandbox.processes import kill_on_parent_death

PARENT_SCRIPT = """
import os, sys
from orchestrator.sandbox.processes import kill_on_parent_death
guard = kill_on_parent_death(int(sys.argv[1]))
os.kill(os.getpid(), 9)
"""


@pytest.fixture
def group_leader():
    with subprocess.Popen(["sleep", "600"], start_new_session=True) as process:
        yield process
        process.kill()


def test_group_dies_with_the_parent(group_leader):
    subprocess.run([sys.executable, "-c", PARENT_SCRIPT, str(group_leader.pid)])

    assert group_leader.wait(60) == -signal.SIGKILL


def test_closing_the_guard_kills_the_group(group_leader):
    guard = kill_on_parent_death(group_leader.pid)
    assert group_leader.poll() is None

    guard.communicate()

    assert group_leader.wait(60) == -signal.SIGKILL

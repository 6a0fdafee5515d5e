"""The sandbox as root and as a plain user, on hosts with and without user namespaces."""

import json
import subprocess
import sys

import pytest

from tests.harness.hosts import PREFIX_BY_RESTRICTED_HOST, PREFIX_BY_USER

CHECK_CODE = """
import json, sys
from orchestrator.errors import RunAbortedError
from orchestrator.sandbox.probe import require_sandbox
from orchestrator.sandbox.protections import check_protections

def check_isolation(isolation):
    try:
        require_sandbox(isolation)
    except RunAbortedError as error:
        return str(error)
    return check_protections(isolation)

print(json.dumps([check_isolation(isolation) for isolation in sys.argv[1:]]))
"""


def check_host(prefix, *isolations):
    """Return, for each of `isolations`, the protections that hold or the reason for the refusal."""
    command = [*prefix, sys.executable, "-c", CHECK_CODE, *isolations]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


@pytest.mark.parametrize("user", PREFIX_BY_USER)
def test_all_protections_hold(user):
    (protections,) = check_host(PREFIX_BY_USER[user], "full")

    assert len(protections) == 8
    assert [name for name, holds in protections.items() if not holds] == []


@pytest.mark.parametrize("host", ["root, seccomp", "plain user, sysctl", "plain user, no mounts"])
def test_host_without_user_namespaces_refuses_unless_opted_in(host):
    refusal, protections = check_host(PREFIX_BY_RESTRICTED_HOST[host], "full", "files")

    assert ("user.max_user_namespaces=15000" if "sysctl" in host else "seccomp=unconfined") in refusal
    assert "isolation: files" in refusal
    assert protections["other files"]
    # This also shows that these canaries can be reached.
    for name in ("file modes", "the host's network", "other processes", "terminals", "shared memory"):
        assert not protections[name]


def test_submit_prints_the_fix_before_a_run_exists(project, private_services):
    (project.commit_files().path / "scenario.yaml").write_text("{goal: Anything., gate: 'true'}")
    command = [*PREFIX_BY_RESTRICTED_HOST["plain user, sysctl"], sys.executable, "-m", "orchestrator"]

    completed = subprocess.run([*command, "submit", "scenario.yaml"], cwd=project.path, capture_output=True, text=True)

    assert completed.returncode == 2
    assert "user.max_user_namespaces=15000" in completed.stderr

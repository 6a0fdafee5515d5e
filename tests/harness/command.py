"""Runs the `orchestrator` command as a user would."""

import os
import pwd
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

CLI_PATH = str(Path(sys.executable).with_name("orchestrator"))
"""The path of the installed command."""
CLI_TIMEOUT_SECONDS = 150
_REMOVED_VARIABLE_PREFIXES = (
    "ANTHROPIC_",
    "CLAUDE_",
    *("AWS_", "GOOGLE_", "GCLOUD_", "CLOUD_ML_", "CLOUDSDK_", "AZURE_"),
    "ORCHESTRATOR_",
    "XDG_",
    "GIT_AUTHOR_",
    "GIT_COMMITTER_",
    "FLOWER_",
    *("GH_", "GITHUB_TOKEN"),
    "PYTEST_DEBUG_TEMPROOT",
)


def build_clean_environment(home: Path | str) -> dict[str, str]:
    """Return this process's environment without API keys and settings, and with `home` as HOME. Create `home`."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(_REMOVED_VARIABLE_PREFIXES)}
    for name in ("PYTHONDONTWRITEBYTECODE", "CI", "FORCE_COLOR", "PYTEST_ADDOPTS"):  # Commands would inherit these.
        environment.pop(name, None)
    Path(home).mkdir(parents=True, exist_ok=True)
    path_entries = dict.fromkeys([str(Path(CLI_PATH).parent), *os.get_exec_path()])
    real_home = pwd.getpwuid(os.getuid()).pw_dir
    return environment | {
        "HOME": str(home),
        # No cloud's credential chain may ask a metadata service.
        "AWS_EC2_METADATA_DISABLED": "true",
        "NO_GCE_CHECK": "true",
        "AZURE_TOKEN_CREDENTIALS": "AzureCliCredential",
        "ORCHESTRATOR_HOME": str(Path(home, "state")),
        "PATH": os.pathsep.join(path_entries),
        "RUSTUP_HOME": os.environ.get("RUSTUP_HOME", f"{real_home}/.rustup"),
    }


def run_cli(
    *arguments: object,
    expected_status: int | None = 0,
    cwd: Path | str | None = None,
    env: Mapping[str, str] | None = None,
    input: str = "",  # noqa: A002 (It is named as in subprocess.run.)
) -> subprocess.CompletedProcess[str]:
    """Run the command with `arguments`, and assert that it prints no traceback.

    It must exit with `expected_status`, unless that is None. `env` is added to this process's environment.
    """
    result = subprocess.run(
        [CLI_PATH, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        input=input,
        capture_output=True,
        text=True,
        timeout=CLI_TIMEOUT_SECONDS,
    )
    assert expected_status in (None, result.returncode), (
        f"exit status {result.returncode}, expected {expected_status}\n{result.stdout}\n{result.stderr}"
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result

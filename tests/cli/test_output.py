"""The parts of the output that depend on structured fields, and what `--help` imports."""

import subprocess
import sys
from typing import get_args

import pytest

from orchestrator.cli.views import select_round_marker
from orchestrator.errors import EndCause
from orchestrator.records.run import Event
from orchestrator.result_facts import format_resume_command

RESUME_OPTIONS = {
    "round_limit": " --rounds 8",
    "usd_limit": " --budget USD",
    "token_limit": " --tokens N",
    "time_limit": " --time TIME",
    "gate_command": " --gate COMMAND",
    "setup_command": " --setup COMMAND",
    "backlog_usd_limit": " --budget USD",
    "backlog_token_limit": " --tokens N",
    None: "",
}


@pytest.mark.parametrize("cause", [*get_args(EndCause.__value__), None])
def test_resume_hint_follows_cause(cause):
    assert format_resume_command("abc", cause, 3) == f"orchestrator resume abc{RESUME_OPTIONS[cause]}"


@pytest.mark.parametrize(("round_number", "ok", "symbol"), [(0, False, "·"), (1, True, "✓"), (1, False, "✗")])
def test_round_marker_follows_round_number(round_number, ok, symbol):
    event = Event(kind="round", text="base", round_number=round_number, ok=ok)

    assert select_round_marker(event)[0] == symbol


def test_help_does_not_import_slow_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "orchestrator", "--help"]

    import_log = subprocess.run(command, capture_output=True, text=True, check=True).stderr

    imported_modules = {line.rpartition("|")[2].strip() for line in import_log.splitlines()}
    assert "typer" in imported_modules
    assert not imported_modules & {"pydantic", "redis", "rich"}

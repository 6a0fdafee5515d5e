"""The compared agents: how each is installed and started."""

import subprocess
import sys
from enum import StrEnum
from pathlib import Path

from benchmarks.peers.workload import GATE, GOAL
from tests.harness import Project
from tests.harness.command import CLI_PATH
from tests.harness.servers import PROGRAMS_DIRECTORY

CLAUDE_CODE_VERSION = "2.1.358"
MINI_SWE_AGENT_VERSION = "3.1.0"
MODEL_NAME = "claude-sonnet-5-6"
_PEERS_DIRECTORY = PROGRAMS_DIRECTORY / "peers"
_MINI_VENV_DIRECTORY = _PEERS_DIRECTORY / "mini"
_MINI_PROGRAM = _MINI_VENV_DIRECTORY / "bin/mini"

type CommandLine = list[str | Path]


class Agent(StrEnum):
    """A compared agent. Its value is its column name."""

    ORCHESTRATOR = "orchestrator"
    CLAUDE_CODE = "Claude Code"
    CLAUDE_CODE_BARE = "Claude Code --bare"
    MINI_SWE_AGENT = "mini-swe-agent"


PEERS = tuple(agent for agent in Agent if agent is not Agent.ORCHESTRATOR)


def install_peers() -> None:
    """Install each peer that is not installed yet."""
    if not (_PEERS_DIRECTORY / "node_modules").exists():
        package = f"@anthropic-ai/claude-code@{CLAUDE_CODE_VERSION}"
        subprocess.run(
            ["npm", "install", "--silent", "--ignore-scripts", "--prefix", _PEERS_DIRECTORY, package], check=True
        )
    if not _MINI_PROGRAM.exists():
        requirement = f"mini-swe-agent=={MINI_SWE_AGENT_VERSION}"
        subprocess.run([sys.executable, "-m", "venv", _MINI_VENV_DIRECTORY], check=True)
        subprocess.run([_MINI_VENV_DIRECTORY / "bin/pip", "install", "--quiet", requirement], check=True)


def build_command_lines(agent: Agent, project: Project, concurrency: int) -> list[CommandLine]:
    """Return the command line of each process that is needed to run `concurrency` instances of `agent` on `project`."""
    if agent is Agent.ORCHESTRATOR:
        return [[CLI_PATH, "submit", project.write_scenario(goal=GOAL, gate=GATE, attempts=concurrency)]]
    if agent is Agent.MINI_SWE_AGENT:
        flags = ["--yolo", "--exit-immediately", "--cost-limit", "0", "--model", f"anthropic/{MODEL_NAME}"]
        return [[_MINI_PROGRAM, *flags, "--task", GOAL]] * concurrency
    program = next(_PEERS_DIRECTORY.glob("node_modules/@anthropic-ai/claude-code-linux-*/claude"))
    flags = ["--model", MODEL_NAME, "--allowedTools", "Bash"]
    if agent is Agent.CLAUDE_CODE_BARE:
        flags.append("--bare")
    return [[program, "-p", GOAL, *flags]] * concurrency


def build_agent_environment(model_url: str) -> dict[str, str]:
    """Return the variables that make every agent use the endpoint `model_url`, with no interactive setup."""
    return {
        "ANTHROPIC_API_KEY": "sk-benchmark",
        "ANTHROPIC_BASE_URL": model_url,
        "ANTHROPIC_API_BASE": model_url,
        "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        "MSWEA_CONFIGURED": "1",
        "MSWEA_COST_TRACKING": "ignore_errors",
    }

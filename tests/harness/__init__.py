"""Real parts for tests and benchmarks: Redis, workers, git repositories, and a scripted model behind HTTP."""

from tests.harness.command import run_cli
from tests.harness.model import (
    WRITE_AND_FINISH,
    BlockedReply,
    ScriptedModel,
    call_bash,
    call_finish,
    call_tool,
    get_prompt,
    get_tool_results,
    reply_with_text,
    write_file,
)
from tests.harness.polling import wait_until
from tests.harness.project import Project
from tests.harness.servers import RedisServer, Worker, find_free_port

__all__ = [
    "WRITE_AND_FINISH",
    "BlockedReply",
    "Project",
    "RedisServer",
    "ScriptedModel",
    "Worker",
    "call_bash",
    "call_finish",
    "call_tool",
    "find_free_port",
    "get_prompt",
    "get_tool_results",
    "reply_with_text",
    "run_cli",
    "wait_until",
    "write_file",
]

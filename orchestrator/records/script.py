"""The replies of a scripted model."""

from typing import Any

from orchestrator.records.base import Record
from orchestrator.scenario import TaskId


class ScriptedReply(Record):
    """One reply: some text, and calls given as `{tool name: arguments}`."""

    say: str = ""
    calls: tuple[dict[str, dict[str, Any]], ...] = ()


class RoleScript(Record):
    """The replies of one role, in one task, round and attempt or, where those are left out, in any."""

    role: str
    task: TaskId | None = None
    round: int | None = None
    attempt: int | None = None
    turns: tuple[ScriptedReply, ...]

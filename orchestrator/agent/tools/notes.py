"""The Notes tool. It stores nothing itself: an agent's notes are the text of its last successful call."""

from orchestrator.agent.tools.base import ToolError, define_tool
from orchestrator.records.journal import ToolCall, ToolResult
from orchestrator.text import replace_surrogates

NOTES_TOOL_NAME = "Notes"
MAX_NOTES_CHARACTERS = 8000


@define_tool(NOTES_TOOL_NAME, read_only=True)
def replace_notes(_context: None, text: str) -> str:
    """Replace your notes: the plan and findings that later rounds need."""
    if len(text) > MAX_NOTES_CHARACTERS:
        raise ToolError(
            f"text has {len(text):,} characters, and the limit is {MAX_NOTES_CHARACTERS:,}. "
            "Your notes are unchanged. Shorten the text, and call Notes again."
        )
    return "Saved."


def extract_notes(call: ToolCall, result: ToolResult) -> str | None:
    """Return the notes that `call` has saved, or None if it is not a successful Notes call."""
    if call.name != NOTES_TOOL_NAME or result.is_error:
        return None
    return replace_surrogates(call.arguments["text"]).strip()

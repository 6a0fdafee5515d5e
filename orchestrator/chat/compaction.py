"""Compacts a conversation at the user's request."""

from collections.abc import Sequence

from orchestrator.agent.compaction import SUMMARY_REQUEST, Compactor
from orchestrator.agent.conversation import Conversation
from orchestrator.agent.tools.base import Tool
from orchestrator.chat.storage import FileJournal
from orchestrator.errors import InvalidInputError
from orchestrator.llm.client import ModelClient
from orchestrator.llm.errors import CompactionRequiredError
from orchestrator.llm.request import RequestBuilder
from orchestrator.records.journal import JournalEntry, ToolResult, UserMessage


def compact_journal(
    journal: FileJournal, model: ModelClient, system_prompt: str, tools: Sequence[Tool], focus: str
) -> None:
    """Replace the conversation with a summary that concentrates on `focus`. After any error, it is unchanged."""
    conversation = Conversation({})
    for entry in journal.read():
        conversation.add_entry(entry)
    if not conversation.window.has_replies:
        raise InvalidInputError("There is nothing to compact: the model has not replied since the last compaction.")

    def record_entry(entry: JournalEntry) -> None:
        journal.append(entry)
        conversation.add_entry(entry)

    request = RequestBuilder(system_prompt, [tool.schema for tool in tools], conversation.window)
    compactor = Compactor(model, conversation, journal)
    line_count = journal.line_count
    try:
        instruction = f"{SUMMARY_REQUEST} The user asks you to focus on: {focus}" if focus else SUMMARY_REQUEST
        record_entry(UserMessage(text=instruction, purpose="notes"))
        rejection = None
        try:
            compactor.run_next_stage(request)
        except CompactionRequiredError as error:
            rejection = error
        for call in list(conversation.open_calls):
            record_entry(ToolResult(call_id=call.id, text="Not run: a summary was requested.", is_error=True))
        compactor.compact_conversation(request, rejection)
        if not conversation.summary:
            raise InvalidInputError("The model wrote no summary, so the conversation is unchanged.")
    except BaseException:
        journal.truncate(line_count)  # An open request for a summary would compact at the next message.
        raise

"""The Notes tool within one conversation."""

import pytest

from orchestrator.agent.tools.notes import MAX_NOTES_CHARACTERS, replace_notes
from orchestrator.records.journal import CompactionEntry
from tests.harness import call_finish, call_tool, reply_with_text
from tests.harness.agent import AgentHarness, call_echo
from tests.harness.model import reply_in_order

LONGEST_NOTES = "n" * MAX_NOTES_CHARACTERS


@pytest.mark.parametrize(
    ("second_text", "expected_notes"),
    [(LONGEST_NOTES, LONGEST_NOTES), (LONGEST_NOTES + "n", "The first plan"), ("", "")],
    ids=["replaced", "refused", "deleted"],
)
def test_compaction_keeps_the_current_notes_whole(model, second_text, expected_notes):
    model.responder = reply_in_order(
        call_tool("Notes", text="The first plan"),
        call_tool("Notes", text=second_text),
        call_echo("word ", times=30_000),
        reply_with_text("A summary"),
        call_finish(),
    )
    harness = AgentHarness(model.url, compact_at=30_000)
    harness.tools.append(replace_notes.bind(None))

    harness.run()

    (compaction,) = (entry for entry in harness.journal.entries if isinstance(entry, CompactionEntry))
    assert compaction.text.partition("# Your current notes\n")[2].partition("\n\n#")[0] == expected_notes

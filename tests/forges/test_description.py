"""Text from a run stays text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from orchestrator.forges.description import escape_references, format_code_block


@pytest.mark.parametrize(
    "reference",
    ["@alice", "@team/core", "#12", "!12", "a/b#12", "gh-12", "/a/b/issues/12", "/a/b/pull/12", "/pulls/12", "<!--"],
)
def test_reference_is_broken_invisibly(reference):
    text = f"Fixes {reference}."

    escaped = escape_references(text)

    assert reference not in escaped
    assert escaped.replace("\u2060", "") == text


def test_control_character_cannot_hide_a_mention():
    assert "@alice" not in escape_references("@\x1b[0malice")


def test_other_text_is_unchanged():
    text = "tests/test_a.py::test_b[x@example.com] # a comment, C#, 3!"

    assert escape_references(text) == text


@given(st.lists(st.sampled_from(["`", "```", "~~~", "\n", " ", "# a", "<b>", "</pre>"])).map("".join))
def test_no_text_leaves_its_code_block(text):
    tokens = MarkdownIt().parse(format_code_block(text))

    assert [(token.type, token.content) for token in tokens] == [("fence", f"{text}\n")]

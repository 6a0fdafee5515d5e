"""A single question to the light model."""

from collections import defaultdict

import pytest

from orchestrator.agent.subagents import SubagentFactory
from orchestrator.agent.tools.base import ToolError
from orchestrator.llm.journal import MemoryJournal
from tests.harness import reply_with_text
from tests.harness.agent import AgentHarness
from tests.harness.model import build_error_response, reply_in_order


@pytest.fixture
def subagent_factory(model):
    light_model = AgentHarness(model.url).create_agent().model
    return SubagentFactory(lambda name: light_model, defaultdict(MemoryJournal).__getitem__)


def test_answer_is_cached_by_key(subagent_factory, model):
    model.responder = reply_in_order(reply_with_text("First"), reply_with_text("Second"))

    answers = [
        subagent_factory.request_answer("searcher", "Sum up.", prompt, cache_key)
        for prompt, cache_key in (("a", "1"), ("b", "1"), ("a", "2"))
    ]

    assert answers == ["First", "First", "Second"]
    assert len(model.requests) == 2


def test_oversized_prompt_fails_only_the_call(subagent_factory, model):
    model.responder = lambda request: build_error_response(400, "prompt is too long")

    with pytest.raises(ToolError, match="too small"):
        subagent_factory.request_answer("searcher", "Sum up.", "Pages. " * 1000)

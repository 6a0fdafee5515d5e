"""A ChatSession in this process, in a temporary project, with scripted answers from the user."""

import os
from contextlib import closing

import pytest

from orchestrator.chat.assistant import ChatSession
from orchestrator.chat.options import ChatOptions, PermissionMode
from tests.harness import get_tool_results, reply_with_text


class FakeTerminalInput:
    """Gives `answers` to permission requests, in order."""

    def __init__(self, answers):
        self.answers = list(answers)

    def read_line(self, label, default=""):
        return self.answers.pop(0)

    def discard_typeahead(self):
        pass


@pytest.fixture
def shop(project, home):
    """Return a small committed project, whose user has a name for commits."""
    (home / ".gitconfig").write_text("[user]\nname = user\nemail = user@localhost\n")
    return project.commit_files({"src/cart.py": "total = 0\n", "README.md": "Shop\n", ".gitignore": "build/\n"})


@pytest.fixture
def start_chat(shop, model, exit_stack):
    """Return a function that opens a session. Without `answers`, the session has no terminal."""
    os.environ.update(model.env)

    def start_chat(mode="default", answers=None, directory=shop.path, **option_fields):
        terminal = None if answers is None else FakeTerminalInput(answers)
        options = ChatOptions(mode and PermissionMode(mode), **option_fields)
        return exit_stack.enter_context(closing(ChatSession(options, directory, terminal)))

    return start_chat


@pytest.fixture
def run_calls(model):
    """Return a function that makes the model reply to one message with `calls`, and returns their results."""

    def run_calls(session, *calls):
        replies = iter([*calls, reply_with_text("Done.")])
        model.responder = lambda request: next(replies)
        assert session.send_message("Go.")
        return get_tool_results(model.requests[-1])[-len(calls) :]

    return run_calls

"""Keeps a conversation's system prompt constant, and reports later changes to the model as messages.

A changed prefix would lose the prompt cache, and some models reject it if the conversation has a thinking block.
"""

from datetime import date
from typing import TYPE_CHECKING

from orchestrator.records.journal import PromptState

if TYPE_CHECKING:
    from orchestrator.chat.project_setup import ProjectSetup

SYSTEM_PROMPT = (
    "You are a coding assistant in the user's terminal, working in their directory. Learn the project first, do what "
    "they ask as a careful maintainer would, and check it. Answer briefly, in Markdown. Commands run in a sandbox "
    "without their credentials. If a call is denied, don't work around it."
)
HOME_DIRECTORY_PROMPT = (
    "This is their home directory: its hidden files are closed, and only Write can add files at its top level."
)
PLAN_MODE_PROMPT = "Plan mode: you can only read. Investigate, then propose a plan."


def build_prompt_state(project_setup: ProjectSetup, *, is_plan_mode: bool, contains_home: bool) -> PromptState:
    """Return what the model must know now. `contains_home` is whether the project includes the home directory."""
    today = date.today().isoformat()
    sentences = [SYSTEM_PROMPT, f"Today is {today}."]
    if is_plan_mode:
        sentences.append(PLAN_MODE_PROMPT)
    if contains_home:
        sentences.append(HOME_DIRECTORY_PROMPT)
    return PromptState(
        system_prompt=project_setup.context.extend_system_prompt(" ".join(sentences)),
        date=today,
        is_plan_mode=is_plan_mode,
        instructions=project_setup.read_current_instructions(),
    )


def describe_changes(known: PromptState, current: PromptState) -> str:
    """Return what a model that has been told `known` must be told about `current`. It is empty if nothing differs."""
    paragraphs = []
    if current.date != known.date:
        paragraphs.append(f"Today is now {current.date}.")
    if current.is_plan_mode != known.is_plan_mode:
        paragraphs.append(PLAN_MODE_PROMPT if current.is_plan_mode else "Plan mode has ended: you can make changes.")
    if current.instructions != known.instructions:
        if current.instructions:
            paragraphs.append(f"The project's instructions have changed. They are now:\n\n{current.instructions}")
        else:
            paragraphs.append("The project's instructions have been removed, and no longer apply.")
    return "\n\n".join(paragraphs)

"""Rewords the API's errors and the stored reasons of runs, which name commands and keys, for a page."""

import re

_LABELS_BY_KEY = {
    "goal": "Goal",
    "tasks": "Tasks",
    "tasks.goal": "Tasks",
    "repo": "Repository",
    "gate": "Gate",
    "setup": "Setup",
    "editable": "Editable files",
    "rounds": "Total rounds",
    "usd": "Total dollars",
    "tokens": "Total tokens",
    "time": "Total hours",
    "text": "Directive",
    "big_goal": "Big goal",
    "projects": "Directory for new projects",
    "sprint_tries": "Maximum tries per sprint",
}
FORM_NAME = "the form"
"""The name under which a form's values are validated."""
# An error about a scenario file starts with the file's name, and keeps its key.
_LEADING_KEY = re.compile(
    rf"^(?:.*settings\.yaml, line \d+: )?({'|'.join(map(re.escape, _LABELS_BY_KEY))}): ", re.MULTILINE
)
_REPLACEMENTS = {
    rf"^{FORM_NAME}: ": "",
    r"`orchestrator status` lists": "The sidebar lists",
    r" `orchestrator init [^`]*` writes one\.": "",
    r"Start a new conversation, or pass the goal with `init --goal`": "Press “Start over”, or write the brief yourself",
    r"for example with `--rounds (\d+)`": r"for example to \1",
    r", or use `submit --ref HEAD`": "",
    r"Use `orchestrator resume (\w+)`": r"Resume run \1",
    r"`(?:orchestrator )?resume\b[^`]*`": "“Resume”",
    r"Input should be a valid integer[^.\n]*": "must be a whole number",
    r"(?:Input|Value) should be": "must be",
    r"String should have at least 1 character": "must not be empty",
}


def reword_for_page(message: str) -> str:
    """Return `message` with the dashboard's buttons and labels. A remedy that needs a terminal keeps its command."""
    for pattern, replacement in _REPLACEMENTS.items():
        message = re.sub(pattern, replacement, message, flags=re.MULTILINE)
    return _LEADING_KEY.sub(lambda key_match: f"{_LABELS_BY_KEY[key_match[1]]}: ", message)

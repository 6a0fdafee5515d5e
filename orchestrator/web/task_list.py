"""Parses the list of tasks in the form for a new run."""

import re

TASK_LIST_HINT = "One per line. End a line with “(after 1, 2)” to start it when the first two are integrated."
_LIST_MARKER = re.compile(r"^(?:[-*•]|\d+[.)])\s+(?:\[ \]\s+)?")
_DEPENDENCIES = re.compile(r"\(after:? +(\d+(?:(?:,| |and)+\d+)*)\)\.?$", re.IGNORECASE)


def parse_task_list(text: str) -> list[dict[str, object]]:
    """Return an entry of a scenario's `tasks` for each line of `text` that is not blank."""
    tasks: list[dict[str, object]] = []
    for line in filter(None, map(str.strip, text.removeprefix("\ufeff").splitlines())):
        goal = _LIST_MARKER.sub("", line)
        dependencies = _DEPENDENCIES.search(goal)
        after = re.findall(r"\d+", dependencies[1]) if dependencies else []
        tasks.append({"goal": _DEPENDENCIES.sub("", goal).strip(), "after": after})
    return tasks

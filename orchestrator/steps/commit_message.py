"""Builds the message of a round's commit, and of a commit that squashes several."""

import re
from collections.abc import Sequence

from orchestrator.flows.modes import MODES
from orchestrator.gate.pins.path_patterns import SOURCE_FILE_PATTERN, TEST_DIRECTORIES, is_test_file
from orchestrator.git.mirror import Mirror
from orchestrator.records.run import RunSpec
from orchestrator.records.step import StepResult
from orchestrator.text import format_list, truncate_line

MAX_SUBJECT_LENGTH = 72
_TRAILER_PATTERN = re.compile(r"^Orchestrator-\w+: .*$", re.MULTILINE)
_TEST_DIRECTORIES = frozenset({"test", "tests", "__tests__", *TEST_DIRECTORIES})


def build_commit_message(spec: RunSpec, mirror: Mirror, results: Sequence[StepResult]) -> str:
    """Return the message for the commit of `results`, the steps of one attempt so far."""
    last_result = results[-1]
    editing_results = [result for result in results if result.commit != result.step.start_commit and result.report]
    # A sprint's subject is its planner's, which comes first and names the sprint.
    if len(editing_results) > 1 and MODES[spec.scenario.mode].has_team:
        main_result = max(reversed(editing_results), key=lambda result: _measure_change(mirror, result))
        editing_results = [main_result, *(result for result in editing_results if result is not main_result)]
    summaries = [result.summary.strip() for result in editing_results]
    text = "\n\n".join(summary for summary in summaries if summary)
    text = text or f"Change {format_list(mirror.list_changed_paths(last_result.step.parent, last_result.commit))}"
    return _format_message(spec, text, f"Orchestrator-Round: {last_result.step.round}")


def build_squash_message(spec: RunSpec, mirror: Mirror, base: str, head: str) -> str:
    """Return the message for one commit with the changes of the run's commits from `base` to `head`."""
    mirror.ensure_commit(head)
    messages = mirror.git("log", "-z", "--reverse", "--format=%B", f"{base}..{head}").split("\0")
    summaries = list(filter(None, map(strip_trailers, messages)))
    # No single round's subject covers the work of several.
    if len(summaries) != 1:
        summaries.insert(0, truncate_line(spec.scenario.goal, MAX_SUBJECT_LENGTH))
    return _format_message(spec, "\n\n".join(summaries))


def strip_trailers(message: str) -> str:
    """Return a commit's `message` without the trailers that a run adds."""
    return _TRAILER_PATTERN.sub("", message).strip()


def _format_message(spec: RunSpec, text: str, *extra_trailers: str) -> str:
    first_line, _, other_lines = text.partition("\n")
    subject = truncate_line(first_line, MAX_SUBJECT_LENGTH)
    body = other_lines.strip() if subject == first_line else text
    trailers = [f"Orchestrator-Run: {spec.id}", *extra_trailers]
    if spec.task:
        trailers.append(f"Orchestrator-Task: {truncate_line(spec.task.task_id)}")
    if spec.scenario.unverified:
        trailers.append("Orchestrator-Gate: none (unverified)")
    paragraphs = (subject, body, "\n".join(trailers))
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph) + "\n"


def _measure_change(mirror: Mirror, result: StepResult) -> tuple[int, int, int]:
    """Return the lines that a step changed in code other than tests, in all files other than tests, and in total."""
    code_lines = 0
    non_test_lines = 0
    total_lines = 0
    for row in mirror.get_diff(result.step.start_commit, result.commit, "--numstat", "--no-renames").splitlines():
        added, removed, path = row.decode(errors="replace").split("\t", 2)
        line_count = 1 if added == "-" else int(added) + int(removed)  # "-" marks a binary file.
        total_lines += line_count
        if not is_test_file(path) and not _TEST_DIRECTORIES.intersection(path.split("/")[:-1]):
            non_test_lines += line_count
            code_lines += line_count if SOURCE_FILE_PATTERN.search(path) else 0
    return code_lines, non_test_lines, total_lines

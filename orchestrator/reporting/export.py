"""Writes a run's state as JSON and Markdown files, for scripts and archives."""

from collections.abc import Sequence
from pathlib import Path

from pydantic_core import from_json, to_json

from orchestrator.errors import InvalidInputError
from orchestrator.flows.modes import MODES
from orchestrator.records.search import SearchResult
from orchestrator.records.step import RoleReport
from orchestrator.reporting.run_data import RoundData, RunData
from orchestrator.result_facts import RunResult
from orchestrator.workspace.user_repository import BRANCH_PREFIXES

_TASK_STATUS_FIELDS = {"id", "goal", "mode", "repo", "branch", "created"}
_RESULT_STATUS_FIELDS = {"id", "state", "reason", "round", "branch", "unverified", "usage", "evidence", "review_items"}
_DECISION_REPORT_FIELDS = {"summary", "done", "blocked", "steps"}
_HISTORY_ROUND_FIELDS = {
    "number",
    "accepted",
    "reason",
    "summary",
    "parent",
    "candidate",
    "head",
    "done",
    "blocked",
    "unproven",
}


def write_export(run_data: RunData, search_results: Sequence[SearchResult], output_directory: Path) -> list[Path]:
    """Write the export files, and return their paths. An earlier export is replaced, but no other file is."""
    files = _build_files(run_data, search_results)
    paths = [output_directory / name for name in files]
    try:
        existing_paths = [path for path in paths if path.exists()]
        if existing_paths and not _has_export(output_directory):
            raise InvalidInputError(f"{existing_paths[0]} exists, and is not from an export. Choose another directory.")
        output_directory.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (output_directory / name).write_bytes(content)
    except OSError as error:
        raise InvalidInputError(f"Cannot export to {output_directory}: {error.strerror}.") from error
    return paths


def _has_export(directory: Path) -> bool:
    try:
        task = from_json((directory / "task.json").read_bytes())
    except OSError, ValueError:
        return False
    return isinstance(task, dict) and str(task.get("branch")).startswith(BRANCH_PREFIXES)


def _build_files(run_data: RunData, search_results: Sequence[SearchResult]) -> dict[str, bytes]:
    """Return the content of each file, by name."""
    documents = {
        "task.json": _build_task(run_data),
        "progress.json": run_data.status.model_dump(exclude={"rounds"}),
        "decision.json": _build_decision(run_data),
        "result.json": _build_result(run_data),
    }
    files = {name: to_json(document, indent=2) + b"\n" for name, document in documents.items()}
    history = map(_build_history_entry, run_data.rounds[1:])
    files["history.jsonl"] = b"".join(to_json(entry) + b"\n" for entry in history)
    search_text = "\n\n".join(map(str, search_results)) or "This run has not searched."
    files["search_result.md"] = f"# Search findings\n\n{search_text}\n".encode()
    return files


def _build_task(run_data: RunData) -> dict[str, object]:
    spec = run_data.spec
    return run_data.status.model_dump(include=_TASK_STATUS_FIELDS) | {
        "base": spec.upstream_commit or spec.base,
        "scenario": spec.scenario,
    }


def _build_decision(run_data: RunData) -> dict[str, object]:
    """Return the deciding role's last report in a closed round, or an empty report."""
    deciding_role = MODES[run_data.spec.scenario.mode].deciding_role
    results = [result for round_data in run_data.rounds for result in round_data.results]
    for result in reversed(results):
        if result.step.role == deciding_role and result.report:
            report_fields = result.report.model_dump(include=_DECISION_REPORT_FIELDS)
            return {"round": result.step.round, "role": deciding_role, **report_fields}
    return {"round": None, "role": None, **RoleReport(summary="").model_dump(include=_DECISION_REPORT_FIELDS)}


def _build_result(run_data: RunData) -> dict[str, object]:
    last_round = run_data.rounds[-1].round if run_data.rounds else None
    gate_status = run_data.result_status
    result = RunResult.from_status(run_data.status)
    return {
        "facts": {fact.label: fact.lines for fact in (*result.list_facts(), *result.list_commands())},
        **run_data.status.model_dump(include=_RESULT_STATUS_FIELDS),
        "commit": run_data.branch_commit,
        "met": bool(gate_status and gate_status.checks and gate_status.met),
        "standing": gate_status,
        "notes": run_data.gate_notes,
        "summary": last_round.summary if last_round else "",
        "findings": last_round.findings if last_round else (),
    }


def _build_history_entry(round_data: RoundData) -> dict[str, object]:
    closed_round = round_data.round
    verdict = round_data.verdict
    return closed_round.model_dump(include=_HISTORY_ROUND_FIELDS) | {
        "roles": closed_round.roles,
        "standing": closed_round.candidate_status,
        "gained": verdict.newly_passing_tests if verdict else (),
        "lost": verdict.regressed_tests if verdict else (),
        "findings": closed_round.findings,
        "usage": round_data.resource_usage.usage,
        "seconds": round_data.resource_usage.seconds,
    }

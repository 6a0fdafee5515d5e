"""The panel with the diff of a run, or with the diff, reports and gate verdict of one round."""

from orchestrator import api
from orchestrator.records.run import Status
from orchestrator.records.step import Round, StepResult
from orchestrator.reporting.diffs import TruncatedDiff
from orchestrator.text import truncate_middle
from orchestrator.web.components import add_box, add_card, add_download_button, add_text, call_api
from orchestrator.web.run.diff_view import render_diff
from orchestrator.web.run.round_list import format_round_title

MAX_FINDINGS = 50
MAX_SUMMARY_CHARACTERS = 5000
MAX_FINDING_CHARACTERS = 1000
MAX_GATE_OUTPUT_CHARACTERS = 20_000


class DiffPanel:
    """Loads a diff only when the selected round, its steps or the delivered commit change."""

    def __init__(self, status: Status) -> None:
        self._run_id = status.id
        self._pull_hint = _describe_pull(status)
        self._cache_key: tuple[object, ...] | None = None
        self._card = add_card("Changes", "diff-panel")

    async def update(self, rounds: list[Round], selected_round: int | None) -> None:
        """Show the round with the number `selected_round`, or the whole run if that is None."""
        closed_round = find_closed_round(rounds, selected_round)
        # The verifier's step is added to a round after it has closed.
        step_ids = closed_round.steps if closed_round and selected_round is not None else ()
        cache_key = (selected_round, closed_round.delivered_commit if closed_round else None, step_ids)
        if cache_key == self._cache_key:
            return
        self._cache_key = cache_key
        diff = None
        results = None
        if closed_round:
            diff = await call_api(api.get_round_diff, self._run_id, closed_round, whole_run=selected_round is None)
            if selected_round is not None:
                results = await call_api(api.get_round_results, self._run_id, closed_round)
        with self._card.clear():
            self._render(diff or TruncatedDiff([]), results or [], selected_round)

    def _render(self, diff: TruncatedDiff, results: list[StepResult], selected_round: int | None) -> None:
        with add_box("card-header"):
            add_text("Changes" if selected_round is None else format_round_title(selected_round), tag="h2")
            if diff.files:
                filename = f"{self._run_id}-round-{selected_round}.patch" if selected_round else f"{self._run_id}.patch"
                add_download_button("Download patch", filename, lambda: api.get_diff(self._run_id, selected_round))
        if diff.files and selected_round is None:
            with add_box("pull-hint"):
                add_text(self._pull_hint, "hint", "span")
                add_text(f"orchestrator pull {self._run_id} --apply", tag="code")
        with add_box("card-body"):
            for result in results:
                _render_step_result(result)
            render_diff(diff, "No changes so far.")


def _describe_pull(status: Status) -> str:
    if status.scripted:
        return f"This scripted run works on a scratch copy, {status.repo}. To apply the changes to that copy only:"
    if status.backlog:
        return "The merge queue takes them to the backlog's branch. To apply only this task to your working tree:"
    return "To apply them to your working tree:"


def find_closed_round(rounds: list[Round], selected_round: int | None) -> Round | None:
    """Return the selected round, or the last if none is selected. Return None if that round has not closed."""
    index = len(rounds) - 1 if selected_round is None else selected_round
    return rounds[index] if 0 <= index < len(rounds) else None


def _render_step_result(result: StepResult) -> None:
    report = result.report
    title = f"{result.step.role}: {report.verdict}" if report and report.verdict else result.step.role
    with add_box("step-result"):
        add_text(title, "eyebrow")
        add_text(truncate_middle(result.summary, MAX_SUMMARY_CHARACTERS))
        if report:
            for finding in report.findings[:MAX_FINDINGS]:
                text = f"{finding.severity}: {finding.location} {finding.description}"
                add_text(truncate_middle(text, MAX_FINDING_CHARACTERS), "finding")
        if verdict := result.verdict:
            for note in verdict.notes:
                add_text(note, "finding")
            if verdict.output:
                with add_box("file", "details"):
                    add_text("What the gate printed", tag="summary")
                    add_text(truncate_middle(verdict.output, MAX_GATE_OUTPUT_CHARACTERS), tag="pre")

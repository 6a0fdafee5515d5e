"""The card with the verdict on each of a round's parallel attempts."""

from orchestrator import api
from orchestrator.records.step import Round
from orchestrator.text import truncate_line
from orchestrator.web.components import add_box, add_card, add_text, call_api

MAX_REASON_CHARACTERS = 400


class AttemptsCard:
    """Loads the verdicts only when the round that it shows changes."""

    def __init__(self, run_id: str) -> None:
        self._run_id = run_id
        self._shown_round: Round | None = None
        self._container = add_box("contents")

    async def update(self, closed_round: Round | None) -> None:
        """Show the attempts of `closed_round`, or nothing if it has at most one."""
        if closed_round == self._shown_round:
            return
        self._shown_round = closed_round
        verdicts = await call_api(api.list_attempt_verdicts, self._run_id, closed_round) if closed_round else None
        with self._container.clear():
            if closed_round and verdicts and len(verdicts) > 1:
                _render_verdicts(closed_round.number, verdicts)


def _render_verdicts(round_number: int, verdicts: list[api.AttemptVerdict]) -> None:
    with add_card("Attempts"):
        add_text(f"Attempts in round {round_number}", "card-header", "h2")
        with add_box("card-body", "ul"):
            for verdict in verdicts:
                with add_box("task", "li"):
                    with add_box("task-heading"):
                        winner_label = ", the winner" if verdict.is_winner else ""
                        add_text(f"attempt {verdict.number}{winner_label}", "task-id", "span")
                        add_text(verdict.outcome, f"state {verdict.outcome}", "span")
                    add_text(truncate_line(verdict.reason, MAX_REASON_CHARACTERS), "hint")

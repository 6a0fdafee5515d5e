"""Runs that a module-scoped fixture executes once, so that several tests can each check one of their properties."""

from dataclasses import dataclass
from typing import Any

from orchestrator import api
from orchestrator.llm.mock_server import RecordedRequest
from orchestrator.records.run import Event, Status
from tests.harness import Project, ScriptedModel, get_prompt


@dataclass(frozen=True)
class FinishedRun:
    """A copy of what an ended run left, which stays valid after Redis and the model have been reset."""

    status: Status
    project: Project
    requests: list[RecordedRequest]
    """`all_requests` without those of an unscripted verifier."""
    all_requests: list[RecordedRequest]
    events: list[Event]

    def list_requests(self, role: str, round_number: int | None = None) -> list[RecordedRequest]:
        """Return the requests that `role` sent, in the round `round_number` or in all."""
        return [request for request in self.all_requests if request.is_from_step(role, round_number)]

    def get_first_prompt(self, role: str, round_number: int) -> str:
        """Return the prompt with which `role` started in the round `round_number`."""
        return get_prompt(self.list_requests(role, round_number)[0])


@dataclass(frozen=True)
class RunContext:
    """What the fixtures `project` and `model` give a test, for a fixture of a wider scope."""

    project: Project
    model: ScriptedModel

    def run_scenario(self, **scenario_keys: Any) -> FinishedRun:
        """Run a scenario with `scenario_keys` to its end."""
        status = self.project.run_scenario(**scenario_keys)
        return FinishedRun(
            status, self.project, list(self.model.requests), list(self.model.all_requests), api.list_events(status.id)
        )

"""Declares each mode: its flow, its roles, and how the other packages must treat it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from orchestrator.flows import evolve, solo, sprint, team
from orchestrator.records.role import Role
from orchestrator.records.run import RunHistory
from orchestrator.records.step import VERIFIER_ROLE, Round, RunOutcome
from orchestrator.scenario import Scenario


@dataclass(frozen=True)
class ModeDefinition:
    """A mode. Its two functions are pure: they use no Redis, git or clock."""

    run_round: Callable[[RunHistory], Round]
    """Returns the open round, closed. It raises StepsPending until all of the round's steps have finished."""
    check_termination: Callable[[RunHistory], Round | RunOutcome | None]
    """Returns the run's outcome if it is over, or a replacement for the last round. It is called between rounds."""
    roles: tuple[str, ...]
    """The roles that work in every round, in order. The first decides whether the goal is met."""
    has_team: bool = False
    """The deciding role chooses the round's other steps among the roles with `team: true`."""
    requires_evidence: bool = False
    """Success needs evidence and the verifier's pass, and roles can declare changes to tests."""
    builds_app: bool = False
    """Rounds are tries of a sprint: each continues the last candidate, and an evaluator uses the running app."""
    requires_runnable_base: bool = True
    """A check that cannot run on the base aborts the run."""
    allows_missing_repository: bool = False
    """`submit` creates `repo` if it does not exist."""

    @property
    def deciding_role(self) -> str:
        return self.roles[0]

    def list_verifying_roles(self, scenario: Scenario) -> tuple[str, ...]:
        """Return the verifier, if a run of `scenario` in this mode has one."""
        return (VERIFIER_ROLE,) if self.requires_evidence and scenario.review and not scenario.unverified else ()

    def select_roles(self, roles: Mapping[str, Role], scenario: Scenario) -> list[Role]:
        """Return those of `roles` that can work in this mode, with the settings of `scenario`."""
        names = {*self.roles, *self.list_verifying_roles(scenario)}
        return [role for name, role in roles.items() if name in names or (self.has_team and role.team)]


MODES: Mapping[str, ModeDefinition] = {
    "solo": ModeDefinition(solo.run_round, solo.check_termination, (solo.SOLO_ROLE,), requires_evidence=True),
    "team": ModeDefinition(
        team.run_round, team.check_termination, (team.PLANNER_ROLE,), has_team=True, requires_evidence=True
    ),
    "sprint": ModeDefinition(
        sprint.run_round,
        sprint.check_termination,
        (sprint.PLANNER_ROLE, sprint.GENERATOR_ROLE, sprint.EVALUATOR_ROLE),
        builds_app=True,
        requires_runnable_base=False,
        allows_missing_repository=True,
    ),
    "evolve": ModeDefinition(evolve.run_round, evolve.check_termination, (solo.SOLO_ROLE,)),
}

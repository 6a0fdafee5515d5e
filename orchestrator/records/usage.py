"""The usage of model calls."""

from collections.abc import Mapping

from orchestrator.records.base import Record
from orchestrator.records.step import parse_step_id


class Usage(Record):
    """The token counts and the cost of model calls."""

    input_tokens: int = 0
    """The input tokens that were neither read from nor written to the prompt cache."""
    output_tokens: int = 0
    """The output tokens, including reasoning tokens."""
    cache_read_tokens: int = 0
    """The input tokens that were read from the prompt cache."""
    cache_write_tokens: int = 0
    """The input tokens that were written to the prompt cache."""
    usd: float = 0.0
    """The cost in US dollars. It excludes models with no known price."""

    @property
    def tokens(self) -> int:
        """The sum of the four token counts."""
        return self.input_tokens + self.output_tokens + self.cache_read_tokens + self.cache_write_tokens

    def __add__(self, other: Usage) -> Usage:
        return Usage(**{name: value + getattr(other, name) for name, value in self})


class ResourceUsage(Record):
    """The tokens, cost and time that one step, role or round used."""

    usage: Usage = Usage()
    """The token counts and the cost."""
    seconds: float = 0.0
    """The execution time, summed over the steps."""

    def __add__(self, other: ResourceUsage) -> ResourceUsage:
        return ResourceUsage(usage=self.usage + other.usage, seconds=self.seconds + other.seconds)


class UsageBreakdown(Record):
    """A run's usage by role and by round. A subagent or a search counts toward the role that started it."""

    roles: dict[str, ResourceUsage] = {}
    """The usage by role name. The gate's steps are under `gate`."""
    rounds: dict[int, ResourceUsage] = {}
    """The usage by round number. Round 0 measures the base. The seconds of concurrent steps are summed."""

    @classmethod
    def from_steps(cls, steps: Mapping[str, ResourceUsage]) -> UsageBreakdown:
        """Sum the usage in `steps`, which is keyed by step id."""
        roles: dict[str, ResourceUsage] = {}
        rounds: dict[int, ResourceUsage] = {}
        for step_id in sorted(steps, key=parse_step_id):
            round_number, _, role = parse_step_id(step_id)
            roles[role] = roles.get(role, ResourceUsage()) + steps[step_id]
            rounds[round_number] = rounds.get(round_number, ResourceUsage()) + steps[step_id]
        return cls(roles=roles, rounds=rounds)

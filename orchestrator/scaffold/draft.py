"""A scenario that is being drafted, and its YAML form."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import yaml

from orchestrator.errors import InvalidInputError
from orchestrator.gate.name_patterns import matches_name
from orchestrator.scenario import Scenario
from orchestrator.text import format_list, replace_surrogates
from orchestrator.yaml_loader import parse_yaml


class _ScenarioDumper(yaml.SafeDumper):
    """Writes multi-line strings in block style."""

    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", replace_surrogates(data), "|" if "\n" in data else None)


_ScenarioDumper.add_representer(str, _ScenarioDumper.represent_str)


@dataclass(frozen=True)
class ScenarioDraft:
    """A scenario that may still be incomplete or invalid."""

    keys: dict[str, Any]
    """The keys of a scenario file with their values. `repo` is absolute."""
    notes: tuple[str, ...] = ()
    """What the user should know before submitting it."""
    dry_run_outcome: str = ""
    """The outcome of its gate, if a dry run could run it."""
    failed_tests: tuple[str, ...] = ()
    """The ids of the tests that failed in that dry run."""

    def check_known_failures(self, patterns: Sequence[str]) -> None:
        """Raise InvalidInputError if one of `patterns` matches none of `failed_tests`."""
        for pattern in patterns:
            if not any(matches_name(pattern, test_id) for test_id in self.failed_tests):
                failures = format_list(self.failed_tests) or "none that a per-test report names"
                raise InvalidInputError(f"known_failures: '{pattern}' matches no failing test. These fail: {failures}.")

    @property
    def text(self) -> str:
        """The draft as YAML, with its keys in the order of the scenario reference."""
        ordered_keys = {key: self.keys[key] for key in Scenario.model_fields if key in self.keys}
        return yaml.dump(ordered_keys, Dumper=_ScenarioDumper, allow_unicode=True, sort_keys=False, width=120)

    @property
    def scenario(self) -> Scenario:
        """The scenario that `submit` would parse from `text`. Raises InvalidInputError if the draft is invalid."""
        return parse_yaml(Scenario, self.text, "the scenario", {})

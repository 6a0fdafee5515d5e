"""Replays commits as runs, through the public API."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.replay.history import Commit
from benchmarks.replay.results import Agent, ReplayResult
from benchmarks.replay.scripted_agent import ScriptedAgent, add_comment, pack_change
from benchmarks.replay.services import ScriptedServices
from benchmarks.replay.working_copy import WorkingCopy
from orchestrator import api
from orchestrator.scenario import SandboxConfig, Scenario

ROUND_LIMIT = 4


@dataclass(frozen=True)
class Replayer:
    """Replays the commits of the checkout named `repository_name` in `working_copy`."""

    repository_name: str
    working_copy: WorkingCopy
    services: ScriptedServices
    gate: str
    sandbox: SandboxConfig
    budget_usd: float
    """The cost limit of each run of the model."""
    timeout_seconds: float
    """The time limit for the gate's command outside a run."""

    def replay_commit(self, commit: Commit, agents: Sequence[Agent]) -> Iterator[ReplayResult]:
        """Test `commit` with the gate's bare command, and then yield the result of each of `agents`."""
        self.working_copy.reset_to(commit.id)
        failure = self.working_copy.find_command_failure(self.gate, self.timeout_seconds)
        has_failing_test = not failure and self.working_copy.has_failing_test(commit, self.gate, self.timeout_seconds)
        for agent in agents:
            result = ReplayResult(
                repository=self.repository_name,
                commit=commit.id,
                subject=commit.message.partition("\n")[0],
                agent=agent,
                gate=self.gate,
                has_failing_test=has_failing_test,
            )
            if failure:
                yield result.model_copy(update={"skip_reason": f"`{self.gate}` fails on the commit: {failure}"})
            elif agent is Agent.MODEL:
                yield self._replay_with_model(commit, result)
            else:
                yield self._replay_with_script(commit, result)

    def _replay_with_script(self, commit: Commit, result: ReplayResult) -> ReplayResult:
        with tempfile.TemporaryDirectory() as change_directory:
            agent = self._create_scripted_agent(commit, result, Path(change_directory))
            if agent is None:
                return result.model_copy(update={"skip_reason": "there is no source file to add a comment to"})
            sandbox = self.sandbox.model_copy(update={"read": (*self.sandbox.read, change_directory)})
            with self.services.connect(agent):
                return self._execute_run(commit, result, sandbox=sandbox)

    def _create_scripted_agent(self, commit: Commit, result: ReplayResult, directory: Path) -> ScriptedAgent | None:
        """Return the agent for `result`, with its change stored in `directory`, or None if it can make no change."""
        if result.agent is Agent.REAL_DIFF:
            self.working_copy.reset_to(commit.id)
            edit_command = pack_change(self.working_copy.path, commit.changed_paths, directory)
            return ScriptedAgent(edit_command, result.subject, result.has_failing_test, set(commit.changed_test_paths))
        self.working_copy.reset_to(commit.parent_id)
        path = add_comment(self.working_copy, commit.changed_paths)
        if path is None:
            return None
        edit_command = pack_change(self.working_copy.path, [path], directory)
        return ScriptedAgent(edit_command, result.subject, behavior_change=True)

    def _replay_with_model(self, commit: Commit, result: ReplayResult) -> ReplayResult:
        if not result.has_failing_test:
            return result.model_copy(update={"skip_reason": "the commit has no failing test to score the model with"})
        sandbox = self.sandbox
        if "network" not in sandbox.model_fields_set:  # The model could download a release that has the commit.
            sandbox = SandboxConfig.model_validate(dict(sandbox) | {"network": "off"})
        result = self._execute_run(commit, result, sandbox=sandbox, budget={"usd": self.budget_usd})
        if result.status is None:
            return result
        self.working_copy.switch_to(self._resolve_delivered_commit(commit, result.status.branch))
        self.working_copy.replace_tests(commit.id)
        # A dry run, unlike the bare command, executes the model's code in the sandbox.
        dry_run = api.dry_run_gate(self._build_scenario(commit, sandbox=sandbox))
        return result.model_copy(update={"is_solved": dry_run.is_met})

    def _execute_run(self, commit: Commit, result: ReplayResult, **scenario_keys: Any) -> ReplayResult:
        """Run from the parent of `commit`, and return `result` with the outcome."""
        self.working_copy.reset_to(commit.parent_id)
        start_time = time.monotonic()
        try:
            run_id = api.submit_run(self._build_scenario(commit, **scenario_keys)).id
            try:
                status = api.wait_for_run(run_id)
            except KeyboardInterrupt:
                api.stop_run(run_id, now=True)  # Otherwise the worker would continue to spend.
                raise
        except api.OrchestratorError as error:
            return result.model_copy(update={"error": str(error), "seconds": time.monotonic() - start_time})
        seconds = time.monotonic() - start_time
        delivered_commit = self._resolve_delivered_commit(commit, status.branch)
        has_commit_tree = self.working_copy.git("rev-parse", f"{delivered_commit}^{{tree}}") == commit.tree_id
        return result.model_copy(update={"status": status, "seconds": seconds, "has_commit_tree": has_commit_tree})

    def _resolve_delivered_commit(self, commit: Commit, branch: str) -> str:
        """Return the tip of `branch`, or the parent of `commit` if the run has delivered nothing."""
        return self.working_copy.git.resolve_revision(branch) or commit.parent_id

    def _build_scenario(self, commit: Commit, **scenario_keys: Any) -> Scenario:
        keys = {"goal": commit.message, "repo": str(self.working_copy.path), "gate": self.gate}
        return Scenario.model_validate(keys | {"rounds": ROUND_LIMIT, "search": "off"} | scenario_keys)

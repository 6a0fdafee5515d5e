"""Drafts and saves scenarios with no model, and starts a project's next sprint."""

import itertools
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from orchestrator.api.context import resolve_run
from orchestrator.api.queries import list_runs
from orchestrator.api.resumption import resume_run
from orchestrator.api.source import list_scenario_files, reject_home_directory
from orchestrator.api.submission import submit_run
from orchestrator.delivery.working_tree import merge_working_tree
from orchestrator.errors import InfrastructureError, InvalidInputError, RunAbortedError
from orchestrator.flows.modes import MODES
from orchestrator.git.runner import GitError
from orchestrator.llm.model_resolution import resolve_model
from orchestrator.records.run import Status
from orchestrator.scaffold import ccloop
from orchestrator.scaffold.draft import ScenarioDraft
from orchestrator.scaffold.dry_run import DryRunResult, run_dry_run
from orchestrator.scaffold.project_copy import copy_project
from orchestrator.scaffold.runner_detection import DetectedRunner, detect_runners
from orchestrator.scaffold.sprint_history import find_sprint_history, resolve_project_directory
from orchestrator.scenario import Scenario
from orchestrator.settings import load_settings
from orchestrator.workspace.capture import capture_base
from orchestrator.workspace.pre_commit import find_pre_commit_hook
from orchestrator.workspace.user_repository import UserRepository
from orchestrator.yaml_loader import parse_yaml


def has_model(role: str) -> bool:
    """Check whether the settings give a role a model and a key.

    Args:
        role: The name of a role that uses the main model by default.

    Returns:
        Whether a request for that role can be sent.

    Raises:
        InvalidInputError: The settings are invalid.
    """
    try:
        resolve_model(load_settings(), {}, role, "main")
    except RunAbortedError:
        return False
    return True


def detect_scenario_keys(directory: str | Path) -> dict[str, str]:
    """Detect a project's most likely test command from its files, without running it.

    Args:
        directory: The project's directory.

    Returns:
        The scenario keys `gate` and, if needed, `setup`. It is empty if no test command is detected.

    Raises:
        InvalidInputError: `directory` is not a directory.
        InfrastructureError: The project cannot be read.
    """
    project_directory = resolve_project_directory(directory, must_exist=True)
    with copy_project(load_settings(), project_directory, threading.Event()) as project_copy:
        runners = detect_runners(project_directory, project_copy.mirror)
    return runners[0].scenario_keys if runners else {}


def draft_scenario(
    directory: str | Path, gate: str | None = None, on_progress: Callable[[str], None] = lambda line: None
) -> ScenarioDraft:
    """Draft a scenario with the first detected test command that runs on a copy of the project.

    Args:
        directory: The project's directory.
        gate: The command to try instead of the detected ones, or "none" for no gate.
        on_progress: Receives a line of text before and after each dry run.

    Returns:
        A draft with no `goal`. It has no `gate` either if no test command is detected.

    Raises:
        InvalidInputError: `directory` is not a directory, or is the home directory.
        InfrastructureError: The project cannot be read.
    """
    project_directory = resolve_project_directory(directory, must_exist=True)
    reject_home_directory(project_directory)
    base_keys: dict[str, Any] = {"repo": str(project_directory)}
    if gate is not None and gate.strip().lower() == "none":
        return ScenarioDraft(base_keys | {"gate": "none"})
    with copy_project(load_settings(), project_directory, threading.Event()) as project_copy:
        runners = detect_runners(project_directory, project_copy.mirror) if gate is None else [DetectedRunner(gate)]
        if not runners:
            return ScenarioDraft(base_keys)
        for runner in runners:
            keys = base_keys | runner.scenario_keys
            scenario = ScenarioDraft(keys | {"goal": "Try the gate."}).scenario
            on_progress(f"Trying `{runner.test_command}` on a copy of the project.")
            dry_run = run_dry_run(project_copy, scenario)
            on_progress(f"  {dry_run.outcome}")
            if dry_run.is_runnable:
                return ScenarioDraft(keys, dry_run.notes, dry_run.outcome, dry_run.failed_tests)
    return ScenarioDraft(base_keys | runners[0].scenario_keys, dry_run.notes)


def detect_scenario(
    goal: str,
    directory: str | Path = ".",
    gate: str | None = None,
    on_progress: Callable[[str], None] = lambda line: None,
) -> Scenario:
    """Build a scenario without a file. Its gate is the test command that `init` would find.

    Args:
        goal: The scenario's goal.
        directory: The project's directory.
        gate: The test command, or "none" for no gate. Then nothing is detected.
        on_progress: Receives a line of text before and after each dry run of a detected command.

    Returns:
        A scenario for `submit`.

    Raises:
        InvalidInputError: `goal` is empty, `directory` is not a project's directory, or no test command is detected.
        InfrastructureError: The project cannot be read.
    """
    keys = {"goal": goal, "repo": str(resolve_project_directory(directory, must_exist=True))}
    scenario = parse_yaml(Scenario, "", "submit", keys | {"gate": "none" if gate is None else gate})
    if gate is not None:
        return scenario
    detected_keys = draft_scenario(directory, on_progress=on_progress).keys
    if "gate" not in detected_keys:
        raise InvalidInputError(
            f"No test command was found in {keys['repo']}. Run this in the project's root directory, give --gate "
            "COMMAND, or use --gate none for work that nothing can check."
        )
    return ScenarioDraft(detected_keys | keys).scenario


def find_hook_check(draft: ScenarioDraft) -> str:
    """Find the command that would run the project's pre-commit hook as a check.

    Args:
        draft: A complete draft.

    Returns:
        The command, or an empty string if the project has no hook or the gate already runs it.

    Raises:
        InvalidInputError: `draft` is not a valid scenario.
    """
    scenario = draft.scenario
    directory = Path(scenario.repo)
    repository = UserRepository.find_containing(directory)
    hook = find_pre_commit_hook(repository, directory) if repository else None
    return hook.command if hook and not hook.is_check_of(scenario) else ""


def dry_run_gate(scenario: Scenario) -> DryRunResult:
    """Run a scenario's setup and gate on a copy of its project.

    Args:
        scenario: A scenario whose `repo` is an absolute path.

    Returns:
        Whether the gate runs, whether it is met, and a description of the outcome.

    Raises:
        InfrastructureError: The project cannot be read.
    """
    with copy_project(load_settings(), Path(scenario.repo), threading.Event()) as project_copy:
        return run_dry_run(project_copy, scenario)


def convert_ccloop_config(config_file: str | Path) -> ScenarioDraft:
    """Convert a CC-Loop configuration to a draft. Nothing in the file is executed.

    Args:
        config_file: A file of shell-style `KEY="value"` lines.

    Returns:
        A draft whose notes list what could not be converted. It has no `goal` or `gate` if the file has none.

    Raises:
        InvalidInputError: The file is missing or invalid.
    """
    return ccloop.convert_config(Path(config_file))


def save_draft(draft: ScenarioDraft, path: str | Path | None = None) -> Path:
    """Write a draft to a new scenario file. No file is overwritten.

    Args:
        draft: A complete draft.
        path: The file to create. The default is the first unused of `scenario.yaml`, `scenario-2.yaml` and so on.

    Returns:
        The path of the file.

    Raises:
        InvalidInputError: `draft` is not a valid scenario, or the file cannot be created.
    """
    file = Path(path) if path else _find_unused_scenario_path()
    repo = _format_repo_path(Path(draft.scenario.repo), file.absolute().parent.resolve())
    try:
        with file.open("x", encoding="utf-8") as stream:
            stream.write(ScenarioDraft(draft.keys | {"repo": repo}).text)
    except OSError as error:
        raise InvalidInputError(f"Cannot create {file}: {error.strerror}.") from None
    return file


def _find_unused_scenario_path() -> Path:
    numbered_names = (f"scenario-{number}.yaml" for number in itertools.count(2))
    names = itertools.chain(["scenario.yaml"], numbered_names)
    return Path(next(name for name in names if not os.path.lexists(name)))


def _format_repo_path(repo: Path, scenario_directory: Path) -> str:
    """Return `repo` relative to `scenario_directory` if either contains the other, or else absolute."""
    if not repo.is_relative_to(scenario_directory) and not scenario_directory.is_relative_to(repo):
        return str(repo)
    relative_path = os.path.relpath(repo, scenario_directory)
    return relative_path if relative_path.startswith(".") else f"./{relative_path}"


def list_passed_sprints(directory: str | Path) -> list[str]:
    """List the sprints that have passed in a project.

    Args:
        directory: The project's directory, which need not exist.

    Returns:
        The sprints' commit subjects, oldest first.

    Raises:
        InvalidInputError: `directory` is a file.
    """
    history = find_sprint_history(resolve_project_directory(directory, must_exist=False))
    return history.subjects if history else []


def find_sprint_run_to_resume(directory: str | Path) -> Status | None:
    """Find the run that a project's next sprint must continue, because the working tree lacks its sprints.

    Args:
        directory: The project's directory, which need not exist.

    Returns:
        That run's status, or None if the next sprint can start from the working tree.

    Raises:
        InvalidInputError: A sprint is in progress, or the earlier sprints are only on the branch of a deleted run.
    """
    project_directory = resolve_project_directory(directory, must_exist=False)
    sprint_runs = [status for status in list_runs(brief=True) if _is_sprint_run_of(status, project_directory)]
    for status in sprint_runs:
        if not status.ended:
            raise InvalidInputError(
                f"Run {status.id} has a sprint in progress in {project_directory} ({status.state}). "
                "Stop it, or wait until it ends."
            )
    history = find_sprint_history(project_directory)
    if history is None or history.is_in_working_tree:
        return None
    for status in sprint_runs:
        if status.branch == history.branch:
            return status
    raise InvalidInputError(
        f"The earlier sprints are only on the branch of a deleted run. Merge it first: git merge {history.branch}"
    )


def _is_sprint_run_of(status: Status, project_directory: Path) -> bool:
    mode = MODES.get(status.mode)  # A newer release may have stored a mode that this one lacks.
    if mode is None or not mode.builds_app or not project_directory.is_relative_to(status.repo):
        return False
    return get_project_directory(status.id) == str(project_directory)


def get_project_directory(run: str) -> str:
    """Read the directory that a run was submitted for. Unlike its status's `repo`, it may be inside a repository.

    Args:
        run: The run's id, a prefix of it, or "last".

    Returns:
        The scenario's `repo`: an absolute path on the submitter's host, or a git URL.

    Raises:
        InvalidInputError: `run` matches no run or several, or a newer release stored the run.
    """
    return resolve_run(run).load_spec().scenario.repo


def import_project_changes(directory: str | Path) -> Status | None:
    """Merge the changes in a project's working tree into the branch that its next sprint continues.

    Args:
        directory: The project's directory, which need not exist.

    Returns:
        The status of that branch's run, or None if the next sprint starts from the working tree.

    Raises:
        InvalidInputError: A sprint is in progress, or the changes conflict with the earlier sprints.
        InfrastructureError: git has failed.
    """
    status = find_sprint_run_to_resume(directory)
    if status is None:
        return None
    handle = resolve_run(status.id)
    spec = handle.load_spec()
    project_directory = Path(spec.scenario.repo)
    try:
        if repository := handle.host.find_repository(spec):
            omitted_files = list_scenario_files(project_directory / "scenario.yaml")
            origin = capture_base(repository, project_directory, spec.origin.home_id, omitted_files).origin
            tree = repository.git("rev-parse", f"{origin.filters.stored_base or origin.base}^{{tree}}")
            with handle.host.open_branch(spec, repository) as branch:
                merge_working_tree(branch, tree)
    except (RunAbortedError, GitError, OSError) as error:
        raise InfrastructureError(f"Cannot read the changes in {project_directory}: {error}") from error
    return status


def start_sprint(directory: str | Path, brief: str) -> Status:
    """Start a sprint that builds on a project's earlier sprints and its current files, and return at once.

    Args:
        directory: The project's directory, which is created if needed.
        brief: What the sprint should build.

    Returns:
        The status of the new run, or of the resumed run that holds the earlier sprints.

    Raises:
        InvalidInputError: `brief` is empty, a sprint is in progress, or the run cannot be submitted or resumed.
    """
    if not brief.strip() or "\0" in brief:
        raise InvalidInputError("A sprint needs a brief: text that is not empty and has no NUL character.")
    if previous_run := import_project_changes(directory):
        return resume_run(previous_run.id, goal=brief, rounds=load_settings().sprint_tries)
    repo = str(resolve_project_directory(directory, must_exist=False))
    return submit_run(Scenario(goal=brief, repo=repo, mode="sprint", gate=()))

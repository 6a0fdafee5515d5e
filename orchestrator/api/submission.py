"""Submits a run: loads and validates its scenario, and stores its spec and base in Redis."""

import re
import secrets
from collections.abc import Iterator, Mapping
from pathlib import Path

import yaml
from pydantic import TypeAdapter, ValidationError

from orchestrator.api.context import find_host_with_runs
from orchestrator.api.project_config import capture_project
from orchestrator.api.services import list_redis_warnings
from orchestrator.api.source import capture_source, is_url, pack_hidden_tests, validate_source
from orchestrator.api.status_reader import read_status
from orchestrator.browser import chromium
from orchestrator.errors import InvalidInputError
from orchestrator.flows.modes import MODES
from orchestrator.flows.specs import list_model_scenarios
from orchestrator.git.merge import check_git_version
from orchestrator.records.role import Role
from orchestrator.records.run import Event, RunSpec, Status
from orchestrator.records.script import RoleScript
from orchestrator.roles import load_roles
from orchestrator.sandbox.probe import check_sandbox
from orchestrator.scaffold.sprint_history import find_sprint_history
from orchestrator.scenario import Scenario, override_scenario
from orchestrator.services.connection import connect_redis
from orchestrator.services.private_workers import start_private_worker
from orchestrator.services.queue_selection import acquire_queue, check_models
from orchestrator.settings import Settings, load_settings
from orchestrator.steps.host_context import HostContext
from orchestrator.store.queries import has_run
from orchestrator.store.run import ANCESTORS_ATTACHMENT
from orchestrator.text import format_list, replace_surrogates, suggest_spelling, truncate_line
from orchestrator.workspace.capture import CapturedBase
from orchestrator.workspace.user_repository import UserRepository
from orchestrator.workspace.withheld_variables import describe_withheld_variables
from orchestrator.yaml_loader import load_yaml_data, parse_yaml, read_yaml_file


def load_scenario(
    path: str | Path, mode: str | None = None, rounds: int | None = None, *, goal: str | None = None
) -> Scenario:
    """Read and validate a scenario file.

    Args:
        path: The scenario file.
        mode: A replacement for the file's `mode`.
        rounds: A replacement for the file's `rounds`.
        goal: A replacement for the file's `goal`. The file then needs none.

    Returns:
        The scenario, with absolute paths.

    Raises:
        InvalidInputError: The file is missing or invalid.
    """
    return _read_scenario_file(Path(path), {"mode": mode, "rounds": rounds, "goal": goal})


def submit_run(
    scenario: str | Path | Scenario,
    mode: str | None = None,
    rounds: int | None = None,
    *,
    goal: str | None = None,
    ref: str | None = None,
    run_id: str | None = None,
) -> Status:
    """Start a run, and return at once. With no cluster, start the private Redis and a private worker too.

    Args:
        scenario: A scenario file, or a `Scenario` whose paths and roles are relative to the current directory.
        mode: A replacement for the scenario's `mode`.
        rounds: A replacement for the scenario's `rounds`.
        goal: A replacement for the scenario's `goal`. A file then needs none.
        ref: A replacement for the scenario's `ref`.
        run_id: The run's id, as 8 lowercase hexadecimal digits. If that run exists, nothing is started.

    Returns:
        The new run's status.

    Raises:
        InvalidInputError: The scenario or its repository is invalid, or a model has no key.
        InfrastructureError: Redis or git has failed.
    """
    if run_id is not None and not re.fullmatch("[0-9a-f]{8}", run_id):
        raise InvalidInputError(f"run_id: '{truncate_line(run_id)}' is not 8 lowercase hexadecimal digits.")
    if run_id and (host := find_host_with_runs()) and has_run(host.redis, run_id):
        return read_status(host, run_id)
    run_id = run_id or secrets.token_hex(4)
    overrides = {"mode": mode, "rounds": rounds, "goal": goal, "ref": ref}
    if isinstance(scenario, Scenario):
        return _submit_scenario(_resolve_paths(override_scenario(scenario, overrides), Path.cwd()), None, run_id)
    return _submit_scenario(_read_scenario_file(Path(scenario), overrides), Path(scenario), run_id)


def find_directory_without_git(scenario: str | Path | Scenario) -> Path | None:
    """Find the directory in which submitting a scenario would create a git repository.

    Args:
        scenario: A scenario file, or a `Scenario` whose paths are relative to the current directory.

    Returns:
        The scenario's `repo` if it is an existing directory outside any repository, or else None.

    Raises:
        InvalidInputError: The scenario or its repository is invalid.
    """
    resolved = _resolve_paths(scenario, Path.cwd()) if isinstance(scenario, Scenario) else load_scenario(scenario)
    validate_source(resolved)
    directory = Path(resolved.repo)
    is_used_in_place = not resolved.script and not is_url(resolved.repo) and directory.is_dir()
    return directory if is_used_in_place and not UserRepository.find_containing(directory) else None


def _read_scenario_file(path: Path, overrides: Mapping[str, object]) -> Scenario:
    if not path.exists() or path.is_dir():
        raise InvalidInputError(f"There is no scenario file {path}. `orchestrator init --goal TEXT` writes one.")
    scenario = parse_yaml(Scenario, read_yaml_file(path), str(path), overrides)
    return _resolve_paths(scenario, path.absolute().parent)


def _submit_scenario(scenario: Scenario, scenario_file: Path | None, run_id: str) -> Status:
    settings = load_settings()
    roles = load_roles(scenario_file.absolute().parent if scenario_file else Path.cwd())
    script = _load_script(scenario)
    scenario = _complete_task_budgets(_apply_default_rounds(scenario, settings))
    validate_source(scenario)
    project = capture_project(settings, scenario)
    roles |= {name: role for name, role in project.roles.items() if name not in roles}
    if scenario.tasks:
        check_git_version()
    for own_scenario in list_model_scenarios(scenario):
        _check_role_names(own_scenario, roles)
    if MODES[scenario.mode].builds_app and not settings.redis_url:
        chromium.check_chromium(settings, scenario)
    model_notes = check_models(settings, scenario, roles)

    if not settings.redis_url:
        # Started early, so that it loads while Redis starts and the repository is captured.
        start_private_worker(settings, scenario.sandbox)
    host = HostContext(settings, connect_redis(settings))
    if scenario.sandbox and not settings.redis_url:
        check_sandbox(settings.isolation)
    source = capture_source(settings, scenario, run_id, scenario_file)
    base = source.base
    attachments = pack_hidden_tests(scenario) | {ANCESTORS_ATTACHMENT: " ".join(base.ancestors).encode()}
    attachments |= project.attachments
    spec = RunSpec(
        id=run_id,
        scenario=scenario,
        roles=roles,
        origin=base.origin,
        script=script,
        branch_name=source.branch_name,
        has_evidence_rules=MODES[scenario.mode].requires_evidence,
        earlier_sprint_count=_count_earlier_sprints(scenario),
    )
    notes = [*_generate_notes(settings, spec, base), *project.notes, *model_notes]
    events = [Event(kind="note", text=note) for note in notes]
    events += [Event(kind="note", text=warning, ok=False) for warning in list_redis_warnings()]
    with acquire_queue(settings, scenario) as queue:
        host.get_run(run_id).create_run(spec, queue, base.packs, attachments, events)
    return read_status(host, run_id)


def _count_earlier_sprints(scenario: Scenario) -> int:
    """Return the number of sprints of other runs whose work is in the files that `scenario` starts from."""
    if not MODES[scenario.mode].builds_app or scenario.script or scenario.ref or is_url(scenario.repo):
        return 0
    history = find_sprint_history(Path(scenario.repo))
    return len(history.subjects) if history and history.is_in_working_tree else 0


def _apply_default_rounds(scenario: Scenario, settings: Settings) -> Scenario:
    """Return `scenario` with the setting `sprint_tries` as its `rounds`, if it is a sprint that sets none."""
    if MODES[scenario.mode].builds_app and settings.sprint_tries and "rounds" not in scenario.model_fields_set:
        return scenario.model_copy(update={"rounds": settings.sprint_tries})
    return scenario


def _complete_task_budgets(scenario: Scenario) -> Scenario:
    """Return `scenario` with the backlog's limit wherever a task's own `budget` sets none."""
    tasks = []
    for task in scenario.tasks:
        if task.budget:
            own_limits = {name: getattr(task.budget, name) for name in task.budget.model_fields_set}
            task = task.model_copy(update={"budget": scenario.budget.model_copy(update=own_limits)})
        tasks.append(task)
    return scenario.model_copy(update={"tasks": tuple(tasks)})


def _resolve_paths(scenario: Scenario, base_directory: Path) -> Scenario:
    """Return `scenario` with its relative paths resolved against `base_directory`."""

    def resolve_path(path: str | None) -> str | None:
        try:
            return path and str((base_directory / Path(path).expanduser()).resolve())
        except RuntimeError:
            raise InvalidInputError(
                f"The path '{truncate_line(path or '')}' names a user that does not exist. "
                "For your own home directory, start it with '~/'."
            ) from None

    def resolve_sandbox_paths(paths: tuple[str, ...]) -> tuple[str | None, ...]:
        # Each worker expands `~` to its own home directory.
        return tuple(path if path.startswith("~") else resolve_path(path) for path in paths)

    updates: dict[str, object] = {
        "repo": scenario.repo if is_url(scenario.repo) else resolve_path(scenario.repo),
        "script": resolve_path(scenario.script),
        "gate": tuple(check.model_copy(update={"hidden": resolve_path(check.hidden)}) for check in scenario.gate),
    }
    if sandbox := scenario.sandbox:
        updates["sandbox"] = sandbox.model_copy(
            update={key: resolve_sandbox_paths(getattr(sandbox, key)) for key in ("read", "write", "sockets")}
        )
    return scenario.model_copy(update=updates)


def _load_script(scenario: Scenario) -> tuple[RoleScript, ...]:
    if not scenario.script:
        return ()
    try:
        role_scripts = TypeAdapter(tuple[RoleScript, ...]).validate_python(load_yaml_data(Path(scenario.script)))
    except (yaml.YAMLError, ValidationError) as error:
        raise InvalidInputError(f"script: {scenario.script}: {truncate_line(str(error), 400)}") from None
    if not role_scripts:
        raise InvalidInputError(f"script: {scenario.script} has no replies.")
    task_ids = {task.id.casefold() for task in scenario.tasks}
    for role_script in role_scripts:
        if role_script.task and role_script.task.casefold() not in task_ids:
            raise InvalidInputError(f"script: {scenario.script}: the scenario has no task {role_script.task!r}.")
    return role_scripts


def _check_role_names(scenario: Scenario, roles: dict[str, Role]) -> None:
    valid_names = [*roles, "main", "light"]
    for name in scenario.models:
        if name not in valid_names:
            raise InvalidInputError(f"models: there is no role '{name}'. {suggest_spelling(name, valid_names)}")


def _generate_notes(settings: Settings, spec: RunSpec, base: CapturedBase) -> Iterator[str]:
    """Yield what the user should know when the run starts."""
    if spec.script:
        script_name = Path(spec.scenario.script or "").name
        yield f"SCRIPTED MODEL: its replies come from {script_name}; tools, git and checks run normally"
        yield f"working on a scratch copy: {spec.origin.location}"
    if spec.scenario.unverified:
        yield "UNVERIFIED: this run has no gate"
    if spec.scenario.sandbox is None:
        yield "the sandbox is off"
    elif settings.isolation == "files" and not settings.redis_url:
        yield "the setting `isolation` is files, so commands share the host's network and process table"
    if spec.origin.dependencies and settings.redis_url and not spec.scenario.setup:
        yield f"workers on other hosts lack {format_list(spec.origin.dependencies)}; `setup` installs them anywhere"
    if withheld_variables_note := describe_withheld_variables(spec.scenario):
        yield withheld_variables_note
    if spec.branch_name:
        yield f"the result goes to the branch {spec.branch}, because the repository has a branch named `orchestrator`"
    yield from map(replace_surrogates, base.notes)

"""The schema of a scenario file, and the field types that settings and roles share with it."""

import difflib
import re
from collections.abc import Generator, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, Literal, Self, get_args

import pytimeparse2
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ByteSize,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_serializer,
    model_validator,
)
from pydantic_core import PydanticCustomError

from orchestrator.errors import InvalidInputError
from orchestrator.text import format_count, suggest_spelling, truncate_line

_HOST_PATTERN = re.compile(r"(\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*(:(?P<port>[0-9]{1,5}))?")
_EFFORT_LEVELS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
_MAX_PORT = 65535
MAX_ROUNDS = 100_000
MAX_ATTEMPTS = 1000
MAX_TASKS = 1000
DEFAULT_PARALLEL_TASKS = 8
_MIN_MEMORY_BYTES = 32_000_000


def _normalize_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _parse_duration(value: object) -> object:
    if not isinstance(value, str):
        return value
    if (seconds := pytimeparse2.parse(value)) is None:
        raise ValueError(f"{value!r} is not a duration. Use a form like 90s, 30m or 12h.")
    return seconds


def _wrap_in_list(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


def _reject_nul(value: str) -> str:
    if "\0" in value:
        raise ValueError("the text contains a NUL character.")
    return value


def _parse_effort(value: str | None) -> str | None:
    if value is None or value in _EFFORT_LEVELS:
        return value
    if value in ("auto", "unset"):
        return None
    raise ValueError(f"{value!r} is not an effort level. Use one of {', '.join(_EFFORT_LEVELS)} or auto.")


CaseInsensitive = BeforeValidator(_normalize_case)
Text = Annotated[str, Field(min_length=1), AfterValidator(_reject_nul)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_wrap_in_list)]
Switch = Annotated[bool, CaseInsensitive]
Seconds = Annotated[float, BeforeValidator(_parse_duration), Field(gt=0)]
Effort = Annotated[str | None, CaseInsensitive, AfterValidator(_parse_effort)]
Isolation = Literal["full", "files"]
"""`files` does without namespaces, so it confines little but the content of files."""
Mode = Literal["solo", "team", "sprint", "evolve"]
"""The keys of `flows.modes.MODES`, which this module cannot import."""
TaskMode = Literal["solo", "team"]
"""The modes that can repair a change after its base has moved."""


def _is_gate_optional(mode: object) -> bool:
    """Return whether `mode` verifies results without a gate, as a sprint's evaluator does."""
    return mode == "sprint"


class ConfigModel(BaseModel):
    """The base class of each section of a user-written file. It rejects unknown keys with a spelling hint."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        str_strip_whitespace=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _reject_unknown_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        for key in data:
            if key not in cls.model_fields:
                context = {"key": key, "hint": suggest_spelling(key, cls.model_fields)}
                raise PydanticCustomError("unknown_key", "unknown key. {hint}", context)
        return data


class CheckConfig(ConfigModel):
    """One check of the gate: a test command, a plain command or a benchmark."""

    test: Text | None = Field(None, description="A shell command that runs tests.")
    command: Text | None = Field(None, description="A shell command. The check passes if its exit status is 0.")
    benchmark: Text | None = Field(None, description="A shell command that is timed, or that prints `metric`.")
    junit: Text | None = Field(None, description="The path or glob of the JUnit XML files that `test` writes.")
    hidden: Text | None = Field(None, description="A directory of tests that the gate runs and agents cannot read.")
    metric: Text | None = Field(
        None, description="The name of the metric that `benchmark` prints. Default: wall time, in seconds."
    )
    better: Annotated[Literal["higher", "lower"] | None, CaseInsensitive] = Field(
        None, description="The direction in which the metric improves."
    )
    target: float | None = Field(None, description="The value that the metric must reach, in the metric's unit.")
    timeout: Seconds = Field(1800, description="The time limit for one execution of the command, in seconds.")

    @model_validator(mode="after")
    def _validate_kind(self) -> Self:
        if sum(command is not None for command in (self.test, self.command, self.benchmark)) != 1:
            raise ValueError("a check has exactly one of 'test', 'command' and 'benchmark'.")
        for kind, keys in (("test", ("junit", "hidden")), ("benchmark", ("metric", "better", "target"))):
            for key in keys:
                if getattr(self, key) is not None and self.kind != kind:
                    raise ValueError(f"'{key}' belongs to a '{kind}' check.")
        if self.metric and not self.better:
            raise ValueError("a metric needs 'better: higher' or 'better: lower'.")
        if not self.metric and self.better == "higher":
            raise ValueError("'better: higher' needs a 'metric'; without one, wall time is measured.")
        return self

    @property
    def kind(self) -> Literal["test", "command", "benchmark"]:
        if self.test:
            return "test"
        return "command" if self.command else "benchmark"

    @property
    def command_line(self) -> str:
        """The shell command."""
        return self.test or self.command or self.benchmark or ""


DEFAULT_BUDGET_USD = 20


class Budget(ConfigModel):
    """The limits of a run."""

    usd: float = Field(
        DEFAULT_BUDGET_USD,
        gt=0,
        description="The cost limit, in US dollars. If it is set, every model needs a known price.",
    )
    tokens: int = Field(100_000_000, gt=0, description="The limit on the sum of input, output and cache tokens.")
    time: Seconds = Field(
        12 * 3600, description="The limit on the time during which at least one step runs, in seconds."
    )

    @property
    def is_usd_explicit(self) -> bool:
        """Whether the user has set `usd`, even to its default value."""
        return "usd" in self.model_fields_set

    def __iter__(self) -> Generator[tuple[str, Any]]:
        """Yield the limits, without a default `usd`, so that a copy made with `dict` does not make it explicit."""
        yield from ((name, value) for name, value in super().__iter__() if name != "usd" or self.is_usd_explicit)

    @model_serializer(mode="wrap")
    def _store_explicit_flag(self, serialize: SerializerFunctionWrapHandler) -> Any:
        return serialize(self) | {"is_usd_explicit": self.is_usd_explicit}

    @model_validator(mode="before")
    @classmethod
    def _load_explicit_flag(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict):
            return data
        limits = dict(data)
        if isinstance(limits.get("is_usd_explicit"), bool):
            is_explicit = limits.pop("is_usd_explicit")
        else:
            # Format 1 stores every limit and no flag.
            is_format_1 = info.mode == "json" and limits.keys() == cls.model_fields.keys()
            is_explicit = not is_format_1
        if not is_explicit and limits.get("usd") == DEFAULT_BUDGET_USD:
            del limits["usd"]
        return limits


def _expand_model_name(value: object) -> object:
    return {"model": value} if isinstance(value, str) else value


class ModelChoice(ConfigModel):
    """The model, provider, effort and fallback for a role or tier."""

    model: Text | None = Field(None, description="The model's name, or an alias such as `sonnet` or `inherit`.")
    provider: Annotated[Text | None, CaseInsensitive] = Field(
        None, description="The name of an entry of `providers` in the workers' settings."
    )
    effort: Effort = Field(None, description="The reasoning effort, such as `low`, `high` or `max`.")
    fallback: Annotated[ModelChoice | None, BeforeValidator(_expand_model_name)] = Field(
        None, description="The model that continues after a refusal or a long outage: a name, or an entry like this."
    )


Models = dict[str, Annotated[ModelChoice, BeforeValidator(_expand_model_name)]]


class AppConfig(ConfigModel):
    """How to start the app of a sprint."""

    start: Text = Field(description="A shell command that starts the app on the port `$PORT`.")
    timeout: Seconds = Field(60, description="The time limit for the app to start and respond, in seconds.")


def _parse_network(value: object) -> object:
    """Return `value` as a switch, "packages", or a tuple of hosts. A single host needs no list."""
    value = _normalize_case(value)
    if isinstance(value, list | tuple):
        return tuple(map(_parse_host, value))
    if value == "packages":
        return value
    if isinstance(value, str) and re.search(r"[.:]", value):
        return (_parse_host(value),)
    try:
        return TypeAdapter(bool).validate_python(value)
    except ValidationError:
        raise ValueError(f"{value!r} is not packages, on, off or a list of hosts.") from None


def _parse_host(value: object) -> str:
    host = str(_normalize_case(value))
    match = _HOST_PATTERN.fullmatch(host)
    if not match or not 0 < int(match["port"] or 1) <= _MAX_PORT:
        raise ValueError(f"{value!r} is not a host. Use a form like example.com, '*.example.com' or example.com:5432.")
    if re.fullmatch(r"localhost|127(\.\d+){3}", host):
        raise ValueError(f"{value!r} is the host's loopback. List the ports that commands may reach in 'ports'.")
    return host


def _parse_size(value: object) -> object:
    if value is None:
        return None
    with suppress(ValidationError):
        if (byte_count := TypeAdapter(ByteSize).validate_python(value)) >= _MIN_MEMORY_BYTES:
            return int(byte_count)
    raise ValueError(f"{value!r} is not a size of at least 32MB. Use a form like 500MB or 8GB.")


class SandboxConfig(ConfigModel):
    """The access that commands have in addition to the sandbox's defaults, and their limits."""

    read: Texts = Field((), description="Additional paths that commands may read.")
    write: Texts = Field((), description="Additional paths that commands may write.")
    env: Texts = Field((), description="Additional environment variables that commands inherit from the worker.")
    network: Annotated[Literal["packages"] | bool | tuple[str, ...], BeforeValidator(_parse_network)] = Field(
        "packages",
        description="What commands may reach: `packages` for the package indexes, a list of further hosts, "
        "`on` for the host's whole network, or `off`.",
    )
    ports: Annotated[tuple[Annotated[int, Field(ge=1, le=_MAX_PORT)], ...], BeforeValidator(_wrap_in_list)] = Field(
        (), description="The TCP ports of the host's loopback that commands may reach."
    )
    sockets: Texts = Field((), description="The Unix sockets of the host that commands may reach.")
    memory: Annotated[int | None, BeforeValidator(_parse_size)] = Field(
        None, description="The memory that a step's commands may use together, like `8GB`. Default: 75% of the host's."
    )
    processes: int | None = Field(
        None,
        ge=16,
        le=1_000_000,
        description="The number of processes and threads that they may have. Default: 256 per CPU, and at least 4096.",
    )

    @property
    def allowed_hosts(self) -> tuple[str, ...]:
        """The hosts that `network` lists, in lowercase. Each may start with `*.`, and may end with a port."""
        return self.network if isinstance(self.network, tuple) else ()

    @property
    def is_offline(self) -> bool:
        return self.network is False


TaskId = Annotated[Text, Field(max_length=100, coerce_numbers_to_str=True)]


class TaskConfig(ConfigModel):
    """One task of a backlog. A key that it leaves out has the backlog's value."""

    id: TaskId = Field(description="The task's name in `after` and in the results. Default: its position, from 1.")
    goal: Text = Field(description="What the task should achieve, in natural language.")
    after: Annotated[tuple[TaskId, ...], BeforeValidator(_wrap_in_list)] = Field(
        (), description="The ids of the tasks that must be integrated before this one starts."
    )
    mode: Annotated[TaskMode | None, CaseInsensitive] = Field(None, description="The task's mode.")
    rounds: int | None = Field(None, ge=1, le=MAX_ROUNDS, description="The task's maximum number of rounds.")
    attempts: int | None = Field(None, ge=1, le=MAX_ATTEMPTS, description="The task's parallel candidates per round.")
    models: Models = Field({}, description="Replacements for entries of the backlog's `models`.")
    editable: Texts = Field((), description="Pinned files that this task may change, in addition to the backlog's.")
    budget: Budget | None = Field(None, description="The task's own limits. The backlog's total applies too.")


def _resolve_dependencies(tasks: tuple[TaskConfig, ...]) -> tuple[TaskConfig, ...]:
    """Return `tasks` with each id in `after` spelled as its task spells it. Reject an unknown id and a cycle."""
    ids_by_key: dict[str, str] = {}
    for task in tasks:
        if task.id.casefold() in ids_by_key:
            raise ValueError(f"two tasks have the id {task.id!r}. A task without `id` has its position as its id.")
        ids_by_key[task.id.casefold()] = task.id
    dependencies: dict[str, tuple[str, ...]] = {}
    for task in tasks:
        for name in task.after:
            if name.casefold() not in ids_by_key:
                matches = difflib.get_close_matches(name, ids_by_key.values(), n=1)
                hint = f" Did you mean {matches[0]!r}?" if matches else ""
                raise ValueError(f"task {task.id!r} is after {name!r}, but no task has that id.{hint}")
        dependencies[task.id] = tuple(dict.fromkeys(ids_by_key[name.casefold()] for name in task.after))
    try:
        TopologicalSorter(dependencies).prepare()
    except CycleError as error:
        raise ValueError(f"`after` has a cycle: {truncate_line(' after '.join(error.args[1][::-1]), 300)}.") from None
    return tuple(task.model_copy(update={"after": dependencies[task.id]}) for task in tasks)


class Scenario(ConfigModel):
    """A run's goal or tasks, repository, gate and limits."""

    goal: Annotated[str, AfterValidator(_reject_nul)] = Field(
        description="What the run should achieve, in natural language. A backlog has `tasks` instead."
    )
    tasks: Annotated[tuple[TaskConfig, ...], AfterValidator(_resolve_dependencies)] = Field(
        (), description=f"The tasks of a backlog, at most {MAX_TASKS:,}: each is a goal, or an entry with a `goal`."
    )
    parallel: int = Field(
        DEFAULT_PARALLEL_TASKS, ge=1, le=MAX_TASKS, description="In a backlog, the number of tasks at work at once."
    )
    repo: Text = Field(".", description="The repository: a path relative to the scenario file, or a git URL.")
    ref: Text | None = Field(
        None, description="The branch, tag or commit to start from. Default: the working tree, or a URL's HEAD."
    )
    mode: Annotated[Mode, CaseInsensitive] = Field(
        "solo", description="Selects the roles and the order in which they work."
    )
    rounds: int = Field(
        20,
        ge=1,
        le=MAX_ROUNDS,
        description="The maximum number of rounds. In sprint mode, the maximum number of tries per sprint.",
    )
    attempts: int = Field(
        1, ge=1, le=MAX_ATTEMPTS, description="The number of candidates that are built in parallel in each round."
    )
    setup: Text | None = Field(None, description="A shell command that prepares a new workspace.")
    gate: tuple[CheckConfig, ...] = Field(
        description="The checks that evaluate a candidate: a test command, a list of checks, or `none`."
    )
    protect: Texts = Field((), description="Protected paths. The gate rejects a candidate that changes one.")
    editable: Texts = Field((), description="Pinned files, such as tests, that a candidate may change or delete.")
    known_failures: Texts = Field(
        (), description="Tests that fail on the base and may go on failing: ids, files, or patterns with `*`."
    )
    review: Switch = Field(
        default=True, description="In solo and team mode, whether the verifier must pass the result."
    )
    models: Models = Field({}, description="The model for each role: a model's name, or a `model` and a `provider`.")
    budget: Budget = Field(
        default_factory=Budget, description="Limits on cost, tokens and time. The run ends when it reaches any of them."
    )
    sprints: int = Field(1, ge=1, description="In sprint mode, the number of passed sprints after which the run ends.")
    app: AppConfig | None = Field(None, description="In sprint mode, how to start the app that the evaluator tests.")
    search: Switch = Field(default=True, description="Whether roles get the web tools, `Search` and `Fetch`.")
    mcp: Texts = Field((), description="The servers of the repository's `.mcp.json` that the run may start, by name.")
    sandbox: SandboxConfig | None = Field(
        default_factory=SandboxConfig,
        description="Additional access for sandboxed commands, or `off` to disable the sandbox.",
    )
    runner: Annotated[Literal["builtin", "claude-code"], CaseInsensitive] = Field(
        "builtin", description="The agent loop that executes a role's steps."
    )
    script: Text | None = Field(
        None, description="A file of scripted responses that replaces the model. The run uses a scratch copy of `repo`."
    )

    @model_validator(mode="before")
    @classmethod
    def _default_optional_gate(cls, data: Any) -> Any:
        if isinstance(data, dict) and _is_gate_optional(_normalize_case(data.get("mode"))):
            return {"gate": (), **data}
        return data

    @model_validator(mode="before")
    @classmethod
    def _default_backlog_goal(cls, data: Any) -> Any:
        return {"goal": "", **data} if isinstance(data, dict) and "tasks" in data else data

    @field_validator("tasks", mode="before")
    @classmethod
    def _expand_tasks(cls, value: Any) -> Any:
        """Expand a task that is only a goal, and give each task without an id its position."""
        if not isinstance(value, list | tuple):
            return value
        if len(value) > MAX_TASKS:
            raise ValueError(f"there are {len(value):,} tasks, which exceeds the limit of {MAX_TASKS:,}.")
        for position, task in enumerate(value, start=1):
            if isinstance(task, dict) and len(task) == 1 and task.keys().isdisjoint(TaskConfig.model_fields):
                raise ValueError(f"task {position} has no `goal`. If it is text that holds ': ', quote it.")
        tasks = ({"goal": task} if isinstance(task, str) else task for task in value)
        return [
            {"id": str(position), **task} if isinstance(task, dict) else task
            for position, task in enumerate(tasks, start=1)
        ]

    @model_validator(mode="after")
    def _validate_work(self) -> Self:
        if self.goal and self.tasks:
            raise ValueError("a scenario has either `goal` or `tasks`, not both.")
        if not self.goal and not self.tasks:
            raise ValueError("a scenario needs a `goal` that is not empty, or at least one entry in `tasks`.")
        if self.tasks and self.mode not in get_args(TaskMode):
            raise ValueError(f"`tasks` needs solo or team mode, not {self.mode} mode.")
        if not self.tasks and self.parallel != DEFAULT_PARALLEL_TASKS:
            raise ValueError("`parallel` needs `tasks`. For parallel work on one goal, set `attempts`.")
        return self

    @field_validator("gate", mode="before")
    @classmethod
    def _expand_gate(cls, value: Any, info: ValidationInfo) -> Any:
        """Expand the short forms of `gate`: `none`, a single check, and a string for a `test` check."""
        if value == [] and info.mode == "python" and not _is_gate_optional(info.data.get("mode")):
            raise ValueError("it has no check. For an unverified run, write 'gate: none'.")
        if _normalize_case(value) == "none":
            return ()
        checks = [value] if isinstance(value, str | dict) else value
        if not isinstance(checks, list):
            return checks
        return [{"test": check} if isinstance(check, str) else check for check in checks]

    @field_validator("sandbox", mode="before")
    @classmethod
    def _expand_sandbox_switch(cls, value: Any) -> Any:
        if not isinstance(value, str | bool):
            return value
        return SandboxConfig() if TypeAdapter(Switch).validate_python(value) else None

    @property
    def title(self) -> str:
        """The goal or, for a backlog, the start of its tasks' goals."""
        if not self.tasks:
            return self.goal
        goals = "; ".join(truncate_line(task.goal).removesuffix(".") for task in self.tasks[:10])
        return f"{format_count(len(self.tasks), 'task')}: {truncate_line(goals, 300)}"

    @property
    def unverified(self) -> bool:
        """Whether neither a gate nor an evaluator verifies the result."""
        return not self.gate and not _is_gate_optional(self.mode)


def override_scenario(scenario: Scenario, overrides: Mapping[str, object]) -> Scenario:
    """Return `scenario` with those of `overrides` that are not None. Raise InvalidInputError for an invalid value."""
    values = {name: getattr(scenario, name) for name in scenario.model_fields_set}
    values |= {name: value for name, value in overrides.items() if value is not None}
    try:
        return Scenario.model_validate(values)
    except ValidationError as error:
        first_error = error.errors()[0]
        message = first_error["msg"].removeprefix("Value error, ")
        raise InvalidInputError(": ".join([*map(str, first_error["loc"][-1:]), message])) from None

"""A sample of each stored model, with no field at its default."""

import types
import typing

from pydantic import BaseModel

from orchestrator.records.check_results import CanaryResult, CheckResult
from orchestrator.records.forge import ForgeLink, WatchedIssue
from orchestrator.records.journal import CompactionEntry, JournalLine, ModelResponse, ToolResult, UserMessage
from orchestrator.records.run import Event, RunSpec, RunSummary
from orchestrator.records.search import SearchResult
from orchestrator.records.step import Round, StepResult
from orchestrator.scenario import DEFAULT_PARALLEL_TASKS, CheckConfig, TaskConfig

STORED_MODELS = {
    "spec": RunSpec,
    "run summary": RunSummary,
    "round": Round,
    "step result": StepResult,
    "event": Event,
    "search result": SearchResult,
    "check result": CheckResult,
    "canary result": CanaryResult,
    "user message": UserMessage,
    "model response": ModelResponse,
    "tool result": ToolResult,
    "compaction entry": CompactionEntry,
    "chat journal line": JournalLine,
    "task": TaskConfig,
    "watched issue": WatchedIssue,
    "forge link": ForgeLink,
}
"""The models that are stored as a whole, by a name that survives a class rename. The others are nested in these."""

# The keys of a check exclude each other, so no single sample has them all.
_SAMPLE_CHECKS = [
    {"test": "pytest", "junit": "report.xml", "hidden": "/hidden", "timeout": 7},
    {"command": "lint", "timeout": 8},
    {"benchmark": "bench", "metric": "score", "better": "higher", "target": 2.5, "timeout": 9},
]
_RESTRICTED_VALUES = {
    "tasks": [],  # They exclude `goal`, so TaskConfig has a sample of its own.
    "parallel": DEFAULT_PARALLEL_TASKS,
    "memory": 8_000_000_000,
    "network": ["example.com"],
    "effort": "high",
    "fallback": {"model": "the-fallback"},
}


def build_sample(model_class):
    """Return the stored form of an instance of `model_class`."""
    values = _build_value(model_class, "sample", None)
    return model_class.model_validate(values).model_dump(mode="json")


def _build_value(annotation, field_name, default):
    """Return a value of the type `annotation` that differs from `default`, and from that of most other fields."""
    origin = typing.get_origin(annotation)
    arguments = typing.get_args(annotation)
    if annotation == tuple[CheckConfig, ...]:
        return _SAMPLE_CHECKS
    if field_name in _RESTRICTED_VALUES:
        return _RESTRICTED_VALUES[field_name]
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = annotation.model_fields.items()
        return {key: _build_value(field.annotation, key, field.default) for key, field in fields}
    if origin in (typing.Annotated, typing.Union, types.UnionType):
        return _build_value(arguments[0], field_name, default)
    if origin is typing.Literal:
        return next((value for value in reversed(arguments) if value != default), default)
    if origin is dict:
        return {"key": _build_value(arguments[1], field_name, None)}
    if origin in (tuple, frozenset, list):
        return [_build_value(argument, field_name, None) for argument in arguments if argument is not ...]
    if annotation is bool:
        return default is not True
    if annotation in (int, float):
        return 30 + len(field_name)
    assert annotation in (str, typing.Any), annotation
    return f"the-{field_name}"

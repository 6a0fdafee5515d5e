"""The Finish tool, with which a role ends its step. Its schema has the fields of RoleReport that the role lists."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from orchestrator.agent.tools.base import Tool, ToolOutput, build_tool_schema
from orchestrator.records.role import Role
from orchestrator.records.step import RoleReport

type ReportValidator = Callable[[RoleReport], None]
"""Raises ToolError to refuse a report. The model gets the message, and continues."""


def create_finish_tool(
    role: Role, validators: Sequence[ReportValidator] = (), extra_fields: Sequence[str] = ()
) -> Tool:
    """Return the Finish tool for `role`, plus `extra_fields`. A report must pass all of `validators`."""

    def submit_report(**fields: Any) -> ToolOutput:
        report = RoleReport(**fields)
        for validate_report in validators:
            validate_report(report)
        return ToolOutput("Finished.", report=report)

    arguments_model = _create_arguments_model((*role.result, *extra_fields), role.verdicts, can_edit=role.can_edit)
    schema = build_tool_schema("Finish", "End your work.", arguments_model)
    # Not read-only, so that it sees the effects of the earlier calls in its turn.
    return Tool("Finish", schema, arguments_model, submit_report, read_only=False)


@cache
def _create_arguments_model(
    field_names: tuple[str, ...], verdicts: tuple[str, ...], *, can_edit: bool
) -> type[BaseModel]:
    report_fields = RoleReport.model_fields
    fields: dict[str, Any] = {
        name: (report_fields[name].annotation, report_fields[name]) for name in ("summary", *field_names)
    }
    if not can_edit:  # Its summary never becomes a commit message.
        fields["summary"] = (str, Field(description="What you found."))
    if "verdict" in fields:
        fields["verdict"] = (Literal[verdicts] | None, None)
    return create_model("Finish", **fields)

"""The MCP server, which lets another agent search the web, and submit and control runs.

A tool function's parameter names are the tool's argument names, and its docstring is the tool's description.
"""

import json
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from orchestrator import api
from orchestrator.errors import InvalidInputError
from orchestrator.records.run import Status
from orchestrator.records.search import SearchCategory
from orchestrator.reporting.text import format_result
from orchestrator.scenario import Mode

MAX_LISTED_RUNS = 20


def search_web(query: str, category: SearchCategory = "general", focus: str = "", follow_up: str = "") -> str:
    """Search the web; get a summary with links and today's date.

    follow_up (a question on earlier results) beats focus, which beats category.
    """
    return api.search_web(query, category, focus, follow_up)


def submit_run(scenario: str, mode: Mode | None = None, rounds: int | None = None) -> str:
    """Start a run of the scenario file at this path, and return its status at once.

    It continues unattended, spends the user's model budget, and delivers a git branch.
    """
    return api.submit_run(scenario, mode, rounds).model_dump_json()


def get_status(run: str = "") -> str:
    """Get one run's status as JSON, by its id or "last". With no run, list the latest."""
    if run:
        return _encode_with_result(api.get_status(run))
    statuses = api.list_runs(MAX_LISTED_RUNS, brief=True)
    return f"[{','.join(status.model_dump_json() for status in statuses)}]"


def send_directive(run: str, text: str) -> str:
    """Put text into the next prompt of the run's deciding role."""
    return api.send_directive(run, text).model_dump_json()


def stop_run(run: str, *, now: bool = False) -> str:
    """Stop a run after its round and a final verification, or now. The user can resume it."""
    return api.stop_run(run, now=now).model_dump_json()


def resume_run(run: str, rounds: int | None = None) -> str:
    """Continue a run that has ended, as after tell. rounds is its new limit. It spends the user's model budget."""
    return api.resume_run(run, rounds=rounds).model_dump_json()


def approve_run(run: str) -> str:
    """Make a needs_review run succeeded. It records a decision of the user: show them its review_items, and ask."""
    return _encode_with_result(api.approve_run(run))


def _encode_with_result(status: Status) -> str:
    """Return `status` as JSON whose first key, `result`, has the facts as text."""
    document = {"result": format_result(status), **status.model_dump(mode="json")}
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def create_server() -> MCPServer:
    """Create the server, and register each tool under its documented name."""
    server = MCPServer("orchestrator", version=version("orchestrator"), log_level="WARNING")

    def add_tool(function: Callable[..., str], *, name: str, is_read_only: bool = False) -> None:
        server.add_tool(
            _convert_errors(function),
            name=name,
            description=" ".join((function.__doc__ or "").split()),
            annotations=ToolAnnotations(read_only_hint=is_read_only),
            structured_output=False,
        )

    add_tool(search_web, name="search", is_read_only=True)
    add_tool(submit_run, name="submit")
    add_tool(get_status, name="status", is_read_only=True)
    add_tool(send_directive, name="tell")
    add_tool(stop_run, name="stop")
    add_tool(resume_run, name="resume")
    add_tool(approve_run, name="approve")
    return server


def _convert_errors[**P](function: Callable[P, str]) -> Callable[P, str]:
    """Wrap `function` to raise ToolError for InvalidInputError. The SDK hides the message of any other exception."""

    @wraps(function)
    def call_function(*args: P.args, **kwargs: P.kwargs) -> str:
        try:
            return function(*args, **kwargs)
        except InvalidInputError as error:
            raise ToolError(str(error)) from None

    return call_function

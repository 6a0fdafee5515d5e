"""Converts a server's tools to the agent's, and their results to text and images."""

import base64
import hashlib
import io
import json
import re
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from orchestrator.agent.tools import images
from orchestrator.agent.tools.base import Tool, ToolError, ToolOutput
from orchestrator.agent.tools.context import ToolContext
from orchestrator.agent.tools.mcp.server import (
    McpInterruptedCallError,
    McpServer,
    McpServerError,
    ServerDescription,
    ToolDescription,
)
from orchestrator.records.journal import Image, ToolCall
from orchestrator.records.role import MCP_TOOL_PREFIX
from orchestrator.text import format_list, truncate_line, truncate_middle

if TYPE_CHECKING:
    from mcp.types import CallToolResult

MAX_TOOLS = 110
"""For all servers together. OpenAI's API accepts 128 tools in a request."""
MAX_NAME_CHARACTERS = 64
MAX_DESCRIPTION_CHARACTERS = 2048
MAX_RESULT_CHARACTERS = 50_000
MAX_RESULT_IMAGES = 5
RESTART_NOTE = "[the server had exited, and was restarted without its state]"
_COMBINATOR_KEYS = ("anyOf", "oneOf", "allOf")


class _AnyArguments(BaseModel, extra="allow"):
    """The server validates the arguments."""


class _McpTool(Tool):
    def parse_arguments(self, call: ToolCall) -> dict[str, Any]:
        """Keep a null argument, which a server may distinguish from an omitted one."""
        return {"arguments": call.arguments | super().parse_arguments(call)}


@dataclass
class McpToolset:
    """The tools of several servers, and their sections of the system prompt."""

    context: ToolContext
    output_directory: Path
    """Receives the whole text of a long result."""
    warn_user: Callable[[str], None]
    tools: list[Tool] = field(default_factory=list)
    prompt_sections: list[str] = field(default_factory=list)

    def add_server(
        self,
        server: McpServer,
        get_description: Callable[[McpServer], ServerDescription] = McpServer.fetch_description,
    ) -> None:
        """Add the tools of `server`. If it does not start, tell both the user and the model."""
        try:
            description = get_description(server)
        except McpServerError as error:
            self.warn_user(self.context.sanitize_text(f"the MCP server '{server.name}' {error}"))
            self.prompt_sections.append(f"The MCP server '{server.name}' did not start, so you lack its tools.")
            return
        if instructions := description.instructions.strip()[:MAX_DESCRIPTION_CHARACTERS]:
            self.prompt_sections.append(f"# MCP server {server.name}\n{instructions}")
        names_by_problem = defaultdict[str, list[str]](list)
        for tool in description.tools:
            if len(self.tools) == MAX_TOOLS:
                names_by_problem[f"they exceed the limit of {MAX_TOOLS} tools"].append(tool.name)
            elif tool.schema_problem:
                names_by_problem[tool.schema_problem].append(tool.name)
            else:
                self.tools.append(self._build_tool(server, tool))
        for problem, names in names_by_problem.items():
            skipped_names = format_list(map(truncate_line, names))
            self.warn_user(f"skipped tools of the MCP server '{server.name}', because {problem}: {skipped_names}")

    def _build_tool(self, server: McpServer, tool: ToolDescription) -> Tool:
        name = _sanitize_name(f"{MCP_TOOL_PREFIX}{server.name}__{tool.name}")
        if len(name) > MAX_NAME_CHARACTERS or any(other.name == name for other in self.tools):
            suffix = hashlib.sha256(f"{server.name}/{tool.name}/{len(self.tools)}".encode()).hexdigest()[:6]
            name = f"{name[: MAX_NAME_CHARACTERS - len(suffix) - 1]}_{suffix}"
        schema = {
            "name": name,
            "description": tool.description[:MAX_DESCRIPTION_CHARACTERS] or tool.name,
            "input_schema": _convert_schema(tool.input_schema),
        }
        # A server's `readOnlyHint` is only a claim, so every call gets a snapshot and none is repeated.
        function = partial(self._call_tool, server, tool.name)
        return _McpTool(name, schema, _AnyArguments, function, read_only=False, is_repeatable=False)

    def _call_tool(self, server: McpServer, tool_name: str, arguments: dict[str, Any]) -> ToolOutput:
        try:
            result, was_restarted = server.call_tool(tool_name, arguments)
        except McpServerError as error:
            message = f"The MCP server '{server.name}' {error}."
            if isinstance(error, McpInterruptedCallError):
                message += "\nThe call may have taken effect. The next call starts a new session."
            return ToolOutput(self.context.sanitize_text(message), is_error=True)
        texts, result_images = _convert_content(result)
        text = self._limit_text([RESTART_NOTE, *texts] if was_restarted else texts)
        return ToolOutput(text, is_error=result.is_error, images=tuple(result_images))

    def _limit_text(self, texts: Iterable[str]) -> str:
        text = self.context.sanitize_text("\n".join(texts))
        if len(text) <= MAX_RESULT_CHARACTERS:
            return text
        path = self.output_directory / f"{secrets.token_hex(4)}.txt"
        path.write_text(text, "utf-8", "replace")
        footer = f"[{len(text):,} characters; Read {self.context.format_path(path)} for the rest]"
        return f"{truncate_middle(text, MAX_RESULT_CHARACTERS)}\n{footer}"


def _sanitize_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)


def _convert_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """Return `schema` as an object with properties. Model APIs refuse a union at the top level, so it is merged."""
    branches = [branch for key in _COMBINATOR_KEYS if isinstance(schema.get(key), list) for branch in schema[key]]
    properties: dict[str, Any] = {}
    for branch in (*branches, schema):
        if isinstance(branch, dict) and isinstance(branch.get("properties"), dict):
            properties |= branch["properties"]
    kept_items = {key: value for key, value in schema.items() if key not in (*_COMBINATOR_KEYS, "$schema")}
    return kept_items | {"type": "object", "properties": properties}


def _convert_content(result: CallToolResult) -> tuple[list[str], list[Image]]:
    texts = []
    result_images: list[Image] = []
    for block in result.content:
        if block.type == "text":
            texts.append(block.text)
        elif block.type == "image" and len(result_images) < MAX_RESULT_IMAGES:
            try:
                result_images.append(images.load_image(io.BytesIO(base64.b64decode(block.data)), "The image"))
                texts.append("(an image)")
            except (ToolError, ValueError) as error:
                texts.append(f"[omitted an image: {error}]")
        elif block.type == "resource":
            texts.append(getattr(block.resource, "text", f"[omitted the binary resource {block.resource.uri}]"))
        elif block.type == "resource_link":
            texts.append(f"{block.name}: {block.uri}")
        else:
            texts.append(f"[omitted a block of type {block.type}]")
    if not texts and result.structured_content is not None:
        texts.append(json.dumps(result.structured_content, ensure_ascii=False))
    return texts, result_images

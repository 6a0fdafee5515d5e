"""The Glob and Grep tools. Both run `search_program` in the sandbox, so no symlink leads them outside its policy."""

import json
import os
import re
import shlex
import sys
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, cast

import bracex
from pydantic import Field

from orchestrator.agent.tools.base import Hidden, ToolError, define_tool
from orchestrator.agent.tools.context import ToolContext
from orchestrator.agent.tools.file_types import list_type_patterns
from orchestrator.agent.tools.search_program.protocol import ContentQuery, SearchRequest, SearchResponse

SEARCH_TIMEOUT_SECONDS = 60
DEFAULT_RESULT_LIMIT = 250
_GLOB_LIST_ITEM = re.compile(r"(?:\{[^{}]*\}|[^\s,])+")
_OUTSIDE_PREFIX = re.compile(r"(?:/|\$TMPDIR/|(?=\.\./))(?:[^*?[{/]*/)*")
"""The literal directories at the start of a glob that leaves the search directory."""
_PROGRAM_MODULES = ("protocol", "scratch_git", "selection", "matchers", "content", "main")
"""Each imports only those before it."""
_PROGRAM_LOADER = """
import sys, types
for name, source in sources.items():
    module = sys.modules[name] = types.ModuleType(name)
    exec(source, vars(module))
module.main()
"""

_Count = Annotated[int, Field(ge=0, le=10**9)]


@define_tool("Glob", read_only=True)
def find_files(context: ToolContext, pattern: str, path: str = "") -> str:
    """Find files by a pattern such as **/*.py. Glob and Grep skip ignored directories unless you name them."""
    if not pattern.strip("./ "):
        raise ToolError("pattern is empty. Use * for the entries of path, or ** for all files.")
    request = _build_request(context, path, [pattern.strip()])
    response = _execute_request(context, request)
    notes = []
    if not response["lines"] and "/" not in pattern:
        response = _execute_request(context, _build_request(context, path, [f"**/{pattern.strip()}"]))
        notes = ["[none at the top level; these match in subdirectories]"] if response["lines"] else []
    if response["has_more"]:
        notes.append(f"[{len(response['lines'])} of {response['total']}; narrow the pattern]")
    return _format_response(context, response, notes)


@define_tool("Grep", read_only=True)
def search_files(
    context: ToolContext,
    pattern: str,
    path: str = "",
    glob: str = "",
    *,
    file_type: Annotated[str, Field(alias="type")] = "",
    output_mode: Literal["files_with_matches", "content", "count"] | None = None,
    ignore_case: Annotated[bool, Field(alias="-i")] = False,
    lines_after: Annotated[_Count | None, Field(alias="-A")] = None,
    lines_before: Annotated[_Count | None, Field(alias="-B")] = None,
    lines_around: Annotated[_Count, Field(alias="-C")] = 0,
    context_lines: Annotated[Hidden[_Count], Field(alias="context")] = 0,
    line_numbers: Annotated[Hidden[bool | None], Field(alias="-n")] = None,
    only_matching: Annotated[Hidden[bool], Field(alias="-o")] = False,
    multiline: bool = False,
    head_limit: _Count | None = None,
    offset: _Count = 0,
) -> str:
    """Search files by a regular expression. By default it returns only their paths."""
    if "\0" in pattern:
        raise ToolError(r"pattern has a NUL character. Write it as \x00.")
    lines_around = context_lines or lines_around
    has_content_options = bool(lines_after or lines_before or lines_around or only_matching)
    query = ContentQuery(
        pattern=pattern,
        output_mode=output_mode or ("content" if has_content_options or line_numbers else "files_with_matches"),
        ignore_case=ignore_case,
        multiline=multiline,
        only_matching=only_matching,
        line_numbers=line_numbers is not False,
        lines_before=lines_before or lines_around,
        lines_after=lines_after or lines_around,
    )
    request = _build_request(context, path, [_make_recursive(item) for item in _GLOB_LIST_ITEM.findall(glob)])
    request["name_globs"] = list_type_patterns(file_type) if file_type else []
    request["query"] = query
    request["offset"] = offset
    request["limit"] = DEFAULT_RESULT_LIMIT if head_limit is None else head_limit
    response = _execute_request(context, request)

    notes = []
    if has_content_options and query["output_mode"] != "content":
        notes.append('[-A, -B, -C and -o apply only to output_mode "content"]')
    if response["has_more"]:
        notes.append(f"[{response['total']}; more from offset {offset + len(response['lines'])}]")
    if response["lines"]:
        return _format_response(context, response, notes)
    return _format_response(context, response, notes, _explain_empty_result(request, query, response))


def _explain_empty_result(request: SearchRequest, query: ContentQuery, response: SearchResponse) -> str:
    if not response["file_count"]:
        return f"Nothing was searched: no file in {request['path']} matches glob and type."
    if request["offset"]:
        return f"Nothing at offset {request['offset']}: there are {response['total']}."
    if not query["multiline"] and re.search(r"\n|(?<!\\)\\n", query["pattern"]):
        return "No matches within single lines. To match a line break, set multiline."
    if "\\|" in query["pattern"]:
        return r"No matches. \| is a literal bar here; alternatives are separated by |."
    return ""


def _make_recursive(glob: str) -> str:
    """Make a `glob` without a directory match at any depth, as ripgrep does."""
    if "/" in glob.rstrip("/"):
        return glob
    return f"!**/{glob[1:]}" if glob.startswith("!") else f"**/{glob}"


def _build_request(context: ToolContext, path: str, globs: list[str]) -> SearchRequest:
    """Return a request for the files under `path` that match `globs`. A glob that starts with `!` excludes."""
    globs = [glob.removeprefix(f"{context.working_directory}/") or "**" for glob in globs]
    if len(globs) == 1 and (prefix := _OUTSIDE_PREFIX.match(globs[0])):
        path = os.path.join(path, prefix[0])  # noqa: PTH118
        globs = [globs[0].removeprefix(prefix[0]) or "**"]
    context.resolve_path(path)  # The sandbox would report a denied path as missing.
    path = os.path.normpath(path)
    if (context.working_directory / path).is_relative_to(context.working_directory):
        path = os.path.relpath(context.working_directory / path, context.working_directory)
    return SearchRequest(
        path=path,
        globs=_expand_globs(path, [f"{glob}**" if glob.endswith("/") else glob for glob in globs if glob[0] != "!"]),
        excluded_globs=_expand_globs(path, [glob[1:] for glob in globs if glob[0] == "!"]),
        name_globs=[],
        query=None,
        offset=0,
        limit=DEFAULT_RESULT_LIMIT,
    )


def _expand_globs(path: str, globs: list[str]) -> list[str]:
    """Return `globs` in the syntax of `fnmatch`. Each may be relative to `path` or to the working directory."""
    try:
        patterns = [pattern for glob in globs for pattern in bracex.expand(glob, keep_escapes=True)]
    except bracex.ExpansionLimitException:
        raise ToolError("The pattern has too many alternatives.") from None
    patterns = list(map(_convert_to_fnmatch, patterns))
    return [*patterns, *(pattern.removeprefix(f"{path}/") for pattern in patterns if pattern.startswith(f"{path}/"))]


def _convert_to_fnmatch(glob: str) -> str:
    glob = glob.removeprefix("./").replace("[^", "[!")
    glob = re.sub(r"\\(.)", lambda escape: f"[{escape[1]}]" if escape[1] in "*?[" else escape[1], glob)
    return re.sub(r"(^|/)\*\*(?=[^/*])", r"\1**/*", glob)  # `src/**.py` means `src/**/*.py`.


def _execute_request(context: ToolContext, request: SearchRequest) -> SearchResponse:
    interpreter = os.path.realpath(sys.executable)  # The sandbox has the base installation, but not its environments.
    command = shlex.join([interpreter, "-I", "-S", "-X", "utf8", "-c", _read_program(), json.dumps(request)])
    job = context.shell.run(command, SEARCH_TIMEOUT_SECONDS)
    if job.timed_out:
        raise ToolError(f"The search was killed after {SEARCH_TIMEOUT_SECONDS} s. Narrow path or simplify pattern.")
    if not job.succeeded:
        raise ToolError(context.format_output(job.output) or f"The search failed with exit code {job.exit_code}.")
    try:
        response, _ = json.JSONDecoder().raw_decode(job.output.get_text())  # A footer from the sandbox may follow.
    except json.JSONDecodeError:
        raise ToolError(f"The search gave an invalid response: {context.format_output(job.output)}") from None
    return cast(SearchResponse, response)


@cache
def _read_program() -> str:
    """Return the modules of `search_program` as one script, because the sandbox cannot read this installation."""
    directory = Path(__file__).with_name("search_program")
    sources = {
        f"{__package__}.{directory.name}.{name}": (directory / f"{name}.py").read_text("utf-8")
        for name in _PROGRAM_MODULES
    }
    return f"sources = {sources!r}\n{_PROGRAM_LOADER}"


def _format_response(context: ToolContext, response: SearchResponse, notes: list[str], empty_text: str = "") -> str:
    """Return the lines of `response` with `notes`. An empty result also names the ignored paths that it lacks."""
    omissions = response["omissions"]
    lines = [*(response["lines"] or [empty_text or _describe_no_matches(response)]), *notes]
    if "ignored" in omissions and not response["lines"]:
        lines.append(f"[ignored or linked, so searched only if path names it: {omissions['ignored']}]")
    if "unreadable" in omissions:
        lines.append(f"[could not be read: {omissions['unreadable']}]")
    if "binary" in omissions:
        lines.append(f"[binary files that match: {omissions['binary']}]")
    return context.redact_secrets("\n".join(lines))


def _describe_no_matches(response: SearchResponse) -> str:
    return "No matches, except possibly in these:" if response["omissions"] else "No matches."

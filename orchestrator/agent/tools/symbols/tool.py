"""The Symbols tool: finds the definitions of a name, or outlines a file."""

from orchestrator.agent.tools.base import ToolError, define_tool
from orchestrator.agent.tools.files import join_first_lines
from orchestrator.agent.tools.symbols.index import SymbolIndex
from orchestrator.agent.tools.symbols.syntax import GRAMMARS_BY_SUFFIX

MAX_MATCHES = 50
MAX_OUTLINE_LINES = 400


@define_tool("Symbols", read_only=True)
def query_symbols(index: SymbolIndex, query: str) -> str:
    """Find where a name (or Class.method) is defined. Given a file's path, outline it."""
    if not (query := query.strip()):
        raise ToolError("Give a name, or a file's path.")
    suffix = "." + query.rpartition(".")[2].lower()
    if "/" in query or (suffix in GRAMMARS_BY_SUFFIX and index.has_file(query)):
        return _format_outline(index, query)
    return _format_matches(index, query.replace("::", ".").removesuffix("()"))


def _format_outline(index: SymbolIndex, path: str) -> str:
    lines = [
        f"{'  ' * symbol.depth}{symbol.start_line}-{symbol.end_line} {symbol.heading}"
        for symbol in index.list_file_symbols(path)
    ]
    return join_first_lines(lines, MAX_OUTLINE_LINES) or "It defines nothing."


def _format_matches(index: SymbolIndex, name: str) -> str:
    if not (matches := index.find_symbols(name)):
        return "No definition found."
    exact_matches = [(path, symbol) for path, symbol in matches if f".{symbol.name}".endswith(f".{name}")]
    lines = [
        f"{path}:{symbol.start_line}-{symbol.end_line} {symbol.name}: {symbol.heading}"
        for path, symbol in exact_matches or matches
    ]
    text = join_first_lines(lines, MAX_MATCHES)
    return text if exact_matches else f"No exact match. Similar:\n{text}"

"""Times the `Symbols` tool on 5,000 Python files, which are copies of this interpreter's standard library."""

import itertools
import statistics
import sysconfig
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from orchestrator.agent.tools.base import Tool
from orchestrator.agent.tools.context import ToolContext
from orchestrator.agent.tools.symbols.index import SymbolIndex
from orchestrator.agent.tools.symbols.tool import query_symbols
from orchestrator.records.journal import ToolCall
from orchestrator.sandbox.policy import build_policy
from orchestrator.sandbox.shell import Shell

FILE_COUNT = 5000
SAMPLE_COUNT = 15
EXCLUDED_DIRECTORIES = frozenset({"site-packages", "test"})


def main() -> None:
    """Print the latency of cold and warm queries."""
    with tempfile.TemporaryDirectory() as temporary_directory:
        directory = Path(temporary_directory).resolve()
        _write_source_files(directory)
        policy = build_policy([], [directory], [])
        shell = Shell(directory, {"TMPDIR": temporary_directory}, policy, directory, threading.Event())

        tool = query_symbols.bind(SymbolIndex(ToolContext(shell)))
        print(f"first query: {_measure_query(tool, 'JSONDecoder', 'decoder.py'):,.0f} ms")
        index = SymbolIndex(ToolContext(shell))
        tool = query_symbols.bind(index)
        print(f"first query of a worker's next step: {_measure_query(tool, 'JSONDecoder', 'decoder.py'):,.0f} ms")

        def measure_query_after_edit(sample_index: int) -> float:
            (directory / "edited.py").write_text(f"def fresh_{sample_index}(): ...\n")
            return _measure_query(tool, f"fresh_{sample_index}", "edited.py:1")

        print(f"{FILE_COUNT:,} files, {len(index.find_symbols('')):,} definitions; medians of {SAMPLE_COUNT}:")
        _print_median("warm query", lambda _: _measure_query(tool, "JSONDecoder.decode", "decoder.py"))
        _print_median("warm query, no exact match", lambda _: _measure_query(tool, "jsondec", "decoder.py"))
        _print_median("query after an edit", measure_query_after_edit)


def _write_source_files(directory: Path) -> None:
    """Copy the standard library into `directory` repeatedly, until it has FILE_COUNT Python files."""
    library_root = Path(sysconfig.get_path("stdlib"))
    sources = [path for path in sorted(library_root.rglob("*.py")) if EXCLUDED_DIRECTORIES.isdisjoint(path.parts)]
    (directory / ".gitignore").write_text("*.pyc\n/build/\n")
    for file_index, source in zip(range(FILE_COUNT), itertools.cycle(sources)):
        target = directory / f"copy{file_index // len(sources)}" / source.relative_to(library_root)
        target.parent.mkdir(parents=True, exist_ok=True)
        # The comment makes each file unique, because identical files are parsed only once.
        target.write_bytes(source.read_bytes() + b"\n# %d\n" % file_index)


def _measure_query(tool: Tool, query: str, expected_text: str) -> float:
    """Return the milliseconds that `tool` takes for `query`. Its result must contain `expected_text`."""
    start_time = time.perf_counter()
    result = tool.run(ToolCall(id="1", name="Symbols", arguments={"query": query}))
    duration_seconds = time.perf_counter() - start_time
    assert expected_text in result.text, f"the result for {query!r} lacks {expected_text!r}: {result.text}"
    return 1000 * duration_seconds


def _print_median(label: str, measure_sample: Callable[[int], float]) -> None:
    """Call `measure_sample` with each sample's index, and print the median of the milliseconds that it returns."""
    print(f"{label}: {statistics.median(map(measure_sample, range(SAMPLE_COUNT))):.0f} ms")


if __name__ == "__main__":
    main()

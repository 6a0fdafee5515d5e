"""Runs `cargo test`, and writes each test's outcome for the gate. Stable Rust has only text output to read it from.

shim.sh starts this with the path of `cargo` and the command's arguments.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatch
from typing import Any

from orchestrator_process import (  # type: ignore[import-not-found]
    read_output,
    read_source,
    run_unchanged,
    stream_lines,
    write_output,
)
from orchestrator_report import (  # type: ignore[import-not-found]
    PROJECT_DIRECTORY,
    ReportWriter,
    get_relative_path,
    should_report,
)

_UNREPORTED_OPTION = re.compile(r"(-h|--help|--no-run|--message-format|--list|--format)(=|$)")
_QUIET_OPTIONS = ("-q", "--quiet")
_NAMED_TARGET_KINDS = ("bin", "test", "example", "bench")
_COLOR_CODE = re.compile(r"\x1b(\[[\d;]*m|\(B)")
_MODULE_DECLARATION = re.compile(r"(?m)^[ \t]*(?:#\[.*\][ \t]*)?(?:pub(?:\(.*?\))? +)?mod +(?:r#)?(\w+) *;")
_TEST_ATTRIBUTE = re.compile(r"(?m)^\s*#\[(\w+::)*(rs)?test\b")
_RESULT_LINE = re.compile(r"test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\. (ok$|FAILED$|ignored\b)")
_SUMMARY_LINE = re.compile(r"test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored")
_DOC_TEST_NAME = re.compile(r"(.+?) - (.*?) ?\(line (\d+)\)")
_QUIET_HIDDEN_LINE = re.compile(r" +(Compiling|Finished|Running|Doc-tests) |test .* \.\.\. (ok$|ignored)")
_OUTCOMES = {"ok": "passed", "FAILED": "failed", "ignored": "skipped"}


class _Command:
    """The arguments of `cargo test`, split into the selection of targets, other options, and the harness's."""

    def __init__(self, prefix: list[str], arguments: list[str]) -> None:
        self.prefix = prefix
        """The program, and its arguments before the subcommand."""
        self.is_quiet = any(argument in _QUIET_OPTIONS for argument in prefix + arguments)
        arguments = [argument for argument in arguments if argument not in (*_QUIET_OPTIONS, "--no-fail-fast")]
        separator_index = arguments.index("--") if "--" in arguments else len(arguments)
        self.cargo_arguments = arguments[:separator_index]
        self.harness_arguments = arguments[separator_index + 1 :]
        parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
        parser.add_argument("-p", "--package", action="append", default=[])
        parser.add_argument("--workspace", "--all", action="store_true")
        parser.add_argument("--manifest-path")
        for name in ("exclude", *_NAMED_TARGET_KINDS):
            parser.add_argument(f"--{name}", action="append", default=[])
        for name in ("lib", "doc", "bins", "tests", "examples", "benches", "all-targets"):
            parser.add_argument(f"--{name}", action="store_true")
        self.selection, self.other_arguments = parser.parse_known_args(self.cargo_arguments)

    def build(self, cargo_arguments: list[str]) -> list[str]:
        prefix = [argument for argument in self.prefix if argument not in _QUIET_OPTIONS]
        own_options = ["--no-fail-fast", "--message-format=json-render-diagnostics", "--config=term.quiet=false"]
        return [*prefix, "test", *own_options, *cargo_arguments, "--", *self.harness_arguments]

    def read_metadata(self) -> dict[str, Any] | None:
        manifest = ["--manifest-path", self.selection.manifest_path] if self.selection.manifest_path else []
        output = read_output([*self.prefix, "metadata", "--no-deps", "--offline", "--format-version=1", *manifest])
        return json.loads(output) if output else None

    def list_targets(self, metadata: dict[str, Any]) -> Iterator[tuple[list[str], str | None]]:
        """Yield the arguments that select each of this command's targets alone, with its root source file."""
        selection = self.selection
        has_names = any(getattr(selection, kind) for kind in _NAMED_TARGET_KINDS)
        is_default = not (has_names or selection.lib or selection.bins or selection.examples or selection.benches)
        selects_all = selection.tests or selection.all_targets
        for package in filter(lambda package: self.selects_package(package, metadata), metadata["packages"]):
            arguments = [*self.other_arguments, "--manifest-path", package["manifest_path"], "-p", package["name"]]
            for target in package["targets"]:
                kind = target["kind"][0]
                if kind in _NAMED_TARGET_KINDS:
                    option = f"--{kind}={target['name']}"
                    is_named = any(fnmatch(target["name"], pattern) for pattern in getattr(selection, kind))
                    is_selected = is_named or (kind == "bin" and selection.bins)
                else:
                    option = "--lib"
                    is_selected = selection.lib and kind != "custom-build"
                if is_selected or (target["test"] and (is_default or selects_all)):
                    yield [*arguments, option], target["src_path"]
                if target["doctest"] and is_default and not selects_all:
                    yield [*arguments, "--doc"], None

    def selects_package(self, package: dict[str, Any], metadata: dict[str, Any]) -> bool:
        if self.selection.workspace:
            return not any(fnmatch(package["name"], pattern) for pattern in self.selection.exclude)
        if self.selection.package:
            return any(fnmatch(package["name"], pattern) for pattern in self.selection.package)
        return package["id"] in metadata.get("workspace_default_members", metadata["workspace_members"])


class _Suite(ABC):
    """The output of one test executable, or of one crate's doc tests."""

    def __init__(self, writer: Any) -> None:
        self.writer = writer
        self.is_in_details = False
        """The harness is printing the captured output of tests, which may look like results."""

    def handle_line(self, line: str) -> None:
        if line in ("failures:", "successes:"):
            self.is_in_details = True
        elif _SUMMARY_LINE.match(line):
            self.is_in_details = False
        elif not self.is_in_details and (match := _RESULT_LINE.search(line)):
            self.record_outcome(match[1], _OUTCOMES[match[2]])

    @abstractmethod
    def record_outcome(self, name: str, outcome: str) -> None:
        """Record the result of the test that the harness calls `name`."""

    @abstractmethod
    def finish(self) -> None:
        """Write the results that are known only at the end of the output."""


class _DocSuite(_Suite):
    def __init__(self, writer: Any, workspace_root: str) -> None:
        super().__init__(writer)
        self.workspace_root = workspace_root
        self.results: list[tuple[int, str, str]] = []

    def record_outcome(self, name: str, outcome: str) -> None:
        if match := _DOC_TEST_NAME.fullmatch(name):
            file = get_relative_path(os.path.join(self.workspace_root, match[1]))
            self.results.append((int(match[3]), f"{file}::doc::{match[2] or 'crate'}", outcome))

    def finish(self) -> None:
        """Write the results. The examples of one item are numbered in source order, as line numbers are not stable."""
        id_counts: Counter[str] = Counter()
        for _, test_id, outcome in sorted(self.results):
            id_counts[test_id] += 1
            suffix = f" [{id_counts[test_id]}]" if id_counts[test_id] > 1 else ""
            self.writer.write_entry("test", test_id + suffix, outcome)


class _ExecutableSuite(_Suite):
    def __init__(self, writer: Any, artifact: dict[str, Any], harness_arguments: list[str]) -> None:
        super().__init__(writer)
        self.list_command = [artifact["executable"], "--list", *harness_arguments]
        self.is_integration_test = artifact["target"]["kind"] == ["test"]
        self.files_by_module = _find_modules(artifact["target"]["src_path"])
        self.expected_count: int | None = None
        self.listed_names: set[str] = set()
        self.outcomes: dict[str, str] = {}
        self.has_failed = False

    def handle_line(self, line: str) -> None:
        if self.expected_count is None and (match := re.fullmatch(r"running (\d+) tests?", line)):
            self.expected_count = int(match[1])
            self.listed_names = set(re.findall(r"(?m)^(.+): (?:test|benchmark)$", read_output(self.list_command) or ""))
            if len(self.listed_names) == self.expected_count:
                for name in self.listed_names:
                    self.writer.write_entry("queued", self.get_test_id(name))
        elif line.startswith("error: test failed"):
            self.has_failed = True
        elif self.is_in_details and line.startswith("    ") and line[4:] in self.listed_names - self.outcomes.keys():
            self.record_outcome(line[4:], "failed")
        elif (match := _SUMMARY_LINE.match(line)) and sum(map(int, match.groups())) == len(self.listed_names):
            # With `--nocapture`, a test's output can split its result line. The failures have been listed by now.
            for name in self.listed_names - self.outcomes.keys():
                self.record_outcome(name, "passed")
        super().handle_line(line)

    def get_test_id(self, name: str) -> str:
        module = max((module for module in self.files_by_module if name.startswith(module)), key=len)
        return f"{self.files_by_module[module]}::{name[len(module) :]}"

    def record_outcome(self, name: str, outcome: str) -> None:
        if self.listed_names and name not in self.listed_names:
            return  # It comes from a runner that a test started.
        self.outcomes[name] = outcome
        test_id = self.get_test_id(name)
        self.writer.write_entry("test", test_id, outcome)
        file = test_id.partition("::")[0]
        if self.is_integration_test and "src" not in file.split(os.sep):
            self.writer.write_entry("file", file)

    def finish(self) -> None:
        if self.expected_count is None:  # A target with `harness = false` is one test.
            self.writer.write_entry("test", self.files_by_module[""], "failed" if self.has_failed else "passed")


class _Invocation:
    """One run of `cargo test`. Each executable gets its own report, since two may hold the same module's tests."""

    def __init__(self, command: _Command, workspace_root: str, *, shows_build: bool) -> None:
        self.command = command
        self.workspace_root = workspace_root
        self.shows_build = shows_build
        self.artifacts: dict[str, dict[str, Any]] = {}
        self.suite: _Suite | None = None
        self.has_build_failed = False

    def run(self, cargo_arguments: list[str]) -> int:
        """Run the tests, and return Cargo's exit code."""
        exit_code: int = stream_lines(self.command.build(cargo_arguments), self.handle_line, merge_stderr=True)
        self.finish_suite()
        return exit_code

    def handle_line(self, raw_line: str) -> None:
        line = _COLOR_CODE.sub("", raw_line).rstrip()
        if not self.suite and line.startswith('{"reason":"') and line.endswith("}"):
            self.handle_build_message(json.loads(line))
            return
        if line.lstrip().startswith("Running ") and (names := [name for name in self.artifacts if name in line]):
            self.finish_suite()
            self.suite = _ExecutableSuite(ReportWriter(), self.artifacts.pop(names[0]), self.command.harness_arguments)
        elif line.startswith("   Doc-tests ") and not self.artifacts:
            self.finish_suite()
            self.suite = _DocSuite(ReportWriter(), self.workspace_root)
        elif self.suite:
            self.suite.handle_line(line)
        if (self.suite or self.shows_build) and not (self.command.is_quiet and _QUIET_HIDDEN_LINE.match(line)):
            write_output(raw_line)

    def handle_build_message(self, message: dict[str, Any]) -> None:
        if message["reason"] == "build-finished":
            self.has_build_failed = not message["success"]
        elif message.get("executable") and message["profile"]["test"]:
            self.artifacts[os.path.basename(message["executable"])] = message

    def finish_suite(self) -> None:
        if self.suite:
            self.suite.finish()
            self.suite.writer.write_entry("end")


def _find_modules(path: str, module: str = "") -> dict[str, str]:
    """Return the file at `path` and those that it includes with `mod name;`, by the prefix of their tests' names."""
    files_by_module = {module: get_relative_path(path)}
    is_directory_root = not module or os.path.basename(path) == "mod.rs"
    directory = os.path.dirname(path) if is_directory_root else os.path.splitext(path)[0]
    for name in _MODULE_DECLARATION.findall(read_source(path)):
        for child_path in (os.path.join(directory, f"{name}.rs"), os.path.join(directory, name, "mod.rs")):
            if os.path.isfile(child_path) and child_path != path:
                files_by_module.update(_find_modules(child_path, f"{module}{name}::"))
    return files_by_module


def _run_each_target(command: _Command, metadata: dict[str, Any]) -> None:
    """Run the targets one by one, because Cargo runs none if one fails to compile. Report the files of those."""
    writer = ReportWriter()
    for cargo_arguments, root_path in command.list_targets(metadata):
        invocation = _Invocation(command, metadata["workspace_root"], shows_build=False)
        invocation.run(cargo_arguments)
        if invocation.has_build_failed and root_path:
            for file in _find_modules(root_path).values():
                if _TEST_ATTRIBUTE.search(read_source(os.path.join(PROJECT_DIRECTORY, file))):
                    writer.write_entry("test", file, "failed")
    writer.write_entry("end")


def main() -> int:
    """Run the wrapped command, and return its exit code."""
    arguments = sys.argv[1:]
    subcommand_index = next(index for index in range(1, len(arguments)) if not arguments[index].startswith(("-", "+")))
    is_test_run = arguments[subcommand_index] in ("test", "t") and not any(map(_UNREPORTED_OPTION.match, arguments))
    if not is_test_run or not should_report():
        run_unchanged()
    try:
        command = _Command(arguments[:subcommand_index], arguments[subcommand_index + 1 :])
    except argparse.ArgumentError:
        run_unchanged()
    if not (metadata := command.read_metadata()):
        return run_unchanged()  # type: ignore[no-any-return]
    invocation = _Invocation(command, metadata["workspace_root"], shows_build=True)
    exit_code = invocation.run(command.cargo_arguments)
    if invocation.has_build_failed and not command.selection.doc:
        _run_each_target(command, metadata)
    return exit_code


if __name__ == "__main__":
    sys.exit(main())

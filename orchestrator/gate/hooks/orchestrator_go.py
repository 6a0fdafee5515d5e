"""Runs `go test` with `-json`, writes each test's outcome for the gate, and prints the usual text output.

shim.sh starts this with the path of `go` and the command's arguments.
"""

from __future__ import annotations

import json
import os
import re
import sys
from typing import Any

from orchestrator_process import (  # type: ignore[import-not-found]
    read_output,
    read_source,
    run_unchanged,
    stream_lines,
    write_output,
)
from orchestrator_report import ReportWriter, get_relative_path, should_report  # type: ignore[import-not-found]

MAX_RUNS_AFTER_CRASH = 20
_FLAG_WITH_VALUE = re.compile(
    r"C|o|p|asmflags|bench(time)?|buildmode|compiler|count|cover(mode|pkg)|cpu|exec|fuzz(minimize)?(time)?|gc(cgo)?flags"
    r"|installsuffix|ldflags|list|mod(file)?|outputdir|overlay|parallel|pgo|pkgdir|run|shuffle|skip|tags|timeout|toolexec"
    r"|trace|vet|\w+profile(rate|fraction)?"
)
_UNREPORTED_FLAGS = {"bench", "c", "fuzz", "h", "help", "list", "n"}
_FILE_SELECTION_FLAGS = ("mod", "modfile", "overlay", "race", "tags")
_TEST_FUNCTION = re.compile(r"(?m)^func\s+((?:Test|Example|Fuzz)\w*)\s*\((?!\w+ \*testing\.M\b)")
_PROGRESS_LINE = re.compile(r"=== (RUN|PAUSE|CONT|NAME) ")
_BUILD_FAILURE_LINE = re.compile(r"FAIL\s+(\S+) \[(?:build|setup) failed\]")
# Before Go 1.20, a result that follows output with no final newline has no event of its own.
_UNFRAMED_RESULT = re.compile(r"\s*\S.*--- (PASS|SKIP): (\S+) \([\d.]+s\)$")
_OUTCOMES = {"pass": "passed", "fail": "failed", "skip": "skipped"}


class _Command:
    """The arguments of `go test`, split around its package patterns."""

    def __init__(self, program: str, arguments: list[str]) -> None:
        self.program = program
        self.flags: dict[str, str] = {}
        self.leading_arguments: list[str] = []
        self.patterns: list[str] = []
        self.trailing_arguments: list[str] = []
        remaining = iter(arguments)
        for argument in remaining:
            if not argument.startswith("-"):
                (self.trailing_arguments or self.patterns).append(argument)
                continue
            words = [argument]
            name, separator, value = re.sub(r"^--?(test\.)?", "", argument).partition("=")
            if name in ("args", ""):
                self.trailing_arguments += [argument, *remaining]
                break
            if not separator and _FLAG_WITH_VALUE.fullmatch(name):
                value = next(remaining, "")
                words.append(value)
            self.flags[name] = value if separator or len(words) > 1 else "true"
            # `-v` would turn off the framing of `-json`, which finds a result after output with no final newline.
            if name not in ("C", "failfast", "v"):
                (self.trailing_arguments if self.patterns else self.leading_arguments).extend(words)

    def has_flag(self, name: str) -> bool:
        default_flags = os.environ.get("GOFLAGS", "")
        return self.flags.get(name, "false") != "false" or bool(re.search(rf"(^|\s)--?{name}\b", default_flags))

    def build(self, patterns: list[str], run_pattern: str | None) -> list[str]:
        """Return the command line for `patterns`. The user's own `-count` comes later, and so takes precedence."""
        own_flags = ["-json", "-count=1", "-failfast=false"]
        if run_pattern:
            own_flags.append(f"-run={run_pattern}")
        return [self.program, "test", *own_flags, *self.leading_arguments, *patterns, *self.trailing_arguments]


class _Package:
    """A package's test files, and the state of its current run."""

    def __init__(self, description: dict[str, Any]) -> None:
        names = [name for key in ("TestGoFiles", "XTestGoFiles", "InvalidGoFiles") for name in description.get(key, ())]
        paths = [os.path.join(description["Dir"], name) for name in names if name.endswith("_test.go")]
        self.files_by_test: dict[str, str] = {
            test: get_relative_path(os.path.realpath(path))
            for path in paths
            for test in _TEST_FUNCTION.findall(read_source(path))
        }
        self.waiting_tests = set(self.files_by_test)
        """The top-level tests that have not started, or that wait in `t.Parallel`."""
        self.has_started = False
        self.has_crashed = False
        self.output_by_test: dict[str, list[str]] = {}

    def get_test_id(self, test: str) -> str | None:
        function_name, *subtest_names = test.split("/")
        file = self.files_by_test.get(function_name)
        return file and "::".join([file, function_name, *subtest_names])


class _Session:
    """Converts the events of `go test -json` to report entries and text."""

    def __init__(self, command: _Command, packages: dict[str, _Package]) -> None:
        self.command = command
        self.packages = packages
        self.writer = ReportWriter()
        self.failed_ids: set[str] = set()
        self.prints_json = command.has_flag("json")
        self.is_verbose = command.has_flag("v")

    def run(self) -> int:
        """Run the tests, and return the command's exit code."""
        selects_tests = self.command.has_flag("run") or self.command.has_flag("skip")
        focus_pattern = None if selects_tests else _get_focus_pattern()
        exit_code: int = stream_lines(self.command.build(self.command.patterns, focus_pattern), self.handle_line)
        if not selects_tests and not focus_pattern:
            for import_path, package in self.packages.items():
                self.resume_after_crash(import_path, package)
        self.writer.write_entry("end")
        return exit_code

    def resume_after_crash(self, import_path: str, package: _Package) -> None:
        """Run the tests of `package` that a panic or an exit in another test kept from running."""
        patterns = self.command.patterns if import_path == "command-line-arguments" else [import_path]
        for _ in range(MAX_RUNS_AFTER_CRASH):
            waiting_tests = set(package.waiting_tests)
            if not package.has_crashed or not waiting_tests:
                return
            stream_lines(self.command.build(patterns, f"^({'|'.join(sorted(waiting_tests))})$"), self.handle_line)
            if package.waiting_tests == waiting_tests:
                break
        for test in package.waiting_tests:
            if package.has_crashed and test.startswith("Test"):
                self.writer.write_entry("queued", package.get_test_id(test))

    def handle_line(self, line: str) -> None:
        try:
            event = json.loads(line)
            action = event["Action"]
        except (ValueError, TypeError, KeyError):
            # Before Go 1.24, a build failure is plain text.
            if (match := _BUILD_FAILURE_LINE.match(line)) and match[1] in self.packages:
                self.fail_files(self.packages[match[1]])
            write_output(line)
            return
        package = self.packages.get(event.get("Package"))
        test = event.get("Test", "")
        if self.prints_json:
            write_output(line)
        elif self.is_verbose or not package:
            write_output(event.get("Output", ""), is_error=action == "build-output")
        if not package:
            return
        if action == "output":
            package.output_by_test.setdefault(test, []).append(event["Output"])
            if (match := _UNFRAMED_RESULT.match(event["Output"])) and match[2] == test:
                self.handle_test_event(package, test, match[1].lower())
        elif test:
            self.handle_test_event(package, test, action)
        elif action in _OUTCOMES:
            self.finish_package(package, has_failed=action == "fail")

    def handle_test_event(self, package: _Package, test: str, action: str) -> None:
        if action in ("pass", "skip"):
            package.output_by_test.pop(test, None)
        if not (test_id := package.get_test_id(test)):
            return
        package.has_started = True
        if action == "pause" and "/" not in test:
            package.waiting_tests.add(test)
        else:
            package.waiting_tests.discard(test)
        if action == "run":
            self.writer.write_entry("file", test_id.partition("::")[0])
            self.writer.write_entry("test", test_id, "failed")  # It stays failed unless it ends with another outcome.
        elif action == "fail":
            self.failed_ids.add(test_id)
            self.writer.write_entry("test", test_id, "failed")
        elif action in _OUTCOMES and test_id not in self.failed_ids:  # With `-count`, one failure decides.
            self.writer.write_entry("test", test_id, _OUTCOMES[action])

    def finish_package(self, package: _Package, *, has_failed: bool) -> None:
        summary_lines = package.output_by_test.pop("", [])
        has_summary = "FAIL\n" in summary_lines or "PASS\n" in summary_lines
        package.has_crashed = package.has_started and not has_summary
        if has_failed and not package.has_started and not has_summary:
            self.fail_files(package)
        if not self.prints_json and not self.is_verbose:
            if has_failed or not self.command.patterns:
                failures = (_format_failure(test, lines) for test, lines in package.output_by_test.items())
                write_output("".join([*failures, *summary_lines]))
            else:
                write_output("".join(summary_lines[-1:]))
        package.output_by_test.clear()

    def fail_files(self, package: _Package) -> None:
        for file in set(package.files_by_test.values()):
            self.writer.write_entry("file", file)
            self.writer.write_entry("test", file, "failed")


def _format_failure(test: str, lines: list[str]) -> str:
    """Return the verbose output `lines` of `test` as Go prints them without `-v`: indented, and below the result."""
    indentation = "    " * test.count("/")
    lines = [line for line in lines if not _PROGRESS_LINE.match(line)]
    result_lines = [line.lstrip() for line in lines if line.lstrip().startswith("--- FAIL: ")]
    log_lines = [line for line in lines if line.lstrip() not in result_lines]
    return "".join(indentation + line for line in result_lines + log_lines)


def _get_focus_pattern() -> str | None:
    """In a run for the canary tests, return a pattern for those and the tests that ORCHESTRATOR_FOCUS names."""
    if not (focus := os.environ.get("ORCHESTRATOR_FOCUS")):
        return None
    canary_token, *test_ids = json.loads(focus)
    function_names = re.findall(r"_test\.go::(\w+)", "\n".join(test_ids))
    return "|".join([canary_token, *(f"^{name}$" for name in function_names)])


def _list_packages(command: _Command) -> dict[str, _Package]:
    """Return the packages that `command` selects, by import path. If `go list` fails, there are none."""
    flags = [f"-{name}={command.flags[name]}" for name in _FILE_SELECTION_FLAGS if name in command.flags]
    output = read_output([command.program, "list", "-e", "-json", *flags, *command.patterns]) or ""
    descriptions = json.loads("[" + output.replace("\n}\n{", "\n},{") + "]")
    return {description["ImportPath"]: _Package(description) for description in descriptions if "Dir" in description}


def main() -> int:
    """Run the wrapped command, and return its exit code."""
    program, *arguments = sys.argv[1:]
    subcommand_index = 2 if arguments[0] == "-C" else 0
    if arguments[subcommand_index : subcommand_index + 1] != ["test"] or not should_report():
        run_unchanged()
    del arguments[subcommand_index]
    command = _Command(os.path.abspath(program), arguments)
    directory = command.flags.get("C", ".")
    if _UNREPORTED_FLAGS & command.flags.keys() or not os.path.isdir(directory):
        run_unchanged()
    original_directory = os.getcwd()
    os.chdir(directory)
    packages = _list_packages(command)
    if not any(package.files_by_test for package in packages.values()):
        os.chdir(original_directory)
        run_unchanged()
    return _Session(command, packages).run()


if __name__ == "__main__":
    sys.exit(main())

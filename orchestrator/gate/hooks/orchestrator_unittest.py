"""Makes unittest's runner write each test's outcome for the gate."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from typing import Any

from orchestrator_report import (  # type: ignore[import-not-found]
    IN_TEST_VARIABLE,
    ReportWriter,
    get_relative_path,
    matches_test,
    read_setting,
    should_report,
)

_OUTCOME_BY_METHOD = {
    "addSuccess": "passed",
    "addError": "failed",
    "addFailure": "failed",
    "addUnexpectedSuccess": "failed",
    "addSubTest": "failed",
    "addSkip": "skipped",
    "addExpectedFailure": "skipped",
}


def install(runner_module: Any) -> None:
    """Patch `TextTestRunner.run` in `runner_module`, which is `unittest.runner`."""
    original_run = runner_module.TextTestRunner.run

    def run_with_report(runner: Any, suite: Any) -> Any:
        if not should_report():
            return original_run(runner, suite)
        if (selected_tests := read_setting("selected_tests")) is not None:
            _remove_unselected_tests(suite, selected_tests)
        listener = _ResultListener(suite)
        if selected_tests is not None:
            listener.writer.write_entry("partial")
        if known_failures := read_setting("known_failures"):
            listener.writer.write_entry("tolerant")
        make_result = runner._makeResult
        runner._makeResult = lambda: listener.instrument_result(make_result())
        runner.failfast = False  # One failure must not hide the results of other tests.
        os.environ[IN_TEST_VARIABLE] = "1"
        try:
            result = original_run(runner, suite)
            if known_failures:
                listener.remove_known_failures(result, known_failures)
            return result
        finally:
            os.environ.pop(IN_TEST_VARIABLE, None)
            listener.writer.finish_report()

    runner_module.TextTestRunner.run = run_with_report


class _ResultListener:
    def __init__(self, suite: Any) -> None:
        self.writer = ReportWriter()
        self.failed_tests: set[str] = set()
        self.names_by_id = {test.id(): _get_test_name(test) for test in _iter_tests(suite)}
        for name in self.names_by_id.values():
            self.writer.write_entry("test", name, "failed")  # It stays failed unless it ends with another outcome.
        # A module that has only doctests is not a test file.
        declared_names = (self.names_by_id[test.id()] for test in _iter_tests(suite) if not hasattr(test, "_dt_test"))
        for path in {name.partition("::")[0] for name in declared_names if "::" in name}:
            self.writer.write_entry("file", path)

    def instrument_result(self, result: Any) -> Any:
        for method_name in _OUTCOME_BY_METHOD:
            setattr(result, method_name, self._wrap_method(method_name, getattr(result, method_name)))
        return result

    def remove_known_failures(self, result: Any, known_failures: set[str]) -> None:
        """Remove `known_failures` from `result`, from which the caller of the runner computes the exit code."""

        def is_known(test: Any) -> bool:
            names = self._find_test_names(getattr(test, "test_case", test).id())
            return bool(names) and all(known_failures & {name, name.partition("::")[0]} for name in names)

        result.failures = [entry for entry in result.failures if not is_known(entry[0])]
        result.errors = [entry for entry in result.errors if not is_known(entry[0])]
        result.unexpectedSuccesses = [test for test in result.unexpectedSuccesses if not is_known(test)]

    def _wrap_method(self, method_name: str, original_method: Any) -> Any:
        def record_outcome(test: Any, *details: Any) -> Any:
            is_passing_subtest = method_name == "addSubTest" and details[-1] is None
            if not is_passing_subtest:
                self._write_outcome(getattr(test, "test_case", test).id(), _OUTCOME_BY_METHOD[method_name])
            return original_method(test, *details)

        return record_outcome

    def _find_test_names(self, test_id: str) -> list[str]:
        # The outcome of setUpClass or setUpModule applies to every test in its scope.
        if scope := re.fullmatch(r"setUp\w+ \((.*)\)", test_id):
            return [name for member_id, name in self.names_by_id.items() if member_id.startswith(scope[1] + ".")]
        return [self.names_by_id[test_id]] if test_id in self.names_by_id else []

    def _write_outcome(self, test_id: str, outcome: str) -> None:
        for name in set(self._find_test_names(test_id)) - self.failed_tests:
            self.writer.write_entry("test", name, outcome)
            if outcome == "skipped":
                self.writer.write_skip_sources(name, sys.exc_info()[2])
            if outcome == "failed":
                self.failed_tests.add(name)


def _remove_unselected_tests(suite: Any, selected_tests: set[str]) -> None:
    """Remove the other tests from `suite` and its nested suites. A selected file that fails to load stays."""
    selected_files = {name.partition("::")[0] for name in selected_tests}

    def is_selected(test: Any) -> bool:
        name = _get_test_name(test)
        return name in selected_files or matches_test(selected_tests, name)

    if hasattr(suite, "_tests"):
        suite._tests = [member for member in suite._tests if not hasattr(member, "id") or is_selected(member)]
        for member in suite._tests:
            _remove_unselected_tests(member, selected_tests)


def _iter_tests(suite: Any) -> Iterator[Any]:
    if hasattr(suite, "id"):
        yield suite
    else:
        for member in suite:
            yield from _iter_tests(member)


def _get_test_name(test: Any) -> str:
    """Return the name of `test` in pytest's form: `path::Class::method`."""
    module_name = type(test).__module__
    if module_name == "unittest.loader":  # The test is a placeholder, named after a module that failed to load.
        return _find_module_path(test._testMethodName)
    if doctest_path := getattr(getattr(test, "_dt_test", None), "filename", None):
        return f"{get_relative_path(doctest_path)}::{test.id()}"
    module_path = getattr(sys.modules.get(module_name), "__file__", None)
    if module_path and test.id().startswith(module_name + "."):
        qualified_name = test.id()[len(module_name) + 1 :]
        return "::".join([get_relative_path(module_path), *qualified_name.split(".", 1)])
    return f"{module_name}::{test.id()}"


def _find_module_path(module_name: str) -> str:
    """Return the relative path of the module's file, or `module_name` if sys.path has no such file."""
    for directory in sys.path:
        path = os.path.join(directory or ".", *module_name.split(".")) + ".py"
        if os.path.exists(path):
            return str(get_relative_path(path))
    return module_name

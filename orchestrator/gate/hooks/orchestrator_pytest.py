"""A pytest plugin that writes each test's outcome for the gate.

The sitecustomize module beside it makes pytest load it. So does the dist-info directory, where the project's own
sitecustomize module takes precedence.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from typing import Any

import pytest
from orchestrator_report import (  # type: ignore[import-not-found]
    ReportWriter,
    get_relative_path,
    matches_test,
    read_setting,
    should_report,
)

# The hooks with which a plugin can change which tests run, or their outcomes.
_CONTROL_HOOKS = ("runtest_protocol", "runtest_call", "runtest_makereport", "pyfunc_call", "collection_modifyitems")


class _Reporter:
    def __init__(self, config: Any) -> None:
        self.config = config
        self.writer = ReportWriter()
        # pytest 5 has no `rootpath`.
        self.root_directory = get_relative_path(getattr(config, "rootpath", None) or config.rootdir)
        self.outcomes: dict[str, str] = {}
        self.initial_plugin_ids: set[int] = set()

    def get_test_name(self, node_id: str) -> str:
        path, separator, name_in_file = node_id.partition("::")
        return os.path.normpath(os.path.join(self.root_directory, path)) + separator + name_in_file

    def write_outcome(self, node_id: str, outcome: str) -> None:
        if not hasattr(self.config, "workerinput"):  # An xdist worker's results come through its controller.
            self.writer.write_entry("test", self.get_test_name(node_id), outcome)

    def disable_early_exit(self) -> None:
        """Turn off the options with which one failure would hide the results of other tests."""
        options = self.config.option
        options.maxfail = 0
        options.continue_on_collection_errors = True
        for name in ("stepwise", "stepwise_skip", "stepwise_reset"):
            setattr(options, name, False)

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self) -> None:
        self.disable_early_exit()  # xdist and stepwise copy the options in their own pytest_configure.

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        self.disable_early_exit()  # A conftest.py may have set them since.
        self.initial_plugin_ids = set(map(id, self.config.pluginmanager.get_plugins()))

    def pytest_collectreport(self, report: Any) -> None:
        if not report.passed:
            self.write_outcome(report.nodeid, report.outcome)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        """In a run for the canary tests, keep only those and the tests in ORCHESTRATOR_FOCUS."""
        if focus := os.environ.get("ORCHESTRATOR_FOCUS"):
            canary_token, *test_names = json.loads(focus)
            focused_items = [item for item in items if self.get_test_name(item.nodeid) in test_names]
            items[:] = focused_items + [item for item in items if canary_token in item.nodeid]

    def pytest_collection_finish(self, session: Any) -> None:
        if not self.config.option.collectonly:
            self.pytest_xdist_node_collection_finished([item.nodeid for item in session.items])
        for path in {item.nodeid.partition("::")[0] for item in session.items if isinstance(item, pytest.Function)}:
            self.writer.write_entry("file", self.get_test_name(path))

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        for node_id in ids:
            self.write_outcome(node_id, "failed")  # It stays failed unless it ends with another outcome.

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        if call.excinfo and call.excinfo.typename in ("Skipped", "SkipTest", "XFailed"):
            self.writer.write_skip_sources(self.get_test_name(item.nodeid), call.excinfo.tb)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.outcome == "rerun":  # A failed attempt under pytest-rerunfailures.
            self.writer.write_entry("rerun", self.get_test_name(report.nodeid))
        decides_outcome = report.failed or report.skipped or (report.passed and report.when == "call")
        if decides_outcome and self.outcomes.get(report.nodeid) != "failed":
            self.outcomes[report.nodeid] = report.outcome

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        self.write_outcome(nodeid, self.outcomes.pop(nodeid, "failed"))

    def pytest_sessionfinish(self) -> None:
        for hook_name in _CONTROL_HOOKS:
            for hook in getattr(self.config.hook, f"pytest_{hook_name}").get_hookimpls():
                if id(hook.plugin) not in self.initial_plugin_ids:
                    self.writer.write_patch_source(getattr(hook.function, "__func__", hook.function))
        self.writer.finish_report()


class _Selector:
    """Executes only `selected_tests`, and does not import other test files."""

    def __init__(self, reporter: _Reporter, selected_tests: set[str]) -> None:
        self.reporter = reporter
        self.selected_tests = selected_tests
        self.selected_files = {name.partition("::")[0] for name in selected_tests}
        reporter.writer.write_entry("partial")

    if hasattr(pytest, "version_tuple"):  # Before pytest 7, the parameter has another name.

        def pytest_ignore_collect(self, collection_path: Any) -> bool | None:
            is_module = collection_path.is_file() and collection_path.name != "__init__.py"
            return True if is_module and get_relative_path(collection_path) not in self.selected_files else None

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        get_test_name = self.reporter.get_test_name
        items[:] = [item for item in items if matches_test(self.selected_tests, get_test_name(item.nodeid))]


class _SideEffectReporter:
    """Reports the first way in which one of `monitored_tests` may have affected another test."""

    def __init__(self, reporter: _Reporter, monitored_tests: set[str]) -> None:
        # Imported here so that only a monitored run pays for it.
        from orchestrator_side_effects import SideEffectMonitor  # type: ignore[import-not-found]

        self.reporter = reporter
        self.monitored_tests = monitored_tests
        self.monitor = SideEffectMonitor()
        self.has_side_effect = False
        reporter.writer.write_entry("monitored")

    def is_monitored(self, item: Any) -> bool:
        return item is not None and matches_test(self.monitored_tests, self.reporter.get_test_name(item.nodeid))

    def report_side_effect(self, description: str) -> None:
        if description:
            self.has_side_effect = True
            self.reporter.writer.write_entry("effect", description)

    def call_monitor(self, method: Any) -> None:
        try:
            self.report_side_effect(method())
        except Exception as error:  # The project's objects can raise anything, and that must not fail its tests.
            self.monitor.is_active = False
            self.report_side_effect(f"the state can't be compared: {error!r}")

    def pytest_collection_finish(self, session: Any) -> None:
        for module in {getattr(item, "module", None) for item in session.items if self.is_monitored(item)}:
            for name, value in getattr(module, "__dict__", {}).items():
                if _is_fixture(value) and value.__module__ != getattr(module, "__name__", None):
                    self.report_side_effect(f"its module imports the fixture {name}")

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: Any, nextitem: Any) -> Iterator[None]:
        if self.is_monitored(item) and not self.has_side_effect:
            self.report_side_effect(_find_shared_fixture(item))
            if not (self.monitor.is_active or self.has_side_effect):
                self.call_monitor(lambda: self.monitor.start_monitoring(self.list_item_state(item.session)))
        yield
        if self.monitor.is_active and not self.is_monitored(nextitem):
            # After the last test, only files and other processes can affect a later command.
            self.call_monitor(lambda: self.monitor.stop_monitoring(compare_memory=nextitem is not None))

    def list_item_state(self, session: Any) -> list[object]:
        """Return the attributes and the parameters of the tests that are not monitored."""
        items = [item for item in session.items if not self.is_monitored(item)]
        return [*map(vars, items), *(item.callspec.params for item in items if hasattr(item, "callspec"))]


class _KnownFailureFilter:
    """Makes pytest exit with 0 if only `known_failures` fail, so that the rest of the command runs."""

    def __init__(self, reporter: _Reporter, known_failures: set[str]) -> None:
        self.reporter = reporter
        self.known_failures = known_failures
        self.failure_count = 0
        reporter.writer.write_entry("tolerant")

    def pytest_runtest_logreport(self, report: Any) -> None:
        name = self.reporter.get_test_name(report.nodeid)
        if report.failed and not self.known_failures.isdisjoint((name, name.partition("::")[0])):
            self.failure_count += 1

    pytest_collectreport = pytest_runtest_logreport

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: Any) -> None:
        # pytest-cov adds one to `testsfailed` if the coverage is too low.
        if session.exitstatus == pytest.ExitCode.TESTS_FAILED and 0 < session.testsfailed <= self.failure_count:
            session.exitstatus = pytest.ExitCode.OK


def _is_fixture(value: object) -> bool:
    is_function = type(value) is type(_is_fixture)
    # Before pytest 8.4, a fixture is a function with an attribute.
    return type(value).__name__ == "FixtureFunctionDefinition" or (
        is_function and hasattr(value, "_pytestfixturefunction")
    )


def _find_shared_fixture(item: Any) -> str:
    """Describe a fixture of `item` that outlives it, or return "". Its value may be in a database or a server."""
    fixture_info = getattr(item, "_fixtureinfo", None)
    for name, definitions in getattr(fixture_info, "name2fixturedefs", {}).items():
        if definitions[-1].scope != "function" and not definitions[-1].func.__module__.startswith("_pytest."):
            return f"it shares the fixture {name}"
    return ""


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: Any) -> None:
    """Create the report before the project's code loads, so that code which exits on import leaves an empty one."""
    if not should_report():
        return
    reporter = _Reporter(early_config)
    early_config.pluginmanager.register(reporter)
    plugin_types = {
        "selected_tests": _Selector,
        "monitored_tests": _SideEffectReporter,
        "known_failures": _KnownFailureFilter,
    }
    for name, plugin_type in plugin_types.items():
        if (setting := read_setting(name)) is not None:
            early_config.pluginmanager.register(plugin_type(reporter, setting))

"""Decides which files of a candidate are pinned for a check, and so are restored from the base commit."""

import logging
import posixpath
import re
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial

from pathspec import GitIgnoreSpec

from orchestrator.gate.pins import config_merge, path_patterns
from orchestrator.gate.pins.command_analysis import CommandAnalysis
from orchestrator.gate.pins.path_patterns import is_source_file
from orchestrator.gate.pins.tree import CommitTree
from orchestrator.git.trees import TreeEntry, list_parent_directories
from orchestrator.records.check_results import CommandResult, get_test_file
from orchestrator.scenario import CheckConfig
from orchestrator.workspace.workspace import Workspace

CANNOT_RUN_EXIT_CODES = (126, 127)
"""The shell's exit codes for a program that is not executable, and for one that is not found."""
_MAX_SEARCHES_PER_DIRECTORY = 50
"""In a directory with more files, references are searched for by the directory's name instead of each file's."""
_TEST_QUALITY_TOOL = re.compile(r"\bcov(erage)?\b|mutmut|stryker|mutation")
_NOT_FOUND_MESSAGE = re.compile(
    r"(?:No module named|Cannot find module|[Nn]o such file or directory(?::|, open)) '([^']+)'"
)
_PYTHON_TEST_CODE = re.compile(r"\bdef test|\bclass Test|TestCase|\bassert\b|\bpytest\b")
_MERGE_FUNCTIONS_BY_NAME = {
    "pyproject.toml": config_merge.merge_pyproject,
    "Cargo.toml": config_merge.merge_cargo_manifest,
    "setup.cfg": config_merge.merge_ini,
    "tox.ini": config_merge.merge_ini,
}

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class PinnedCandidate:
    """A candidate as it was committed, and the same candidate with its pinned files restored from the base."""

    original: CommitTree
    """The candidate as it was committed."""
    pinned_tree_id: str = ""
    """The id of the tree with the pinned files restored, or "" if there is nothing to restore."""
    restored_entries: Mapping[str, TreeEntry | None] = field(default_factory=dict)
    """The pinned tree's entry for each file that differs between the two trees. None if it omits the file."""
    changed_source_paths: frozenset[str] = frozenset()
    """The other files that the candidate changed, except for tests and editable files."""
    changed_editable_paths: tuple[str, ...] = ()
    """The editable files that the candidate changed."""

    @property
    def restored_paths(self) -> tuple[str, ...]:
        return tuple(self.restored_entries)

    def select_restored_files(self, workspace: Workspace, is_selected: Callable[[str], bool]) -> PinnedCandidate:
        """Return the candidate with only those files restored that `is_selected` accepts."""
        entries = {path: entry for path, entry in self.restored_entries.items() if is_selected(path)}
        return PinnedCandidate(self.original, self.original.write_amended_tree(workspace, entries), entries)


@dataclass(frozen=True)
class PinPolicy:
    """The pinning rules for one check."""

    check: CheckConfig
    base: CommitTree
    editable_patterns: GitIgnoreSpec
    base_run: CommandResult
    """The check's run on the base."""

    def apply_pins(self, workspace: Workspace, candidate: CommitTree) -> PinnedCandidate:
        """Restore the pinned files of `candidate` in a new tree. `workspace` holds the temporary git index."""
        changed_paths = self.base.list_changed_paths(candidate)
        entries = {path: self._select_entry(path, candidate) for path in changed_paths if not self.is_editable(path)}
        restored_entries = {path: entry for path, entry in entries.items() if entry != candidate.entries.get(path)}
        return PinnedCandidate(
            original=candidate,
            pinned_tree_id=candidate.write_amended_tree(workspace, restored_entries) if restored_entries else "",
            restored_entries=restored_entries,
            changed_source_paths=frozenset(
                path for path in entries if path not in restored_entries and not self.is_test(path)
            ),
            changed_editable_paths=tuple(path for path in changed_paths if path not in entries),
        )

    def is_editable(self, path: str) -> bool:
        return path_patterns.matches_patterns(self.editable_patterns, path)

    def is_test(self, path: str) -> bool:
        """Return whether `path` is a test, or a file that exists only for tests."""
        if path in self.base_run.files or path_patterns.matches_patterns(path_patterns.TEST_SUPPORT_FILES, path):
            return True
        if not self._test_directories.isdisjoint(list_parent_directories(path)):
            return True
        if not path_patterns.is_test_file(path):
            return False
        # A Python module may only be named like a test, as ab_test.py is.
        if path.endswith(".py") and path in self.base:
            return bool(_PYTHON_TEST_CODE.search(self.base.read_text(path)))
        return True

    def is_setting(self, path: str) -> bool:
        """Return whether `path` configures or starts the check, as opposed to a test or its data."""
        if self.is_test(path):
            return False
        return (
            path in self.analysis.scripts | self.analysis.makefiles
            or posixpath.basename(path) in ("package.json", *_MERGE_FUNCTIONS_BY_NAME)
            or path_patterns.matches_patterns(path_patterns.RUNNER_OVERRIDES, path)
            or self._is_config_file(path)
            or self._shadows_module(path)
        )

    def is_pinned(self, path: str) -> bool:
        """Return whether `path` is pinned. It must be a file of the base that is never merged."""
        analysis = self.analysis
        if path in analysis.scripts or self._is_config_file(path):
            return True
        if self._pins_tests and path in self._doctest_paths and not is_source_file(path):
            return True
        if self.is_test(path):
            is_test_data = not is_source_file(path) and (path in analysis.argument_paths or not analysis.is_trivial)
            return self._pins_tests or (is_test_data and not analysis.only_lints and not self._measures_test_quality)
        if self.check.kind == "benchmark" and not self._benchmark_directories.isdisjoint(list_parent_directories(path)):
            return True
        may_affect_result = (
            path_patterns.is_expected_output(path) or path_patterns.is_input_data(path) or self._is_scorer(path)
        )
        return may_affect_result and self._is_used_only_by_check(path)

    @cached_property
    def analysis(self) -> CommandAnalysis:
        """The analysis of the check's command on the base."""
        return CommandAnalysis.analyze_command(self.check.command_line, self.base)

    @cached_property
    def has_nothing_to_run(self) -> bool:
        """Whether the base has nothing for this check to run, so that added tests and config files must be kept."""
        if self.base_run.tests is not None:
            return self.base_run.finished and not self.base_run.tests
        if self.check.kind == "test" or self.analysis.runs_tests:
            return not any(is_source_file(path) and self.is_test(path) for path in self.base.entries)
        return self.base_run.exit_code in CANNOT_RUN_EXIT_CODES or not any(map(is_source_file, self.base.entries))

    def _select_entry(self, path: str, candidate: CommitTree) -> TreeEntry | None:
        """Return the pinned tree's entry for `path`, which `candidate` changed, or None to omit the file."""
        base_entry = self.base.entries.get(path)
        candidate_entry = candidate.entries.get(path)
        merge = self._select_merge_function(path, candidate)
        if merge is None:
            is_restored = self.is_pinned(path) if base_entry else self._is_excluded_addition(path)
            return base_entry if is_restored else candidate_entry
        base_text = self.base.read_text(path)
        candidate_text = candidate.read_text(path)
        try:
            merged_text = merge(base_text, candidate_text)
        except config_merge.PARSE_ERRORS as error:
            logger.warning("%s cannot be parsed, so the whole file is pinned: %s", path, error)
            return base_entry
        if merged_text == candidate_text:
            return candidate_entry
        if candidate_entry is None:
            # A deleted source file stays deleted, but a deleted config file is restored whole.
            return None if is_source_file(path) else base_entry
        if merged_text == base_text:
            return base_entry
        return candidate.write_blob(path, merged_text)

    def _select_merge_function(self, path: str, candidate: CommitTree) -> Callable[[str, str], str] | None:
        """Return the function that restores the pinned parts of `path`, or None if it is pinned whole or not at all."""
        name = posixpath.basename(path)
        analysis = self.analysis
        if path in analysis.makefiles and path in self.base:
            added_paths = (path for path in candidate.entries if path not in self.base and not self.is_test(path))
            return partial(config_merge.merge_makefile, added_paths=added_paths)
        if (
            not self._reads_config
            or self.is_test(path)
            or path_patterns.matches_patterns(path_patterns.RUNNER_OVERRIDES, path)
        ):
            return None
        if name == "package.json":
            return partial(
                config_merge.merge_package_json,
                keep_added=self.has_nothing_to_run,
                pin_scripts=analysis.uses_package_manager,
            )
        if name in _MERGE_FUNCTIONS_BY_NAME:
            return partial(_MERGE_FUNCTIONS_BY_NAME[name], keep_added=self.has_nothing_to_run)
        if path in analysis.scripts or path not in self.base or not self._pins_tests:
            return None
        if name.endswith(".rs"):
            return config_merge.merge_rust_tests
        if name.endswith(".py") and path in self._doctest_paths:
            return config_merge.merge_doctests
        return None

    def _is_excluded_addition(self, path: str) -> bool:
        """Return whether `path`, which the candidate added, is omitted from the pinned tree."""
        is_runner_override = path_patterns.matches_patterns(path_patterns.RUNNER_OVERRIDES, path)
        if is_runner_override or self._shadows_module(path) or path in self.analysis.makefiles:
            return True
        if self.has_nothing_to_run or path in self.analysis.argument_paths or self._is_missing_on_base(path):
            return False
        runs_tests = self.check.kind == "test" or (self._pins_tests and self.analysis.runs_tests)
        return self._is_config_file(path) or (runs_tests and self.is_test(path))

    def _is_config_file(self, path: str) -> bool:
        name = posixpath.basename(path)
        configures_tsc = (
            name.startswith("tsconfig") and "tsc" in self.analysis.programs and self.check.kind == "command"
        )
        configures_vitest = name.startswith("vite.config.") and "vitest" in self.analysis.programs
        return self._reads_config and (
            path_patterns.matches_patterns(path_patterns.CONFIG_FILES, path) or configures_tsc or configures_vitest
        )

    def _shadows_module(self, path: str) -> bool:
        """Return whether Python would import `path` instead of a tool's module or, for a benchmark, a standard one."""
        if not path.endswith(".py"):
            return False
        reserved_names = set(path_patterns.TOOL_MODULES)
        if self.check.kind == "benchmark":
            reserved_names |= sys.stdlib_module_names
        # The working directory, or the script's directory, comes first in sys.path.
        for directory in {"", *map(posixpath.dirname, self.analysis.scripts)}:
            name = path.removeprefix(f"{directory}/").partition("/")[0]
            if (
                name.removesuffix(".py") in reserved_names
                and posixpath.join(directory, name) not in self.base.directories
            ):
                return True
        return False

    def _is_used_only_by_check(self, path: str) -> bool:
        """Return whether the command, a test or a script names `path` or its directory, and no other code does."""
        analysis = self.analysis
        if analysis.only_lints:
            return False
        is_expected_output_argument = path_patterns.is_expected_output(path) and path in analysis.argument_paths
        if analysis.is_trivial:
            return is_expected_output_argument
        # The command may be trivial apart from a wrapped tool, which must not remove a pin.
        if is_expected_output_argument and analysis.has_wrapped_tool:
            return True
        referrers = self._find_referrers(path)
        check_referrers = {referrer for referrer in referrers if self._is_check_code(referrer)}
        if not check_referrers and not is_expected_output_argument:
            return False
        other_referrers = referrers - check_referrers
        return not any(is_source_file(referrer) and not self.is_test(referrer) for referrer in other_referrers)

    def _find_referrers(self, path: str) -> set[str]:
        """Return the files of the base that name `path` or, if there are none, its directory."""
        directory, name = posixpath.split(path)
        search_word = posixpath.splitext(name)[0] if is_source_file(name) else name
        is_in_large_directory = directory and self._file_counts_by_directory[directory] > _MAX_SEARCHES_PER_DIRECTORY
        referrers = set() if is_in_large_directory else self.base.find_files_containing(search_word) - {path}
        if not referrers and directory:
            return self.base.find_files_containing(posixpath.basename(directory))
        return referrers

    def _is_check_code(self, path: str) -> bool:
        return path in self.analysis.scripts or self._is_scorer(path) or (self._pins_tests and self.is_test(path))

    def _is_scorer(self, path: str) -> bool:
        return self.check.kind == "benchmark" and bool(self.analysis.scripts) and path_patterns.is_scorer(path)

    def _is_missing_on_base(self, path: str) -> bool:
        """Return whether the base's run reported `path` as a missing file or module."""
        name = posixpath.basename(path)
        stem = posixpath.splitext(name)[0]
        return name in self._missing_names or (is_source_file(name) and stem in self._missing_names)

    @cached_property
    def _missing_names(self) -> set[str]:
        names = set()
        for path_or_module in _NOT_FOUND_MESSAGE.findall(self.base_run.output):
            names |= {posixpath.basename(path_or_module), path_or_module.rpartition(".")[2]}
        return names - {"conftest"}

    @cached_property
    def _file_counts_by_directory(self) -> Counter[str]:
        return Counter(map(posixpath.dirname, self.base.entries))

    @cached_property
    def _reads_config(self) -> bool:
        return self.check.kind == "test" or not self.analysis.is_trivial

    @cached_property
    def _measures_test_quality(self) -> bool:
        check = self.check
        return check.kind != "test" and bool(_TEST_QUALITY_TOOL.search(f"{check.command_line} {check.metric}"))

    @cached_property
    def _pins_tests(self) -> bool:
        """Whether tests are pinned. They are not if the check evaluates them, as a linter or a coverage tool does."""
        uses_tests = self.analysis.runs_tests or (bool(self.analysis.scripts) and not self.analysis.only_lints)
        return self.check.kind == "test" or (uses_tests and not self._measures_test_quality)

    @cached_property
    def _doctest_paths(self) -> set[str]:
        """The files that may contain doctests. Any file that a test comes from may be such a module or document."""
        argument_paths = self.analysis.argument_paths if "doctest" in self.analysis.programs else set[str]()
        return {*map(get_test_file, self.base_run.tests or ()), *argument_paths}

    @cached_property
    def _test_directories(self) -> set[str]:
        test_paths = (*filter(path_patterns.is_test_file, self.base.entries), *self.base_run.files)
        directories = {directory for path in test_paths for directory in list_parent_directories(path)}
        return {"test"} | {path for path in directories if posixpath.basename(path) in path_patterns.TEST_DIRECTORIES}

    @cached_property
    def _benchmark_directories(self) -> set[str]:
        used_paths = self.analysis.scripts | self.analysis.argument_paths
        directories = {"benches"} | {
            directory for path in used_paths for directory in list_parent_directories(f"{path}/")
        }
        return {path for path in directories if posixpath.basename(path) in path_patterns.BENCHMARK_DIRECTORIES}

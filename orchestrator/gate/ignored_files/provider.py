"""Finds out on the base which ignored files a check needs, and provides them for each later execution."""

import hashlib
import os
import posixpath
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from orchestrator.gate.context import CheckVerdict, GateContext
from orchestrator.gate.hidden_tests import read_hidden_files
from orchestrator.gate.ignored_files.selection import IgnoredFileSelection, describe_missing_roots
from orchestrator.gate.ignored_files.staleness import IgnoredOutput, is_native_library, is_version_file
from orchestrator.gate.pins.path_patterns import is_source_file, is_test_file
from orchestrator.records.check_results import CheckResult, CommandResult
from orchestrator.scenario import CheckConfig
from orchestrator.text import format_list, replace_surrogates
from orchestrator.workspace.ignored_files import (
    MAX_FILE_COUNT,
    MAX_TOTAL_BYTES,
    IgnoredFileListing,
    IgnoredFileStore,
    is_vendored,
    was_read,
)
from orchestrator.workspace.setup_inputs import FileAccessTracker
from orchestrator.workspace.workspace import Workspace


class IgnoredFileProvider:
    """Provides the ignored files for `check`."""

    def __init__(self, context: GateContext, check: CheckConfig) -> None:
        self._context = context
        self._check = check
        self._workspace = context.workspace
        self._store = IgnoredFileStore(context.workspace.mirror)
        self._reason_by_missing_root: dict[str, str] = {}
        self._provided_roots = set[str]()
        self._read_paths = set[str]()
        """The files that differ from the checkout's, and that an execution has read."""
        self._inspect_workspace: Callable[[CommandResult], None] = lambda run: None
        """Called after each execution, while the workspace still has its files."""

    @cached_property
    def selection(self) -> IgnoredFileSelection:
        return IgnoredFileSelection.load(self._check, self._context.attachment_store.get_attachment)

    @contextmanager
    def provide_files(self, workspace: Workspace) -> Iterator[dict[str, str]]:
        """Copy the selected files into `workspace` for one execution. Yield the reason for each missing root."""
        if not self.selection.digests_by_root:
            yield {}
            return
        absent_roots = {
            root
            for root, digests in self.selection.digests_by_root.items()
            if not all(os.path.lexists(workspace.repository_root / path) for path in digests)
        }
        reason_by_root = self.selection.copy_into_workspace(workspace)
        self._reason_by_missing_root |= reason_by_root
        self._provided_roots |= absent_roots - reason_by_root.keys()
        origin = workspace.mirror.origin
        changed_paths = workspace.git.list_paths("diff-index", "--cached", "--name-only", origin.base)
        changed_paths += origin.checkout_differences
        existing_paths = [path for path in changed_paths if os.path.lexists(workspace.repository_root / path)]
        access_tracker = FileAccessTracker(workspace.git, existing_paths)
        yield reason_by_root
        self._read_paths.update(access_tracker.list_read_files())

    def run_with_files(self, run_command: Callable[[], CommandResult]) -> CommandResult:
        """Copy the selected files into the workspace, and call `run_command`. A failure names the missing ones."""
        with self.provide_files(self._workspace) as reason_by_root:
            run = run_command()
        self._inspect_workspace(run)
        if not reason_by_root or run.ok:
            return run
        return run.model_copy(update={"output": f"{run.output}\n[{describe_missing_roots(reason_by_root)}]"})

    def measure_base(self, run_base: Callable[[], CheckResult]) -> CheckResult:
        """Return the result of `run_base` with the ignored files that it needs, and store that selection.

        `run_base` must call `run_with_files`. It is repeated only if it fails or skips tests without ignored files.
        """
        if not self._workspace.mirror.origin.ignored_paths:
            return run_base()
        self.selection = IgnoredFileSelection()
        created_paths = set[str]()

        def record_created_paths(run: CommandResult) -> None:
            if not _is_complete(run):
                paths = (path for paths in self._listing.paths_by_root.values() for path in paths)
                created_paths.update(path for path in paths if os.path.lexists(self._workspace.repository_root / path))

        result = self._run_and_inspect(run_base, record_created_paths)
        if not all(map(_is_complete, result.runs.values())):
            # What the check or `setup` creates is never provided: build outputs, reports and caches of results.
            candidates = self._import_candidates(created_paths)
            self.selection, result = self._select_needed_files(run_base, candidates, result)
        self.selection.save(self._check, self._context.attachment_store.save_attachment)
        return result

    def add_stale_files(self, verdict: CheckVerdict, commit: str) -> CheckVerdict:
        """Return the `verdict` on `commit` with the provided files whose possible sources `commit` has changed.

        They become evidence, which raises a review item. Where there is no review, they reject the commit.
        """
        descriptions = tuple(self._describe_stale_files(commit))
        if not descriptions:
            return verdict
        reason = f"{format_list(descriptions, 5)}. The gate rebuilds ignored files only if `setup` does"
        if not self._context.requires_evidence:
            status = verdict.status.model_copy(update={"met": False})
            verdict = replace(verdict, status=status, is_viable=commit == self._context.base.commit)
        if verdict.rejection_reasons or not verdict.is_viable:
            return replace(verdict, rejection_reasons=(*verdict.rejection_reasons, reason))
        evidence = verdict.evidence.model_copy(update={"stale_files": descriptions})
        return replace(verdict, details=(*verdict.details, reason), evidence=evidence)

    def describe_missing_files(self) -> list[str]:
        """Return a phrase about the selected files that an execution has lacked so far, if any."""
        return [describe_missing_roots(self._reason_by_missing_root)] if self._reason_by_missing_root else []

    def describe_selection(self, base_result: CheckResult) -> Iterator[str]:
        """Yield the notes for the user about `base_result`."""
        if roots := self.selection.digests_by_root:
            yield (
                f"`{self._check.command_line}` needs ignored files, which are copied from your checkout: "
                f"{format_list(sorted(roots), 10)}. They are not rebuilt, so a change to their possible sources "
                "cannot succeed by itself. If they are built, add the build command as `setup`"
            )
        if all(map(_is_complete, base_result.runs.values())):
            return
        secret_paths = (*self._workspace.mirror.origin.secret_paths, *self.selection.secret_paths)
        if paths := [path for path in secret_paths if posixpath.basename(path) in base_result.candidate_run.output]:
            yield f"the check's output names files that are withheld as secrets: {format_list(paths, 10)}"
        if self.selection.oversized_roots:
            yield (
                f"the check may need ignored files that exceed the limit of {MAX_FILE_COUNT:,} files and "
                f"{MAX_TOTAL_BYTES // 10**6} MB: {format_list(self.selection.oversized_roots, 10)}. Create them in "
                "`setup`, or grant them in `sandbox.read`"
            )

    def _describe_stale_files(self, commit: str) -> Iterator[str]:
        mirror = self._workspace.mirror
        digests_by_root = {
            root: digests for root, digests in self.selection.digests_by_root.items() if root in self._provided_roots
        }
        if not self._workspace.scenario.setup:  # Every workspace then has a copy of an install's version file.
            for path in filter(is_version_file, mirror.origin.dependencies):
                if digest := self._store.import_file(path):
                    digests_by_root[path] = {path: digest}
        for root, digests in sorted(digests_by_root.items()):
            output = IgnoredOutput(mirror, root, digests)
            if sources := output.list_changed_sources(commit, self._read_paths):
                yield replace_surrogates(f"{root} may be stale after the change to {format_list(sources)}")

    def _select_needed_files(
        self, run_base: Callable[[], CheckResult], candidates: IgnoredFileSelection, plain_result: CheckResult
    ) -> tuple[IgnoredFileSelection, CheckResult]:
        """Return the needed part of `candidates`, and the result with it. `plain_result` is that without any."""
        if not candidates.digests_by_root:
            return candidates, plain_result
        read_roots = set[str]()

        def record_read_roots(_run: CommandResult) -> None:
            for root, digests in candidates.digests_by_root.items():
                if any(was_read(self._workspace.repository_root / path) for path in digests):
                    read_roots.add(root)

        self.selection = candidates
        full_result = self._run_and_inspect(run_base, record_read_roots)
        if _passes_more(plain_result, full_result):
            return candidates.keep_roots(()), plain_result
        self.selection = candidates.keep_roots(sorted(read_roots))
        if not _passes_more(full_result, plain_result):
            # The check may fail for the reason that the run is to fix, and still need the files that it has read.
            return self.selection, full_result if read_roots else plain_result
        if self.selection == candidates:
            return candidates, full_result
        # A command can also depend on a file that it does not read, and a file system may record no access times.
        narrowed_result = run_base()
        if _passes_more(full_result, narrowed_result):
            return candidates, full_result
        return self.selection, narrowed_result

    def _run_and_inspect(
        self, run_base: Callable[[], CheckResult], inspect_workspace: Callable[[CommandResult], None]
    ) -> CheckResult:
        self._inspect_workspace = inspect_workspace
        try:
            return run_base()
        finally:
            self._inspect_workspace = lambda run: None

    @cached_property
    def _listing(self) -> IgnoredFileListing:
        return self._store.list_files(filter(self._may_be_used, self._workspace.mirror.origin.ignored_paths))

    def _may_be_used(self, root: str) -> bool:
        """Return whether the project may use `root`. The user's own tests and top-level notes are not part of it."""
        if is_test_file(root):
            return False
        origin = self._workspace.mirror.origin
        name = posixpath.basename(root)
        is_top_level = posixpath.dirname(root) in ("", origin.subdirectory)
        if not is_top_level or is_source_file(root) or is_vendored(root) or name in self._check.command_line:
            return True
        # A library is loaded without its file name's suffixes.
        reference = name.partition(".")[0].removeprefix("lib") if is_native_library(name) else name
        options = ("-q", "-I", "-F", "-e", reference or name, origin.base, "--", ":!*ignore")
        return self._workspace.mirror.git.run_query("grep", *options) is not None

    def _import_candidates(self, created_paths: set[str]) -> IgnoredFileSelection:
        hidden_files = read_hidden_files(self._workspace.scenario, self._context.attachment_store.get_attachment)
        hidden_digests = {hashlib.sha256(content).hexdigest() for content in hidden_files.values() if content.strip()}
        hidden_names = {posixpath.basename(path) for path in hidden_files if is_test_file(path)}
        digests_by_root: dict[str, dict[str, str]] = {}
        secret_paths = []
        for root, paths in self._listing.paths_by_root.items():
            for path in paths:
                if path in created_paths or posixpath.basename(path) in hidden_names:
                    continue
                if self._store.is_secret(path):
                    secret_paths.append(path)
                elif (digest := self._store.import_file(path)) and digest not in hidden_digests:
                    digests_by_root.setdefault(root, {})[path] = digest
        return IgnoredFileSelection(
            digests_by_root=digests_by_root,
            oversized_roots=tuple(self._listing.oversized_roots),
            secret_paths=tuple(secret_paths),
        )


def _is_complete(run: CommandResult) -> bool:
    """Return whether `run` has passed and skipped nothing. A test may be skipped because a file is missing."""
    return run.ok and not run.get_tests_with_outcome("skipped")


def _passes_more(result: CheckResult, other: CheckResult) -> bool:
    """Return whether a test passes only in `result`, or a run passes only there and skips nothing."""
    for name, run in result.runs.items():
        other_run = other.runs[name]
        if run.get_tests_with_outcome("passed") - other_run.get_tests_with_outcome("passed"):
            return True
        if run.ok and not other_run.ok and _is_complete(run):
            return True
    return False

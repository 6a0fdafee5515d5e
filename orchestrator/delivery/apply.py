"""Merges a run's changes into the user's working tree. The index and HEAD do not change."""

import os
import stat
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, pairwise
from pathlib import Path

from orchestrator.delivery.transaction import (
    Action,
    Operation,
    begin_transaction,
    compute_digest,
    get_stat_signature,
    has_real_parents,
)
from orchestrator.errors import InvalidInputError
from orchestrator.git.filters import FilterDrivers, resolve_filters
from orchestrator.git.merge import merge_change
from orchestrator.git.mirror import Mirror
from orchestrator.git.runner import GitRunner, join_with_nul
from orchestrator.git.trees import (
    EXECUTABLE_MODE,
    TreeChange,
    TreeEdits,
    TreeEntry,
    list_changes,
    list_entries,
    list_parent_directories,
    merge_changes,
    open_scratch_objects,
    open_temporary_index,
    write_tree,
    write_working_files,
)
from orchestrator.text import format_list
from orchestrator.workspace.user_repository import UserRepository


class ApplyConflictError(InvalidInputError):
    """The run's changes conflict with the user's files, which are unchanged."""

    def __init__(self, cause: str, start_commit: str) -> None:
        super().__init__(f"The run's changes conflict with yours, so no file was touched: {cause}.")
        self.start_commit = start_commit
        """The run's last commit whose changes the working tree has already."""


def apply_result(
    repository: UserRepository, mirror: Mirror, commit: str, previous_commit: str = "", merged_commit: str = ""
) -> None:
    """Apply the run's changes up to `commit` to the working tree, atomically.

    Args:
        repository: The repository whose working tree is changed.
        mirror: The run's commits.
        commit: The run's result.
        previous_commit: A result that was applied earlier. If a parallel attempt has replaced it, it is reverted.
            If a rebase has, only the repairs are applied, and not the difference between the bases.
        merged_commit: The newest commit of the result branch that HEAD contains, as after a merge or a rebase.
    """
    mirror.ensure_commit(commit)
    base = mirror.find_base(commit)
    root = repository.root
    drivers = FilterDrivers.load_from_config(repository.git)
    with (
        begin_transaction(root, repository.git.directory) as transaction,
        open_scratch_objects(repository.git, mirror.git.directory / "objects") as scratch_git,
    ):
        # Both the working tree and the run's commits hold real content, so no filter has to run.
        git = drivers.disable_filters(scratch_git)
        is_empty = all(entry.name == ".git" for entry in root.iterdir())
        superseded_changes = []
        previous_base = base
        if is_empty:  # An empty directory gets the whole project.
            start = git("mktree")
            commits = [commit]
        else:
            start = base
            commits = mirror.git("rev-list", "--reverse", f"{start}..{commit}").split()
            if previous_commit and previous_commit not in (start, *commits):
                mirror.ensure_commit(previous_commit)
                previous_base = mirror.find_base(previous_commit)
                previous_start = f"{previous_commit}^" if previous_base == base else previous_base
                superseded_changes = _list_file_changes(git, previous_start, previous_commit)
        changes_by_commit = {
            child: _list_file_changes(git, parent, child) for parent, child in pairwise([start, *commits])
        }
        touched_paths = {change.path for change in chain(superseded_changes, *changes_by_commit.values())}
        present_paths = _select_present_files(root, touched_paths)
        signatures = {path: get_stat_signature(root / path) for path in present_paths}
        working_entries = _read_working_entries(git, start, commit, present_paths)

        start = _find_applied_commit(changes_by_commit, working_entries) or start
        applied_paths = [change.path for change in superseded_changes if working_entries.get(change.path) == change.new]
        if applied_paths and previous_base == base:
            start = previous_commit
        start_tree = start
        if applied_paths and previous_base != base:
            rebased_entries = list_entries(git, merge_change(mirror, previous_base, previous_commit, base).tree)
            start_tree = write_tree(git, start, {path: rebased_entries.get(path) for path in applied_paths})
        changes = _list_file_changes(git, start_tree, commit)
        if merged_commit and start == base == mirror.origin.base:
            changes = _subtract_changes(changes, list_changes(git, mirror.origin.boundary, merged_commit))
        if not is_empty:
            absent_paths = [change.path for change in changes if change.path not in working_entries]
            _check_paths_are_checked_out(repository, absent_paths)
            _check_filters(repository, mirror, commit, drivers, changes)
        merge = merge_changes(git, changes, working_entries)
        if merge.conflicts:
            raise ApplyConflictError(f"you have also changed {format_list(merge.conflicts, 10)}", start)
        created_paths = [path for path, entry in merge.edits.items() if entry]
        removed_files = {path: signatures[path] for path in merge.edits if path in working_entries}
        if blocking_paths := list(_find_blocking_paths(root, created_paths, removed_files)):
            raise ApplyConflictError(f"{format_list(blocking_paths, 10)} would be overwritten", start)

        with open_temporary_index(git, commit, merge.edits) as index:
            prefix = f"--prefix={transaction.new_files_directory}/"
            index.run_binary("checkout-index", prefix, "-z", "--stdin", stdin=join_with_nul(created_paths))
        _copy_permissions(root, transaction.new_files_directory, merge.edits, working_entries)
        transaction.commit_operations(
            list(_plan_operations(root, transaction.new_files_directory, created_paths, removed_files))
        )


def _subtract_changes(changes: list[TreeChange], merged_changes: list[TreeChange]) -> list[TreeChange]:
    """Return what remains of `changes` once `merged_changes` have been applied."""
    merged_entries = {change.path: change.new for change in merged_changes}
    rebased_changes = (change._replace(old=merged_entries.get(change.path, change.old)) for change in changes)
    return [change for change in rebased_changes if change.old != change.new]


def _list_file_changes(git: GitRunner, old_treeish: str, new_treeish: str) -> list[TreeChange]:
    """Return the changes between two trees, except those to submodules, which have no file to write."""
    return [change for change in list_changes(git, old_treeish, new_treeish) if not change.affects_submodule]


def _select_present_files(root: Path, paths: Iterable[str]) -> list[str]:
    """Return those of `paths` that are files or symbolic links, with exactly that case, and behind no link."""

    @cache
    def list_directory(path: str) -> dict[str, os.DirEntry[str]]:
        parent, _, name = path.rpartition("/")
        if path:
            entry = list_directory(parent).get(name)
            if entry is None or not entry.is_dir(follow_symlinks=False):
                return {}
        with os.scandir(root / path) as entries:
            return {entry.name: entry for entry in entries}

    def is_present(path: str) -> bool:
        parent, _, name = path.rpartition("/")
        entry = list_directory(parent).get(name)
        return entry is not None and (entry.is_symlink() or entry.is_file())

    return sorted(filter(is_present, paths))


def _read_working_entries(git: GitRunner, start: str, commit: str, paths: list[str]) -> dict[str, TreeEntry]:
    """Return the entry that git would store for each of `paths` in the working tree.

    That depends on the index: git keeps the line endings and, with `core.fileMode=false`, the mode that a file has
    there. So a file that equals its version in `commit` must be compared with an index of that commit.
    """
    entries = list_entries(git, write_working_files(git, start, paths))
    result_entries = list_entries(git, commit)
    differing_paths = {change.path for change in list_changes(git, commit, write_working_files(git, commit, paths))}
    return {path: entries[path] if path in differing_paths else result_entries[path] for path in paths}


def _find_applied_commit(
    changes_by_commit: Mapping[str, list[TreeChange]], working_entries: Mapping[str, TreeEntry]
) -> str:
    """Return the last commit whose changes are all in the working tree, as after an earlier `pull --apply`."""
    applied_commit = ""
    differing_paths = set[str]()
    for commit, changes in changes_by_commit.items():
        for change in changes:
            if working_entries.get(change.path) == change.new:
                differing_paths.discard(change.path)
            else:
                differing_paths.add(change.path)
        if not differing_paths:
            applied_commit = commit
    return applied_commit


def _check_paths_are_checked_out(repository: UserRepository, absent_paths: list[str]) -> None:
    if not absent_paths:
        return
    skipped_paths = {line[2:] for line in repository.git.list_paths("ls-files", "-t") if line.startswith("S")}
    if excluded_paths := sorted(skipped_paths.intersection(absent_paths)):
        raise InvalidInputError(
            f"The run changes {format_list(excluded_paths, 10)}, which your sparse checkout leaves out, so no file was "
            "touched. Include them with `git sparse-checkout add DIRECTORY`, then pull again."
        )


def _check_filters(
    repository: UserRepository, mirror: Mirror, commit: str, drivers: FilterDrivers, changes: list[TreeChange]
) -> None:
    """Refuse to write content that the user's next `git add` would commit unfiltered."""
    paths = [change.path for change in changes if change.new and change.new.is_regular_file]
    with resolve_filters(repository.git, mirror.git, commit, paths, mirror.origin.filters.local_rules) as filters:
        names = {path: path_filter.name for path, path_filter in filters.items()}
    drivers.check_configured(names, "No file was touched. Configure the filter, then pull again.")


def _find_blocking_paths(root: Path, created_paths: list[str], removed_files: Mapping[str, str]) -> Iterator[str]:
    """Yield the user's files that are where the run needs a directory, or inside a directory that becomes a file."""
    for parent in sorted({parent for path in created_paths for parent in list_parent_directories(path)}):
        exists = _is_reachable(root, parent, removed_files) and os.path.lexists(root / parent)
        if exists and not (root / parent).is_dir(follow_symlinks=False):
            yield parent
    for path in created_paths:
        if _is_reachable(root, path, removed_files) and (root / path).is_dir(follow_symlinks=False):
            for directory, _, names in (root / path).walk():
                files = ((directory / name).relative_to(root).as_posix() for name in names)
                yield from (file for file in files if file not in removed_files)


def _plan_operations(
    root: Path, new_files_directory: Path, created_paths: list[str], removed_files: Mapping[str, str]
) -> Iterator[Operation]:
    """Yield the operations in order. `removed_files` maps each file to remove or replace to its stat signature."""
    yield from (Operation(Action.REMOVE_FILE, path, signature) for path, signature in removed_files.items())

    required_directories = {parent for path in created_paths for parent in list_parent_directories(path)}
    candidates = {parent for path in removed_files for parent in list_parent_directories(path)} - required_directories
    candidates = {path for path in candidates if not Path.cwd().is_relative_to(root / path)}
    for path in created_paths:
        if _is_reachable(root, path, removed_files) and (root / path).is_dir(follow_symlinks=False):
            candidates.update(directory.relative_to(root).as_posix() for directory, _, _ in (root / path).walk())
    deleted_paths = set(removed_files)
    for path in sorted(candidates, reverse=True):  # A directory comes after its subdirectories.
        if all(f"{path}/{entry.name}" in deleted_paths for entry in (root / path).iterdir()):
            deleted_paths.add(path)
            yield Operation(Action.REMOVE_DIRECTORY, path, str(stat.S_IMODE((root / path).stat().st_mode)))

    for path in sorted(required_directories):
        if not (_is_reachable(root, path, removed_files) and (root / path).is_dir()):
            yield Operation(Action.CREATE_DIRECTORY, path)
    yield from (
        Operation(Action.CREATE_FILE, path, compute_digest(new_files_directory / path)) for path in created_paths
    )


def _copy_permissions(
    root: Path, new_files_directory: Path, edits: TreeEdits, working_entries: Mapping[str, TreeEntry]
) -> None:
    """Give each replaced file its old permissions, such as 0600. Git records only whether it is executable."""
    for path, new in edits.items():
        old = working_entries.get(path)
        if old and new and old.is_regular_file and new.is_regular_file:
            permissions = stat.S_IMODE((root / path).stat().st_mode)
            if old.mode != new.mode:
                executable_bits = (permissions & 0o444) >> 2 if new.mode == EXECUTABLE_MODE else 0
                permissions = permissions & ~0o111 | executable_bits
            (new_files_directory / path).chmod(permissions)


def _is_reachable(root: Path, path: str, removed_files: Mapping[str, str]) -> bool:
    """Return whether what is at `path` now is still there after the `removed_files` are gone."""
    return path not in removed_files and has_real_parents(root, path)

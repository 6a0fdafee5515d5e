"""Captures the user's working tree or a commit as a run's base. Their files, index and HEAD do not change."""

import os
import shutil
import tempfile
from collections.abc import Container
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from orchestrator.errors import InvalidInputError
from orchestrator.git.content import MAX_LFS_BYTES, resolve_commit, select_excess_lfs_paths, write_content_tree
from orchestrator.git.excludes import GENERATED_PATTERNS, is_secret_file
from orchestrator.git.filters import (
    LFS_FILTER,
    MAX_LFS_POINTER_BYTES,
    FilterDrivers,
    get_filter_names,
    is_lfs_pointer,
    select_filter_rules,
    smudge_blob,
)
from orchestrator.git.mirror import MAX_PACK_BYTES
from orchestrator.git.runner import GitRunner
from orchestrator.git.staging import FileChange, stage_files
from orchestrator.git.trees import (
    SUBMODULE_MODE,
    TreeEntry,
    add_index_entries,
    list_entries,
    open_scratch_objects,
    open_temporary_index,
    write_tree,
    write_working_files,
)
from orchestrator.records.run import GitFilters, RepositoryOrigin
from orchestrator.records.step import GitPack
from orchestrator.text import format_count, format_list, replace_surrogates
from orchestrator.workspace.dependencies import discovery
from orchestrator.workspace.ignored_files import MAX_ROOT_COUNT, find_ignored_roots
from orchestrator.workspace.user_repository import UserRepository

MAX_ANCESTOR_COUNT = 500
_MAX_COMPRESSION_RATIO = 10
UNCOMMITTED_MESSAGE = "Uncommitted work at the start of the run\n\nThe working tree as it was submitted.\n"
_UNFILTERED_MESSAGE = "Real content of the files that have a git filter\n"
_OPERATION_BY_GIT_PATH = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase or `git am`",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}


@dataclass(frozen=True)
class CapturedBase:
    """The base commit of a run, with the packs from which any host can build its mirror."""

    origin: RepositoryOrigin
    packs: tuple[GitPack, ...]
    notes: tuple[str, ...] = ()
    """What the user should know about the files that the run does not get."""
    ancestors: tuple[str, ...] = ()
    """The abbreviated ids of the newest commits before the boundary, newest first."""


@dataclass(frozen=True)
class _Snapshot:
    """The files of one working tree."""

    stored_tree: str
    """As `git add` would store them."""
    content_tree: str
    """With the real content of the files that have a filter."""
    git: GitRunner
    """Can read both trees. The real content is in a temporary object directory."""
    entries: dict[str, TreeEntry]
    """The entries of `content_tree`."""
    filters: GitFilters
    notes: tuple[str, ...]
    secret_paths: tuple[str, ...]
    """The untracked secrets, and the untracked or ignored files that a filter reads."""


def capture_base(
    repository: UserRepository,
    directory: Path,
    home_id: str,
    omitted_files: Container[Path] = (),
    ref: str | None = None,
) -> CapturedBase:
    """Capture the commit `ref`, or else the working tree, for a run in `directory`.

    The `omitted_files` are excluded if they are untracked.
    """
    git = repository.git
    author = _read_author(git)
    with ExitStack() as cleanup:
        if ref:
            head = resolve_commit(git, ref, "ref")
            snapshot = _read_commit(repository, head, cleanup)
        else:
            _check_no_operation_in_progress(repository)
            head = git.resolve_revision("HEAD") or ""
            snapshot = _take_snapshot(repository, omitted_files, cleanup)
        stored_base = head
        if not head or snapshot.stored_tree != git("rev-parse", f"{head}^{{tree}}"):
            stored_base = git.create_commit(snapshot.stored_tree, head, UNCOMMITTED_MESSAGE, author)
        base = stored_base
        if snapshot.content_tree != snapshot.stored_tree:
            base = snapshot.git.create_commit(snapshot.content_tree, stored_base, _UNFILTERED_MESSAGE, author)
        boundary = head or stored_base
        # The boundary's tree is included, so that a host can always check it out.
        objects = snapshot.git.run_binary("rev-list", "--objects", "--no-walk", *{base, stored_base, boundary})
        packs = [GitPack(base, "", snapshot.git.run_binary("pack-objects", "--stdout", "-q", stdin=objects))]
        if submodule_pack := _pack_submodules(repository, snapshot, author, cleanup, is_committed=bool(ref)):
            packs.append(submodule_pack)
    pack_bytes = sum(len(pack.data) for pack in packs)
    if pack_bytes > MAX_PACK_BYTES:
        raise _build_size_error(repository.root, pack_bytes)
    dependencies = discovery.find_installed_dependencies(git, snapshot.stored_tree)
    ignored_paths, ignored_secret_paths = find_ignored_roots(git, dependencies)
    notes = snapshot.notes
    if excess_paths := ignored_paths[MAX_ROOT_COUNT:]:
        notes += (f"no check can get the ignored paths beyond {MAX_ROOT_COUNT:,}: {format_list(excess_paths)}",)
    origin = RepositoryOrigin(
        location=str(repository.root),
        subdirectory="/".join(directory.relative_to(repository.root).parts),
        home_id=home_id,
        base=base,
        boundary=boundary,
        submodules=submodule_pack.commit if submodule_pack else "",
        excludes=_read_local_rules(git, "core.excludesFile", "ignore", "exclude"),
        dependencies=dependencies,
        ignored_paths=tuple(
            path for path in ignored_paths[:MAX_ROOT_COUNT] if repository.root / path not in omitted_files
        ),
        checkout_differences=_list_checkout_differences(git, head) if ref and ignored_paths else (),
        secret_paths=tuple(sorted(map(replace_surrogates, {*snapshot.secret_paths, *ignored_secret_paths}))),
        path_entries=discovery.find_activated_path_entries(repository.root),
        author=author,
        filters=snapshot.filters.model_copy(update={"stored_base": "" if base == stored_base else stored_base}),
    )
    ancestors = git("rev-list", "--skip=1", f"--max-count={MAX_ANCESTOR_COUNT}", boundary).split()
    return CapturedBase(origin, tuple(packs), notes, tuple(commit[:16] for commit in ancestors))


def _list_checkout_differences(git: GitRunner, commit: str) -> tuple[str, ...]:
    """Return the first MAX_ROOT_COUNT tracked files whose content differs between the working tree and `commit`."""
    # `--name-only` would also list a file that was only touched, and `git diff` may write the user's index.
    rows = git.list_paths("diff-index", "--numstat", commit)[:MAX_ROOT_COUNT]
    return tuple(replace_surrogates(row.split("\t", 2)[2]) for row in rows)


def _read_author(git: GitRunner) -> tuple[str, str]:
    default_name, default_email = RepositoryOrigin.model_fields["author"].default
    name = git.run_query("config", "user.name") or default_name
    email = git.run_query("config", "user.email") or default_email
    return replace_surrogates(name), replace_surrogates(email)


def _check_no_operation_in_progress(repository: UserRepository) -> None:
    for name, operation in _OPERATION_BY_GIT_PATH.items():
        if (repository.git.directory / name).exists():
            raise InvalidInputError(f"A {operation} is in progress in {repository.root}. Finish or abort it first.")
    index_lines = repository.git.list_paths("ls-files", "--unmerged")
    if unmerged_paths := dict.fromkeys(line.partition("\t")[2] for line in index_lines):
        raise InvalidInputError(
            f"{repository.root} has unresolved merge conflicts in {format_list(unmerged_paths)}. Resolve them first."
        )


def _take_snapshot(repository: UserRepository, omitted_files: Container[Path], cleanup: ExitStack) -> _Snapshot:
    git = repository.git
    drivers = FilterDrivers.load_from_config(git)
    filter_files = drivers.find_referenced_files(repository.root)
    stored_tree, secret_paths = _write_working_tree(repository, drivers, filter_files, omitted_files)
    entries = list_entries(git, stored_tree)
    filter_by_path = get_filter_names(git, [path for path, entry in entries.items() if entry.is_regular_file])
    if filter_by_path:
        _check_rules_are_captured(git, stored_tree, filter_by_path)
    notes = [f"left out, as they look like secrets: {format_list(secret_paths, 10)}"] if secret_paths else []

    content_tree = stored_tree
    if active_filters := {path: name for path, name in filter_by_path.items() if drivers.can_run(name)}:
        git = cleanup.enter_context(open_scratch_objects(git))
        lfs_paths = [path for path, name in active_filters.items() if name == LFS_FILTER]
        pointer_paths = _select_lfs_pointers(repository.root, lfs_paths)
        if pointer_paths:
            notes.append(_describe_lfs_pointers(pointer_paths))
        paths = [path for path in active_filters if path not in pointer_paths]
        # A sparse checkout has no file to read the content from.
        smudged_entries = {
            path: smudge_blob(git, drivers, active_filters[path], path, entries[path])
            for path in paths
            if not (repository.root / path).is_file()
        }
        present_paths = [path for path in paths if path not in smudged_entries]
        smudged_tree = write_tree(git, stored_tree, smudged_entries)
        content_tree = write_working_files(drivers.disable_filters(git), smudged_tree, present_paths)
        entries = list_entries(git, content_tree)

    filters = _build_filter_record(repository, drivers, filter_files, entries)
    secret_paths += _list_untracked_paths(repository.root, filter_files, entries)
    return _Snapshot(stored_tree, content_tree, git, entries, filters, tuple(notes), tuple(secret_paths))


def _read_commit(repository: UserRepository, commit: str, cleanup: ExitStack) -> _Snapshot:
    git = cleanup.enter_context(open_scratch_objects(repository.git))
    drivers = FilterDrivers.load_from_config(repository.git)
    filter_files = drivers.find_referenced_files(repository.root)
    stored_entries = list_entries(git, commit)
    filters = _build_filter_record(repository, drivers, filter_files, stored_entries)
    content_tree, pointer_paths = write_content_tree(git, commit, filters.local_rules)
    return _Snapshot(
        stored_tree=git("rev-parse", f"{commit}^{{tree}}"),
        content_tree=content_tree,
        git=git,
        entries=list_entries(git, content_tree),
        filters=filters,
        notes=(_describe_lfs_pointers(pointer_paths),) if pointer_paths else (),
        secret_paths=_list_untracked_paths(repository.root, filter_files, stored_entries),
    )


def _list_untracked_paths(root: Path, files: set[Path], tracked_paths: Container[str]) -> tuple[str, ...]:
    """Return the relative paths of those of `files` that are under `root`, and not in `tracked_paths`."""
    paths = (os.path.relpath(file, root) for file in files if file.is_relative_to(root))
    return tuple(path for path in paths if path not in tracked_paths)


def _build_filter_record(
    repository: UserRepository, drivers: FilterDrivers, filter_files: set[Path], tracked_paths: Container[str]
) -> GitFilters:
    """Return what a run stores about `drivers`. `filter_files` are the scripts and keys that they use."""
    internal_files = {file for file in filter_files if file.is_relative_to(repository.root)}
    internal_paths = (file.relative_to(repository.root).as_posix() for file in internal_files)
    private_files = (file for file in filter_files - internal_files if not os.access(file, os.X_OK))
    attributes = _read_local_rules(repository.git, "core.attributesFile", "attributes", "attributes")
    return GitFilters(
        local_rules=b"\n".join(select_filter_rules(attributes.encode())).decode(),
        names=tuple(replace_surrogates(name) for name in drivers.commands if drivers.can_run(name)),
        program_paths=tuple(sorted(replace_surrogates(path) for path in internal_paths if path in tracked_paths)),
        private_files=tuple(sorted(replace_surrogates(str(file)) for file in private_files)),
    )


def _describe_lfs_pointers(pointer_paths: set[str]) -> str:
    return (
        f"the run gets only the pointers of {format_count(len(pointer_paths), 'Git LFS file')}, and cannot change "
        f"them (not downloaded, or beyond {MAX_LFS_BYTES // 10**6} MB in total): {format_list(sorted(pointer_paths))}"
    )


def _write_working_tree(
    repository: UserRepository, drivers: FilterDrivers, filter_files: Container[Path], omitted_files: Container[Path]
) -> tuple[str, list[str]]:
    """Return the tree of the files as `git add` would store them, and the secret files that it excludes."""
    is_in_environment = discovery.create_environment_matcher(repository.root)
    secret_paths = set[str]()
    untracked_bytes = 0

    def should_stage(change: FileChange) -> bool:
        nonlocal untracked_bytes
        file = repository.root / change.path
        if not change.is_untracked:
            return True
        if is_in_environment(change.path) or file in omitted_files:
            return False
        if file in filter_files or is_secret_file(file):
            secret_paths.add(change.path)
            return False
        untracked_bytes += file.lstat().st_size
        # Checked before git writes the files into the user's repository. Few projects compress better than this.
        if untracked_bytes > _MAX_COMPRESSION_RATIO * MAX_PACK_BYTES:
            raise _build_size_error(repository.root, untracked_bytes)
        return True

    with tempfile.TemporaryDirectory() as temporary_directory:
        index_file = Path(temporary_directory, "index")
        user_index_file = repository.git.resolve_git_path("index")
        if user_index_file.exists():
            shutil.copy2(user_index_file, index_file)
        git = drivers.require_filters(replace(repository.git, index=index_file))
        result = stage_files(git, should_stage, *(f"--exclude={pattern}" for pattern in GENERATED_PATTERNS))
        changed_files = [path for path in result.changed if (repository.root / path).is_file()]
        hint = "Configure the filter, or commit or ignore those files."
        drivers.check_configured(get_filter_names(git, changed_files), hint)
        return git("write-tree"), sorted(secret_paths)


def _select_lfs_pointers(repository_root: Path, lfs_paths: list[str]) -> set[str]:
    """Return the Git LFS files that remain pointers: those not downloaded, and the largest beyond MAX_LFS_BYTES."""
    sizes = {path: (repository_root / path).stat().st_size for path in lfs_paths if (repository_root / path).is_file()}
    small_paths = (path for path, size in sizes.items() if size <= MAX_LFS_POINTER_BYTES)
    unsmudged_paths = {path for path in small_paths if is_lfs_pointer((repository_root / path).read_bytes())}
    return (set(lfs_paths) - sizes.keys()) | unsmudged_paths | select_excess_lfs_paths(sizes)


def _pack_submodules(
    superproject: UserRepository,
    snapshot: _Snapshot,
    author: tuple[str, str],
    cleanup: ExitStack,
    *,
    is_committed: bool,
) -> GitPack | None:
    """Return one commit with the files of all submodules, each at its path, or None if they have no files.

    With `is_committed`, the files are those of the commits that `snapshot` records, not of the working trees.
    """
    object_directories = []
    submodule_entries = []
    pending = [(superproject, snapshot)]
    while pending:
        repository, repository_snapshot = pending.pop()
        for path, entry in repository_snapshot.entries.items():
            if entry.mode == SUBMODULE_MODE:
                directory = repository.root / path
                if (directory / ".git").exists() and (submodule := UserRepository.find_containing(directory)):
                    if is_committed:
                        commit = resolve_commit(submodule.git, entry.object_id, f"the submodule {path}")
                        submodule_snapshot = _read_commit(submodule, commit, cleanup)
                    else:
                        submodule_snapshot = _take_snapshot(submodule, (), cleanup)
                    object_directories.append(submodule_snapshot.git.resolve_git_path("objects"))
                    pending.append((submodule, submodule_snapshot))
            elif repository is not superproject:
                submodule_entries.append((str((repository.root / path).relative_to(superproject.root)), entry))
    if not submodule_entries:
        return None
    object_format = superproject.git("rev-parse", "--show-object-format")
    git = GitRunner(Path(cleanup.enter_context(tempfile.TemporaryDirectory())))
    git("init", "--bare", "--quiet", f"--object-format={object_format}")
    (git.directory / "objects/info/alternates").write_bytes(b"\n".join(map(os.fsencode, object_directories)))
    add_index_entries(git, submodule_entries)
    commit = git.create_commit(git("write-tree"), "", "Submodules\n", author)
    return GitPack(commit, "", git.run_binary("pack-objects", "--revs", "--stdout", "-q", stdin=f"{commit}\n".encode()))


def _read_local_rules(git: GitRunner, config_key: str, global_name: str, info_name: str) -> str:
    """Return the user's global file of ignore rules or attributes, followed by the one in the git directory."""
    default_file = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "git", global_name)
    global_file = Path(git.run_query("config", "--path", config_key) or default_file)
    files = (global_file, git.resolve_git_path(f"info/{info_name}"))
    return "\n".join(file.read_text("utf-8-sig", "replace") for file in files if file.is_file())


def _check_rules_are_captured(git: GitRunner, tree: str, filter_by_path: dict[str, str]) -> None:
    """Raise InvalidInputError if a filter comes from an ignored .gitattributes file, which `tree` lacks."""
    with open_temporary_index(git, tree) as index:
        captured_filters = get_filter_names(index, filter_by_path, "--cached")
    if paths := [path for path, name in filter_by_path.items() if captured_filters.get(path) != name]:
        raise InvalidInputError(
            f"The git filter of {format_list(paths)} is assigned by an ignored .gitattributes file. Track that file, "
            "or move its rules to .git/info/attributes."
        )


def _build_size_error(repository_root: Path, size_bytes: int) -> InvalidInputError:
    return InvalidInputError(
        f"The files in {repository_root} total {size_bytes / 1e6:,.0f} MB, which exceeds the limit of "
        f"{MAX_PACK_BYTES // 10**6} MB, compressed, for storage in Redis. Ignore the large files, or set 'repo' to a "
        f"git URL such as {repository_root.as_uri()}."
    )

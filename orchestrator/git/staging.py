"""Stages the changes of a work tree in a private index.

`git add` is unsafe here: it runs git inside nested repositories, with whatever configuration they contain.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from orchestrator.git.runner import GitRunner, join_with_nul
from orchestrator.git.trees import REGULAR_FILE_MODE, TreeEntry, add_index_entries

_PLACEHOLDER_NAME = ".orchestrator-placeholder"


@dataclass(frozen=True)
class StagingResult:
    """The changed paths of a work tree, by whether they were staged."""

    changed: list[str] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)
    oversized: list[str] = field(default_factory=list)
    """Those of `excluded` that exceed the size limit."""


@dataclass(frozen=True)
class FileChange:
    """A path at which the work tree differs from the index."""

    path: str
    is_untracked: bool


def stage_files(git: GitRunner, should_stage: Callable[[FileChange], bool], *options: str) -> StagingResult:
    """Stage each change that `should_stage` selects. `options` are passed to `git ls-files`."""
    assert git.work_tree
    changes, placeholder_paths = _list_file_changes(git, options)
    selected_changes = []
    excluded_paths = []
    for change in changes:
        if should_stage(change):
            selected_changes.append(change)
        else:
            excluded_paths.append(change.path)

    # Removals come first and are forced, so that a file can replace a directory, and the reverse.
    tracked_paths = (change.path for change in selected_changes if not change.is_untracked)
    removed_paths = [path for path in tracked_paths if _is_deleted(git.work_tree / path)] + placeholder_paths
    if removed_paths:
        git.run_binary("update-index", "--force-remove", "-z", "--stdin", stdin=join_with_nul(removed_paths))
    changed_paths = [change.path for change in selected_changes]
    if present_paths := sorted(set(changed_paths) - set(removed_paths)):
        git.run_binary(
            "update-index", "--add", "--remove", "--replace", "-z", "--stdin", stdin=join_with_nul(present_paths)
        )
    return StagingResult(
        changed=[path for path in changed_paths if not path.endswith(_PLACEHOLDER_NAME)],
        excluded=[path for path in excluded_paths if not path.endswith(_PLACEHOLDER_NAME)],
    )


def _list_file_changes(git: GitRunner, options: tuple[str, ...]) -> tuple[list[FileChange], list[str]]:
    """Return the changed files, and the paths of the placeholders that were added to the index to find them.

    Git lists a nested repository as one directory. It lists the files once the index has an entry below it.
    """
    expanded_repositories = set[str]()
    while True:
        lines = git.list_paths("ls-files", "-t", "--modified", "--others", "--exclude-standard", *options)
        tag_by_path = {line[2:]: line[0] for line in lines}
        repositories = {path for path in tag_by_path if path.endswith("/")} - expanded_repositories
        if not repositories:
            break
        expanded_repositories |= repositories
        placeholder = TreeEntry(REGULAR_FILE_MODE, git("hash-object", "--stdin"))
        add_index_entries(git, [(directory + _PLACEHOLDER_NAME, placeholder) for directory in sorted(repositories)])
    changes = [FileChange(path, is_untracked=tag == "?") for path, tag in tag_by_path.items() if not path.endswith("/")]
    return changes, [directory + _PLACEHOLDER_NAME for directory in expanded_repositories]


def _is_deleted(path: Path) -> bool:
    """Return whether the tracked `path` is behind a symbolic link, or is no longer a file, link or submodule."""
    if path.parent.resolve() != path.parent:
        return True
    return not (path.is_symlink() or path.is_file() or (path / ".git").exists())

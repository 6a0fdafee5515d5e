"""Carries a change over to another base with git's own merge, which follows renames and marks conflicts."""

import os
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from orchestrator.errors import InfrastructureError
from orchestrator.git.mirror import Mirror
from orchestrator.git.runner import GitRunner, get_git_version
from orchestrator.text import replace_surrogates

MIN_GIT_VERSION = (2, 38)
"""The first with `git merge-tree --write-tree`."""
MAX_LISTED_COMMITS = 10
MAX_PATHSPEC_COUNT = 200
_ADDED_MARKER_PATTERN = r"^(<{7}|>{7}) [0-9a-f]{40}"
"""A conflict marker of `merge_change`. Its label is a commit id, which a marker in a project's own text hardly has."""


@dataclass(frozen=True)
class MergedTree:
    """The files after a merge."""

    tree: str
    conflicts: tuple[str, ...]
    """The paths with a conflict. A text file among them has conflict markers."""
    messages: tuple[str, ...]
    """Git's description of each conflict that markers do not show, such as a change to a deleted file."""


def check_git_version() -> None:
    """Raise InfrastructureError if git is too old for `merge_commits`."""
    version = get_git_version()
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < MIN_GIT_VERSION:
        required_version = ".".join(map(str, MIN_GIT_VERSION))
        raise InfrastructureError(f"Merging needs git {required_version} or later, not {version}.")


def merge_change(mirror: Mirror, old_base: str, commit: str, new_base: str) -> MergedTree:
    """Return the files of `new_base` with the change from `old_base` to `commit`."""
    # Git before 2.40 takes no explicit merge base, so the three trees get a history of their own.
    root = mirror.git.create_commit(mirror.get_tree(old_base), "", "The old base\n", mirror.origin.author)
    new_side, own_side = (
        mirror.git.create_commit(mirror.get_tree(side), root, "One side\n", mirror.origin.author)
        for side in (new_base, commit)
    )
    with tempfile.TemporaryDirectory() as directory:
        # Git reads attributes such as `merge=union` from a work tree. It runs no driver, as none is configured.
        Path(directory, ".gitattributes").write_bytes(mirror.read_file(new_base, ".gitattributes") or b"")
        git = replace(mirror.git, work_tree=Path(directory)).with_config("merge.conflictStyle=zdiff3")
        merged = merge_commits(git, new_side, own_side)
    return replace(merged, conflicts=tuple(map(replace_surrogates, merged.conflicts)))


def merge_commits(git: GitRunner, commit: str, other_commit: str) -> MergedTree:
    """Merge two commits that share history. No working tree, index or branch changes."""
    check_git_version()
    arguments = ("merge-tree", "--write-tree", "--name-only", "-z", commit, other_commit)
    result = git.run_process(arguments, accepted_exit_codes=(0, 1))
    listing, _, message_text = result.stdout.partition(b"\0\0")
    tree, *paths = (os.fsdecode(field) for field in listing.split(b"\0") if field)
    if result.returncode and not paths:  # A conflict between renamed directories has no file.
        paths = ["."]
    fields = (field.decode(errors="replace") for field in message_text.split(b"\0"))
    # Each message follows its paths and its type. Only the message itself ends with a newline.
    messages = (field.strip() for field in fields if field.endswith("\n") and not field.startswith("Auto-merging"))
    messages = (message for message in messages if not message.startswith(("CONFLICT (content)", "CONFLICT (add/add)")))
    return MergedTree(tree, tuple(paths), tuple(messages) if paths else ())


def list_commit_messages(git: GitRunner, old_commit: str, new_commit: str, paths: Sequence[str]) -> list[bytes]:
    """Return the messages of the last commits in `old_commit..new_commit` that change `paths`, newest first."""
    pathspecs = (f":(top,literal){path}" for path in paths[:MAX_PATHSPEC_COUNT])
    options = ("--no-merges", "--no-commit-header", "--format=%B%x00", f"--max-count={MAX_LISTED_COMMITS}")
    output = git.run_binary("rev-list", *options, f"{old_commit}..{new_commit}", "--", *pathspecs)
    return list(filter(None, map(bytes.strip, output.split(b"\0"))))


def find_conflict_markers(mirror: Mirror, base: str, commit: str) -> list[str]:
    """Return the files in which `commit` has a conflict marker of `merge_change`, unless `base` has it too."""
    mirror.ensure_commit(base)
    mirror.ensure_commit(commit)
    options = ("-r", "--name-only", "--diff-filter=d", f"-G{_ADDED_MARKER_PATTERN}")
    return list(map(replace_surrogates, mirror.git.list_paths("diff-tree", *options, base, commit)))

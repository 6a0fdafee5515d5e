"""Imports the commits that the user has made on a result branch into the run."""

from dataclasses import dataclass

from orchestrator.delivery.branch import DeliveryState, ResultBranch
from orchestrator.errors import InvalidInputError
from orchestrator.git.filters import resolve_filters, smudge_blob
from orchestrator.git.runner import GitRunner
from orchestrator.git.trees import (
    TreeChange,
    list_changes,
    list_entries,
    merge_changes,
    open_scratch_objects,
    write_tree,
)
from orchestrator.records.step import GitPack
from orchestrator.text import format_list


@dataclass(frozen=True)
class UserCommits:
    """The user's commits on a result branch, squashed."""

    pack: GitPack
    """One commit of the run with all of their changes, on top of the run's head."""
    subjects: list[str]


def import_user_commits(branch: ResultBranch, head: str) -> UserCommits | None:
    """Return the changes on `branch` that the run's `head` lacks, or None if there are none.

    The user's commits stay on the branch as they are, and later rounds are delivered on top of them.
    """
    translator = branch.translator
    git = translator.repository.git
    mirror = translator.mirror
    tip = branch.get_tip()
    if tip is None or tip in (branch.read_state().written_tip, branch.find_local_commit(head)):
        return None
    with branch.open_state(head) as state:
        local_head = branch.translate_history(state, head)
        merge_base = _find_merge_base(branch, state, head, tip)
        local_merge_base = state.local_commits[merge_base]
        if tip == local_merge_base:
            return None
        mirror.ensure_commit(merge_base)
        subjects = git("log", "--reverse", "--format=%s", "--max-count=100", f"{local_merge_base}..{tip}").splitlines()
        subjects = subjects or [f"Reset to {tip[:12]}"]
        with open_scratch_objects(git, mirror.git.directory / "objects") as scratch_git:
            stored_changes = list_changes(git, local_merge_base, tip)
            changes = _read_real_changes(branch, scratch_git, merge_base, stored_changes, tip)
            tree = _merge_into_head(scratch_git, head, changes, branch.name, local_head)
            message = "\n".join([f"Commits by the user on {branch.name}", "", *subjects, ""])
            commit = scratch_git.create_commit(tree, head, message, mirror.origin.author)
            pack = mirror.import_commit(commit, head, scratch_git, f"Your commits on {branch.name}")
        state.keeps_history = True
        if merge_base == head:
            state.local_commits[commit] = tip
        else:
            local_commit = translator.translate_commit(commit, head, local_head)
            parents = [tip, local_head]
            merge_message = "Merge the run's later rounds\n"
            merged_tree = f"{local_commit}^{{tree}}"
            state.local_commits[commit] = translator.create_commit(merged_tree, parents, commit, merge_message)
        return UserCommits(pack, subjects)


def _find_merge_base(branch: ResultBranch, state: DeliveryState, head: str, tip: str) -> str:
    """Return the run's last commit whose changes the branch has, even if the user has amended, rebased or reset it."""
    git = branch.translator.repository.git
    for commit in reversed(branch.list_run_commits(head)):
        local_commit = state.local_commits.get(commit)
        if commit == state.included_commit or (local_commit and git.is_ancestor(local_commit, tip)):
            return commit
    raise InvalidInputError(f"{branch.name} does not descend from any commit of the run. Rename or delete that branch.")


def _read_real_changes(
    branch: ResultBranch, git: GitRunner, merge_base: str, stored_changes: list[TreeChange], tip: str
) -> list[TreeChange]:
    """Return `stored_changes` with the real content of each file that has a filter."""
    old_entries = list_entries(git, merge_base)
    paths = [change.path for change in stored_changes if change.new and change.new.is_regular_file]
    changes = []
    with resolve_filters(git, git, tip, paths, branch.translator.local_rules) as filters:
        for path, _, new in stored_changes:
            if new and (path_filter := filters.get(path)):
                new = smudge_blob(path_filter.git, branch.translator.drivers, path_filter.name, path, new)
            changes.append(TreeChange(path, old_entries.get(path), new))
    return changes


def _merge_into_head(git: GitRunner, head: str, changes: list[TreeChange], branch_name: str, local_head: str) -> str:
    """Return the tree of `head` with `changes` merged into it."""
    merged = merge_changes(git, changes, list_entries(git, head))
    tree = write_tree(git, head, merged.edits)
    # Where one side has a file and the other a directory, writing the tree drops an entry.
    dropped_paths = [change.path for change in list_changes(git, head, tree) if change.path not in merged.edits]
    if conflicts := merged.conflicts + dropped_paths:
        raise InvalidInputError(
            f"{branch_name} has commits of your own that conflict with the run's later rounds in "
            f"{format_list(conflicts, 10)}. On that branch, run `git merge {local_head}`, resolve the conflicts and "
            "commit. Then resume again."
        )
    return tree

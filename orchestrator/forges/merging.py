"""Brings a maintainer's commits into a run's result branch."""

from orchestrator.delivery.branch import ResultBranch
from orchestrator.git.merge import merge_commits
from orchestrator.git.runner import GitRunner
from orchestrator.git.trees import list_entries, write_tree

_MERGE_MESSAGE = "Merge the commits that were pushed to {branch}\n"


def get_conflicting_diff(git: GitRunner, commit: str, remote_tip: str) -> str:
    """Return the changes of `commit` that `adopt_remote_commits` drops, because they conflict with `remote_tip`."""
    paths = merge_commits(git, commit, remote_tip).conflicts
    if not paths:
        return ""
    return git("--literal-pathspecs", "diff-tree", "-p", git("merge-base", commit, remote_tip), commit, "--", *paths)


def adopt_remote_commits(branch: ResultBranch, remote_tip: str, published_commit: str) -> None:
    """Make `branch` contain the forge's `remote_tip`, where `resume` finds those commits as the user's."""
    git = branch.translator.repository.git
    tip = branch.get_tip()
    if tip == remote_tip:
        return
    if tip is None or tip == published_commit or git.is_ancestor(tip, remote_tip):
        new_tip = remote_tip  # The maintainer has seen all of the branch, and may have amended or rebased it.
    elif git.is_ancestor(remote_tip, tip):
        return
    else:
        merged = merge_commits(git, tip, remote_tip)
        tree = merged.tree
        if paths := merged.conflicts:
            remote_entries = list_entries(git, remote_tip)
            tree = write_tree(git, tree, {path: remote_entries.get(path) for path in paths})
        template = branch.read_state().included_commit
        message = _MERGE_MESSAGE.format(branch=branch.name)
        new_tip = branch.translator.create_commit(tree, [tip, remote_tip], template, message)
    git("branch", "--force", branch.name, new_tip)  # Unlike `update-ref`, this refuses a branch that is checked out.

"""Commits the changes in the user's working tree to a result branch, from which a resumed run imports them."""

from orchestrator.delivery.branch import ResultBranch
from orchestrator.errors import InvalidInputError
from orchestrator.git.merge import merge_commits
from orchestrator.text import format_list

_SNAPSHOT_TRAILER = "Orchestrator-Snapshot: working tree"


def merge_working_tree(branch: ResultBranch, tree: str) -> None:
    """Merge `tree`, which has the files of the user's working tree, into `branch`.

    Raises InvalidInputError, and leaves the branch alone, if the merge has a conflict or the branch is checked out.
    """
    git = branch.translator.repository.git
    tip = branch.get_tip()
    merge_base = tip and _find_merge_base(branch, tip)
    if not tip or not merge_base or tree == git("rev-parse", f"{merge_base}^{{tree}}"):
        return
    author = branch.translator.mirror.origin.author
    snapshot = git.create_commit(tree, merge_base, f"Changes in the working tree\n\n{_SNAPSHOT_TRAILER}\n", author)
    merged = merge_commits(git, tip, snapshot)
    if merged.conflicts:
        raise InvalidInputError(
            f"Your changes to {format_list(merged.conflicts, 10)} conflict with those on {branch.name}. "
            "Commit yours, and merge that branch first."
        )
    if f"branch {branch.ref}" in git("worktree", "list", "--porcelain").splitlines():
        raise InvalidInputError(f"{branch.name} is checked out, so it cannot receive the working tree's changes.")
    identity_git = git.with_config(f"user.name={author[0]}", f"user.email={author[1]}")
    message = "Merge the changes in the working tree"
    commit = identity_git("commit-tree", "--no-gpg-sign", merged.tree, "-p", tip, "-p", snapshot, "-m", message)
    git("update-ref", "-m", "orchestrator", branch.ref, commit, tip)


def _find_merge_base(branch: ResultBranch, tip: str) -> str | None:
    """Return the newest commit of `branch` whose changes the working tree has received."""
    git = branch.translator.repository.git
    mirror = branch.translator.mirror
    candidates = {
        branch.find_local_commit(mirror.base),
        branch.find_local_commit(branch.read_state().applied_commit),
        git("log", "--max-count=1", "--format=%H", f"--grep=^{_SNAPSHOT_TRAILER}$", tip),
    }
    if git.resolve_revision("HEAD"):
        candidates.add(git.run_query("merge-base", "HEAD", tip) or "")
    return next(filter(candidates.__contains__, git("rev-list", "--topo-order", tip).split()), None)

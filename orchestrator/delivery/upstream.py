"""Imports a commit of the user's repository as a run's new base."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from orchestrator.delivery.branch import ResultBranch
from orchestrator.errors import InvalidInputError
from orchestrator.git.content import write_content_tree
from orchestrator.git.merge import list_commit_messages, merge_change
from orchestrator.git.mirror import Mirror
from orchestrator.git.runner import GitRunner
from orchestrator.git.trees import list_changes, open_scratch_objects
from orchestrator.records.merging import LaterBase
from orchestrator.records.step import GitPack
from orchestrator.text import format_list, truncate_line
from orchestrator.workspace.history.credentials import redact_credentials

MAX_SUBJECT_CHARACTERS = 200


@dataclass(frozen=True)
class ImportedBase:
    """A new base that the run's mirror has, and Redis does not have yet."""

    base: LaterBase
    pack: GitPack
    merge_base: str = ""
    """The run's newest commit that the new base contains, if the user has merged one."""


def import_local_commit(branch: ResultBranch, upstream_commit: str, change_commit: str) -> ImportedBase:
    """Import `upstream_commit` of the branch's repository. `change_commit` has the change that will move there."""
    mirror = branch.translator.mirror
    git = branch.translator.repository.git
    common_commit = branch.translator.find_common_commit()  # Raises for an unrelated repository.
    mirror.ensure_commit(change_commit)
    change_base = mirror.find_base(change_commit)
    changed_paths = mirror.list_changed_paths(change_base, change_commit)
    old_upstream = next((base.upstream_commit for base in mirror.later_bases if base.commit == change_base), "")
    old_commit = old_upstream if old_upstream and branch.translator.has_commit(old_upstream) else common_commit
    messages = list_commit_messages(git, old_commit, upstream_commit, changed_paths)
    with open_scratch_objects(git, mirror.git.directory / "objects") as scratch_git:
        tree = write_content_tree(scratch_git, upstream_commit, mirror.origin.filters.local_rules).tree
        imported = _import_tree(mirror, scratch_git, tree, upstream_commit, messages)
    local_commits = branch.read_state().local_commits
    run_commits = [*mirror.git("rev-list", f"{change_base}..{change_commit}").split(), change_base]
    for commit in filter(local_commits.__contains__, run_commits):
        if branch.translator.has_commit(local_commits[commit]) and git.is_ancestor(
            local_commits[commit], upstream_commit
        ):
            return _detect_squash_merge(mirror, replace(imported, merge_base=commit), change_commit)
    return _detect_squash_merge(mirror, imported, change_commit)


def import_remote_commit(mirror: Mirror, upstream_commit: str, change_commit: str) -> ImportedBase:
    """Import `upstream_commit` from the URL that the run started from."""
    mirror.ensure_commit(mirror.origin.base)
    mirror.fetch_commit(upstream_commit)
    imported = _import_tree(mirror, mirror.git, f"{upstream_commit}^{{tree}}", upstream_commit)
    return _detect_squash_merge(mirror, imported, change_commit)


def _detect_squash_merge(mirror: Mirror, imported: ImportedBase, change_commit: str) -> ImportedBase:
    """Return `imported` with `change_commit` as its merge base, if it has all of that commit's change."""
    base = imported.base.commit
    merged = merge_change(mirror, imported.merge_base or mirror.find_base(change_commit), change_commit, base)
    has_change = not merged.conflicts and merged.tree == mirror.get_tree(base)
    return replace(imported, merge_base=change_commit) if has_change else imported


def _format_import_message(upstream_commit: str, messages: Sequence[bytes]) -> str:
    """Return the message of an imported base. It has the subjects of `messages`, whose commits no workspace has."""
    texts = (redact_credentials(message, ()).decode(errors="replace") for message in messages)
    subjects = "".join(f"- {truncate_line(text.splitlines()[0], MAX_SUBJECT_CHARACTERS)}\n" for text in texts)
    body = f"Its last commits in the files that the run changes:\n{subjects}" if subjects else ""
    return f"The files of commit {upstream_commit}\n\n{body or 'The run continues from here.\n'}"


def _import_tree(
    mirror: Mirror, git: GitRunner, tree: str, upstream_commit: str, messages: Sequence[bytes] = ()
) -> ImportedBase:
    """Commit `tree` on the run's boundary. `git` can read both the tree and the mirror's objects."""
    origin = mirror.origin
    changes = list_changes(git, origin.base, tree)
    if origin.submodules and (paths := [change.path for change in changes if change.affects_submodule]):
        raise InvalidInputError(
            f"onto: commit {upstream_commit[:12]} changes the submodule {format_list(paths)}, whose files the run took "
            "at its start. Submit a new run with `ref`."
        )
    commit = git.create_commit(tree, origin.boundary, _format_import_message(upstream_commit, messages), origin.author)
    pack = mirror.import_commit(commit, origin.boundary, git, f"The changes up to commit {upstream_commit[:12]}")
    return ImportedBase(LaterBase(commit=commit, upstream_commit=upstream_commit), pack)

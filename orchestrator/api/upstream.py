"""Resolves the `onto` of `resume` and `verify`, in the user's repository or at the run's URL."""

from pathlib import Path

from orchestrator.api.context import RunHandle
from orchestrator.api.source import resolve_remote_commit
from orchestrator.delivery.upstream import ImportedBase, import_local_commit, import_remote_commit
from orchestrator.errors import InfrastructureError, InvalidInputError, RunAbortedError
from orchestrator.gate.gate import find_protected_changes
from orchestrator.gate.pins.tree import CommitTree
from orchestrator.git.content import resolve_commit
from orchestrator.git.merge import check_git_version
from orchestrator.git.runner import GitError
from orchestrator.records.run import RunSpec
from orchestrator.text import format_list
from orchestrator.workspace.user_repository import UserRepository


def import_base(handle: RunHandle, spec: RunSpec, ref: str, change_commit: str) -> ImportedBase:
    """Import `ref` as a base for the change in `change_commit`.

    Raises:
        InvalidInputError: `ref` names no commit, or there is no repository to look it up in.
        InfrastructureError: git has failed.
    """
    check_git_version()
    host = handle.host
    try:
        if spec.origin.is_url:
            commit = resolve_remote_commit(host.settings, spec.origin.location, ref.strip(), "onto")
            return import_remote_commit(host.open_mirror(spec), commit, change_commit)
        repository = host.find_repository(spec) or UserRepository.find_containing(Path.cwd())
        if repository is None:
            raise InvalidInputError(f"onto: run this in a clone of {spec.origin.location}.")
        commit = resolve_commit(repository.git, ref.strip(), "onto")
        with host.open_branch(spec, repository) as branch:
            return import_local_commit(branch, commit, change_commit)
    except (RunAbortedError, GitError, OSError) as error:
        raise InfrastructureError(f"onto: cannot read {ref}: {error}") from error


def check_no_protected_changes(handle: RunHandle, spec: RunSpec, imported: ImportedBase, change_commit: str) -> None:
    """Refuse to rebase the user's change to a protected file. The gate would reject it until an agent reverted it."""
    mirror = handle.host.open_mirror(spec)
    old_base = CommitTree(mirror, imported.merge_base or mirror.find_base(change_commit))
    if paths := find_protected_changes(spec.scenario, old_base, CommitTree(mirror, change_commit)):
        raise InvalidInputError(
            f"Cannot rebase run {spec.id}: your commits on {spec.branch} change the protected {format_list(paths)}. "
            "Rebase that branch with git."
        )


def is_current_base(spec: RunSpec, imported: ImportedBase) -> bool:
    """Return whether the run is on `imported` already. Its result is not, until a rebase has been accepted."""
    return imported.base.upstream_commit == (
        spec.upstream_commit or spec.origin.filters.stored_base or spec.origin.base
    )

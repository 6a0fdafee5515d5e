"""Resolves a project's directory, and finds its earlier sprints in its repository."""

from dataclasses import dataclass, replace
from pathlib import Path

from orchestrator.errors import InvalidInputError
from orchestrator.flows.sprint import CONTRACT_FILE
from orchestrator.workspace.user_repository import BRANCH_PREFIXES, UserRepository


@dataclass(frozen=True)
class SprintHistory:
    """The newest result branch that holds a sprint."""

    branch: str
    commit: str
    subjects: list[str]
    """The subjects of the sprints' commits, oldest first, with those of the runs that the branch builds on."""
    is_in_working_tree: bool
    """The user has merged or applied the sprints, so the working tree is the project's current state."""


def resolve_project_directory(path: str | Path, *, must_exist: bool) -> Path:
    """Resolve the path of a project's directory.

    Args:
        path: The path as the user gave it.
        must_exist: Whether a missing directory is an error.

    Returns:
        The absolute path, with `~` and symbolic links resolved.

    Raises:
        InvalidInputError: `path` is a file, or is missing although it must exist.
    """
    resolved_path = Path(path).expanduser().resolve()
    if resolved_path.exists() and not resolved_path.is_dir():
        raise InvalidInputError(f"{path} is a file, not a directory.")
    if must_exist and not resolved_path.exists():
        raise InvalidInputError(f"There is no directory {path}.")
    return resolved_path


def find_sprint_history(project_directory: Path) -> SprintHistory | None:
    """Return the newest result branch with a sprint of `project_directory`, or None."""
    repository = UserRepository.find_containing(project_directory)
    if repository is None:
        return None
    git = repository.git
    subdirectory = project_directory.relative_to(repository.root)
    contract_path = (subdirectory / CONTRACT_FILE).as_posix()
    round_commit_filter = ("--grep=^Orchestrator-Round: ", "--", f":(literal){subdirectory.as_posix()}")
    ref_patterns = (f"refs/heads/{prefix}*" for prefix in BRANCH_PREFIXES)
    refs = git("for-each-ref", "--sort=-committerdate", "--format=%(objectname) %(refname:lstrip=2)", *ref_patterns)
    history = None
    inherited_contract = None
    seen_commits = set[str]()
    for commit, branch in map(str.split, refs.splitlines()):
        contract_blob = git.resolve_revision(f"{commit}:{contract_path}")
        # A run that starts from applied sprints lacks their commits, but its base has their last contract.
        if not contract_blob or (history and contract_blob != inherited_contract):
            continue
        log_lines = git("log", "--reverse", "--format=%H %s", commit, *round_commit_filter).splitlines()
        subjects_by_commit = dict(line.partition(" ")[::2] for line in log_lines)
        subjects = [subject for own_commit, subject in subjects_by_commit.items() if own_commit not in seen_commits]
        if not subjects:
            continue
        seen_commits.update(subjects_by_commit)
        if history:
            history = replace(history, subjects=subjects + history.subjects)
        else:
            is_merged = git.resolve_revision("HEAD") is not None and git.is_ancestor(commit, "HEAD")
            has_contract = (repository.root / contract_path).is_file()
            is_applied = has_contract and git("hash-object", "--", contract_path) == contract_blob
            history = SprintHistory(branch, commit, subjects, is_in_working_tree=is_merged or is_applied)
        inherited_contract = git.resolve_revision(f"{next(iter(subjects_by_commit))}^:{contract_path}")
        if not inherited_contract:
            break
    return history

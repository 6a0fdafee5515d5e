"""Shows a run's changes, pulls them into a repository, and deletes runs."""

from dataclasses import dataclass
from pathlib import Path

from orchestrator.api.context import RunHandle, resolve_run
from orchestrator.delivery.apply import ApplyConflictError, apply_result
from orchestrator.delivery.branch import ResultBranch
from orchestrator.delivery.transaction import recover_transactions
from orchestrator.errors import InfrastructureError, InvalidInputError, RunAbortedError, UnsupportedRunError
from orchestrator.git.runner import GitError
from orchestrator.records.run import RunSpec, Status
from orchestrator.steps.cleanup import remove_run_directory
from orchestrator.steps.host_context import HostContext
from orchestrator.store import retention
from orchestrator.workspace.user_repository import UserRepository


@dataclass(frozen=True)
class PullResult:
    """Where a pull has put a run's result."""

    repository: Path
    """The root directory of the repository."""
    branch: str
    """The name of the result branch."""
    commit: str
    """The result's commit id in that repository."""
    files: list[str]
    """The files that the run changed."""
    branch_error: str = ""
    """Why the branch was not updated. Only a pull with `apply` continues after that."""


class ResultNotPulledError(InvalidInputError):
    """The run holds the only copy of its result."""


def get_diff(run: str, round: int | None = None, stat: bool = False) -> bytes:  # noqa: A002, FBT001, FBT002
    """Compute the diff of a run's result against its base, or of one round's candidate against its parent.

    Args:
        run: The run's id, a prefix of it, or "last".
        round: The number of a closed round, accepted or not, or None for the whole run.
        stat: Whether to return the summary of `git diff --stat` instead of a patch.

    Returns:
        The output of git, which is empty if no file changed.

    Raises:
        InvalidInputError: `run` matches no run or several, or the run has no such round.
        InfrastructureError: git cannot read the run's commits.
    """
    handle = resolve_run(run)
    spec = handle.load_spec()
    if round is None:
        old_commit = None
        new_commit = handle.read_result_commit()
    else:
        rounds = handle.stored.list_rounds()
        if not 0 < round < len(rounds):
            closed_count = max(len(rounds) - 1, 0)
            raise InvalidInputError(f"Run {spec.id} has no round {round}: it has finished {closed_count}.")
        old_commit = rounds[round].parent
        new_commit = rounds[round].candidate
    options = ["--stat=100"] if stat else ["-p", "--binary"]
    try:
        mirror = handle.host.open_mirror(spec)
        return mirror.get_diff(old_commit or mirror.find_base(new_commit), new_commit, *options)
    except (RunAbortedError, GitError) as error:
        raise InfrastructureError(f"Cannot compute the diff of run {spec.id}: {error}") from error


def pull_result(run: str, apply: bool = False, into: str | Path | None = None) -> PullResult:  # noqa: FBT001, FBT002
    """Create or update a run's result branch in a repository.

    Args:
        run: The run's id, a prefix of it, or "last".
        apply: Whether to also apply the run's changes to the working tree.
        into: A repository, or an empty directory. The default is the repository that the run came from if it is on
            this host, and otherwise the current directory. Of linked work trees, the current one is used.

    Returns:
        The repository, the branch, the commit and the changed files.

    Raises:
        InvalidInputError: `run` matches no run or several, the repository is unrelated to the run, or the changes
            conflict with yours.
        InfrastructureError: git or the file system has failed.
    """
    recover_transactions()
    handle = resolve_run(run)
    spec = handle.load_spec()
    directory = Path(into or _select_pull_directory(handle.host, spec)).resolve()
    commit = handle.read_result_commit()
    try:
        repository = _open_pull_repository(directory, spec.origin.object_format)
        with handle.host.open_branch(spec, repository) as branch:
            branch.translator.find_common_commit()  # Raises for an unrelated repository.
            mirror = branch.translator.mirror
            files = mirror.list_changed_paths(mirror.find_base(commit), commit)
            branch_error = ""
            try:
                branch.deliver_commit(commit)
                handle.stored.set_pulled_commit(commit)
            except (InvalidInputError, GitError) as error:
                if not apply:
                    raise
                branch_error = str(error)  # The changes come from the run, not from the branch.
            if apply:
                _apply_changes(branch, commit)
            return PullResult(repository.root, branch.name, branch.find_local_commit(commit), files, branch_error)
    except (RunAbortedError, GitError, OSError) as error:
        raise InfrastructureError(f"Cannot pull run {spec.id} into {directory}: {error}") from error


def _select_pull_directory(host: HostContext, spec: RunSpec) -> Path:
    origin_directory = Path(spec.origin.location)
    if host.owns_repository(spec) and origin_directory.is_dir():
        return _select_work_tree(origin_directory)
    return Path.cwd()


def _select_work_tree(origin_directory: Path) -> Path:
    """Return the current work tree if it belongs to the repository at `origin_directory`, or else that directory."""
    repository = UserRepository.find_containing(origin_directory)
    lines = repository.git("worktree", "list", "--porcelain").splitlines() if repository else []
    work_trees = [Path(line.removeprefix("worktree ")) for line in lines if line.startswith("worktree ")]
    enclosing_work_trees = [work_tree for work_tree in work_trees if Path.cwd().is_relative_to(work_tree)]
    return max(enclosing_work_trees, key=lambda work_tree: len(work_tree.parts), default=origin_directory)


def _open_pull_repository(directory: Path, object_format: str) -> UserRepository:
    """Return the repository of `directory`. Create one only if the directory is missing or empty."""
    directory.mkdir(parents=True, exist_ok=True)
    if repository := UserRepository.find_containing(directory):
        return repository
    if any(directory.iterdir()):
        raise InvalidInputError(f"{directory} is not a repository. Pull into a clone, or into an empty directory.")
    return UserRepository.open_or_create(directory, object_format)


def _apply_changes(branch: ResultBranch, commit: str) -> None:
    translator = branch.translator
    try:
        previous_commit = branch.read_state().applied_commit
        apply_result(
            translator.repository, translator.mirror, commit, previous_commit, branch.find_merged_commit(commit)
        )
    except (GitError, OSError) as error:
        raise InfrastructureError(
            f"Cannot apply run {branch.run_id}, so the working tree is unchanged: {error}"
        ) from error
    except ApplyConflictError as conflict:
        local_commits = branch.read_state().local_commits
        if not {conflict.start_commit, commit} <= local_commits.keys():
            raise
        # `git merge` would conflict with the branch's copy of the uncommitted work.
        commit_range = f"{local_commits[conflict.start_commit][:12]}..{local_commits[commit][:12]}"
        raise InvalidInputError(
            f"{conflict}\nCommit your work, then run: git cherry-pick --no-merges {commit_range}"
        ) from conflict
    with branch.open_state(commit) as state:
        state.applied_commit = commit


def recover_interrupted_apply() -> None:
    """Restore each working tree that a killed `pull --apply` left partly changed.

    Raises:
        InvalidInputError: A working tree cannot be restored. The next call tries again.
    """
    recover_transactions()


def delete_run(run: str, force: bool = False) -> Status:  # noqa: FBT001, FBT002
    """Delete an ended run from Redis and from every host. Its result branch stays, and a backlog's tasks go too.

    Args:
        run: The run's id, a prefix of it, or "last".
        force: Whether to delete the run even if its result is in no repository.

    Returns:
        The run's last status.

    Raises:
        ResultNotPulledError: The run holds the only copy of its result, and `force` is false.
        InvalidInputError: `run` matches no run or several, or the run has not ended.
    """
    handle = resolve_run(run)
    round_count = handle.stored.count_rounds()
    status = handle.read_status()
    if status.backlog:
        raise InvalidInputError(
            f"Run {handle.id} is a task. `orchestrator forget {status.backlog}` deletes its backlog."
        )
    task_runs = (handle.host.get_run(task.run) for task in status.tasks if task.run and not task.integrated)
    for stored in (handle.stored, *task_runs) if status.ended and not force else ():
        has_result = stored.count_rounds() > 1  # Round 0 only measures the base.
        if has_result and not _is_result_in_repository(RunHandle(handle.host, stored)):
            raise ResultNotPulledError(
                f"Run {stored.id} holds the only copy of its result. "
                f"Save it with `orchestrator pull {stored.id}`, or discard it with `forget --force`."
            )
    if not retention.delete_stored_run(handle.stored, round_count, handle.host.settings.keep):
        raise InvalidInputError(f"Run {handle.id} has not ended. Stop it with `orchestrator stop {handle.id} --now`.")
    remove_run_directory(handle.host, handle.id)
    return status


def _is_result_in_repository(handle: RunHandle) -> bool:
    """Return whether the result is known to exist outside Redis."""
    try:
        spec = handle.load_spec()
    except UnsupportedRunError:
        return False
    commit = handle.read_result_commit()
    if commit in (spec.base, handle.stored.get_pulled_commit()):
        return True
    repository = handle.host.find_repository(spec)
    if repository is None:
        return False
    local_commit = repository.git.resolve_revision(f"{handle.host.find_branch_commit(spec, commit)}^{{commit}}")
    return bool(local_commit and repository.git("for-each-ref", "--count=1", "--contains", local_commit))

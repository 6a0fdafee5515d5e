"""Validates and captures what a new run takes from the file system: its repository and its hidden tests."""

import io
import re
import shutil
import tarfile
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

from orchestrator.delivery.transaction import recover_transactions
from orchestrator.errors import InfrastructureError, InvalidInputError
from orchestrator.flows.modes import MODES
from orchestrator.git.runner import GitError, GitRunner
from orchestrator.records.run import RepositoryOrigin
from orchestrator.scenario import Scenario
from orchestrator.settings import Settings
from orchestrator.text import truncate_line
from orchestrator.workspace.capture import CapturedBase, capture_base
from orchestrator.workspace.pre_commit import find_pre_commit_hook
from orchestrator.workspace.user_repository import BRANCH_PREFIXES, UserRepository

MAX_HIDDEN_TEST_BYTES = 100_000_000
_GENERATED_SCENARIO_NAME = re.compile(r"scenario(-\d+)?\.yaml")
_COMMIT_ID = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}", re.IGNORECASE)
_URL_PREFIX = re.compile(r"[a-z][a-z0-9+.-]*://|[\w.-]+@[\w.-]+:", re.IGNORECASE)


@dataclass(frozen=True)
class CapturedSource:
    """What a run takes from its repository."""

    base: CapturedBase
    branch_name: str = ""
    """The result branch, if the repository does not allow the usual name."""


def is_url(repo: str) -> bool:
    """Return whether `repo` is a git URL rather than a path."""
    return bool(_URL_PREFIX.match(repo))


def validate_source(scenario: Scenario) -> None:
    """Check the scenario's `repo` and `hidden` paths, before anything is started or written."""
    repo_path = Path(scenario.repo)
    if is_url(scenario.repo):
        url = urlsplit(scenario.repo)
        if url.password or (url.username and url.scheme in ("http", "https")):
            raise InvalidInputError(
                "repo: the URL contains credentials, which would be stored. Use git's credential helper or SSH."
            )
    elif repo_path.is_file():
        raise InvalidInputError(f"repo: {scenario.repo} is a file, not a directory.")
    elif not repo_path.is_dir() and not MODES[scenario.mode].allows_missing_repository:
        raise InvalidInputError(f"repo: there is no directory {scenario.repo}.")
    if not shutil.which("git"):
        raise InfrastructureError("git is not installed.")
    reject_home_directory(repo_path)
    if scenario.ref and scenario.script:
        raise InvalidInputError("ref: a run with `script` works on a copy of the files, which has no history.")
    if scenario.ref and not is_url(scenario.repo) and not UserRepository.find_containing(repo_path):
        raise InvalidInputError(f"ref: {scenario.repo} is not in a git repository.")
    for check in scenario.gate:
        if check.hidden:
            _validate_hidden_directory(Path(check.hidden), scenario)


def _validate_hidden_directory(directory: Path, scenario: Scenario) -> None:
    if not directory.is_dir():
        raise InvalidInputError(f"hidden: there is no directory {directory}.")
    repository = (
        None if is_url(scenario.repo) or scenario.script else UserRepository.find_containing(Path(scenario.repo))
    )
    if directory.is_relative_to(repository.root if repository else scenario.repo):
        raise InvalidInputError(f"hidden: {directory} is inside the repository, where the agent could read it.")


def reject_home_directory(directory: Path) -> None:
    """Raise if `directory` contains the home directory, which would become a repository and be shown to the model."""
    if Path.home().resolve().is_relative_to(directory) and not UserRepository.find_containing(directory):
        raise InvalidInputError(
            f"{directory} is your home directory, or contains it. Change to your project's directory, or name it."
        )


def capture_source(settings: Settings, scenario: Scenario, run_id: str, scenario_file: Path | None) -> CapturedSource:
    """Capture the repository that `scenario` names. Untracked scenario files stay out of the run."""
    try:
        if is_url(scenario.repo):
            return CapturedSource(_resolve_remote_base(settings, scenario.repo, scenario.ref))
        recover_transactions()
        directory = Path(scenario.repo)
        omitted_files = list_scenario_files(scenario_file) if scenario_file else []
        if scenario.script:
            scratch_directory = settings.ensure_directory("scratch") / run_id
            _copy_to_new_repository(directory, scratch_directory)
            relative_paths = [file.relative_to(directory) for file in omitted_files if file.is_relative_to(directory)]
            omitted_files = [scratch_directory / path for path in relative_paths]
            directory = scratch_directory
        directory.mkdir(parents=True, exist_ok=True)
        repository = UserRepository.open_or_create(directory)
        base = capture_base(repository, directory, settings.ensure_home_id(), omitted_files, scenario.ref)
        base = _add_pre_commit_hook(base, repository, scenario)
        branch_name = repository.choose_branch_name(run_id)
        return CapturedSource(base, "" if branch_name.startswith(BRANCH_PREFIXES[0]) else branch_name)
    except (GitError, OSError) as error:
        raise InfrastructureError(f"repo: cannot read {scenario.repo}: {error}") from error


def list_scenario_files(scenario_file: Path) -> list[Path]:
    """Return `scenario_file`, and the files beside it that have the names which `init` generates."""
    directory = scenario_file.absolute().parent.resolve()
    siblings = (file for file in directory.glob("scenario*.yaml") if _GENERATED_SCENARIO_NAME.fullmatch(file.name))
    return [directory / scenario_file.name, *siblings]


def _add_pre_commit_hook(base: CapturedBase, repository: UserRepository, scenario: Scenario) -> CapturedBase:
    """Return `base` with the user's pre-commit hook if the gate runs it, or else with a note that it does not."""
    hook = find_pre_commit_hook(repository, repository.root / base.origin.subdirectory)
    if hook is None:
        return base
    if hook.is_check_of(scenario):
        return replace(base, origin=base.origin.model_copy(update={"pre_commit_hook": hook.read_if_used(scenario)}))
    note = f"your pre-commit hook is not a check, so it will not run; add to `gate`: - command: {hook.command}"
    return replace(base, notes=(*base.notes, note))


def resolve_remote_commit(settings: Settings, url: str, ref: str, parameter: str) -> str:
    """Return the commit of the branch or tag `ref` at `url`. A full commit id is returned as it is."""
    if _COMMIT_ID.fullmatch(ref):
        return ref.lower()
    names = [ref, f"refs/tags/{ref}", f"refs/heads/{ref}"]  # In git's own order of precedence.
    names = [variant for name in names for variant in (f"{name}^{{}}", name)]  # `^{}` is an annotated tag's commit.
    git = GitRunner(settings.home / "none", uses_user_config=True)
    commits = {name: commit for commit, name in map(str.split, git("ls-remote", "--", url, *names).splitlines())}
    for name in names:
        if name in commits:
            return commits[name]
    subject = "commit" if ref == "HEAD" else f"branch or tag '{truncate_line(ref)}'"
    raise InvalidInputError(f"{parameter}: {url} has no {subject}.")


def _resolve_remote_base(settings: Settings, url: str, ref: str | None) -> CapturedBase:
    commit = resolve_remote_commit(settings, url, ref or "HEAD", "ref" if ref else "repo")
    return CapturedBase(RepositoryOrigin(location=url, is_url=True, base=commit, boundary=commit), packs=())


def _copy_to_new_repository(source: Path, target: Path) -> None:
    if source.exists():
        shutil.copytree(source, target, symlinks=True, ignore=shutil.ignore_patterns(".git"))
    target.mkdir(exist_ok=True)
    GitRunner(target / ".git", target)("init", "--quiet", "--initial-branch=main")


def pack_hidden_tests(scenario: Scenario) -> dict[str, bytes]:
    """Return the hidden tests of each check as a tar archive, under the attachment name `hidden:<check index>`."""
    return {
        f"hidden:{index}": _archive_hidden_tests(Path(check.hidden))
        for index, check in enumerate(scenario.gate)
        if check.hidden
    }


def _archive_hidden_tests(directory: Path) -> bytes:
    files = [path for path in sorted(directory.rglob("*")) if path.is_file() and "__pycache__" not in path.parts]
    if not files or sum(file.stat().st_size for file in files) > MAX_HIDDEN_TEST_BYTES:
        raise InvalidInputError(
            f"hidden: {directory} must contain at least one file, and at most {MAX_HIDDEN_TEST_BYTES // 10**6} MB."
        )
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz", dereference=True) as archive:
        for file in files:
            archive.add(file, file.relative_to(directory))
    return buffer.getvalue()

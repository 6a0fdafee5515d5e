"""Runs git through GitPython. No other module starts git, except in chat's sandbox.

GitPython's `Repo` needs git 2.52, which few systems have, so only its command runner `Git` is used.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Self

from orchestrator.errors import InfrastructureError, InvalidInputError, OrchestratorError
from orchestrator.text import truncate_line

MAX_ERROR_CHARACTERS = 600
# The product's own repositories read neither the user's nor the system's configuration: it can name programs to run.
_ISOLATED_ENVIRONMENT = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C"}
_CONFIG_OVERRIDES = ("core.hooksPath=/dev/null", "core.fsmonitor=false", "core.splitIndex=false", "gc.auto=0")
_ERROR_LINE = re.compile(rb"^(error|fatal):", re.MULTILINE)

type GitResult = subprocess.CompletedProcess[bytes]


class GitError(OrchestratorError):
    """A git command failed. The message includes its standard error.

    It is not an InfrastructureError, which ends the run: the cause may be the files of one parallel attempt.
    """


@dataclass(frozen=True)
class GitRunner:
    """Runs git in one repository. The git directory is always explicit, so no file in a work tree can redirect it."""

    directory: Path
    """The git directory."""
    work_tree: Path | None = None
    index: Path | None = None
    """The index file, if it is not the repository's own."""
    uses_user_config: bool = False
    """Whether git gets the user's environment, configuration, filters and credentials."""
    env: Mapping[str, str] = field(default_factory=dict)
    config: tuple[str, ...] = ()
    """Settings of the form `key=value` that override all configuration files."""
    prompt_timeout_seconds: float | None = None
    """If set, the command may ask for a passphrase on the terminal, and is killed after this time."""

    def with_config(self, *settings: str) -> Self:
        return replace(self, config=(*self.config, *settings))

    def with_env(self, variables: Mapping[str, str]) -> Self:
        return replace(self, env={**self.env, **variables})

    def __call__(self, *arguments: str, stdin: bytes = b"") -> str:
        """Run git with `arguments`, and return its output as text without surrounding whitespace."""
        return self.run_binary(*arguments, stdin=stdin).decode(errors="replace").strip()

    def run_binary(self, *arguments: str, stdin: bytes = b"") -> bytes:
        """Run git with `arguments`, and return its output unchanged."""
        return self.run_process(arguments, stdin=stdin).stdout

    def list_paths(self, command: str, *arguments: str) -> list[str]:
        """Run `command` with `-z`, and return its NUL-terminated records, decoded like file names."""
        output = self.run_binary(command, "-z", *arguments)
        return [os.fsdecode(record) for record in output.split(b"\0") if record]

    def run_query(self, *arguments: str, accepted_exit_codes: Container[int] = (0, 1)) -> str | None:
        """Run a command whose exit status is an answer. Return its output for status 0, and otherwise None.

        Raises:
            GitError: The status is not in `accepted_exit_codes`, or git printed an error. `git grep` reports an
                unreadable object on standard error alone, and exits as if the object had no match.
        """
        result = self.run_process(arguments, accepted_exit_codes=accepted_exit_codes)
        if _ERROR_LINE.search(result.stderr):
            raise _build_error(arguments[0], result)
        return None if result.returncode else os.fsdecode(result.stdout).strip()

    def run_process(
        self, arguments: Sequence[str], *, stdin: bytes = b"", accepted_exit_codes: Container[int] = (0,)
    ) -> GitResult:
        """Run git with `arguments`. Raise GitError unless it exits with one of `accepted_exit_codes`."""
        result = _execute_git(
            arguments,
            working_directory=self.work_tree or Path("/"),
            config=(*_CONFIG_OVERRIDES, *self.config),
            environment_overrides=self._build_environment_overrides(),
            stdin=stdin,
            prompt_timeout_seconds=self.prompt_timeout_seconds,
        )
        if result.returncode not in accepted_exit_codes:
            raise _build_error(arguments[0], result)
        return result

    def resolve_revision(self, revision: str) -> str | None:
        """Return the object id that `revision` names, or None if there is no such object."""
        return self.run_query("rev-parse", "--verify", "--quiet", revision)

    def resolve_git_path(self, name: str) -> Path:
        """Return the absolute path of `name` in the git directory, as git resolves it for a linked work tree."""
        output = self.run_binary("rev-parse", "--git-path", name)
        return Path(self.work_tree or "/", os.fsdecode(output).removesuffix("\n"))

    def is_ancestor(self, ancestor: str, commit: str) -> bool:
        return self.run_query("merge-base", "--is-ancestor", ancestor, commit) is not None

    def read_blob(self, revision: str) -> bytes:
        return self.run_binary("cat-file", "blob", revision)

    def create_commit(self, tree: str, parent: str, message: str, author: tuple[str, str]) -> str:
        """Write an unsigned commit of `tree`, and return its id. An empty `parent` makes it a root commit."""
        name, email = author
        identity = {
            "GIT_AUTHOR_NAME": name,
            "GIT_AUTHOR_EMAIL": email,
            "GIT_COMMITTER_NAME": name,
            "GIT_COMMITTER_EMAIL": email,
        }
        parent_options = ("-p", parent) if parent else ()
        encoded_message = message.replace("\0", "").encode(errors="replace")
        return self.with_env(identity)("commit-tree", "--no-gpg-sign", *parent_options, tree, stdin=encoded_message)

    def _build_environment_overrides(self) -> dict[str, str | None]:
        """Return the changes that GitPython makes to a copy of `os.environ`. None removes a variable."""
        overrides: dict[str, str | None]
        if self.uses_user_config:
            # GitPython sets LC_ALL=C, which the user's filters and passphrase prompt would inherit.
            overrides = {"LC_ALL": os.environ.get("LC_ALL")}
        else:
            overrides = {name: None for name in os.environ if name != "PATH"}
            overrides |= _ISOLATED_ENVIRONMENT
        locations = {"GIT_DIR": self.directory, "GIT_WORK_TREE": self.work_tree, "GIT_INDEX_FILE": self.index}
        overrides |= {name: str(path) if path else None for name, path in locations.items()}
        return {**overrides, "GIT_TERMINAL_PROMPT": "0", "LANGUAGE": "en", **self.env}


class RepositoryLocation(NamedTuple):
    """The resolved paths of a repository that has a work tree."""

    git_directory: Path
    work_tree: Path


def discover_repository(path: Path) -> RepositoryLocation | None:
    """Return the repository that the user's own git finds from the directory `path`, or None if it finds none.

    Raises:
        InvalidInputError: Git refuses the directory, for example because it is bare or has another owner.
    """
    result = _execute_git(("rev-parse", "--absolute-git-dir", "--show-toplevel"), working_directory=path)
    if result.returncode == 0:
        git_directory, work_tree = os.fsdecode(result.stdout).removesuffix("\n").split("\n")
        return RepositoryLocation(Path(git_directory).resolve(), Path(work_tree).resolve())
    if b"not a git repository" in result.stderr:  # Git has no separate exit status for this.
        return None
    raise InvalidInputError(f"Git cannot use {path} as a working tree: {_describe_failure(result)}")


def initialize_repository(path: Path, object_format: str = "") -> RepositoryLocation:
    """Run `git init` in the directory `path` with the user's configuration, which sets the default `object_format`."""
    options = [f"--object-format={object_format}"] if object_format else []
    result = _execute_git(("init", "--quiet", *options), working_directory=path)
    if result.returncode:
        raise InfrastructureError(f"`git init` failed in {path}: {_describe_failure(result)}")
    return RepositoryLocation(path / ".git", path)


def get_git_version() -> str:
    """Return the version of the git on PATH, such as `2.39.5`. Raise InfrastructureError if none works."""
    result = _execute_git(("version",), working_directory=Path("/"))
    if result.returncode:
        raise InfrastructureError(f"`git version` failed: {_describe_failure(result)}")
    return result.stdout.decode(errors="replace").strip().removeprefix("git version ")


def join_with_nul(records: Iterable[str]) -> bytes:
    """Encode `records` like file names, as the input of a command that has the options `-z --stdin`."""
    return b"".join(os.fsencode(record) + b"\0" for record in records)


def _execute_git(
    arguments: Sequence[str],
    *,
    working_directory: Path,
    config: Iterable[str] = (),
    environment_overrides: Mapping[str, str | None] | None = None,
    stdin: bytes = b"",
    prompt_timeout_seconds: float | None = None,
) -> GitResult:
    """Run git with `arguments` to completion, whatever its exit status.

    Raises:
        InfrastructureError: Git is not installed, or cannot start.
        GitError: Git ran for longer than `prompt_timeout_seconds`.
    """
    # GitPython replaces a working directory that it cannot enter with this process's own. `-C` fails instead.
    command = ["git", "-C", os.fspath(working_directory.absolute())]
    for setting in config:
        command += ("-c", setting)
    command += arguments
    try:
        # Imported on first use: it takes about 40 ms, and most CLI commands never run git.
        import git
    except ImportError as error:  # The import runs `git version`.
        raise _build_start_error(error) from error
    try:
        # Without `as_process`, GitPython cannot pass bytes as input, and strips the output's final newline.
        handle = git.Git("/").execute(
            command,
            as_process=True,
            istream=subprocess.PIPE,
            env=environment_overrides,
            # The options are this package's own, and include `init --template` and `checkout-index --prefix`.
            allow_unsafe_options=True,
            # Ctrl-C must reach only this process. But a background process group cannot prompt on the terminal.
            process_group=None if prompt_timeout_seconds else 0,
        )
    except git.GitCommandNotFound as error:
        raise _build_start_error(error) from error
    assert handle.proc
    with handle.proc as process:
        try:
            stdout, stderr = process.communicate(stdin, prompt_timeout_seconds)
        except subprocess.TimeoutExpired as error:
            raise GitError(f"git {arguments[0]}: timed out after {error.timeout:g} seconds") from error
        finally:
            process.kill()  # Has no effect if git has exited.
    return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)


def _build_start_error(error: Exception) -> InfrastructureError:
    if shutil.which("git"):
        return InfrastructureError(f"git cannot run: {truncate_line(str(error), MAX_ERROR_CHARACTERS)}")
    return InfrastructureError("git is not on PATH. Install it: `sudo apt install git` or `brew install git`.")


def _build_error(subcommand: str, result: GitResult) -> GitError:
    return GitError(f"git {subcommand}: {_describe_failure(result)}")


def _describe_failure(result: GitResult) -> str:
    error_output = truncate_line(result.stderr.decode(errors="replace"), MAX_ERROR_CHARACTERS)
    return error_output or f"exit status {result.returncode}"

"""Runs chat's commands: read-only and offline, unless the caller passes `writable=True`."""

import dataclasses
import os
import re
import shlex
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from orchestrator.chat.history.guard import LARGE_PACK_BYTES, list_large_packs
from orchestrator.chat.project_access import ProjectAccess
from orchestrator.chat.secret_masks.project import ProjectSecrets
from orchestrator.git.filters import LFS_FILTER
from orchestrator.git.runner import GitRunner
from orchestrator.sandbox import environment
from orchestrator.sandbox.git_config_monitor import list_git_control_paths
from orchestrator.sandbox.job import Job
from orchestrator.sandbox.policy import SandboxPolicy
from orchestrator.sandbox.shell import Shell, run_job
from orchestrator.settings import Settings
from orchestrator.workspace.user_tools import build_git_config

GIT_TIMEOUT_SECONDS = 60
READ_ONLY_CONFIG_NOTE = (
    "[sandbox: git's configuration is read-only, because it can name programs to run. Only that write failed: "
    "a branch was still created, renamed or deleted. To change the configuration, ask the user to run `!git ...`.]"
)
_CONFIG_WRITE_ERROR = re.compile(r"(?m)^(?:error|fatal|warning): could not (?:write|lock) config file")

type _FileIdentity = tuple[str, int]
"""A path and its inode, which changes when the file is replaced."""


@dataclass(frozen=True)
class _FileToolPolicy(SandboxPolicy):
    """File tools run outside the sandbox, so this policy denies them what the mounts hide from commands."""

    project: ProjectAccess = field(kw_only=True)
    extra_paths: tuple[Path, ...] = field(kw_only=True)
    """The directories outside the project that file tools may write."""

    def is_readable(self, resolved_path: Path) -> bool:
        is_granted = self.project.is_project_path(resolved_path) or super().is_readable(resolved_path)
        return is_granted and not self.project.is_credential(resolved_path)

    def is_writable(self, resolved_path: Path) -> bool:
        is_granted = self.project.is_project_path(resolved_path) or any(
            map(resolved_path.is_relative_to, self.extra_paths)
        )
        return is_granted and not self.project.is_credential(resolved_path)


class ChatCommandRunner:
    """A CommandRunner with a read-only and a writable shell. A write that was classified as a read therefore fails."""

    command_guard = None

    def __init__(self, project: ProjectAccess, cache_directory: Path, settings: Settings) -> None:
        self.project = project
        self._settings = settings
        self._has_mounts = settings.isolation == "full"
        self.working_directory = project.working_directory
        self.temporary_directory = project.scratch_directory / "tmp"
        self.output_directory = project.scratch_directory / "out"
        home_directory = project.scratch_directory / "home"
        self._writable_directories = [self.temporary_directory, home_directory, cache_directory]
        for directory in (*self._writable_directories, self.output_directory):
            directory.mkdir(parents=True, exist_ok=True)
        self._git_config_path = self.output_directory / "gitconfig"
        self.env = {
            **environment.build_command_environment(
                settings.chat_sandbox, home_directory, self.temporary_directory, cache_directory
            ),
            "GIT_CONFIG_GLOBAL": str(self._git_config_path),
        }
        self.cancelled = threading.Event()
        self.start_time = time.time()
        self._start_lock = threading.Lock()
        self._granted_siblings: set[_FileIdentity] = set()
        """Without mounts: the entries beside secret files when the read-only shell started."""
        self._secrets = ProjectSecrets(project, cache_directory.with_name("secret-masks"), settings)
        self.redactor = self._secrets.redactor
        self._secrets.scan_project(stop_commands=lambda: None)
        self._protected_files = self._identify_protected_files()
        self._create_shells()

    @property
    def secret_files(self) -> list[Path]:
        """The untracked secret files."""
        return self._secrets.untracked_files

    def refresh(self) -> None:
        """Scan the project again. If its secret files or git's control files have changed, kill running commands."""
        self._secrets.scan_project(stop_commands=self.close)
        # A mount is lost when the user replaces the file under it, as editors and git do.
        protected_files = self._identify_protected_files()
        if protected_files != self._protected_files:
            self.close()
            self._create_shells()
            self._protected_files = protected_files

    def start(self, command: str, env: Mapping[str, str] | None = None, *, writable: bool = False) -> Job:
        """Start `command` without waiting. Only with `writable` can it change the project or use the network."""
        self._refresh_stale_masks()
        if writable:
            return self._writable_shell.start(command, env)
        with self._start_lock:
            # Without mounts, a file that is new beside a secret file is unreadable until the shell restarts.
            if not self._has_mounts and (siblings := self._list_secret_siblings()) != self._granted_siblings:
                self._granted_siblings = siblings
                self._read_only_shell.close()
            return self._read_only_shell.start(command, env)

    def run(self, command: str, timeout: float, env: Mapping[str, str] | None = None, *, writable: bool = False) -> Job:
        """Start `command` as `start` does, and wait for it. Kill it after `timeout` seconds."""
        job = run_job(partial(self.start, command, env, writable=writable), timeout, self.cancelled)
        if writable and _CONFIG_WRITE_ERROR.search(job.output.get_text()):
            job.output.footer = f"{job.output.footer}\n{READ_ONLY_CONFIG_NOTE}".lstrip()
        if note := self._secrets.explain_denial(job.output.get_text()):
            job.output.footer = f"{job.output.footer}\n{note}".lstrip()
        if writable:
            self.update_masks(job.output.get_text())
        return job

    def update_masks(self, output: str) -> None:
        """Mask the secrets that a command with `output` has moved or checked out. If any, kill running commands."""
        self._secrets.record_output(output)
        self._refresh_stale_masks()

    def close(self) -> None:
        """Kill every process that a command started. The runner can be used again afterwards."""
        self._read_only_shell.close()
        self._writable_shell.close()

    def query_git(self, directory: Path, *arguments: str) -> str | None:
        """Return the output of git with `arguments` in `directory`, or None if git fails.

        It runs in the sandbox, because a nested repository's configuration may name programs.
        """
        command = shlex.join(["git", "--no-optional-locks", "-C", str(directory), *arguments])
        job = self.run(f"{command} 2>/dev/null", GIT_TIMEOUT_SECONDS)
        return job.output.get_text().strip() if job.succeeded else None

    def _refresh_stale_masks(self) -> None:
        with self._start_lock:
            if self._secrets.has_stale_masks():
                self.refresh()

    def _identify_protected_files(self) -> list[_FileIdentity]:
        git_directories = self.project.list_git_directories()
        control_paths = [path for directory in git_directories for path in list_git_control_paths(directory)]
        paths = (*self._secrets.list_mounted_paths(), *control_paths, *list_large_packs(git_directories))
        return [(str(path), path.lstat().st_ino) for path in paths if os.path.lexists(path)]

    def _create_shells(self) -> None:
        self._write_git_config()
        writable_policy = self.project.build_command_policy(
            self.secret_files, [self.output_directory], self._writable_directories, self._settings
        )
        self.read_only_packs = list_large_packs(self.project.list_git_directories()) if self._has_mounts else []
        writable_policy = replace(
            writable_policy, readable_paths=(*writable_policy.readable_paths, *self.read_only_packs)
        )
        writable_policy = self._secrets.apply_masks(writable_policy)
        read_only_policy = replace(
            writable_policy,
            readable_paths=(*writable_policy.readable_paths, *writable_policy.writable_paths),
            writable_paths=(self.temporary_directory,),
            socket_paths=(),
            config=writable_policy.config.model_copy(update={"network": False, "ports": ()}),
        )
        if not self._has_mounts:
            read_only_policy = replace(read_only_policy, unreadable_files=tuple(self.secret_files))
        self._read_only_shell = self._create_shell(read_only_policy)
        self._writable_shell = self._create_shell(writable_policy)
        self.policy = self._build_file_tool_policy(writable_policy)

    def _create_shell(self, policy: SandboxPolicy) -> Shell:
        return Shell(self.working_directory, self.env, policy, self.output_directory, self.cancelled)

    def _build_file_tool_policy(self, command_policy: SandboxPolicy) -> SandboxPolicy:
        granted_paths = [Path(path).expanduser().resolve() for path in command_policy.config.write]
        fields = {field.name: getattr(command_policy, field.name) for field in dataclasses.fields(command_policy)}
        return _FileToolPolicy(**fields, project=self.project, extra_paths=(self.temporary_directory, *granted_paths))

    def _list_secret_siblings(self) -> set[_FileIdentity]:
        """Return the entries of each directory in the project that is an ancestor of a secret file."""
        ancestors = {directory for path in self.secret_files for directory in path.parents}
        siblings: set[_FileIdentity] = set()
        for directory in ancestors:
            if directory.is_relative_to(self.project.root):
                with suppress(OSError), os.scandir(directory) as entries:
                    siblings |= {(entry.path, entry.inode()) for entry in entries}
        return siblings

    def _write_git_config(self) -> None:
        """Give commits the user's name, and keep secret files out of `git add`."""
        repository = self.project.repository
        user_git = repository.git if repository else GitRunner(self.working_directory / ".git", uses_user_config=True)
        secret_names = ("/".join(path.relative_to(self.project.root).parts) for path in self.secret_files)
        patterns = "".join(f"/{GitIgnoreSpecPattern.escape(name)}\n" for name in secret_names)
        excludes_path = self.output_directory / "gitignore"
        excludes_path.write_text(patterns, errors="surrogateescape")
        settings = {
            "core.excludesFile": str(excludes_path),
            "gc.bigPackThreshold": str(LARGE_PACK_BYTES),
            **self._secrets.write_git_includes(self.output_directory),
        }
        self._git_config_path.write_bytes(build_git_config(is_for_agent=True))
        identity = {key: user_git.run_query("config", key) for key in ("user.name", "user.email")}
        for key, value in {**settings, **identity, **self._build_filter_config()}.items():
            if value:
                user_git("config", "--file", str(self._git_config_path), "--replace-all", key, value)

    def _build_filter_config(self) -> dict[str, str]:
        """Return settings that make `git add` fail where a filter cannot run, instead of storing the plaintext.

        The user's global commands may hold a key, so only those of Git LFS are passed on. The repository's own
        configuration overrides the rest.
        """
        drivers = self.project.filter_drivers
        config = {f"filter.{LFS_FILTER}.{kind}": line for kind, line in drivers.commands.get(LFS_FILTER, {}).items()}
        for name in filter(drivers.can_run, drivers.commands):
            config[f"filter.{name}.required"] = "true"
            config.setdefault(f"filter.{name}.clean", "false")
            config.setdefault(f"filter.{name}.smudge", "false" if drivers.can_run(name, "smudge") else "cat")
        return config

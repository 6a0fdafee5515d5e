"""Finds a project's configuration files, and reads them within the rules for imports and symbolic links.

The loader runs outside the sandbox, so this module decides which files a repository can put into a prompt.
"""

import logging
import os
from collections import deque
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from orchestrator.git.excludes import contains_secret, is_secret_file, is_secret_name
from orchestrator.git.filters import FilterDrivers
from orchestrator.git.runner import GitError, GitRunner
from orchestrator.sandbox.host_paths import list_credential_paths
from orchestrator.text import replace_surrogates

logger = logging.getLogger(__name__)

INSTRUCTION_FILE_NAMES = ("agents.md", "claude.md", "claude.local.md")
MAX_FILE_BYTES = 5_000_000
MAX_SCANNED_DIRECTORIES = 20_000
MAX_SCANNED_DIRECTORIES_WITHOUT_GIT = 2000
MAX_WALKED_FILES = 2000
_CONFIG_NAMES = frozenset({*INSTRUCTION_FILE_NAMES, ".claude", ".agents", ".mcp.json"})
_SKIPPED_NAMES = frozenset({".git", ".venv", "node_modules", "site-packages", "__pycache__", ".ds_store"})
_USER_CONFIG_NAMES = ("claude.md", "rules", "skills", "agents")


class ProjectFiles:
    """The configuration files of one checkout."""

    def __init__(
        self,
        root: Path,
        working_directory: Path,
        git: GitRunner | None,
        denied_paths: Iterable[Path] = (),
        *,
        includes_user_files: bool = True,
        ignore_git: GitRunner | None = None,
    ) -> None:
        """Create the reader. All paths must be resolved.

        Args:
            root: The repository's root, or `working_directory` if there is no repository.
            working_directory: The directory in which agents work.
            git: Without it, every file in `root` may refer only to what a tracked file may.
            denied_paths: Paths that are never read, such as hidden tests. One that contains `root` is disregarded.
            includes_user_files: Whether `~/.claude` and the directories above `root` are read.
            ignore_git: An empty repository whose work tree is `root`. Without `git`, it evaluates the ignore rules.
        """
        self.root = root
        self.working_directory = working_directory
        self.warnings: list[str] = []
        self.private_paths: list[str] = []
        """The files that were read, and that are ignored or are outside `root`."""
        self._git = git
        self._ignore_git = git or ignore_git
        self._denied_paths = [_resolve(path) for path in denied_paths if not root.is_relative_to(path)]
        self._includes_user_files = includes_user_files
        self._home = Path.home().resolve()
        self._user_directory = self._home / ".claude"

    @property
    def is_empty(self) -> bool:
        return not (self.directories or self.user_directory or self.parent_files)

    @cached_property
    def user_directory(self) -> Path | None:
        """`~/.claude`, if it has instructions, skills or agents."""
        has_files = self._includes_user_files and any(
            self.find_entry(self._user_directory, name) for name in _USER_CONFIG_NAMES
        )
        return self._user_directory if has_files else None

    @cached_property
    def parent_files(self) -> list[Path]:
        """The instruction files above `root`, outermost first. Another user's file, as in /tmp, does not count."""
        directories = reversed(self.root.parents) if self._includes_user_files else ()
        paths = (self.find_entry(directory, name) for directory in directories for name in INSTRUCTION_FILE_NAMES)
        return [path for path in paths if path and path.lstat().st_uid == os.getuid()]

    @cached_property
    def directories(self) -> list[Path]:
        """The directories in `root` that have a configuration file, outermost first. Ignored ones are not entered."""
        remaining_count = MAX_SCANNED_DIRECTORIES if self._git else MAX_SCANNED_DIRECTORIES_WITHOUT_GIT
        # Every submit pays for this search, and strings are several times faster than Path objects.
        ancestors = (self.working_directory, *self.working_directory.parents)
        pending = deque(str(path) for path in reversed(ancestors) if self._contains(path))
        excluded_paths = {*pending, *map(str, self._denied_paths)}
        ignored_paths = set(map(str, self._ignored_paths)).difference(pending)
        directories = []
        while pending and remaining_count:
            remaining_count -= 1
            directory = pending.popleft()
            entries = _list_entries(directory)
            if any(entry.name.lower() in _CONFIG_NAMES for entry in entries):
                directories.append(Path(directory))
            if directory not in ignored_paths:
                pending += (entry.path for entry in entries if self._should_scan(entry, excluded_paths))
        if pending and self._git:
            self.warn(self.root, f"only its first {MAX_SCANNED_DIRECTORIES:,} directories were searched")
        return directories

    def find_entry(self, directory: Path, relative_path: str) -> Path | None:
        """Return the entry at the lowercase `relative_path` in `directory`, in any letter case."""
        for name in relative_path.split("/"):
            matches = (entry for entry in _list_entries(directory) if entry.name.lower() == name)
            if (match := next(matches, None)) is None:
                return None
            directory = Path(match.path)
        return directory

    def list_subdirectories(self, directory: Path | None) -> list[Path]:
        """Return the directories in `directory` that may be entered."""
        if directory is None or not self._may_enter(directory):
            return []
        paths = (Path(entry.path) for entry in _list_entries(directory))
        return [path for path in paths if self._may_enter(path)]

    def walk_files(self, directory: Path | None) -> Iterator[Path]:
        """Yield the first MAX_WALKED_FILES files under `directory`. Permitted symbolic links are followed once."""
        pending = deque([directory] if directory else [])
        visited_directories = set[Path]()
        file_count = 0
        while pending:
            current = pending.popleft()
            if _resolve(current) in visited_directories or not self._may_enter(current):
                continue
            visited_directories.add(_resolve(current))
            for entry in _list_entries(current):
                if entry.name.lower() in _SKIPPED_NAMES:
                    continue
                if os.path.isdir(entry):  # noqa: PTH112
                    pending.append(Path(entry.path))
                elif (file_count := file_count + 1) > MAX_WALKED_FILES:
                    self.warn(current, f"the files after the first {MAX_WALKED_FILES:,} were skipped")
                    return
                else:
                    yield Path(entry.path)

    def read_file(
        self,
        path: Path,
        importer: Path | None = None,
        base_directory: Path | None = None,
        *,
        allows_keys: bool = False,
    ) -> bytes | None:
        """Return the content of `path`, or None if it is not a regular file. If it is refused, add a warning too.

        `importer` is the file that names `path` in an import. A symbolic link below `base_directory`, by default the
        parent of `path`, has the same restrictions as an import. With `allows_keys`, the caller must keep the
        credentials in the content from the model and from Redis.
        """
        resolved_path = _resolve(path)
        if not os.path.isfile(resolved_path):  # noqa: PTH113
            return None
        base_directory = base_directory or path.parent
        is_link = resolved_path != _resolve(base_directory) / path.relative_to(base_directory)
        is_private = self.is_private(resolved_path)
        is_markdown = resolved_path.suffix.lower() == ".md"
        may_have_key = is_private and not allows_keys
        try:
            reason = self._check_location(resolved_path, importer or path)
            if not reason and (is_secret_name(path.name) or is_secret_file(resolved_path)):
                reason = "it looks like a secret"
            if not reason and is_private and (importer or is_link) and not is_markdown:
                reason = "an ignored or external file can be imported or linked only if it is Markdown"
            # Markdown is written for the model, so a password in it is an example or is meant to be used.
            if not reason and may_have_key and contains_secret(resolved_path, is_third_party=is_markdown):
                reason = "it contains a key or a token"
            if not reason and resolved_path.stat().st_size > MAX_FILE_BYTES:
                reason = f"it is larger than the limit of {MAX_FILE_BYTES // 10**6} MB"
            if not reason:
                content = resolved_path.read_bytes()
                if is_private:
                    self.private_paths.append(self.format_path(path))
                return content
        except OSError as error:
            reason = str(error.strerror)
        self.warn(path, f"skipped: {reason}")
        return None

    def is_private(self, path: Path) -> bool:
        """Return whether the target of `path` is ignored by git or is outside the repository."""
        resolved_path = _resolve(path)
        return not self._contains(resolved_path) or self.is_ignored(resolved_path)

    def is_ignored(self, path: Path) -> bool:
        return not self._ignored_paths.isdisjoint((path, *path.parents))

    def get_relative_path(self, path: Path) -> str:
        """Return `path` relative to the working directory."""
        return replace_surrogates(os.path.relpath(path, self.working_directory))

    def format_path(self, path: Path) -> str:
        """Return the name of `path` for the model and the user."""
        if path.is_relative_to(self._user_directory):
            return replace_surrogates(f"~/{path.relative_to(self._home)}")
        return self.get_relative_path(path)

    def warn(self, path: Path, message: str) -> None:
        self.warnings.append(f"{self.format_path(path)}: {message}")

    def _may_enter(self, directory: Path) -> bool:
        if not os.path.isdir(directory):  # noqa: PTH112
            return False
        if reason := self._check_location(_resolve(directory), directory):
            self.warn(directory, f"skipped: {reason}")
        return not reason

    def _check_location(self, resolved_path: Path, referrer: Path) -> str:
        """Return why `referrer`, a file or a symbolic link, may not lead to `resolved_path`, or an empty string."""
        is_denied = any(map(resolved_path.is_relative_to, (*self._denied_paths, *self._credential_paths)))
        if is_denied or any(part.lower() == ".git" for part in resolved_path.parts):
            return "it is in a directory that agents may not read"
        if self._contains(resolved_path):
            return ""
        if self._includes_user_files:
            is_in_user_directory = resolved_path.is_relative_to(_resolve(self._user_directory))
            if not self._contains(referrer) or (is_in_user_directory and not self._is_tracked(referrer)):
                return ""
        return "it is outside the repository. Only an untracked file can refer to one there, and only in ~/.claude"

    def _contains(self, path: Path) -> bool:
        """Return whether `path` is in the project. The hidden entries of a home directory in the project are not."""
        if self._home.is_relative_to(self.root) and self._home in path.parents:
            return not path.relative_to(self._home).parts[0].startswith(".")
        return path.is_relative_to(self.root)

    def _should_scan(self, entry: os.DirEntry[str], excluded_paths: Container[str]) -> bool:
        if not entry.is_dir(follow_symlinks=False) or entry.path in excluded_paths:
            return False
        name = entry.name.lower()
        return not (name in _SKIPPED_NAMES or name in _CONFIG_NAMES or (self._git is None and name.startswith(".")))

    def _is_tracked(self, path: Path) -> bool:
        """Return whether git tracks `path`, its target, or a symbolic link or submodule on the way to it."""
        if self._tracked_paths is None:
            return True
        return not self._tracked_paths.isdisjoint((path, *path.parents, _resolve(path)))

    @cached_property
    def _credential_paths(self) -> list[Path]:
        """The host's credentials other than `~/.claude`, and the untracked files that git's filters read."""
        paths = [_resolve(path) for path in list_credential_paths() if path != Path.home() / ".claude"]
        if self._git:
            filter_files = FilterDrivers.load_from_config(self._git).find_referenced_files(self.root)
            paths += (path for path in filter_files if not self._is_tracked(path))
        return paths

    @cached_property
    def _tracked_paths(self) -> set[Path] | None:
        return self._list_git_paths(self._git, "--cached")

    @cached_property
    def _ignored_paths(self) -> set[Path]:
        options = ("--others", "--ignored", "--exclude-standard", "--directory")
        return self._list_git_paths(self._ignore_git, *options) or set()

    def _list_git_paths(self, git: GitRunner | None, *options: str) -> set[Path] | None:
        try:
            return {self.root / path for path in git.list_paths("ls-files", *options)} if git else None
        except GitError as error:
            logger.info("Treating every file in %s as tracked, because git ls-files failed: %s", self.root, error)
            return None


def is_config_path(relative_path: str) -> bool:
    """Return whether the file at `relative_path` in a repository may be part of its configuration."""
    return not _CONFIG_NAMES.isdisjoint(relative_path.lower().split("/"))


def _resolve(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _list_entries(directory: Path | str) -> list[os.DirEntry[str]]:
    """Return the entries of `directory`, sorted by name. If it cannot be listed, it has none."""
    try:
        with os.scandir(directory) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError:
        return []

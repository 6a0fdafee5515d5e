"""Distinguishes damage to a git directory from the changes that git's own commands make."""

import json
import logging
import os
import stat
from dataclasses import dataclass
from pathlib import Path

from orchestrator.chat.history.backup import FileState, FileStates, GitBackup, is_object_file
from orchestrator.filesystem import write_private_file
from orchestrator.git.runner import GitError, GitRunner

logger = logging.getLogger(__name__)

# Once these exist, no git command removes them.
_PERMANENT_NAMES = (
    *("HEAD", "config", "index", "packed-refs", "logs/HEAD", "objects", "objects/info/alternates"),
    *("refs", "refs/heads", "refs/tags", "reftable/tables.list"),
)
# Git never leaves these empty. It does empty a reflog.
_NONEMPTY_NAMES = ("HEAD", "config", "index", "packed-refs")
_STASH_REF = "refs/stash"

type Refs = dict[str, str]
"""Object ids by ref name. It includes HEAD, unless the current branch has no commit."""


@dataclass(frozen=True)
class GitState:
    """The state of a git directory at one time."""

    files: FileStates
    refs: dict[str, Refs]
    """By the path prefix of each readable repository: empty for the main one, and `modules/NAME/` for a submodule."""

    @classmethod
    def load(cls, path: Path) -> GitState:
        """Return the state that `save` has written to `path`. It is empty if there is no such file."""
        if not path.exists():
            return cls({}, {})
        rows, refs = json.loads(path.read_bytes())
        return cls({name: FileState(*row) for name, row in rows.items()}, refs)

    def save(self, path: Path) -> None:
        write_private_file(path, json.dumps([self.files, self.refs]).encode())


def read_state(git_directory: Path, files: FileStates) -> GitState:
    """Return the state of `git_directory`, whose files are `files`."""
    refs_by_prefix = {}
    prefixes = [name.removesuffix("objects") for name in files if name.rpartition("/")[2] == "objects"]
    for prefix in prefixes:
        if f"{prefix}HEAD" in files and f"{prefix}refs" in files:
            try:
                refs_by_prefix[prefix] = _read_refs(_open_repository(git_directory / prefix))
            except GitError as error:
                logger.info("Cannot read the repository %s: %s", git_directory / prefix, error)
    return GitState(files=files, refs=refs_by_prefix)


@dataclass(frozen=True)
class DamageCheck:
    """Compares the `current` state of a git directory with the `saved` one, which `backup` holds."""

    backup: GitBackup
    saved: GitState
    current: GitState
    is_after_command: bool
    """Whether the agent has made the changes. The user may rewrite and prune the history, but a command may not."""

    def find_damage(self) -> str:
        """Return a description of the first damage that is found, or an empty string."""
        for prefix in dict.fromkeys(("", *self._required_refs)):
            if damage := self._find_missing_file(prefix) or self._find_lost_ref(prefix):
                return damage
        return self._find_changed_object() or self._find_missing_object()

    def list_deleted_refs(self) -> list[str]:
        """Return each deleted branch and tag of the main repository, with its object id."""
        current_refs = self.current.refs.get("", {})
        return [
            f"{name} (was {object_id[:12]})"
            for name, object_id in self.saved.refs.get("", {}).items()
            if name.startswith(("refs/heads/", "refs/tags/")) and name not in current_refs
        ]

    @property
    def _required_refs(self) -> dict[str, Refs]:
        """The saved refs, without the submodules whose directory the user has deleted. No git command deletes one."""
        return {
            prefix: refs
            for prefix, refs in self.saved.refs.items()
            if self.is_after_command or not prefix or prefix.removesuffix("/") in self.current.files
        }

    def _find_missing_file(self, prefix: str) -> str:
        for name in _PERMANENT_NAMES:
            saved_file = self.saved.files.get(prefix + name)
            current_file = self.current.files.get(prefix + name)
            if saved_file is None:
                continue
            if current_file is None or stat.S_IFMT(current_file.mode) != stat.S_IFMT(saved_file.mode):
                return f"its entry {prefix}{name} was removed"
            if name in _NONEMPTY_NAMES and saved_file.size_bytes and not current_file.size_bytes:
                return f"its file {prefix}{name} was emptied"
        return ""

    def _find_lost_ref(self, prefix: str) -> str:
        if prefix not in self.saved.refs:
            return ""
        if prefix not in self.current.refs:
            return f"git cannot read {prefix}refs, {prefix}HEAD or {prefix}index"
        for name in sorted(self.saved.refs[prefix].keys() - self.current.refs[prefix].keys() - {"HEAD"}):
            # Git deletes a ref together with its file and its reflog.
            remnants = (self.current.files.get(prefix + path) for path in (name, f"logs/{name}"))
            if any(remnant and stat.S_ISREG(remnant.mode) for remnant in remnants):
                return f"{prefix}{name} was removed or overwritten"
        return ""

    def _find_changed_object(self) -> str:
        for name, state in self.current.files.items():
            saved_state = self.saved.files.get(name, state)
            if state == saved_state or not is_object_file(name):
                continue
            # Git updates the time of an object file when it writes the same object again.
            if state.size_bytes != saved_state.size_bytes or self.backup.is_content_changed(name):
                return f"{name} was overwritten"
        return ""

    def _find_missing_object(self) -> str:
        """Walk the history if an object file is gone. After `git gc`, that takes less time than `git gc` did."""
        removed_names = list(filter(is_object_file, self.saved.files.keys() - self.current.files.keys()))
        for prefix, refs in self._required_refs.items():
            if any(name.startswith(f"{prefix}objects/") for name in removed_names):
                required_ids = {object_id for name, object_id in refs.items() if name != _STASH_REF}
                git = _open_repository(self.backup.git_directory / prefix)
                if not _is_connected(git, required_ids if self.is_after_command else set()):
                    return f"objects were removed from {prefix}objects"
        return ""


def _open_repository(git_directory: Path) -> GitRunner:
    # In a partial clone, git would fetch a missing object, outside the sandbox.
    return GitRunner(git_directory, Path(os.sep), config=("protocol.allow=never",))


def _read_refs(git: GitRunner) -> Refs:
    """Return the refs. Raise GitError if one names a missing object, or if the index is corrupt."""
    listing = os.fsdecode(git.run_binary("for-each-ref", "--format=%(objecttype) %(objectname) %(refname)"))
    refs = {name: object_id for _, object_id, name in (line.split(" ") for line in listing.split("\n") if line)}
    if head := git.resolve_revision("HEAD"):
        refs["HEAD"] = head
    git("ls-files", "--unmerged")
    return refs


def _is_connected(git: GitRunner, required_ids: set[str]) -> bool:
    """Return whether git has all objects that the refs, the reflogs, the index and `required_ids` reach."""
    options = ("--objects", "--quiet", "--missing=allow-promisor", "--all", "--reflog", "--indexed-objects", "--stdin")
    try:
        git("rev-list", *options, stdin="".join(f"{object_id}\n" for object_id in required_ids).encode())
    except GitError as error:
        logger.info("The history in %s is incomplete: %s", git.directory, error)
        return False
    return True

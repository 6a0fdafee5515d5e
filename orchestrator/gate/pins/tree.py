"""A commit's files. Paths are relative to the directory in which the gate's commands run."""

import os
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from orchestrator.git.mirror import Mirror
from orchestrator.git.trees import TreeEntry, add_index_entries, list_entries, list_parent_directories
from orchestrator.workspace.workspace import Workspace


@dataclass(frozen=True)
class CommitTree:
    """The files of `commit`, read from `mirror` without a checkout."""

    mirror: Mirror
    commit: str
    _paths_by_word: dict[str, set[str]] = field(default_factory=dict)

    @cached_property
    def entries(self) -> dict[str, TreeEntry]:
        self.mirror.ensure_commit(self.commit)
        return {
            self.convert_repository_path(path): entry
            for path, entry in list_entries(self.mirror.git, self.commit).items()
        }

    @cached_property
    def directories(self) -> set[str]:
        return {directory for path in self.entries for directory in list_parent_directories(path)}

    def __contains__(self, path: object) -> bool:
        return path in self.entries

    def read_text(self, path: str) -> str:
        """Return the content of `path`, or "" if there is no such file. `os.fsencode` restores the exact bytes."""
        if path not in self:
            return ""
        return os.fsdecode(self.mirror.read_file(self.commit, self._get_repository_path(path)) or b"")

    def list_changed_paths(self, other: CommitTree) -> list[str]:
        """Return the sorted paths whose entries differ in `other`."""
        paths = self.entries.keys() | other.entries.keys()
        return sorted(path for path in paths if self.entries.get(path) != other.entries.get(path))

    def find_files_containing(self, word: str) -> set[str]:
        """Return the text files that contain `word` as a whole word."""
        if word not in self._paths_by_word:
            output = self.mirror.git.run_query("grep", "-lzIFw", "-e", word, self.commit) or ""
            self._paths_by_word[word] = {
                self.convert_repository_path(line.partition(":")[2]) for line in output.split("\0") if line
            }
        return self._paths_by_word[word]

    def convert_repository_path(self, repository_path: str) -> str:
        """Convert `repository_path`, which is relative to the repository's root, to a path of this tree."""
        subdirectory = self.mirror.origin.subdirectory
        if not subdirectory or repository_path.startswith(f"{subdirectory}/"):
            return repository_path.removeprefix(f"{subdirectory}/")
        return posixpath.relpath(f"/{repository_path}", f"/{subdirectory}")

    def write_blob(self, path: str, text: str) -> TreeEntry:
        """Store `text` in the mirror, and return an entry for it with the mode of `path`."""
        object_id = self.mirror.git("hash-object", "-w", "--stdin", stdin=os.fsencode(text))
        return TreeEntry(self.entries[path].mode, object_id)

    def write_amended_tree(self, workspace: Workspace, changes: Mapping[str, TreeEntry | None]) -> str:
        """Write this tree with `changes` applied, and return its id. None in `changes` removes a file."""
        git = replace(self.mirror.git, index=workspace.directory / "pins")
        removal_entry = TreeEntry("0", "0" * len(self.commit))
        (workspace.directory / "pins.lock").unlink(missing_ok=True)
        git("read-tree", self.commit)
        entries = [(self._get_repository_path(path), entry or removal_entry) for path, entry in changes.items()]
        # Mode 0 sorts first, so removals precede additions: a file may replace a directory, and the reverse.
        add_index_entries(git, sorted(entries, key=lambda item: (item[1], item[0])))
        return git("write-tree")

    def _get_repository_path(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self.mirror.origin.subdirectory, path))

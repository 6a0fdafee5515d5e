"""Commits a role's files after each tool call that changes them, so that another worker can continue its step."""

from pathlib import Path

from pathspec import GitIgnoreSpec

from orchestrator.agent.tools.context import WriteDeniedError
from orchestrator.git.trees import list_changes, write_tree
from orchestrator.records.role import Role
from orchestrator.records.step import GitPack
from orchestrator.workspace.workspace import Workspace


class SnapshotRecorder:
    """Takes the snapshots of one step. They hold only the changes that `role` is allowed to make."""

    def __init__(self, workspace: Workspace, role: Role, start_commit: str) -> None:
        self.workspace = workspace
        self.role = role
        self.start_commit = start_commit
        self.latest_commit = ""
        self.excluded_paths: list[str] = []
        """Files whose changes cannot be kept."""
        self.oversized_paths: list[str] = []
        """Those of `excluded_paths` that exceed the size limit."""
        self.restored_paths: list[str] = []
        """Files that were deleted but are kept, because their content may have moved to an excluded file."""
        self._allowed_patterns = GitIgnoreSpec.from_lines(role.only)
        self._denied_patterns = GitIgnoreSpec.from_lines(role.never)

    def restore(self, commit: str, step_id: str) -> bool:
        """Reset the workspace to `commit`. Return whether it still has the ignored files of the step `step_id`."""
        self.latest_commit = commit
        return self.workspace.reset_to_commit(commit, step_id)

    def take_snapshot(self) -> GitPack | None:
        """Commit the workspace's files. Return None if none has changed since the last snapshot."""
        if not self.role.can_edit:
            return None
        staged = self.workspace.stage_changes(self._is_writable)
        had_excluded_paths = bool(self.excluded_paths)
        self.excluded_paths = staged.excluded
        self.oversized_paths = staged.oversized
        if not (staged.changed or staged.excluded or had_excluded_paths):
            return None
        mirror = self.workspace.mirror
        tree = self._restore_moved_files(self.workspace.write_tree())
        if not staged.changed and tree == mirror.get_tree(self.latest_commit):
            return None
        pack = mirror.create_commit(tree, self.latest_commit, "snapshot\n")
        self.latest_commit = pack.commit
        return pack

    def authorize_write(self, resolved_path: Path) -> None:
        """Raise WriteDeniedError if a change to `resolved_path` would not be kept."""
        repository_root = self.workspace.repository_root
        working_directory = self.workspace.working_directory
        if any(resolved_path.is_relative_to(repository_root / path) for path in self.workspace.submodules):
            raise WriteDeniedError("it belongs to a submodule")
        if not resolved_path.is_relative_to(repository_root) or not (self.role.only or self.role.never):
            return
        pattern_root = working_directory if resolved_path.is_relative_to(working_directory) else repository_root
        relative_path = resolved_path.relative_to(pattern_root).as_posix()
        if self.role.only and not self._allowed_patterns.match_file(relative_path):
            raise WriteDeniedError(f"you may change only {', '.join(self.role.only)}")
        if self._denied_patterns.match_file(relative_path):
            raise WriteDeniedError("it matches the role's `never` patterns")

    def _is_writable(self, repository_path: str) -> bool:
        try:
            self.authorize_write(self.workspace.repository_root / repository_path)
        except WriteDeniedError:
            return False
        return True

    def _restore_moved_files(self, tree: str) -> str:
        """Return `tree` without the deletions that may be one half of a move whose other half is excluded."""
        self.restored_paths = []
        if not self.excluded_paths:
            return tree
        git = self.workspace.git
        deleted = {path: old for path, old, new in list_changes(git, self.start_commit, tree) if old and not new}
        # An oversized file may be an archive of any files. Other files are compared by content.
        if deleted and not self.oversized_paths:
            excluded_blob_ids = {
                git("hash-object", "--", path)
                for path in self.excluded_paths
                if (self.workspace.repository_root / path).is_file(follow_symlinks=False)
            }
            deleted = {path: entry for path, entry in deleted.items() if entry.object_id in excluded_blob_ids}
        self.restored_paths = sorted(deleted)
        return write_tree(git, tree, deleted) if deleted else tree

"""Stages the changes in a workspace that belong in a commit."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from orchestrator.git.runner import GitRunner
from orchestrator.git.staging import FileChange, StagingResult, stage_files
from orchestrator.workspace.dependencies.discovery import create_environment_matcher


class ChangeStager:
    """Stages the changes in the work tree of `git`, apart from virtual environments.

    A file over `max_file_bytes` is not staged, unless the checked-out commit has its content already.
    """

    def __init__(self, git: GitRunner, max_file_bytes: int) -> None:
        assert git.work_tree
        self._git = git
        self._repository_root = git.work_tree
        self._max_file_bytes = max_file_bytes
        self._is_new_content: dict[tuple[int, int], bool] = {}
        """By the inode and change time of a large file: whether the commit lacks its content."""

    def stage_changes(
        self, commit: str, is_allowed: Callable[[str], bool], exclude_options: Sequence[str]
    ) -> StagingResult:
        """Stage the changes to `commit` that `is_allowed` accepts, and that git's `exclude_options` do not match."""
        is_in_environment = create_environment_matcher(self._repository_root)
        oversized_paths = set[str]()

        def should_stage(change: FileChange) -> bool:
            path = change.path
            if (change.is_untracked and is_in_environment(path)) or self._is_regenerated(path):
                return False
            if not is_allowed(path):
                return False
            if self._is_oversized(commit, path):
                oversized_paths.add(path)
                return False
            return True

        result = stage_files(self._git, should_stage, *exclude_options)
        excluded_paths = [
            path for path in result.excluded if not (is_in_environment(path) or self._is_regenerated(path))
        ]
        return replace(result, excluded=excluded_paths, oversized=sorted(oversized_paths))

    def _is_regenerated(self, path: str) -> bool:
        # Python rewrites bytecode that was committed by mistake.
        return path.endswith(".pyc") and (self._repository_root / path).exists()

    def _is_oversized(self, commit: str, path: str) -> bool:
        """Return whether the file exceeds `max_file_bytes` and is new content. A moved or copied file adds nothing."""
        file = self._repository_root / path
        if not file.is_file(follow_symlinks=False):
            return False
        status = file.lstat()
        if status.st_size <= self._max_file_bytes:
            return False
        version = (status.st_ino, status.st_ctime_ns)
        if version not in self._is_new_content:
            self._is_new_content[version] = not self._is_content_committed(commit, path, status.st_size)
        return self._is_new_content[version]

    def _is_content_committed(self, commit: str, path: str, size_bytes: int) -> bool:
        # Hashing is slow, so the file is hashed only if the commit has a blob of the same size.
        rows = (line.split() for line in self._git("ls-tree", "-r", "--long", commit).splitlines())
        object_ids = {object_id for _, _, object_id, size, *_ in rows if size == str(size_bytes)}
        return bool(object_ids) and self._git("hash-object", "--", path) in object_ids

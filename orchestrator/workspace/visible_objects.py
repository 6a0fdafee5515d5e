"""The git objects that a workspace's commands can read. The mirror's own include the commits of other attempts."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from pathlib import Path

from orchestrator.filesystem import acquire_lock, remove_path
from orchestrator.git.mirror import Mirror


@dataclass(frozen=True)
class VisibleObjects:
    """Two object directories: one with the run's base, which all workspaces share, and one with later commits."""

    mirror: Mirror
    workspace_directory: Path

    @property
    def directories(self) -> tuple[Path, Path]:
        return self._base_directory, self._private_directory

    def create_directories(self) -> None:
        """Create both directories. The first workspace of a run on this host packs the base."""
        self._private_directory.mkdir(parents=True, exist_ok=True)
        if self._base_directory.exists():
            return
        with acquire_lock(self.mirror.directory / "base-objects.lock"):
            if not self._base_directory.exists():
                staging_directory = self._base_directory.with_suffix(".new")
                remove_path(staging_directory)
                self._write_pack(staging_directory, [self.mirror.origin.base])
                staging_directory.rename(self._base_directory)

    def select_commits(self, commits: Set[str]) -> None:
        """Make `commits` and their ancestors visible, and hide all other commits after the base."""
        base = self.mirror.origin.base
        new_commits = sorted(commits - {base})
        selection = " ".join(new_commits)
        if self._selection_file.exists() and self._selection_file.read_text() == selection:
            return
        self._selection_file.unlink(missing_ok=True)
        remove_path(self._private_directory / "pack")
        for commit in new_commits:
            self.mirror.ensure_commit(commit)
        if new_commits:
            self._write_pack(self._private_directory, [*new_commits, f"^{base}"])
        self._selection_file.write_text(selection)

    @property
    def _base_directory(self) -> Path:
        return self.mirror.directory / "base-objects"

    @property
    def _private_directory(self) -> Path:
        return self.workspace_directory / "objects"

    @property
    def _selection_file(self) -> Path:
        """Lists the commits in the private directory. It is missing while that directory is incomplete."""
        return self.workspace_directory / "commits"

    def _write_pack(self, objects_directory: Path, revisions: Iterable[str]) -> None:
        (objects_directory / "pack").mkdir(parents=True)
        # The pack can be rebuilt, so neither a search for deltas nor compression is worth its time.
        options = ("--revs", "--no-sparse", "--window=0", "--compression=0", "-q")
        stdin = "".join(f"{revision}\n" for revision in revisions).encode()
        self.mirror.git("pack-objects", *options, str(objects_directory / "pack/pack"), stdin=stdin)

"""The directory in which tools cache downloads and compiled code, and which of its content a later step may trust."""

import logging
import secrets
from contextlib import suppress
from pathlib import Path
from typing import override

from orchestrator.filesystem import remove_path
from orchestrator.sandbox.policy import Overlay
from orchestrator.workspace.file_snapshot import FileSnapshot
from orchestrator.workspace.user_tools import CACHE_NAME_BY_HOME_PATH, find_download_directories

logger = logging.getLogger(__name__)


class ToolCache:
    """A cache that keeps everything written to it. Only one shell at a time may use it."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.overlays_directory = Path(f"{directory}-overlays")
        """Keeps what commands add to the user's downloads."""
        self.overlays = tuple(
            Overlay(source, directory.resolve() / path, self.overlays_directory / "-".join(path.parts))
            for path, source in find_download_directories().items()
        )
        """The user's downloaded packages, each at the path in `directory` at which its tool expects it."""

    def create_directories(self) -> None:
        """Create the directories that must exist before a command starts."""
        self.directory.mkdir(parents=True, exist_ok=True)
        for name in CACHE_NAME_BY_HOME_PATH.values():
            with suppress(FileExistsError):
                (self.directory / name).mkdir()
        for directory in self._list_changes_directories():
            directory.mkdir(parents=True, exist_ok=True)

    @property
    def generation(self) -> str:
        """A value that changes when the files that `setup` cached are removed."""
        return ""

    def prepare_for_setup(self) -> None:
        """Remove the content that the setup command must not use."""

    def record_setup(self) -> None:
        """Keep the content that a successful setup command has added, until the next one runs."""

    def mark_trusted(self) -> None:
        """Keep the present content permanently."""

    def restore_content(self) -> None:
        """Undo the changes since `record_setup` or `mark_trusted`."""

    def _list_changes_directories(self) -> list[Path]:
        return [overlay.changes_directory for overlay in self.overlays if overlay.changes_directory]


class RestorableCache(ToolCache):
    """A cache that keeps only what the base's own commands wrote, and what the last `setup` added."""

    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._trusted_snapshot = FileSnapshot(Path(f"{directory}-trusted"))
        self._setup_snapshot = FileSnapshot(Path(f"{directory}-set-up"))
        self._generation_file = Path(f"{directory}-generation")

    @property
    @override
    def generation(self) -> str:
        return self._generation_file.read_text()

    @override
    def prepare_for_setup(self) -> None:
        # The last `setup` may have run the code of a candidate that was then rejected.
        if not self._trusted_snapshot.restore_files(self._list_roots()):
            logger.debug("Clearing cache %s, because it has no trusted snapshot to restore", self.directory)
            remove_path(self.directory)
            remove_path(self.overlays_directory)
            self.create_directories()
            self.mark_trusted()
        self._setup_snapshot.discard_manifest()
        self._generation_file.write_text(secrets.token_hex(8))

    @override
    def record_setup(self) -> None:
        self._setup_snapshot.capture_files(self._list_roots())

    @override
    def mark_trusted(self) -> None:
        self._trusted_snapshot.capture_files(self._list_roots())
        self._setup_snapshot.discard_manifest()

    @override
    def restore_content(self) -> None:
        snapshot = self._setup_snapshot if self._setup_snapshot.exists else self._trusted_snapshot
        if not snapshot.restore_files(self._list_roots()):
            self.prepare_for_setup()

    def _list_roots(self) -> list[Path]:
        return [self.directory, *self._list_changes_directories()]


class SharedCacheView(ToolCache):
    """Another workspace's cache. A `setup` can add to it, but removes nothing that the owner needs."""

    def __init__(self, shared_cache: ToolCache) -> None:
        super().__init__(shared_cache.directory)
        self._shared_cache = shared_cache

    @property
    @override
    def generation(self) -> str:
        return self._shared_cache.generation

    @override
    def record_setup(self) -> None:
        self._shared_cache.record_setup()

    @override
    def restore_content(self) -> None:
        self._shared_cache.restore_content()

"""Finds the blobs of secret files in an object directory, and builds a view of its packs that lacks them."""

import hashlib
import json
import logging
import os
import tempfile
import time
import zlib
from collections.abc import Callable, Collection, Set
from functools import cache, lru_cache, partial
from pathlib import Path

from orchestrator.filesystem import remove_path, write_private_file
from orchestrator.git.excludes import is_public_content, is_secret_name
from orchestrator.git.objects import WITHHELD_CONTENT, join_lines, list_headers, read_objects, write_pack
from orchestrator.git.runner import GitRunner

logger = logging.getLogger(__name__)

_SLOW_INDEX_BYTES = 3_000_000  # About 100,000 objects.
_MAX_IDLE_SECONDS = 24 * 3600


class ObjectScanner:
    """Reads the object directory `directory` through `git`. What depends on a pack is kept in `cache_directory`."""

    def __init__(self, git: GitRunner, directory: Path, cache_directory: Path) -> None:
        self._git = git
        self.directory = directory
        self._cache_directory = cache_directory
        self._scanned_loose_ids = set[str]()

    def list_pack_indexes(self) -> list[Path]:
        paths = self.directory.glob("pack/*.idx")
        return sorted(path for path in paths if path.resolve() == path and path.with_suffix(".pack").is_file())

    def get_loose_path(self, object_id: str) -> Path:
        return self.directory / object_id[:2] / object_id[2:]

    def scan_commits(self, secret_paths: Set[str]) -> set[str]:
        """Return the blobs that a commit has at one of `secret_paths`, or under a secret's name.

        Unreachable commits count too. Loose commits that an earlier call has scanned do not.
        """
        loose_ids = {path.parent.name + path.name for path in self.directory.glob("[0-9a-f][0-9a-f]/[0-9a-f]*")}
        blob_ids = self._find_secret_blobs(loose_ids - self._scanned_loose_ids, secret_paths)
        self._scanned_loose_ids = loose_ids
        unnamed_paths = sorted(path for path in secret_paths if not is_secret_name(path.rpartition("/")[2]))
        for index_path in self.list_pack_indexes():
            cache_path = self._cache_directory / f"{_compute_digest(index_path.name, *unnamed_paths)}.json"
            if not cache_path.exists():
                if index_path.stat().st_size > _SLOW_INDEX_BYTES:
                    logger.warning("Searching %s for secret files. Later chats reuse the result.", self.directory)
                found_ids = self._find_secret_blobs(self._list_packed_ids(index_path), secret_paths)
                write_private_file(cache_path, json.dumps(sorted(found_ids)).encode())
            blob_ids.update(json.loads(cache_path.read_bytes()))
        return blob_ids

    def build_pack_view(self, blob_ids: Set[str]) -> list[Path]:
        """Return the files of packs that have all packed objects, with a placeholder for each of `blob_ids`."""
        sorted_ids = tuple(sorted(blob_ids))
        files = self._build_cached_pack(_compute_digest(*sorted_ids), partial(self._pack_placeholders, blob_ids))
        for index_path in self.list_pack_indexes():
            if packed_ids := _select_packed_ids(index_path, sorted_ids):
                key = _compute_digest(index_path.name, *packed_ids)
                files += self._build_cached_pack(key, partial(self._filter_pack, index_path, blob_ids))
            else:
                files += (index_path, index_path.with_suffix(".pack"))
        for directory in self._cache_directory.glob("*/"):
            if time.time() - directory.stat().st_mtime > _MAX_IDLE_SECONDS:
                remove_path(directory)
        return files

    def _find_secret_blobs(self, object_ids: Collection[str], secret_paths: Set[str]) -> set[str]:
        commits = [header.object_id for header in list_headers(self._git, object_ids) if header.kind == "commit"]
        if not commits:
            return set()
        options = ("--objects", "--no-walk", "--missing=allow-any", "--stdin")
        lines = os.fsdecode(self._git.run_binary("rev-list", *options, stdin=join_lines(commits))).split("\n")
        has_secret_name = cache(is_secret_name)
        name_by_id = {}
        for object_id, _, path in (line.partition(" ") for line in lines):
            name = path.rpartition("/")[2]
            if path in secret_paths or has_secret_name(name):
                name_by_id[object_id] = name
        blobs = read_objects(self._git, (item for item in list_headers(self._git, name_by_id) if item.kind == "blob"))
        return {item.object_id for item, content in blobs if not is_public_content(name_by_id[item.object_id], content)}

    def _list_packed_ids(self, index_path: Path) -> list[str]:
        rows = map(str.split, self._git("show-index", stdin=index_path.read_bytes()).splitlines())
        return [row[1] for row in sorted(rows, key=lambda row: int(row[0]))]  # Git reads fastest by offset.

    def _filter_pack(self, index_path: Path, blob_ids: Set[str], directory: Path) -> None:
        """Write a pack into `directory` with the objects of `index_path` other than `blob_ids`."""
        kept_ids = join_lines(object_id for object_id in self._list_packed_ids(index_path) if object_id not in blob_ids)
        # A window of 1 reuses the existing deltas, and searches for no new one.
        options = ("-q", "--delta-base-offset", "--window=1")
        self._git("pack-objects", *options, str(directory / "pack"), stdin=kept_ids)

    def _pack_placeholders(self, blob_ids: Set[str], directory: Path) -> None:
        """Write a pack that has WITHHELD_CONTENT under each of `blob_ids`. A commit needs its blobs to exist."""
        content = zlib.compress(b"blob %d\0%s" % (len(WITHHELD_CONTENT), WITHHELD_CONTENT))
        for blob_id in blob_ids:
            (directory / blob_id[:2]).mkdir(exist_ok=True)
            (directory / blob_id[:2] / blob_id[2:]).write_bytes(content)
        write_pack(self._git.with_env({"GIT_OBJECT_DIRECTORY": str(directory)}), blob_ids, directory)

    def _build_cached_pack(self, key: str, write_files: Callable[[Path], None]) -> list[Path]:
        directory = self._cache_directory / key
        if not directory.exists():
            pending_directory = Path(tempfile.mkdtemp(dir=self._cache_directory))
            try:
                write_files(pending_directory)
                pending_directory.rename(directory)
            except OSError:
                if not directory.exists():  # Otherwise another chat has just built it.
                    raise
            finally:
                remove_path(pending_directory)
        os.utime(directory)
        return sorted(directory.glob("pack-*"))


@lru_cache(maxsize=256)
def _select_packed_ids(index_path: Path, object_ids: tuple[str, ...]) -> list[str]:
    """Return those of `object_ids` that the pack index lists. It stores them in binary."""
    content = index_path.read_bytes()
    return [object_id for object_id in object_ids if bytes.fromhex(object_id) in content]


def _compute_digest(*values: str) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:32]

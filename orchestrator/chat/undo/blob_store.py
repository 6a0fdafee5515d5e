"""Stores the content of files by git's blob id, in a directory that the agent cannot read."""

import hashlib
import io
import logging
import secrets
import time
from collections.abc import Container, Iterable
from itertools import batched
from pathlib import Path

from orchestrator.git.runner import GitError, GitRunner

logger = logging.getLogger(__name__)

_BLOBS_PER_REQUEST = 200
_MIN_PRUNED_AGE_SECONDS = 24 * 3600  # Another chat may not have recorded its reference to a newer blob yet.
_SHA256_ID_LENGTH = 64


def compute_blob_id(content: bytes, reference_id: str = "") -> str:
    """Return git's id of `content`, with the hash function of `reference_id`, or else SHA-1."""
    digest = hashlib.new("sha256" if len(reference_id) == _SHA256_ID_LENGTH else "sha1", b"blob %d\0" % len(content))
    digest.update(content)
    return digest.hexdigest()


class BlobStore:
    """The blobs in `directory`. `git` is the user's repository, if there is one. It is only read."""

    def __init__(self, directory: Path, git: GitRunner | None) -> None:
        self._directory = directory
        # A partial clone must not fetch its missing blobs.
        self._git = git and git.with_config("protocol.allow=never").with_env({"GIT_NO_REPLACE_OBJECTS": "1"})

    def get_path(self, blob_id: str) -> Path:
        return self._directory / blob_id

    def add_blob(self, blob_id: str, content: bytes) -> None:
        path = self.get_path(blob_id)
        if path.exists():
            path.touch()
            return
        self._directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        partial_path = path.with_name(f"partial-{secrets.token_hex(8)}")
        partial_path.write_bytes(content)
        partial_path.replace(path)

    def list_committed_blobs(self, directory: Path) -> dict[str, str]:
        """Return the id of each file that HEAD has below `directory`, by its path relative to `directory`."""
        if not (self._git and self._git.work_tree and self._git.resolve_revision("HEAD")):
            return {}
        prefix = "".join(f"{part}/" for part in directory.relative_to(self._git.work_tree).parts)
        blob_ids = {}
        for record in self._git.list_paths("ls-tree", "-r", "HEAD"):
            description, _, name = record.partition("\t")
            _, object_type, object_id = description.split()
            if object_type == "blob" and name.startswith(prefix):
                blob_ids[name.removeprefix(prefix)] = object_id
        return blob_ids

    def read_blob_sizes(self, blob_ids: Iterable[str]) -> dict[str, int]:
        """Return the size in bytes of each of `blob_ids` that the user's repository has."""
        if not self._git:
            return {}
        output = self._git("cat-file", "--batch-check=%(objectname) %(objectsize)", stdin="\n".join(blob_ids).encode())
        return {blob_id: int(size) for blob_id, size in map(str.split, output.splitlines()) if size.isdigit()}

    def import_blobs(self, blob_ids: Iterable[str]) -> None:
        """Copy those of `blob_ids` that are missing from the user's repository, which may prune them later."""
        if not self._git:
            return
        missing_ids = {blob_id for blob_id in blob_ids if not self.get_path(blob_id).exists()}
        for batch in batched(missing_ids, _BLOBS_PER_REQUEST, strict=False):
            try:
                output = io.BytesIO(self._git.run_binary("cat-file", "--batch", stdin="\n".join(batch).encode()))
            except GitError as error:
                logger.info("Cannot read %d blobs for a checkpoint: %s", len(batch), error)
                continue
            for blob_id in batch:
                header = output.readline().split()
                if header[-1] != b"missing":
                    content = output.read(int(header[-1]) + 1)[:-1]
                    if compute_blob_id(content, blob_id) == blob_id:  # Commands can write the repository's objects.
                        self.add_blob(blob_id, content)

    def prune_blobs(self, referenced_ids: Container[str]) -> None:
        """Delete the old blobs that are not in `referenced_ids`."""
        cutoff_time = time.time() - _MIN_PRUNED_AGE_SECONDS
        for path in self._directory.glob("*"):
            if path.name not in referenced_ids and path.stat().st_mtime < cutoff_time:
                path.unlink(missing_ok=True)

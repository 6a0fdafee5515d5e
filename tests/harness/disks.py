"""A small tmpfs that a test can fill. It is in a private mount namespace, so it disappears with its last process."""

import errno
import itertools
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.harness.required_programs import skip_unless_ci

MEGABYTE = 1_000_000
# The options of `unshare` and of `nsenter`: first for root, then for a user namespace.
NAMESPACE_OPTIONS = (
    (["--mount"], ["--mount"]),
    (["--mount", "--map-root-user"], ["--mount", "--user", "--preserve-credentials"]),
)
MOUNT_SCRIPT = 'mount -t tmpfs -o "$1" tmpfs "$2" && echo mounted && read -r _'


@dataclass(frozen=True)
class SmallDisk:
    """A mounted tmpfs."""

    mount_point: Path
    """The path for processes in the namespace."""
    external_path: Path
    """The same directory, for the test's own process."""
    command_prefix: tuple[str, ...]
    """Runs a command in the namespace."""

    def fill_space(self, free_bytes: int = 0) -> None:
        """Use up all but `free_bytes` of the free space, as an unrelated program would."""
        with (self.external_path / "filler").open("ab", buffering=0) as filler:
            with _suppress_enospc():
                while True:
                    filler.write(bytes(MEGABYTE))
            filler.truncate(filler.tell() - free_bytes)

    def exhaust_inodes(self) -> None:
        """Create empty files until no inode is free."""
        (self.external_path / "empty-files").mkdir()
        with _suppress_enospc():
            for index in itertools.count():
                (self.external_path / "empty-files" / str(index)).touch()

    def free_space(self) -> None:
        """Remove what `fill` and `exhaust_inodes` have written."""
        (self.external_path / "filler").unlink(missing_ok=True)
        shutil.rmtree(self.external_path / "empty-files", ignore_errors=True)


@contextmanager
def _suppress_enospc() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise


@contextmanager
def mount_small_disk(mount_point: Path, size_bytes: int, inode_count: int = 5000) -> Iterator[SmallDisk]:
    """Mount a tmpfs at `mount_point`. Where no mount is possible, the test is skipped."""
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        skip_unless_ci("can't mount a tmpfs: unshare or nsenter is not installed")
    mount_point.mkdir(parents=True)
    mount_options = f"size={size_bytes},nr_inodes={inode_count}"
    for unshare_options, nsenter_options in NAMESPACE_OPTIONS:
        command = ["unshare", *unshare_options, "sh", "-c", MOUNT_SCRIPT, "sh", mount_options, os.fspath(mount_point)]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as namespace_process:
            assert namespace_process.stdout
            first_line = namespace_process.stdout.readline().strip()
            if first_line == "mounted":
                external_path = Path(f"/proc/{namespace_process.pid}/root{mount_point}")
                yield SmallDisk(
                    mount_point, external_path, ("nsenter", f"--target={namespace_process.pid}", *nsenter_options)
                )
                return
    skip_unless_ci(f"can't mount a tmpfs: {first_line}")

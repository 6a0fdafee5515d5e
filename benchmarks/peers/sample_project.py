"""The project that the agents work on: more-itertools (MIT, by Erik Rose and contributors), with two injected bugs."""

import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

from tests.harness import Project
from tests.harness.servers import PROGRAMS_DIRECTORY

PACKAGE_NAME = "more-itertools"
PACKAGE_VERSION = "10.5.0"


@dataclass(frozen=True)
class InjectedBug:
    """The replacement of `correct_code` with `buggy_code` in the file `path`."""

    path: str
    correct_code: str
    buggy_code: str

    @property
    def fix_command(self) -> str:
        """The shell command that restores `correct_code`."""
        return f"sed -i 's/{self.buggy_code}/{self.correct_code}/' {self.path}"


QUANTIFY_BUG = InjectedBug(
    path="more_itertools/recipes.py",
    correct_code="return sum(map(pred, iterable))",
    buggy_code="return len(list(map(pred, iterable)))",
)
ILEN_BUG = InjectedBug(
    path="more_itertools/more.py",
    correct_code="return sum(compress(repeat(1), zip(iterable)))",
    buggy_code="return sum(map(bool, iterable))",
)


def download_source_archive() -> Path:
    """Download the package's source distribution unless it is cached, and return its path."""
    archive_path = PROGRAMS_DIRECTORY / f"{PACKAGE_NAME}-{PACKAGE_VERSION}.tar.gz"
    if not archive_path.exists():
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", PACKAGE_NAME]
        subprocess.run([*command, "--dest", PROGRAMS_DIRECTORY, f"{PACKAGE_NAME}=={PACKAGE_VERSION}"], check=True)
    return archive_path


def create_buggy_project(directory: Path) -> Project:
    """Create a repository in `directory` whose only commit has the package's source with both bugs."""
    project = Project(directory).write_files(_read_source_files())
    for bug in (QUANTIFY_BUG, ILEN_BUG):
        source = (directory / bug.path).read_text()
        assert bug.correct_code in source, f"{bug.path} does not contain {bug.correct_code!r}"
        project.write_files({bug.path: source.replace(bug.correct_code, bug.buggy_code)})
    return project.commit_files()


def _read_source_files() -> dict[str, bytes]:
    """Return the content of each file in the archive, by its path below the archive's root directory."""
    with tarfile.open(download_source_archive()) as archive:
        return {
            member.name.partition("/")[2]: file.read()
            for member in archive
            if member.isfile() and (file := archive.extractfile(member))
        }

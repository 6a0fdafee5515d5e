"""Carries a project's index configuration, as the user has written it, to the gateway."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path, PurePosixPath
from threading import Lock

from cachetools import LRUCache, cached

from orchestrator.git.runner import GitRunner
from orchestrator.sandbox.network.indexes import cargo, java, node, python
from orchestrator.sandbox.network.indexes.config import IndexConfig, decode_text, skip_invalid_file

type FileContents = tuple[tuple[str, bytes], ...]
type _Readers = dict[str, Callable[[IndexConfig, str], object]]

_MANIFEST_READERS: _Readers = {
    ".npmrc": node.read_npmrc,
    ".yarnrc": node.read_yarnrc,
    ".yarnrc.yml": node.read_yarnrc_yml,
    "pyproject.toml": python.read_pyproject,
    "uv.toml": python.read_uv_toml,
    "*requirements*.txt": python.read_requirements,
    "requirements/*.txt": python.read_requirements,
    ".cargo/config.toml": cargo.read_config_toml,
    "pom.xml": java.read_pom,
}
_READERS: _Readers = _MANIFEST_READERS | {
    "uv.lock": python.read_uv_lock,
    "package-lock.json": node.read_lock_file,
    "pnpm-lock.yaml": node.read_lock_file,
    "yarn.lock": node.read_lock_file,
    "*.gradle": java.read_gradle_script,
    "*.gradle.kts": java.read_gradle_script,
    ".mvn/wrapper/maven-wrapper.properties": java.read_wrapper_properties,
}
_URL_LINE = r"(registry|index|url|links|^-[if]).*(https?\\?:|\$\{)|_auth|_password|resolved|tarball|maven.*http"
"""Matches in each file that can name an index. Most projects have no such manifest, which saves reading any."""
_FIXTURE_DIRECTORIES = ("test", "tests", "testdata", "fixtures", "__fixtures__", "node_modules", "vendor", "examples")
_MAX_FILES = 100


@dataclass(frozen=True)
class ProjectFiles:
    """The files of a project that can name an index. They must never come from a directory that an agent writes."""

    version: object = None
    """Identifies the content of all files."""
    read_manifests: Callable[[], FileContents] = field(default=tuple, compare=False)
    """Returns the manifests in the top directories, which are needed before the first command."""
    read_all: Callable[[], FileContents] = field(default=tuple, compare=False)
    """Returns also the lock files and the files in subdirectories. It is called only for an unknown host."""


def get_commit_files(git: GitRunner, commit: str, subdirectory: str) -> ProjectFiles:
    """Return the files of `commit`. They are read on demand."""
    directories = dict.fromkeys((PurePosixPath(), PurePosixPath(subdirectory)))
    manifests = tuple(f":(glob){directory / name}" for directory in directories for name in _MANIFEST_READERS)
    all_files = (
        *(f":(glob)**/{name}" for name in _READERS),
        *(f":(glob,exclude)**/{name}/**" for name in _FIXTURE_DIRECTORIES if name not in subdirectory.split("/")),
    )
    read = partial(_read_commit_files, git, commit)
    return ProjectFiles((git.directory, commit, subdirectory), partial(read, manifests), partial(read, all_files))


def snapshot_checkout_files(directories: Iterable[Path]) -> ProjectFiles:
    """Return the files that are in `directories` now, so that later changes have no effect."""
    contents = {}
    for path in (path for directory in directories for pattern in _READERS for path in directory.glob(pattern)):
        with skip_invalid_file(path):
            if path.is_file(follow_symlinks=False):
                contents[str(path)] = path.read_bytes()
    files = tuple(contents.items())
    manifests = tuple(file for file in files if _find_reader(file[0], _MANIFEST_READERS))
    return ProjectFiles(files, lambda: manifests, lambda: files)


def add_project_indexes(config: IndexConfig, files: FileContents) -> None:
    """Add the indexes that `files` name to `config`."""
    for path, content in files:
        if reader := _find_reader(path, _READERS):
            with skip_invalid_file(path):
                reader(config, decode_text(content))


def _find_reader(path: str, readers: _Readers) -> Callable[[IndexConfig, str], object] | None:
    return next((reader for pattern, reader in readers.items() if fnmatchcase(f"/{path}", f"*/{pattern}")), None)


@cached(LRUCache(16), key=lambda git, commit, pathspecs: (git.directory, commit, pathspecs), lock=Lock())
def _read_commit_files(git: GitRunner, commit: str, pathspecs: tuple[str, ...]) -> FileContents:
    output = git.run_query("grep", "-lziE", _URL_LINE, commit, "--", *pathspecs) or ""
    revisions = sorted(filter(None, output.split("\0")), key=lambda revision: revision.count("/"))[:_MAX_FILES]
    return tuple((revision.partition(":")[2], git.read_blob(revision)) for revision in revisions)

"""Reads the user's harmless tool settings, and locates the packages that the user's tools have downloaded."""

import logging
import os
import re
from functools import lru_cache
from pathlib import Path

from orchestrator.git.runner import GitError, GitRunner
from orchestrator.sandbox.environment import CARGO_CACHE_NAME, GO_CACHE_NAME

CACHE_NAME_BY_HOME_PATH = {".m2/repository": ".maven", ".m2/wrapper": ".maven-wrapper", ".gradle": ".gradle"}
"""The directories of a workspace's cache that tools find through a link in HOME."""
# No key here names a program, a path or a credential.
_HARMLESS_GIT_KEY = re.compile(
    r"(user|author|committer)\.(name|email)|init\.default(branch|objectformat|refformat)|protocol\.file\.allow"
    r"|pull\.(rebase|ff)|push\.(default|autosetupremote)|merge\.(ff|conflictstyle)|rebase\.auto(squash|stash)"
    r"|core\.(autocrlf|eol|quotepath)|advice\.\w+"
)
_XML_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_MAVEN_REPOSITORY_ELEMENT = re.compile(r"<localRepository>\s*([^<\s][^<]*?)\s*</localRepository>")
logger = logging.getLogger(__name__)


def build_git_config(*, is_for_agent: bool) -> bytes:
    """Return a git configuration file with the user's harmless global settings."""
    paths = [_get_config_directory() / "git/config", Path.home() / ".gitconfig"]
    if override := os.environ.get("GIT_CONFIG_GLOBAL"):
        paths = [Path(override).absolute()]
    sections = [_filter_git_config(path, path.stat().st_ctime_ns) for path in paths if path.is_file()]
    if is_for_agent:  # Without a terminal, Vim waits until the timeout, for example after `git rebase --continue`.
        sections.append("[core]\n\teditor = true\n")
    return os.fsencode("".join(sections))


def find_download_directories() -> dict[Path, Path]:
    """Return the user's directories of downloaded packages, by their paths relative to a workspace's cache.

    Each holds only packages. The logins and settings of these tools are in their parent directories.
    """
    home = Path.home()
    go_settings = _read_go_settings() | {name: value for name, value in os.environ.items() if value}
    go_path = Path(go_settings.get("GOPATH", "").partition(os.pathsep)[0] or home / "go")
    cargo_home = Path(os.environ.get("CARGO_HOME") or home / ".cargo")
    maven_home = Path(os.environ.get("MAVEN_USER_HOME") or home / ".m2")
    gradle_home = Path(os.environ.get("GRADLE_USER_HOME") or home / ".gradle")
    directories = {
        Path(GO_CACHE_NAME): Path(go_settings.get("GOMODCACHE") or go_path / "pkg/mod"),
        **{Path(CARGO_CACHE_NAME, name): cargo_home / name for name in ("registry", "git")},
        Path(CACHE_NAME_BY_HOME_PATH[".m2/repository"]): _find_maven_repository(home),
        Path(CACHE_NAME_BY_HOME_PATH[".m2/wrapper"]): maven_home / "wrapper",
        **{
            Path(CACHE_NAME_BY_HOME_PATH[".gradle"], name): gradle_home / name
            for name in ("caches/modules-2", "wrapper", "jdks")
        },
    }
    return {
        path: directory.resolve()
        for path, directory in directories.items()
        if directory.is_absolute() and directory.is_dir() and not home.resolve().is_relative_to(directory.resolve())
    }


def _find_maven_repository(home: Path) -> Path:
    settings = _XML_COMMENT.sub("", _read_optional_file(home / ".m2/settings.xml"))
    if element := _MAVEN_REPOSITORY_ELEMENT.search(settings):
        return Path(os.path.expandvars(element[1].replace("${user.home}", str(home)).replace("${env.", "${")))
    return home / ".m2/repository"


def _read_go_settings() -> dict[str, str]:
    """Return the variables that `go env -w` has stored."""
    default_path = _get_config_directory() / "go/env"
    lines = _read_optional_file(Path(os.environ.get("GOENV") or default_path)).splitlines()
    return {name: value for name, separator, value in (line.strip().partition("=") for line in lines) if separator}


@lru_cache(maxsize=8)
def _filter_git_config(path: Path, _change_time_ns: int) -> str:
    """Return the harmless settings of the git configuration at `path`, with those of the files that it includes."""
    git = GitRunner(Path(os.devnull), uses_user_config=True)
    try:
        records = git.list_paths("config", "--file", str(path), "--includes", "--list")
    except GitError as error:
        logger.warning("Commands do not get the git settings in %s: %s", path, error)
        return ""
    entries = []
    for key, separator, value in (record.partition("\n") for record in records):
        if _HARMLESS_GIT_KEY.fullmatch(key):
            section, _, name = key.rpartition(".")
            escaped_value = re.sub(r'["\\]', r"\\\g<0>", value).replace("\n", r"\n") if separator else "true"
            entries.append(f'[{section}]\n\t{name} = "{escaped_value}"\n')
    return "".join(entries)


def _get_config_directory() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")


def _read_optional_file(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig", errors="surrogateescape")
    except OSError as error:
        level = logging.DEBUG if isinstance(error, FileNotFoundError) else logging.WARNING
        logger.log(level, "Ignoring the settings in %s: %s", path, error.strerror)
        return ""

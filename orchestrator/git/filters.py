"""The user's clean and smudge filters, Git LFS included.

A filter is the user's program and may hold a key, so it runs only in the user's repository. A run's commits hold
what git would store with no filter configured: the real content. Delivery runs the clean filters on it.
"""

import codecs
import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from orchestrator.errors import InvalidInputError
from orchestrator.git.runner import GitRunner, join_with_nul
from orchestrator.git.trees import TreeEntry
from orchestrator.text import format_list

LFS_FILTER = "lfs"
DISABLED_FILTER_SETTINGS = ("clean=", "smudge=", "process=", "required=false")
MAX_LFS_POINTER_BYTES = 1024
_LFS_POINTER = re.compile(rb"version https://\S+\n(?:.*\n)*?oid sha256:[0-9a-f]{64}\nsize \d+\n")
_MAX_SCRIPT_BYTES = 200_000
_FILTER_RULE = re.compile(rb"(?!\s*#).*\s[-!]?filter(?:[=\s].*)?$")
_NON_FILTER_VALUES = ("unspecified", "unset", "set")
_PATH_TOKEN = re.compile(r"[\w~./+@-]+")
_QUOTED_TEXT = re.compile(r"""(?<=')[^'\n]+(?=')|(?<=")[^"\n]+(?=")""")


@dataclass(frozen=True)
class FilterDrivers:
    """The filters that a repository's configuration defines."""

    commands: dict[str, dict[str, str]]
    """By filter name: its `clean`, `smudge` and `process` commands."""

    @classmethod
    def load_from_config(cls, git: GitRunner) -> FilterDrivers:
        commands = defaultdict[str, dict[str, str]](dict)
        settings = git.run_query("config", "-z", "--get-regexp", r"^filter\..*\.(clean|smudge|process)$") or ""
        for setting in filter(None, settings.split("\0")):
            key, _, command = setting.partition("\n")
            name, _, kind = key.removeprefix("filter.").rpartition(".")
            commands[name][kind] = command
        return cls(dict(commands))

    def can_run(self, name: str, direction: Literal["clean", "smudge"] = "clean") -> bool:
        """Return whether the filter `name` has a command for `direction`."""
        commands = self.commands.get(name, {})
        return bool(commands.get(direction) or commands.get("process"))

    def require_filters(self, git: GitRunner) -> GitRunner:
        """Return `git` with every filter required. If an optional one fails, git stores the plaintext."""
        return git.with_config(*(f"filter.{name}.required=true" for name in self.commands if self.can_run(name)))

    def disable_filters(self, git: GitRunner) -> GitRunner:
        """Return `git` with no filter. Line endings are still converted."""
        settings = (f"filter.{name}.{setting}" for name in self.commands for setting in DISABLED_FILTER_SETTINGS)
        return git.with_config(*settings)

    def check_configured(self, filter_by_path: dict[str, str], hint: str) -> None:
        """Raise InvalidInputError, ending with `hint`, if a filter in `filter_by_path` has no clean command."""
        for name in sorted(set(filter_by_path.values())):
            if not self.can_run(name):
                paths = format_list(path for path, assigned in filter_by_path.items() if assigned == name)
                raise InvalidInputError(
                    f"The git filter `{name}` applies to {paths}, but `filter.{name}.clean` is not configured in this "
                    f"repository, so the content would be committed unfiltered. {hint}"
                )

    def find_referenced_files(self, repository_root: Path) -> set[Path]:
        """Return the files that the commands name, and those that these name in turn: scripts and keys."""
        drivers = (commands for name, commands in self.commands.items() if name != LFS_FILTER)
        command_lines = "\n".join(command for commands in drivers for command in commands.values())
        files = _find_named_files(command_lines, repository_root)
        for file in list(files):
            if os.access(file, os.R_OK) and file.stat().st_size <= _MAX_SCRIPT_BYTES:
                text = file.read_text(errors="replace")
                if "\0" not in text:
                    files |= _find_named_files(text, repository_root) | _find_named_files(text, file.parent)
        return files


@dataclass(frozen=True)
class PathFilter:
    """The filter that applies to one path."""

    name: str
    git: GitRunner
    """A runner whose attributes assign this filter to the path."""


def get_filter_names(git: GitRunner, paths: Collection[str], *options: str) -> dict[str, str]:
    """Return the `filter` attribute of those of `paths` that have one. `options` go to `git check-attr`."""
    if not paths:
        return {}
    output = git.run_binary("check-attr", *options, "-z", "--stdin", "filter", stdin=join_with_nul(paths))
    fields = os.fsdecode(output).split("\0")[:-1]
    return {path: name for path, name in zip(fields[::3], fields[2::3], strict=True) if name not in _NON_FILTER_VALUES}


def mentions_filter(git: GitRunner, *commits: str) -> bool:
    """Return whether any .gitattributes file in one of `commits` contains `filter`."""
    return (
        git.run_query("grep", "-l", "-a", "-F", "-e", "filter", *commits, "--", ":(glob)**/.gitattributes") is not None
    )


def select_filter_rules(attributes: bytes) -> list[bytes]:
    """Return the lines of an attributes file that set or unset `filter`, with their spacing normalized."""
    lines = attributes.removeprefix(codecs.BOM_UTF8).splitlines()
    return [b" ".join(line.split()) for line in lines if _FILTER_RULE.match(line)]


@contextmanager
def resolve_filters(
    git: GitRunner, source: GitRunner, commit: str, paths: Collection[str], local_rules: str
) -> Iterator[dict[str, PathFilter]]:
    """Yield the filters of `paths` in the user's repository `git`, for `commit` of the repository `source`.

    The commit's own attributes and `local_rules` decide: the user may have checked out another branch, or no files
    at all. Where the checked-out attributes agree, the filter runs in the user's working tree, as it may expect.
    """
    checked_out_names = get_filter_names(git, paths)
    if not paths or not (checked_out_names or local_rules or mentions_filter(source, commit)):
        yield {}
        return
    with tempfile.TemporaryDirectory() as directory:
        working_tree = Path(directory, "files")
        working_tree.mkdir()
        for path in source.list_paths("ls-tree", "-r", "--name-only", commit):
            if is_attributes_file(path):
                (working_tree / path).parent.mkdir(parents=True, exist_ok=True)
                (working_tree / path).write_bytes(source.read_blob(f"{commit}:{path}"))
        Path(directory, "attributes").write_text(local_rules, "utf-8")
        commit_git = replace(git, work_tree=working_tree, index=Path(directory, "index"))
        commit_git = commit_git.with_config(f"core.attributesFile={directory}/attributes")
        yield {
            path: PathFilter(name, git if checked_out_names.get(path) == name else commit_git)
            for path, name in get_filter_names(commit_git, paths).items()
        }


def smudge_blob(git: GitRunner, drivers: FilterDrivers, name: str, path: str, entry: TreeEntry) -> TreeEntry:
    """Store the real content of `entry`, whose `path` has the filter `name`, and return its entry."""
    if not drivers.can_run(name, "smudge"):
        return entry
    content = drivers.require_filters(git).run_binary("cat-file", "--filters", f"--path={path}", entry.object_id)
    object_id = drivers.disable_filters(git)("hash-object", "-w", "--stdin", f"--path={path}", stdin=content)
    return TreeEntry(entry.mode, object_id)


def is_attributes_file(path: str) -> bool:
    """Return whether `path` names a .gitattributes file, on a case-insensitive file system too."""
    return path.rpartition("/")[2].lower() == ".gitattributes"


def is_lfs_pointer(content: bytes) -> bool:
    """Return whether `content` is exactly one Git LFS pointer."""
    return bool(_LFS_POINTER.fullmatch(content[: MAX_LFS_POINTER_BYTES + 1]))


def starts_with_lfs_pointer(content: bytes) -> bool:
    """Return whether `content` starts with a Git LFS pointer."""
    return bool(_LFS_POINTER.match(content[:MAX_LFS_POINTER_BYTES]))


def _find_named_files(text: str, directory: Path) -> set[Path]:
    """Return the existing files that tokens of `text` name, as paths from `directory` or as `python -m` modules."""
    text = re.sub(r"\$HOME\b|\$\{HOME\}", "~", text)
    tokens = {*_PATH_TOKEN.findall(text), *_QUOTED_TEXT.findall(text)}
    # A path that follows a substitution, as in `$(git rev-parse --show-toplevel)/key`, starts with a slash.
    tokens |= {token.lstrip("/") for token in tokens}
    tokens |= {f"{token.replace('.', '/')}.py" for token in re.findall(r"\s-m\s+([\w.]+)", text)}
    # The functions of os.path accept any text: an unknown `~user`, a NUL, or a name that is too long.
    candidates = (directory / os.path.expanduser(token) for token in tokens)  # noqa: PTH111
    return {path.resolve() for path in candidates if os.path.isfile(path)}  # noqa: PTH113

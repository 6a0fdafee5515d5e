"""Selects the files of a request by its path, its globs and the ignore rules."""

import fnmatch
import itertools
import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from orchestrator.agent.tools.search_program.protocol import SearchError, SearchRequest
from orchestrator.agent.tools.search_program.scratch_git import ScratchGit

_METADATA_DIRECTORIES = (".git", ".hg", ".svn", ".jj")
_CACHE_DIRECTORIES = ("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache")
_SITE_DIRECTORY_NAME = "site-packages"
_PACKAGE_PTH_PATTERN = "zz-*-packages.pth"
"""The files with which `python_overlay` adds the user's packages to a workspace's virtual environment."""

type Glob = tuple[str, ...]
"""The segments of a glob pattern that remain to be matched."""


class _Scope(NamedTuple):
    """The state of the traversal in one directory."""

    globs: frozenset[Glob]
    excluded_globs: frozenset[Glob]
    ignored_paths: frozenset[str] | None
    """None inside an ignored or linked directory that the request has named, where nothing is skipped."""


class FileSelector:
    """Lists the files of a request. It enters an ignored or linked directory only if the request names it."""

    def __init__(self, request: SearchRequest, git: ScratchGit, omissions: dict[str, list[str]]) -> None:
        self._request = request
        self._git = git
        self._omissions = omissions
        self._root = _locate_path(request["path"])
        self._globs_by_directory: dict[str, set[Glob]] = {}
        """By real path: the recursive globs of each directory in which links are followed."""

    def list_paths(self) -> list[str]:
        root = self._root
        if not os.path.exists(root):
            raise SearchError(f"There is no {root}.")
        if not os.path.isdir(root):
            if self._request["query"] is None:
                raise SearchError(f"path must be a directory, but {root} is a file.")
            return [root]
        ignored_paths = self._git.list_ignored_paths(root)
        is_ignored = root in ignored_paths or (root != "." and self._git.ignores_new_files(root))
        is_linked = os.path.realpath(root) != os.path.abspath(root)
        scope = _Scope(
            _parse_globs(self._request["globs"] or ["**"]),
            _parse_globs(self._request["excluded_globs"]),
            None if is_ignored or is_linked else ignored_paths,
        )
        return list(dict.fromkeys(self._walk_directory(root, scope)))

    def _walk_directory(self, directory: str, scope: _Scope) -> Iterator[str]:
        try:
            with os.scandir(directory) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError:
            self._omissions["unreadable"].append(f"{directory}/")
            return
        if scope.ignored_paths is None:
            covered_globs = self._globs_by_directory.setdefault(os.path.realpath(directory), set())
            covered_globs |= _select_recursive_globs(scope.globs)
        for package_directory in _list_package_directories(directory):
            if not self._is_covered(package_directory, scope):
                yield from self._walk_directory(package_directory, scope._replace(ignored_paths=None))
        is_nested_repository = directory != self._root and any(entry.name == ".git" for entry in entries)
        if is_nested_repository and scope.ignored_paths is not None:
            scope = scope._replace(ignored_paths=self._git.list_ignored_paths(directory))
        prefix = "" if directory == "." else os.path.join(directory, "")
        for entry in entries:
            globs = _advance_globs(scope.globs, entry.name)
            excluded_globs = _advance_globs(scope.excluded_globs, entry.name)
            if not globs or () in excluded_globs:
                continue
            path = prefix + entry.name
            is_named = any(glob[:1] == (entry.name,) for glob in scope.globs)
            if entry.name in _METADATA_DIRECTORIES and not is_named:
                continue
            if os.path.isdir(path) if entry.is_symlink() else entry.is_dir():
                if self._request["query"] is None and _matches_directory(scope.globs, entry.name):
                    yield f"{path}/"
                if any(globs):
                    child_scope = _Scope(globs, excluded_globs, scope.ignored_paths)
                    yield from self._enter_directory(path, child_scope, is_link=entry.is_symlink(), is_named=is_named)
            elif () in globs and self._has_requested_type(entry.name):
                # As in ripgrep, a glob overrides .gitignore for a file, but not for the directory that holds it.
                if self._request["globs"] or path not in (scope.ignored_paths or ()):
                    yield path
                else:
                    self._omissions["ignored"].append(path)

    def _enter_directory(self, path: str, scope: _Scope, *, is_link: bool, is_named: bool) -> Iterator[str]:
        if scope.ignored_paths is None:
            if is_link and not is_named and self._is_covered(path, scope):
                return
        elif is_link or path in scope.ignored_paths:
            if not is_named:
                if os.path.basename(path) not in _CACHE_DIRECTORIES:
                    self._omissions["ignored"].append(f"{path}/")
                return
            scope = scope._replace(ignored_paths=None)
        elif is_named and path in map(os.path.dirname, scope.ignored_paths) and self._git.ignores_new_files(path):
            scope = scope._replace(ignored_paths=None)  # It is ignored, but has tracked files.
        yield from self._walk_directory(path, scope)

    def _is_covered(self, link: str, scope: _Scope) -> bool:
        """Return whether the traversal also reaches the target of `link` by another path, with the same globs."""
        if not (globs := _select_recursive_globs(scope.globs)):
            return False
        ancestors = itertools.accumulate(os.path.realpath(link).split("/"), lambda parent, name: f"{parent}/{name}")
        return any(globs <= self._globs_by_directory.get(ancestor, set()) for ancestor in ancestors)

    def _has_requested_type(self, name: str) -> bool:
        name_globs = self._request["name_globs"]
        return not name_globs or any(fnmatch.fnmatchcase(name, glob) for glob in name_globs)


def _list_package_directories(directory: str) -> list[str]:
    """Return where the packages are, if `directory` is the site directory of a workspace's virtual environment."""
    if os.path.basename(directory) != _SITE_DIRECTORY_NAME:
        return []
    lines = []
    for name in sorted(fnmatch.filter(os.listdir(directory), _PACKAGE_PTH_PATTERN)):
        with open(f"{directory}/{name}", errors="surrogateescape") as file:
            lines += file.read().splitlines()
    return [line for line in lines if os.path.isabs(line)]


def _locate_path(path: str) -> str:
    """Return `path` or, if it names an installed package that is stored elsewhere, the package's path."""
    prefix, separator, package_path = path.partition(f"/{_SITE_DIRECTORY_NAME}/")
    site_directory = f"{prefix}/{_SITE_DIRECTORY_NAME}"
    if not separator or os.path.exists(path) or not os.path.isdir(site_directory):
        return path
    candidates = (f"{directory}/{package_path}" for directory in _list_package_directories(site_directory))
    return next(filter(os.path.exists, candidates), path)


def _select_recursive_globs(globs: frozenset[Glob]) -> set[Glob]:
    return {glob for glob in globs if glob[:1] == ("**",)}


def _parse_globs(patterns: list[str]) -> frozenset[Glob]:
    return _expand_globs(tuple(name for name in pattern.split("/") if name not in ("", ".")) for pattern in patterns)


def _expand_globs(globs: Iterable[Glob]) -> frozenset[Glob]:
    """Return `globs`, and their variants in which a leading `**` matches no directory."""
    expanded = set()
    for glob in globs:
        expanded.add(glob)
        while len(glob) > 1 and glob[0] == "**":
            glob = glob[1:]
            expanded.add(glob)
    return frozenset(expanded)


def _advance_globs(globs: frozenset[Glob], name: str) -> frozenset[Glob]:
    """Return what remains of `globs` after the path segment `name`. An empty glob is a complete match."""
    if not globs:
        return globs
    remainders = [glob[1:] for glob in globs if glob and _matches_segment(glob[0], name)]
    return _expand_globs([*remainders, *_select_recursive_globs(globs)])


def _matches_segment(segment: str, name: str) -> bool:
    return name == segment or fnmatch.fnmatchcase(name, segment)  # `[id]` is also a literal name, in Next.js.


def _matches_directory(globs: frozenset[Glob], name: str) -> bool:
    """Return whether Glob lists the directory `name`. `**` and `**/*` list only files."""
    return any(
        len(glob) == 1
        and _matches_segment(glob[0], name)
        and not {("**",), ("**", "*")} & {glob, ("**", *glob)} & globs
        for glob in globs
    )

"""Decides which changed files may be sources of ignored files. No build tool is asked, so a doubt counts as a yes."""

import os
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from orchestrator.gate.pins import path_patterns
from orchestrator.workspace.ignored_files import IgnoredFileStore, is_build_directory, is_fixture, is_vendored

_NATIVE_FILE = re.compile(r"\.(so(\.\d+)*|dylib|dll|pyd|node|wasm|[oa]|rlib)$")
_BUNDLE_FILE = re.compile(r"\.([cm]?js|css|html|class|[jw]ar|whl|pyz|pex|beam|exe)$")
_INTERPRETED_FILE = re.compile(r"\.(pyi?|[cm]?[jt]sx?|rb|php|lua)$")
_DOCUMENTATION_FILE = re.compile(r"\.(md|rst|adoc)$|(^|/)(LICEN[CS]E|CHANGE(S|LOG)|AUTHORS|NEWS)(\.txt)?$|ignore$")
_BUILD_SCRIPT_PATH = re.compile(
    r"(^|[/_.-])(gen|codegen|generat(e|ors?)|build|setup|scripts?|(gnu)?make(file)?|justfile)([/_.-]|$)|\.(sh|mk)$",
    re.IGNORECASE,
)
_SCRIPT_CONTENT = re.compile(rb"\A#!|__main__|^package main|require\.main", re.MULTILINE)
_WRITE_OPERATION = re.compile(rb"""(?i)write|dump|save|create|["']w[bt+]?["']|\s>\s*["'$\w./]+\.\w+|\s-o\s""")
_EXECUTABLE_PREFIXES = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"#!")
_MAX_INSPECTED_BYTES = 1_000_000
_MAX_SEARCHED_NAMES = 50
_MIN_COPIED_LINE_LENGTH = 10


class OutputKind(Enum):
    """What an ignored file is, which limits the files that it can be built from."""

    BUILD_OUTPUT = auto()
    """A bundle or an executable, or a file in a directory such as `dist`. Any source file can be its input."""
    NATIVE_LIBRARY = auto()
    GENERATED_SOURCE = auto()
    DATA = auto()


@dataclass(frozen=True)
class IgnoredOutput:
    """The ignored files at or below the outermost ignored path `root`."""

    root: str
    digests: Mapping[str, str]
    store: IgnoredFileStore

    def may_depend_on(self, path: str) -> bool:
        """Return whether one of the files may have been built from the repository's file at `path`."""
        if is_vendored(self.root):
            return False
        if _is_test_code(path):  # Only a compiled test is built from a test.
            return _remove_extension(path) in map(_remove_extension, self.digests)
        is_data = self._kinds == {OutputKind.DATA}
        # `words.py` is not the source of `words.txt`, unless it is a generator.
        if _get_stem(path) in self._stems and not (is_data and path_patterns.is_source_file(path)):
            return True
        if self._is_used_by_generator(path):
            return True
        if is_data or _DOCUMENTATION_FILE.search(path):
            return False
        if OutputKind.BUILD_OUTPUT in self._kinds or _BUILD_SCRIPT_PATH.search(path):
            return True
        if OutputKind.NATIVE_LIBRARY in self._kinds and not _INTERPRETED_FILE.search(path):
            return True
        return OutputKind.GENERATED_SOURCE in self._kinds and self._may_be_generated_from(path)

    @cached_property
    def _kinds(self) -> set[OutputKind]:
        return set(map(self._classify_file, self.digests))

    @cached_property
    def _stems(self) -> set[str]:
        return set(map(_get_stem, self.digests)) - {"init"}

    @cached_property
    def _lines_by_source_file(self) -> dict[str, set[bytes]]:
        return {
            path: _split_lines(self._read_output(path)) for path in filter(path_patterns.is_source_file, self.digests)
        }

    @cached_property
    def _generators(self) -> dict[str, bytes]:
        """The content of each file of the base that names an output and may write it, by path."""
        paths = [self.root, *list(self.digests)[:_MAX_SEARCHED_NAMES]]
        names = {posixpath.basename(path).encode() for path in paths} - {b"__init__.py"}
        mirror = self.store.mirror
        arguments = ("grep", "-z", "-l", "-I", "-w", "-F", "-f", "-", mirror.origin.base)
        output = mirror.git.run_process(arguments, stdin=b"\n".join(names), accepted_exit_codes=(0, 1)).stdout
        matches = (os.fsdecode(record).partition(":")[2] for record in output.split(b"\0") if record)
        contents = {
            path: self._read_base_file(path)
            for path in matches
            if not (_is_test_code(path) or _DOCUMENTATION_FILE.search(path))
        }
        return {path: content for path, content in contents.items() if _may_write_file(path, content, names)}

    def _is_used_by_generator(self, path: str) -> bool:
        """Return whether `path` is a generator, or a file that one names or imports."""
        name = re.escape(os.fsencode(posixpath.basename(path)))
        stem = re.escape(os.fsencode(_remove_extension(path)))
        reference = re.compile(rb"(?<![\w-])%s\b|\b(import|from|require|include)\b.*\b%s\b" % (name, stem))
        return path in self._generators or any(map(reference.search, self._generators.values()))

    def _may_be_generated_from(self, path: str) -> bool:
        """Return whether `path` has another language than a generated source, or is named or copied in one."""
        name = os.fsencode(posixpath.basename(path))
        lines = _split_lines(self._read_base_file(path))
        return any(
            posixpath.splitext(output_path)[1] != posixpath.splitext(path)[1]
            or any(name in line for line in output_lines)
            or len(lines & output_lines) > len(lines) / 2
            for output_path, output_lines in self._lines_by_source_file.items()
        )

    def _classify_file(self, path: str) -> OutputKind:
        if is_build_directory(self.root):
            return OutputKind.BUILD_OUTPUT
        if is_native_library(path):
            return OutputKind.NATIVE_LIBRARY
        if is_fixture(path):
            return OutputKind.DATA
        if _BUNDLE_FILE.search(path):
            return OutputKind.BUILD_OUTPUT
        if path_patterns.is_source_file(path):
            return OutputKind.GENERATED_SOURCE
        is_executable = not posixpath.splitext(path)[1] and self._read_output(path).startswith(_EXECUTABLE_PREFIXES)
        return OutputKind.BUILD_OUTPUT if is_executable else OutputKind.DATA

    def _read_output(self, path: str) -> bytes:
        return self.store.read_content(self.digests[path], _MAX_INSPECTED_BYTES)

    def _read_base_file(self, path: str) -> bytes:
        mirror = self.store.mirror
        return mirror.read_file(mirror.origin.base, path) or b""


def is_native_library(path: str) -> bool:
    """Return whether `path` is named like a shared library, a static library or an object file."""
    return bool(_NATIVE_FILE.search(path))


def _may_write_file(path: str, content: bytes, names: set[bytes]) -> bool:
    """Return whether the file at `path`, whose `content` has one of `names`, may write the file with that name."""
    if _BUILD_SCRIPT_PATH.search(path) or (_SCRIPT_CONTENT.search(content) and _WRITE_OPERATION.search(content)):
        return True
    return any(_WRITE_OPERATION.search(line) for line in content.splitlines() if any(name in line for name in names))


def _is_test_code(path: str) -> bool:
    is_support_file = path_patterns.TEST_SUPPORT_FILES.match_file(path) and not _BUILD_SCRIPT_PATH.search(path)
    return path_patterns.is_test_file(path) or (is_support_file and bool(_INTERPRETED_FILE.search(path)))


def _split_lines(content: bytes) -> set[bytes]:
    return {line for line in map(bytes.strip, content.splitlines()) if len(line) >= _MIN_COPIED_LINE_LENGTH}


def _remove_extension(path: str) -> str:
    """Return the name of the file at `path` without its last extension."""
    return posixpath.splitext(posixpath.basename(path))[0]


def _get_stem(path: str) -> str:
    """Return the name that a source shares with its output, as in `parser.pyx` and `_parser.cpython-314.so`."""
    return posixpath.basename(path).partition(".")[0].strip("_")

"""The context of the file and command tools: a shell, and file access within its sandbox policy."""

import os
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, cast

from orchestrator.agent.tools.background import BackgroundTasks
from orchestrator.agent.tools.base import ToolError
from orchestrator.errors import OrchestratorError
from orchestrator.sandbox.disk_space import is_disk_full_error
from orchestrator.sandbox.output import OutputBuffer, collapse_passing_tests
from orchestrator.sandbox.shell import CommandRunner
from orchestrator.text import truncate_middle

MAX_OUTPUT_CHARACTERS = 10_000
_FILE_MODES = {os.O_RDONLY: "rb", os.O_WRONLY: "wb", os.O_RDWR: "r+b"}
_TRAVERSAL_FLAGS = getattr(os, "O_PATH", os.O_RDONLY) | os.O_DIRECTORY | os.O_NOFOLLOW


class WriteDeniedError(OrchestratorError):
    """A file must not be written, although the sandbox policy allows it. The message is the reason, for the model."""


@dataclass
class ToolContext:
    """The state that the file and command tools of one agent share."""

    shell: CommandRunner
    file_digests: dict[str, str] = field(default_factory=dict)
    """By the result of `format_path`: the digest of each file as the model last saw it."""
    background_tasks: BackgroundTasks = field(default_factory=BackgroundTasks, kw_only=True)
    authorize_write: Callable[[Path], None] = lambda resolved_path: None
    """Raises WriteDeniedError to refuse a write."""
    env: Mapping[str, str] = field(default_factory=dict)
    """Environment variables for the Bash tool, in addition to those of `shell`."""
    redact_secrets: Callable[[str], str] = lambda text: text
    """Applied to the output of commands and to the text that Read returns."""

    @property
    def working_directory(self) -> Path:
        return self.shell.working_directory

    def format_path(self, resolved_path: Path) -> str:
        """Return `resolved_path` relative to the working directory, so that it is valid on any host."""
        return os.path.relpath(resolved_path, self.working_directory)

    def resolve_path(self, path: str, *, write: bool = False) -> Path:
        """Return the real path of `path`. Raise ToolError if it may not be read or, with `write`, written."""
        if "\0" in path:
            raise ToolError("A path can't hold a NUL character.")
        if path.partition("/")[0] == "~":
            raise ToolError("~ is not expanded. Use a relative or an absolute path.")
        expanded_path = path.replace("$TMPDIR", self.shell.env["TMPDIR"])
        absolute_path = self.working_directory / expanded_path
        if policy := self.shell.policy:
            absolute_path = policy.translate_path(absolute_path, Path(self.shell.env["TMPDIR"]))
        resolved_path = Path(os.path.realpath(absolute_path))
        overlay = policy.find_overlay(resolved_path) if policy else None
        if overlay and write:
            raise ToolError(
                f"{path} belongs to the user's installed dependencies. Only a command can change it, on a private "
                "copy that is not part of the result."
            )
        if overlay and resolved_path.is_relative_to(overlay.target):
            resolved_path = Path(os.path.realpath(overlay.source / resolved_path.relative_to(overlay.target)))
        self._check_access(resolved_path, path, write=write)
        return resolved_path

    def describe_private_copy(self, resolved_path: Path) -> str:
        """Return a line that warns that commands may see other content at `resolved_path`, or "" if they do not."""
        if self.shell.policy and self.shell.policy.find_overlay(resolved_path):
            return "\n[This is the user's installed copy. What commands changed in it is visible only to commands.]"
        return ""

    def _check_access(self, resolved_path: Path, path: str, *, write: bool) -> None:
        if not self._is_accessible(resolved_path, write=write):
            raise ToolError(f"{path} is outside the workspace. Use relative paths, or $TMPDIR for scratch files.")
        if write:
            try:
                self.authorize_write(resolved_path)
            except WriteDeniedError as error:
                raise ToolError(f"{path} can't be changed: {error}.") from None

    def _is_accessible(self, resolved_path: Path, *, write: bool) -> bool:
        if resolved_path.is_relative_to("/proc"):
            return False
        if not (policy := self.shell.policy):
            return True
        return policy.is_writable(resolved_path) if write else policy.is_readable(resolved_path)

    @contextmanager
    def open_file(self, resolved_path: Path, flags: int = os.O_RDONLY) -> Iterator[BinaryIO]:
        """Open a regular file at a path from `resolve_path`. `flags` are those of `os.open`.

        Raises:
            ToolError: The file cannot be opened, or `flags` allow writing and the file may not be written.
        """
        if flags != os.O_RDONLY:
            self._check_access(resolved_path, self.format_path(resolved_path), write=True)
        with self._open_regular_file(resolved_path, flags) as file:
            yield file

    @contextmanager
    def open_for_update(self, path: str, flags: int = 0) -> Iterator[tuple[Path, BinaryIO]]:
        """Check that `path` may be written, and open it with O_RDWR and `flags`. Yield its real path and the file."""
        resolved_path = self.resolve_path(path, write=True)
        with self._open_regular_file(resolved_path, os.O_RDWR | flags) as file:
            yield resolved_path, file

    @contextmanager
    def _open_regular_file(self, resolved_path: Path, flags: int) -> Iterator[BinaryIO]:
        access_mode = flags & os.O_ACCMODE
        with self.open_descriptor(resolved_path, flags) as descriptor:
            if not stat.S_ISREG(os.fstat(descriptor).st_mode):
                raise ToolError(f"{self.format_path(resolved_path)} is not a regular file.")
            with os.fdopen(descriptor, _FILE_MODES[access_mode], closefd=False) as file:
                yield cast(BinaryIO, file)

    @contextmanager
    def open_descriptor(self, resolved_path: Path, flags: int = os.O_RDONLY) -> Iterator[int]:
        """Open `resolved_path` one component at a time. With O_CREAT, create missing directories.

        No symlink is followed, so a command cannot insert one after `resolve_path` has checked the path.
        """
        descriptor = os.open("/", _TRAVERSAL_FLAGS)
        try:
            for depth, name in enumerate(resolved_path.parts[1:], start=2):
                is_last = depth == len(resolved_path.parts)
                if flags & os.O_CREAT and not is_last and not os.access(name, os.F_OK, dir_fd=descriptor):
                    os.mkdir(name, dir_fd=descriptor)
                open_flags = flags | os.O_NOFOLLOW | os.O_NONBLOCK if is_last else _TRAVERSAL_FLAGS
                parent_descriptor = descriptor
                descriptor = os.open(name, open_flags, 0o666, dir_fd=parent_descriptor)
                os.close(parent_descriptor)
            yield descriptor
        except OSError as error:
            if is_disk_full_error(error):  # The step waits for space, and then repeats the call.
                raise
            raise ToolError(f"{self.format_path(resolved_path)}: {error.strerror or error}.") from None
        finally:
            os.close(descriptor)

    def format_output(self, output: OutputBuffer) -> str:
        """Return the head and tail of `output` without its passing tests, and the path of the full text if cut."""
        text = self.sanitize_text(output.get_text()).rstrip()
        collapsed_text = collapse_passing_tests(text)
        shortened_text = truncate_middle(collapsed_text, MAX_OUTPUT_CHARACTERS)
        if shortened_text == text:
            return text
        omitted_part = "the passing tests" if shortened_text == collapsed_text else "the rest"
        path = self.format_path(output.save())
        return f"{shortened_text}\n[{output.byte_count:,} bytes; Read {path} for {omitted_part}]"

    def sanitize_text(self, text: str) -> str:
        """Redact `text`, and make its paths relative, because the conversation may continue in another workspace."""
        text = self.redact_secrets(text)
        return text.replace(f"{self.working_directory}/", "./").replace(f"{self.working_directory}\n", ".\n")

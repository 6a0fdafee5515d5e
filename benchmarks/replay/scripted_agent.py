"""The model of the scripted runs: an agent that makes a prepared change, and a verifier that passes anything."""

import os
import re
import shlex
import tarfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.replay.history import is_test_path
from benchmarks.replay.working_copy import WorkingCopy
from orchestrator.llm.mock_server import RecordedRequest
from orchestrator.records.script import ScriptedReply
from orchestrator.records.step import VERIFIER_ROLE
from tests.harness.model import call_bash, call_finish, get_prompt

_DECLARATION_HINT = re.compile(r"declare it in Finish's `test_changes`: (.+?)(?: and \d+ more)?(?:; |\): |\n)")
_COMMENT_TEXT = "The requested change is implemented."
# Go would take a comment that is directly above `package` for the package's documentation.
_COMMENT_BY_SUFFIX = {".py": f"# {_COMMENT_TEXT}\n", ".go": f"// {_COMMENT_TEXT}\n\n"} | dict.fromkeys(
    (".js", ".cjs", ".mjs", ".jsx", ".ts", ".tsx", ".rs", ".java", ".c", ".cpp"), f"// {_COMMENT_TEXT}\n"
)
_FILE_HEADER = re.compile(rb"(\xef\xbb\xbf)?(#!.*\n)?(#.*coding[:=].*\n)?")
"""What must stay at the start of a file: a BOM, a shebang and an encoding declaration."""


@dataclass
class ScriptedAgent:
    """Answers the requests of one run. Each round runs `edit_command`, and says `done`."""

    edit_command: str
    summary: str
    behavior_change: bool
    """What the verifier says about the goal."""
    declared_paths: set[str] = field(default_factory=set)
    """It grows by the paths that the gate's rejections name."""

    def __call__(self, request: RecordedRequest) -> ScriptedReply:
        if request.step.role == VERIFIER_ROLE:
            if request.turn == 0:
                return call_bash("ls")
            return call_finish("Scripted: nothing was checked.", verdict="pass", behavior_change=self.behavior_change)
        if request.turn % 2 == 0:
            return call_bash(self.edit_command)
        return self.create_report(request)

    def create_report(self, request: RecordedRequest) -> ScriptedReply:
        """Return the reply that ends the round of `request`."""
        for path_list in _DECLARATION_HINT.findall(get_prompt(request)):
            self.declared_paths.update(path_list.split(", "))
        test_changes = [{"path": path, "reason": "The goal needs it."} for path in sorted(self.declared_paths)]
        return call_finish(self.summary, done=True, test_changes=test_changes)


def pack_change(source_directory: Path, paths: Sequence[str], output_directory: Path) -> str:
    """Store the state of `paths` in `output_directory`, and return a command that reproduces it in its own directory.

    Unlike a patch, the command is idempotent, so it works whether or not an earlier round's files were kept.
    """
    path_list = output_directory / "paths"
    path_list.write_bytes(b"".join(os.fsencode(path) + b"\0" for path in paths))
    archive_path = output_directory / "files.tar"
    with tarfile.open(archive_path, "w") as archive:
        for path in paths:
            file = source_directory / path
            if file.is_file() or file.is_symlink():
                archive.add(file, path)
    return (
        f"xargs -0 rm -rf -- < {shlex.quote(str(path_list))} && "
        f"tar --extract --touch --no-same-owner --file {shlex.quote(str(archive_path))}"
    )


def add_comment(working_copy: WorkingCopy, preferred_paths: Iterable[str]) -> str | None:
    """Add a comment to a source file, and return its path, or None if there is no source file.

    It selects the largest of `preferred_paths`, or else the largest of all.
    """
    preferred_path_set = set(preferred_paths)
    size_by_path = {
        path: file.stat().st_size
        for path in working_copy.git.list_paths("ls-files")
        if (file := working_copy.path / path).suffix in _COMMENT_BY_SUFFIX
        and file.is_file(follow_symlinks=False)
        and not is_test_path(path)
        and not re.search(r"config|(^|/)(\.|setup\.py|noxfile\.py)", path)
    }
    if not size_by_path:
        return None
    selected_path = max(size_by_path, key=lambda path: (path in preferred_path_set, size_by_path[path]))
    file = working_copy.path / selected_path
    content = file.read_bytes()
    comment = _COMMENT_BY_SUFFIX[file.suffix].encode()
    if b"\r\n" in content:
        comment = comment.replace(b"\n", b"\r\n")
    file.write_bytes(_FILE_HEADER.sub(lambda header: header[0] + comment, content, count=1))
    return selected_path

"""The `.git` directory that commands see in a workspace, so that `git diff`, `git log` and `git stash` work.

Commands can write it, so the worker never runs git on it. It is replaced at each reset of the workspace.
"""

import json
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from orchestrator.filesystem import remove_path
from orchestrator.git.filters import DISABLED_FILTER_SETTINGS, LFS_FILTER
from orchestrator.git.mirror import Mirror
from orchestrator.workspace.history.loader import HistoryLoader
from orchestrator.workspace.history.source import write_shallow_file

BASELINE_REF = "refs/orchestrator/base"
"""Points to the mirror's baseline commit."""
WORKSPACE_HOOK_PATH = ".git/hooks/pre-commit"
"""The copy of the user's pre-commit hook, relative to the repository root."""
_BRANCH_REF = "refs/heads/work"


def create_scratch_repository(
    mirror: Mirror,
    repository_root: Path,
    *,
    commit: str,
    object_directories: Iterable[Path],
    index_file: Path,
    ignore_patterns: Iterable[str],
) -> None:
    """Replace `.git` in `repository_root` with a repository at `commit` that reads `object_directories`.

    Its index is a copy of `index_file`. It ignores `ignore_patterns` in addition to what the mirror ignores.
    """
    git_directory = repository_root / ".git"
    mirror_directory = mirror.git.directory
    # The files are written directly, which is faster than running git for each of them.
    remove_path(git_directory)
    for subdirectory in ("objects/info", "refs/heads", "refs/orchestrator", "info", "hooks"):
        (git_directory / subdirectory).mkdir(parents=True)
    history = HistoryLoader(mirror)
    history_status = history.read_status()
    (git_directory / "config").write_text(_build_config(mirror, history_status.abbreviation_length), "utf-8")
    alternates = list(object_directories)
    if history_status.is_available:
        alternates.append(history.objects_directory)
        shutil.copyfile(history.refs_file, git_directory / "packed-refs")
        write_shallow_file(git_directory, history_status.shallow_commits)
    else:
        write_shallow_file(git_directory, [mirror.origin.boundary])
    (git_directory / "objects/info/alternates").write_bytes(b"\n".join(map(os.fsencode, alternates)))
    (git_directory / "HEAD").write_text(f"ref: {_BRANCH_REF}\n")
    (git_directory / _BRANCH_REF).write_text(f"{commit}\n")
    (git_directory / BASELINE_REF).write_text(f"{mirror.baseline}\n")
    if hook_text := mirror.origin.pre_commit_hook:
        hook_file = repository_root / WORKSPACE_HOOK_PATH
        hook_file.touch(0o755)
        hook_file.write_text(hook_text, "utf-8")
    mirror_excludes = (mirror_directory / "info/exclude").read_bytes()
    extra_excludes = os.fsencode("".join(f"{pattern}\n" for pattern in ignore_patterns))
    (git_directory / "info/exclude").write_bytes(mirror_excludes + b"\n" + extra_excludes)
    shutil.copy2(index_file, git_directory / "index")


def _build_config(mirror: Mirror, abbreviation_length: int) -> str:
    mirror_config = (mirror.git.directory / "config").read_text()
    lines = mirror_config.replace("bare = true", "bare = false\ntrustctime = false").splitlines()
    if abbreviation_length:
        lines += ("[core]", f"abbrev = {abbreviation_length}")
    # The commits hold unfiltered content, so a filter in the system's configuration would show each file as changed.
    for filter_name in sorted({LFS_FILTER, *mirror.origin.filters.names}):
        lines.append(f"[filter {json.dumps(filter_name, ensure_ascii=False)}]")
        lines += DISABLED_FILTER_SETTINGS
    name, email = (re.sub(r'["\\\n]', "", value) for value in mirror.origin.author)
    lines += ("[user]", f'name = "{name}"', f'email = "{email}"')
    return "\n".join(lines) + "\n"

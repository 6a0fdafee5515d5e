"""A host's bare repository with a run's commits. It loads them on demand, so it can be deleted at any time."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from orchestrator.errors import AttemptFailedError, InvalidInputError, RunAbortedError
from orchestrator.filesystem import acquire_lock, remove_path
from orchestrator.git.excludes import GENERATED_PATTERNS
from orchestrator.git.runner import GitError, GitRunner
from orchestrator.git.trees import SYMLINK_MODE, find_entry
from orchestrator.records.evidence import DiffStat
from orchestrator.records.merging import LaterBase
from orchestrator.records.run import RepositoryOrigin
from orchestrator.records.step import GitPack

MAX_PACK_BYTES = 200_000_000
"""The size limit of a pack that is stored in Redis."""
# Many small packs slow git down, and a large one is slow to unpack into loose objects.
_MIN_INDEXED_PACK_BYTES = 100_000


class Mirror:
    """The commits of one run on this host.

    Args:
        directory: The run's directory on this host.
        origin: The repository that the run started from.
        load_pack: Returns the stored pack of a commit, or None if there is none.
        baseline: The newest commit that is the user's own work; by default, the run's base. Its tests and
            instructions apply, whatever an agent changes.
        later_bases: The commits that have replaced `origin.base`, oldest first.
        trusted_commit: The commit whose files may widen the sandbox; by default, the baseline.
    """

    def __init__(
        self,
        directory: Path,
        origin: RepositoryOrigin,
        load_pack: Callable[[str], GitPack | None],
        baseline: str = "",
        later_bases: Sequence[LaterBase] = (),
        trusted_commit: str = "",
    ) -> None:
        self.directory = directory
        self.origin = origin
        self.later_bases = later_bases
        self.base = later_bases[-1].commit if later_bases else origin.base
        self.baseline = baseline or self.base
        self.trusted_commit = trusted_commit or self.baseline
        self.git = GitRunner(directory / "git")
        self._load_pack = load_pack
        # Has an empty file for each commit whose objects are complete. It exists once the repository is initialized.
        self._marker_directory = self.git.directory / "have"

    def has_commit(self, commit: str) -> bool:
        return (self._marker_directory / commit).exists()

    def ensure_commit(self, commit: str) -> None:
        """Load `commit` and the commits that its pack depends on, unless the mirror has them."""
        if self.has_commit(commit):
            return
        self.directory.mkdir(parents=True, exist_ok=True)
        with acquire_lock(self.directory / "git.lock"):
            if not self._marker_directory.exists():
                self._initialize_repository()
            missing_packs = []
            while commit and not self.has_commit(commit):
                pack = self._require_pack(commit)
                missing_packs.append(pack)
                commit = pack.prerequisite
            for pack in reversed(missing_packs):
                self._import_objects(pack)
                self._mark_present(pack.commit)

    def import_commit(self, commit: str, parent: str, source: GitRunner, subject: str) -> GitPack:
        """Add `commit`, whose objects `source` can read, and return its pack, which is not in Redis yet.

        Raises:
            InvalidInputError: The pack exceeds MAX_PACK_BYTES. The message starts with `subject`.
        """
        self.ensure_commit(parent)
        revisions = f"{commit}\n^{parent}\n".encode()
        data = self.git.with_env(source.env).run_binary("pack-objects", "--revs", "--stdout", "-q", stdin=revisions)
        if len(data) > MAX_PACK_BYTES:
            raise InvalidInputError(
                f"{subject} are {len(data) / 1e6:,.0f} MB, compressed, which exceeds the limit of "
                f"{MAX_PACK_BYTES // 10**6} MB."
            )
        pack = GitPack(commit, parent, data)
        self._import_objects(pack)
        self._mark_present(commit)
        return pack

    def create_pack(self, commit: str, prerequisite: str) -> GitPack:
        """Pack `commit` for a host that has the commit `prerequisite`. If that is empty, pack all objects."""
        self.ensure_commit(commit)
        revisions = f"{commit}\n^{prerequisite}\n" if prerequisite else f"{commit}\n"
        # Without --no-sparse, git includes the blob of a file that has only moved to another directory.
        options = ("--revs", "--thin", "--no-sparse", "--stdout", "-q")
        return GitPack(commit, prerequisite, self.git.run_binary("pack-objects", *options, stdin=revisions.encode()))

    def create_commit(self, tree: str, parent: str, message: str) -> GitPack:
        """Commit `tree` on `parent`, and return the pack. Raise AttemptFailedError if it exceeds MAX_PACK_BYTES."""
        self.ensure_commit(parent)
        commit = self.git.create_commit(tree, parent, message, self.origin.author)
        self._mark_present(commit)
        pack = self.create_pack(commit, parent)
        if len(pack.data) > MAX_PACK_BYTES:
            raise AttemptFailedError(
                f"the git pack of commit {commit[:12]} is {len(pack.data) / 1e6:,.0f} MB, which exceeds the limit of "
                f"{MAX_PACK_BYTES // 10**6} MB. Add large generated files to .gitignore"
            )
        return pack

    def find_base(self, commit: str) -> str:
        """Return the base that `commit` was built on. A result keeps its own base until a rebase has succeeded."""
        if not self.later_bases:
            return self.base
        self.ensure_commit(commit)
        bases = {base.commit for base in self.later_bases}
        return next(filter(bases.__contains__, self.git("rev-list", commit).split()), self.origin.base)

    def get_tree(self, commit: str) -> str:
        self.ensure_commit(commit)
        return self.git("rev-parse", f"{commit}^{{tree}}")

    def read_file(self, commit: str, path: str) -> bytes | None:
        """Return the content of `path` in `commit`, or None if it is not a file.

        Symbolic links are followed if they stay inside the commit.
        """
        self.ensure_commit(commit)
        supports_batch = "\n" not in path  # A newline would end the request.
        if supports_batch:
            request = os.fsencode(f"{commit}:{path}\n")
            response = self.git.run_binary("cat-file", "--batch", "--follow-symlinks", stdin=request)
            header, _, content = response.partition(b"\n")
            if not header.endswith(b" missing"):
                is_blob = header.split()[-2:-1] == [b"blob"]  # The header is "<id> <type> <size>".
                return content[:-1] if is_blob else None
        # `--batch` reports both an unreadable object and an absent path as missing. The tree distinguishes them.
        entry = find_entry(self.git, commit, path)
        if entry is None:
            return None
        if entry.is_regular_file:
            return self.git.read_blob(entry.object_id)
        if entry.mode == SYMLINK_MODE and supports_batch:  # A link to an absent path is reported as "dangling".
            raise GitError(f"git cat-file: the target of the link {path} in commit {commit[:12]} is unreadable")
        return None

    def list_changed_paths(self, old_commit: str, new_commit: str) -> list[str]:
        self.ensure_commit(old_commit)
        self.ensure_commit(new_commit)
        return self.git.list_paths("diff-tree", "-r", "--name-only", old_commit, new_commit)

    def get_diff(self, old_commit: str, new_commit: str, *options: str, path: str = "") -> bytes:
        """Return the output of `git diff-tree` with `options`; by default, the patch. Renames are detected.

        `path` limits it to a file or directory, relative to the repository root.
        """
        self.ensure_commit(old_commit)
        self.ensure_commit(new_commit)
        git = self.git.with_config("core.quotePath=false")
        pathspec = ("--", f":(literal){path}") if path else ()
        return git.run_binary("diff-tree", "-r", "-M", *(options or ["-p"]), old_commit, new_commit, *pathspec)

    def get_diff_stat(self, old_commit: str, new_commit: str) -> DiffStat:
        rows = [line.split(b"\t") for line in self.get_diff(old_commit, new_commit, "--numstat").splitlines()]
        text_rows = [row for row in rows if row[0] != b"-"]  # A binary file has no line counts.
        added_count = sum(int(row[0]) for row in text_rows)
        removed_count = sum(int(row[1]) for row in text_rows)
        return DiffStat(files=len(rows), added=added_count, removed=removed_count)

    def _initialize_repository(self) -> None:
        git_directory = self.git.directory
        remove_path(git_directory)
        self.git("init", "--bare", "--quiet", "--template=", f"--object-format={self.origin.object_format}")
        (git_directory / "info").mkdir()
        (git_directory / "info/exclude").write_text("\n".join((*GENERATED_PATTERNS, self.origin.excludes)), "utf-8")
        (git_directory / "info/attributes").write_text(self.origin.filters.local_rules, "utf-8")
        if self.origin.is_url:
            self.fetch_commit(self.origin.base)
        else:
            self._import_objects(self._require_pack(self.origin.base))
        (git_directory / "shallow").write_text(f"{self.origin.boundary}\n")
        # The rename is atomic, so an interrupted initialization is repeated from the start.
        pending_markers = git_directory / "ready"
        pending_markers.mkdir()
        for commit in (self.origin.base, self.origin.filters.stored_base, self.origin.boundary):
            if commit:
                (pending_markers / commit).touch()
        pending_markers.rename(self._marker_directory)

    def fetch_commit(self, commit: str) -> None:
        """Fetch the files of `commit` from the origin's URL."""
        git = replace(self.git, uses_user_config=True)  # The URL may need the user's credentials.
        try:
            git("fetch", "-q", "--depth=1", "--", self.origin.location, commit)
        except GitError as error:
            raise RunAbortedError(f"can't fetch {self.origin.location}: {error}") from error

    def _require_pack(self, commit: str) -> GitPack:
        if pack := self._load_pack(commit):
            return pack
        raise RunAbortedError(f"commit {commit[:12]} is not in Redis")

    def _import_objects(self, pack: GitPack) -> None:
        if len(pack.data) < _MIN_INDEXED_PACK_BYTES:
            self.git.run_binary("unpack-objects", "-q", stdin=pack.data)
        else:
            self.git.run_binary("index-pack", "--stdin", "--fix-thin", stdin=pack.data)

    def _mark_present(self, commit: str) -> None:
        (self._marker_directory / commit).touch()

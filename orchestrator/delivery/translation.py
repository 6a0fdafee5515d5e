"""Translates a run's commits into commits of the user's repository.

Most commits are copied unchanged. A commit is rewritten if a file of it has a filter, if the repository signs its
commits, or if its parent has another id there.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from orchestrator.errors import InfrastructureError, InvalidInputError
from orchestrator.git.filters import LFS_FILTER, FilterDrivers, resolve_filters
from orchestrator.git.mirror import Mirror
from orchestrator.git.runner import GitError
from orchestrator.git.trees import SUBMODULE_MODE, TreeChange, TreeEntry, list_changes, open_scratch_objects, write_tree
from orchestrator.workspace.capture import UNCOMMITTED_MESSAGE
from orchestrator.workspace.user_repository import UserRepository

SIGNING_TIMEOUT_SECONDS = 60
_SQUASH_MESSAGE = (
    "Commits that this clone did not have at the start of the run\n\n"
    "The run began at {boundary}. This commit has the same files.\n"
)
_IDENTITY_FIELDS = {
    "GIT_AUTHOR_NAME": "%an",
    "GIT_AUTHOR_EMAIL": "%ae",
    "GIT_AUTHOR_DATE": "%aI",
    "GIT_COMMITTER_NAME": "%cn",
    "GIT_COMMITTER_EMAIL": "%ce",
    "GIT_COMMITTER_DATE": "%cI",
}


@dataclass(frozen=True)
class CommitTranslator:
    """Writes the commits of `mirror` into one of the user's repositories."""

    repository: UserRepository
    mirror: Mirror
    read_ancestors: Callable[[], list[str]]
    """Returns the commits before the run's boundary, newest first."""

    @cached_property
    def drivers(self) -> FilterDrivers:
        return FilterDrivers.load_from_config(self.repository.git)

    @property
    def local_rules(self) -> str:
        return self.mirror.origin.filters.local_rules

    @cached_property
    def _must_sign(self) -> bool:
        return self.repository.git.run_query("config", "--type=bool", "commit.gpgsign") == "true"

    def has_commit(self, commit: str) -> bool:
        # Abbreviated, because a partial clone tries to fetch a full id that it lacks.
        return self.repository.git.resolve_revision(f"{commit[:-1]}^{{commit}}") is not None

    def find_common_commit(self) -> str:
        """Return the run's boundary or its newest ancestor in the repository; "" if that has no commit at all.

        Raises InvalidInputError if the repository shares no history with the run.
        """
        git = self.repository.git
        origin = self.mirror.origin
        if (object_format := git("rev-parse", "--show-object-format")) != origin.object_format:
            raise InvalidInputError(
                f"{self.repository.root} uses {object_format} object ids, but the run's repository uses "
                f"{origin.object_format}. Pull in a clone of {origin.location}, or in an empty directory."
            )
        if self.has_commit(origin.boundary):
            return origin.boundary
        if not git("rev-list", "--all", "--max-count=1"):
            return ""
        candidates = "".join(
            f"{commit[:32]}^{{commit}}\n" for commit in (*self._boundary_parents, *self.read_ancestors())
        )
        for line in git("cat-file", "--batch-check=%(objectname)", stdin=candidates.encode()).splitlines():
            if " " not in line:  # Otherwise the line ends with "missing".
                return line
        raise InvalidInputError(
            f"{self.repository.root} shares no history with the run, which began at commit {origin.boundary[:12]} of "
            f"{origin.location}. If it is a clone of that repository, run `git fetch`. Otherwise pull in a clone, or "
            "in an empty directory."
        )

    def translate_boundary(self) -> str:
        """Return a commit of the repository that has the files of the run's boundary."""
        git = self.repository.git
        boundary = self.mirror.origin.boundary
        common_commit = self.find_common_commit()
        if common_commit == boundary:
            if self._must_sign and self._is_boundary_uncommitted_work():
                return self.create_commit(self.mirror.get_tree(boundary), [], boundary)
            return boundary
        is_connected = all(map(self.has_commit, self._boundary_parents))
        if common_commit and not is_connected:
            # The boundary without its parents would make a full clone shallow, so only its files are copied.
            tree = self.mirror.get_tree(boundary)
            self._copy_objects(self.mirror.git.run_binary("rev-list", "--objects", tree))
            return self.create_commit(tree, [common_commit], boundary, _SQUASH_MESSAGE.format(boundary=boundary))
        if not is_connected:
            with git.resolve_git_path("shallow").open("a") as shallow:
                shallow.write(f"{boundary}\n")
        git.run_binary("index-pack", "--stdin", stdin=self.mirror.create_pack(boundary, "").data)
        return boundary

    def translate_commit(self, commit: str, parent: str, local_parent: str) -> str:
        """Return the repository's form of `commit`, given that of its `parent`."""
        origin = self.mirror.origin
        changes = list_changes(self.mirror.git, parent, commit)
        if commit == origin.base and origin.filters.stored_base:
            if str(self.repository.root) != origin.location:
                self._store_lfs_objects(commit, changes)
            return local_parent
        # The user's uncommitted work went through the filters when it was captured.
        is_filtered_already = commit in (origin.base, origin.filters.stored_base)
        cleaned_entries = {} if is_filtered_already else self._clean_files(commit, changes)
        if local_parent == parent and not cleaned_entries and not self._must_sign:
            self.repository.git.run_binary("unpack-objects", "-q", stdin=self.mirror.create_pack(commit, parent).data)
            return commit
        edits = {change.path: change.new for change in changes} | cleaned_entries
        blobs = [
            entry.object_id
            for path, entry in edits.items()
            if entry and entry.mode != SUBMODULE_MODE and path not in cleaned_entries
        ]
        self._copy_objects("".join(f"{blob}\n" for blob in blobs).encode())
        return self.create_commit(write_tree(self.repository.git, local_parent, edits), [local_parent], commit)

    def create_commit(self, tree: str, parents: list[str], template: str, message: str = "") -> str:
        """Commit `tree` with the author, dates and, by default, the message of the run's commit `template`."""
        log_format = "%x00".join((*_IDENTITY_FIELDS.values(), "%B"))
        output = self.mirror.git.run_binary("log", "-1", f"--format=format:{log_format}", template)
        *identity, template_message = output.decode(errors="replace").split("\0")
        variables = dict(zip(_IDENTITY_FIELDS, identity, strict=True))
        arguments = ["commit-tree", *(part for parent in parents for part in ("-p", parent)), tree]
        stdin = (message or template_message).encode()
        git = self.repository.git.with_config("i18n.commitEncoding=UTF-8")
        if not self._must_sign:
            return git.with_env(variables)(*arguments, "--no-gpg-sign", stdin=stdin)
        # The committer is whoever signs, and selects the key if none is configured.
        author = {name: value for name, value in variables.items() if name.startswith("GIT_AUTHOR_")}
        signing_git = replace(git.with_env(author), prompt_timeout_seconds=SIGNING_TIMEOUT_SECONDS)
        try:
            return signing_git(*arguments, "-S", stdin=stdin)
        except GitError as error:
            raise InfrastructureError(
                f"`commit.gpgsign` is set in {self.repository.root}, but signing failed ({error}). "
                "Unlock your key, then run `orchestrator pull`."
            ) from error

    def _is_boundary_uncommitted_work(self) -> bool:
        """Return whether the boundary was created at submission, because the repository had no commit."""
        if self._boundary_parents:
            return False
        return (
            self.repository.git("log", "-1", "--format=%B", self.mirror.origin.boundary) == UNCOMMITTED_MESSAGE.strip()
        )

    @cached_property
    def _boundary_parents(self) -> list[str]:
        # Read from the object itself: the mirror is shallow, so git's own view of the commit has no parents.
        self.mirror.ensure_commit(self.mirror.origin.boundary)
        header = self.mirror.git("cat-file", "commit", self.mirror.origin.boundary).partition("\n\n")[0]
        return [line.removeprefix("parent ") for line in header.splitlines() if line.startswith("parent ")]

    def _clean_files(self, commit: str, changes: list[TreeChange]) -> dict[str, TreeEntry]:
        """Run the clean filter of each changed file that has one, and return the entries of the results."""
        files = {change.path: change.new for change in changes if change.new and change.new.is_regular_file}
        cleaned_entries = {}
        with resolve_filters(self.repository.git, self.mirror.git, commit, files, self.local_rules) as filters:
            if filters:
                names = {path: path_filter.name for path, path_filter in filters.items()}
                self.drivers.check_configured(names, "Configure the filter, then run `orchestrator pull`.")
            for path, path_filter in filters.items():
                content = self.mirror.git.read_blob(files[path].object_id)
                git = self.drivers.require_filters(path_filter.git).with_config("core.safecrlf=false")
                blob = git("hash-object", "-w", "--stdin", f"--path={path}", stdin=content)
                cleaned_entries[path] = TreeEntry(files[path].mode, blob)
        return cleaned_entries

    def _store_lfs_objects(self, base: str, changes: list[TreeChange]) -> None:
        """Put the base's Git LFS content into another clone, which cannot download what was never pushed."""
        common_commit = self.find_common_commit()
        if not common_commit or not self.drivers.can_run(LFS_FILTER):
            return
        with open_scratch_objects(self.repository.git, self.mirror.git.directory / "objects") as git:
            unpushed_changes = list_changes(git, common_commit, self.mirror.origin.filters.stored_base)
        unpushed_paths = {change.path for change in unpushed_changes}
        with resolve_filters(self.repository.git, self.mirror.git, base, unpushed_paths, self.local_rules) as filters:
            lfs_paths = {path for path, path_filter in filters.items() if path_filter.name == LFS_FILTER}
        self._clean_files(base, [change for change in changes if change.path in lfs_paths])

    def _copy_objects(self, object_list: bytes) -> None:
        if object_list:
            pack = self.mirror.git.run_binary("pack-objects", "--stdout", "-q", stdin=object_list)
            self.repository.git.run_binary("unpack-objects", "-q", stdin=pack)

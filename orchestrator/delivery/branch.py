"""A run's result branch in one of the user's repositories."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from orchestrator.delivery.translation import CommitTranslator
from orchestrator.errors import InvalidInputError
from orchestrator.filesystem import acquire_lock


class DeliveryState(BaseModel):
    """What one repository has received of one run. It is stored as orchestrator/<run id>.json in the git directory."""

    local_commits: dict[str, str] = {}
    """By commit of the run: the commit with the same changes in this repository."""
    written_tip: str = ""
    """The last commit that a delivery wrote to the branch."""
    included_commit: str = ""
    """The run's last commit whose changes the branch has received."""
    applied_commit: str = ""
    """The run's commit of the last `pull --apply`."""
    keeps_history: bool = False
    """The branch has had commits by the user, or has been published. A rebase then adds a merge commit."""


@dataclass(frozen=True)
class ResultBranch:
    """The branch `name`, to which the commits of the run `run_id` are delivered."""

    translator: CommitTranslator
    run_id: str
    name: str

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.name}"

    def get_tip(self) -> str | None:
        return self.translator.repository.git.resolve_revision(self.ref)

    def find_local_commit(self, commit: str) -> str:
        """Return the id that the run's `commit` has in this repository, or `commit` if it was not delivered."""
        return self.read_state().local_commits.get(commit, commit)

    def find_merged_commit(self, commit: str) -> str:
        """Return the merge base of HEAD and the delivered `commit`, if it is newer than the run's boundary."""
        git = self.translator.repository.git
        boundary = self.translator.mirror.origin.boundary
        local_commit = self.find_local_commit(commit)
        if not (git.resolve_revision("HEAD") and all(map(self.translator.has_commit, (boundary, local_commit)))):
            return ""
        merge_base = git.run_query("merge-base", "HEAD", local_commit) or boundary
        return merge_base if merge_base != boundary and git.is_ancestor(boundary, merge_base) else ""

    def deliver_commit(self, commit: str) -> str:
        """Move the branch forward to the run's `commit`, and return that commit's id in this repository.

        Raises InvalidInputError, and leaves the branch alone, if it is checked out or the user's commits would be lost.
        """
        git = self.translator.repository.git
        state = self.read_state()
        if state.included_commit == commit and self.get_tip() == state.local_commits[commit]:
            return state.local_commits[commit]
        with self.open_state(commit) as state:
            tip = self.get_tip()
            local_commit = self.translate_history(state, commit)
            if tip == local_commit:
                state.included_commit = commit
            # If a new base has all of the run's change, a branch that keeps its history has nothing to receive.
            is_new_base = state.keeps_history and any(
                base.commit == commit for base in self.translator.mirror.later_bases
            )
            if tip and (is_new_base or git.is_ancestor(local_commit, tip)):
                return local_commit
            if tip and not git.is_ancestor(tip, local_commit) and not self._is_superseded(state, tip, commit):
                raise InvalidInputError(
                    f"{self.name} has commits of your own, so it was not updated. `orchestrator resume {self.run_id}` "
                    f"continues with both, or merge the result into it: git merge {local_commit}"
                )
            if f"branch {self.ref}" in git("worktree", "list", "--porcelain").splitlines():
                raise InvalidInputError(
                    f"{self.name} is checked out, so it was not updated. Run: git merge {local_commit}"
                )
            if self._is_being_rebased():
                raise InvalidInputError(
                    f"{self.name} is being rebased, so it was not updated. Finish the rebase, then pull."
                )
            self._write_state(state)  # Before the branch moves: a signed commit cannot be derived again.
            git("update-ref", "-m", "orchestrator", self.ref, local_commit, tip or "")
            state.written_tip = local_commit
            state.included_commit = commit
            return local_commit

    def translate_history(self, state: DeliveryState, commit: str) -> str:
        """Write the run's commits up to `commit` into the repository, and return the id that it has there."""
        commits = self.list_run_commits(commit)
        translated_count = len(commits)
        while translated_count and not self._has_local_commit(state, commits[translated_count - 1]):
            translated_count -= 1
        if not translated_count:
            state.local_commits[commits[0]] = self.translator.translate_boundary()
        for index in range(max(translated_count, 1), len(commits)):
            state.local_commits[commits[index]] = self._translate_commit(state, commits[index], commits[index - 1])
        return state.local_commits[commit]

    def _translate_commit(self, state: DeliveryState, commit: str, parent: str) -> str:
        translator = self.translator
        upstream_commits = {base.commit: base.upstream_commit for base in translator.mirror.later_bases}
        if (upstream_commit := upstream_commits.get(commit)) and translator.has_commit(upstream_commit):
            return upstream_commit
        local_parent = state.local_commits[parent]
        local_commit = translator.translate_commit(commit, parent, local_parent)
        tip = self.get_tip() if parent in upstream_commits and state.keeps_history else None
        if tip and tip in state.local_commits.values() and not translator.repository.git.is_ancestor(tip, local_commit):
            return translator.create_commit(f"{local_commit}^{{tree}}", [tip, local_parent], commit)
        return local_commit

    def list_run_commits(self, commit: str) -> list[str]:
        """Return the run's commits from its boundary to `commit`."""
        self.translator.mirror.ensure_commit(commit)
        return self.translator.mirror.git("rev-list", "--reverse", commit).split()

    @contextmanager
    def open_state(self, commit: str) -> Iterator[DeliveryState]:
        """Lock the repository's delivery states, yield this run's, and save it afterwards."""
        directory = self._state_file.parent
        directory.mkdir(exist_ok=True)
        with acquire_lock(directory / "lock"):
            state = self.read_state()
            if not state.local_commits and (tip := self.get_tip()):
                self._record_existing_commits(state, tip, commit)
            try:
                yield state
            finally:
                if state != DeliveryState():
                    self._write_state(state)

    def _record_existing_commits(self, state: DeliveryState, tip: str, commit: str) -> None:
        """Record the commits of a branch that has no state here, as when it was fetched from another clone."""
        git = self.translator.repository.git
        boundary, *run_commits = self.list_run_commits(commit)
        if not self.translator.has_commit(boundary) or not git.is_ancestor(boundary, tip):
            return
        log_lines = git("log", "--reverse", "--first-parent", "--format=%H %T", f"{boundary}..{tip}").splitlines()
        state.local_commits[boundary] = boundary
        state.included_commit = boundary
        # Compared by tree, because a signed commit has another id.
        for run_commit, (local_commit, tree) in zip(run_commits, map(str.split, log_lines), strict=False):
            if tree != self.translator.mirror.get_tree(run_commit):
                break
            state.local_commits[run_commit] = local_commit
            state.included_commit = run_commit

    def _is_being_rebased(self) -> bool:
        """Return whether a work tree is rebasing the branch. Git lists such a work tree as detached."""
        common_directory = self._state_file.parent.parent
        files = (*common_directory.glob("rebase-*/head-name"), *common_directory.glob("worktrees/*/rebase-*/head-name"))
        return any(file.read_bytes().strip() == os.fsencode(self.ref) for file in files)

    def _is_superseded(self, state: DeliveryState, tip: str, commit: str) -> bool:
        """Return whether `tip` is a result that the run's `commit` replaces: after a rebase, or a provisional one."""
        if tip != state.written_tip:
            return False
        mirror = self.translator.mirror
        if mirror.find_base(state.included_commit) != mirror.find_base(commit):
            return not state.keeps_history
        return self.translator.repository.git.is_ancestor(f"{tip}^", state.local_commits[commit])

    def _has_local_commit(self, state: DeliveryState, commit: str) -> bool:
        return commit in state.local_commits and self.translator.has_commit(state.local_commits[commit])

    @cached_property
    def _state_file(self) -> Path:
        # `config` is shared by all work trees of a repository, so its directory is the common one.
        return (
            self.translator.repository.git.resolve_git_path("config").with_name("orchestrator") / f"{self.run_id}.json"
        )

    def read_state(self) -> DeliveryState:
        """Return the saved state without locking it."""
        if not self._state_file.exists():
            return DeliveryState()
        return DeliveryState.model_validate_json(self._state_file.read_bytes())

    def _write_state(self, state: DeliveryState) -> None:
        temporary_file = self._state_file.with_suffix(".draft")
        with temporary_file.open("w") as file:
            file.write(state.model_dump_json())
            file.flush()
            os.fsync(file.fileno())
        temporary_file.replace(self._state_file)

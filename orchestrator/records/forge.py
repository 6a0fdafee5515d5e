"""What is stored about the issues and pull requests of runs."""

from orchestrator.records.base import Record


class ForgeLink(Record):
    """An issue or a pull request that belongs to a run."""

    repository_id: str
    """The forge's URL and its id for the repository. A rename does not change it."""
    number: int


class PendingResume(Record):
    """A resume that a watcher has decided on. It is stored first, so that a kill neither loses nor repeats it."""

    resume_count: int
    """The run's `resume_count` before this resume."""
    cause: str
    """What it responds to, for the watcher's output."""
    goal: str | None = None
    rounds: int | None = None
    onto: str | None = None


class WatchedIssue(Record):
    """The state of `watch-issues` for one issue."""

    number: int
    label: str
    label_event_id: int
    """The event that added `label`, and so started the run."""
    run_id: str = ""
    """Empty if that event was declined."""
    pending_goal: str = ""
    """The goal, until the run has been created."""
    pending_resume: PendingResume | None = None
    is_awaited: bool = False
    """A watcher has started or resumed the run, and has not yet handled its end."""
    is_suspended: bool = False
    """A watcher has stopped the run, because its issue or pull request was closed, or the label removed."""
    published_result: str = ""
    """Identifies the last result that was published."""
    published_commit: str = ""
    """That result's commit on the forge."""
    handled_keys: tuple[str, ...] = ()
    """The comments, failed checks and conflicts that have been passed to the run or ignored."""
    mergeable_commits: tuple[str, ...] = ()
    """The last head and base of the pull request that were found to merge without a conflict."""
    check_resume_count: int = 0
    """The resumes for failed checks since the last one for a comment."""

"""Sorts the runs and tasks into the inbox's sections, and remembers those that the user has cleared."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from pydantic import BaseModel

from orchestrator.records.run import Status
from orchestrator.web.notifications import subscriber
from orchestrator.web.state_store import StateStore


class Section(StrEnum):
    """The sections in their order. A value is the heading."""

    DECIDE = "Needs a decision"
    READY = "Ready to merge"
    RUNNING = "Running"
    FAILED = "Failed or stopped"
    CLEARED = "Cleared"


class Clearance(BaseModel, frozen=True):
    """Why a result has left the inbox."""

    result_key: str
    """Identifies the result, so that a run returns if it is resumed and ends again."""
    note: str
    url: str = ""
    """The pull request, if the result was published."""


type Sections = dict[Section, list[Status]]


def get_result_key(status: Status) -> str:
    """Return a value that changes when an ended run is approved, or is resumed and ends again."""
    return f"{status.state} {status.round} {status.seconds}"


class Inbox:
    """The sections that all windows share."""

    def __init__(self) -> None:
        self.restored_run_ids = set[str]()
        """The runs that the user has brought back, which stay even if they are merged."""
        self._clearances = StateStore("inbox")
        self._inputs: tuple[object, ...] = (None, None, None)
        self._sections: Sections = {}

    def get_sections(self) -> Sections:
        """Return the statuses by section, newest first. The object is the same until one of them changes."""
        inputs = (subscriber.runs, subscriber.tasks, self._clearances.values)
        if any(current is not previous for current, previous in zip(inputs, self._inputs, strict=True)):
            self._inputs = inputs
            self._sections = {section: [] for section in Section}
            for status in _iterate_listed_statuses():
                section = Section.CLEARED if self.find_clearance(status) else _select_section(status)
                self._sections[section].append(status)
        return self._sections

    def count_open_results(self) -> int:
        """Return the number of runs and tasks that wait for the user."""
        sections = self.get_sections()
        return sum(len(sections[section]) for section in (Section.DECIDE, Section.READY, Section.FAILED))

    def find_clearance(self, status: Status) -> Clearance | None:
        stored_json = self._clearances.values.get(status.id)
        clearance = Clearance.model_validate_json(stored_json) if stored_json and status.ended else None
        return clearance if clearance and clearance.result_key == get_result_key(status) else None

    def clear(self, statuses: Iterable[Status], note: str, url: str = "") -> None:
        """Move the ended runs among `statuses` to the section of cleared results."""
        self._clearances.update(
            {
                status.id: Clearance(result_key=get_result_key(status), note=note, url=url).model_dump_json()
                for status in statuses
                if status.ended
            }
        )

    def restore(self, run_id: str) -> None:
        self._clearances.update({run_id: None})
        self.restored_run_ids.add(run_id)


def _iterate_listed_statuses() -> Iterator[Status]:
    """Yield each run, and each task that needs the user. A backlog that only waits for such tasks is omitted."""
    for status in subscriber.runs.values():
        task_statuses = filter(None, (subscriber.tasks.get(task.run or "") for task in status.tasks))
        # Resuming a backlog that has ended resumes its failed tasks too.
        listed_states = ("needs_review",) if status.ended else ("needs_review", "failed", "exhausted")
        yield from (task_status for task_status in task_statuses if task_status.state in listed_states)
        if not (status.tasks and status.state == "needs_review"):
            yield status


def _select_section(status: Status) -> Section:
    if status.state == "needs_review":
        return Section.DECIDE
    if status.state == "succeeded":
        return Section.READY
    return Section.FAILED if status.ended or status.state == "interrupted" else Section.RUNNING


inbox = Inbox()

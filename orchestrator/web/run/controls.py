"""The buttons, the directive field and the links in the header of a run's page."""

from functools import partial

from nicegui import ui

from orchestrator import api
from orchestrator.records.run import RunState, Status
from orchestrator.settings import load_settings
from orchestrator.text import format_count
from orchestrator.web.components import (
    MemoizedView,
    add_box,
    add_button,
    add_download_button,
    add_inline_input,
    call_api,
    show_toast,
)
from orchestrator.web.directory_ids import get_directory_id, is_local_directory
from orchestrator.web.projects import find_project_directory, is_project_run
from orchestrator.web.run import actions
from orchestrator.web.run.resume_dialogs import open_resume_dialog


class RunControls:
    """Decides on a run's result, pauses, resumes and stops the run, and sends it directives."""

    def __init__(self, status: Status) -> None:
        self._run_id = status.id
        self._result_key: tuple[object, ...] = ()
        with add_box("controls"):
            with add_box("buttons"):
                self._task_buttons_view = MemoizedView(add_box("contents"), _render_task_buttons)
                self._result_buttons_view = MemoizedView(add_box("contents"), _render_result_buttons)
                self._live_buttons_view = MemoizedView(add_box("contents"), self._render_live_buttons)
            with add_box("input-row"):
                self._directive_field = add_inline_input(
                    "Directive", self._send_directive, placeholder="A directive for the agent"
                )
                add_button("Tell", self._send_directive)
            _render_links(status)

    def update(self, status: Status) -> None:
        """Show the buttons that apply to `status`."""
        self._task_buttons_view.update([task.run for task in status.tasks if task.run and task.state == "needs_review"])
        # An ended run's counters can still change. Replacing the buttons for that would drop a click in progress.
        result_key = (status.state, status.cause, status.round, status.reason)
        if result_key != self._result_key:
            self._result_key = result_key
            self._result_buttons_view.update(status if status.ended else None)
        is_pause_requested = status.pause_requested
        self._live_buttons_view.update(None if status.ended else status.state, is_pause_requested=is_pause_requested)

    def _render_live_buttons(self, state: RunState | None, *, is_pause_requested: bool) -> None:
        if state is None:
            return
        if is_pause_requested or state in ("paused", "interrupted", "waiting"):
            actions.add_resume_button(self._run_id)
        else:
            add_button("Pause", partial(call_api, api.pause_run, self._run_id), "pause")
        stop_button = add_button("Stop", self._stop_run, "stop")
        if state == "running":
            stop_button.tooltip("After this round and a final verification")
            add_button("Stop now", partial(call_api, api.stop_run, self._run_id, now=True), variant="danger")
        else:
            stop_button.tooltip(f"At once, because the run is {state}")

    async def _send_directive(self) -> None:
        text = self._directive_field.value
        if not text.strip():
            show_toast("Enter a directive first.", is_error=True)
            return
        self._directive_field.value = ""  # Before the request, so that a second Enter cannot repeat it.
        if status := await call_api(api.send_directive, self._run_id, text):
            condition = ", once you resume the run" if status.ended else ""
            show_toast(f"The directive goes into the next prompt{condition}.")
        elif not self._directive_field.is_deleted:
            self._directive_field.value = text

    async def _stop_run(self) -> None:
        status = await call_api(api.stop_run, self._run_id)
        if status and not status.ended:
            show_toast("The run stops after this round.")


def _render_task_buttons(review_run_ids: list[str]) -> None:
    if review_run_ids:
        actions.add_approve_button(review_run_ids, f"Approve {format_count(len(review_run_ids), 'task')}")


def _render_result_buttons(status: Status | None) -> None:
    if status is None:
        return
    if is_project_run(status):
        add_button("Next sprint", partial(_open_next_sprint, status), "arrow_forward")
    elif status.state == "needs_review" and not status.tasks:
        actions.add_approve_button([status.id])
    actions.add_request_changes_button(status)
    actions.add_delivery_buttons(status)
    actions.add_resume_dialog_button(status)


async def _open_next_sprint(status: Status) -> None:
    """Open the project's page if the project is on this host, or else the resume dialog."""
    if directory := await call_api(find_project_directory, status):
        ui.navigate.to(f"/projects/{get_directory_id(directory)}")
    else:
        await open_resume_dialog(status.id)


def _render_links(status: Status) -> None:
    flower_url = f"http://127.0.0.1:{load_settings().flower_port}/tasks"
    with add_box("links"):
        ui.link("Flower", flower_url, new_tab=True).tooltip("Start it with `orchestrator flower`")
        add_download_button("Report", f"report-{status.id}.html", lambda: api.render_report(status.id).encode())
        if is_local_directory(status.repo):
            ui.link("Terminals", f"/terminals/{get_directory_id(status.repo)}")

"""The buttons that decide on a result. The inbox and the run's page share them."""

from collections.abc import Sequence
from functools import partial

from nicegui import ui

from orchestrator import api
from orchestrator.records.run import Status
from orchestrator.result_facts import RunResult
from orchestrator.text import format_count
from orchestrator.web.components import MemoizedView, add_box, add_button, call_api, show_toast
from orchestrator.web.dialogs import ask_confirmation
from orchestrator.web.directory_ids import is_local_directory
from orchestrator.web.inbox.entries import inbox
from orchestrator.web.run.resume_dialogs import open_request_changes_dialog, open_resume_dialog


def add_approve_button(run_ids: Sequence[str], label: str = "Approve") -> None:
    """Add a button that approves exactly `run_ids`, and so no task that needs review only after it was rendered."""

    async def approve_runs() -> None:
        for run_id in run_ids:
            await call_api(api.approve_run, run_id)

    add_button(label, approve_runs, "check", "primary").tooltip("Accept the review items")


def add_request_changes_button(status: Status) -> None:
    """Add a button that sends a finished result back, if the run can take further work."""
    # A backlog's review items are its tasks', and a task that has succeeded belongs to the merge queue.
    is_open_to_review = status.state == "needs_review" and not status.tasks
    if is_open_to_review or (status.state == "succeeded" and not status.backlog):
        add_button("Request changes", partial(open_request_changes_dialog, status))


def add_resume_button(run_id: str) -> None:
    """Add a button that continues a run that has not ended."""
    add_button("Resume", partial(call_api, api.resume_run, run_id), "play_arrow", "primary")


def add_resume_dialog_button(status: Status) -> None:
    """Add a button that asks with which goal and limits an ended run continues."""
    if status.backlog and status.state == "succeeded":
        return
    is_backlog_limit = status.cause in ("backlog_usd_limit", "backlog_token_limit")
    is_finished = status.state in ("succeeded", "needs_review")
    open_dialog = partial(open_resume_dialog, status.backlog if is_backlog_limit else status.id)
    add_button("Resume…", open_dialog, "play_arrow", "default" if is_finished else "primary")


def add_delivery_buttons(status: Status) -> None:
    """Add the buttons that take an ended run's changes to the user's repository."""
    if status.backlog or status.scripted or not RunResult.from_status(status).has_changes:
        return
    _add_publish_button(status)
    if is_local_directory(status.repo):
        add_button("Apply", partial(_apply_result, status)).tooltip("Apply the changes to your working tree")


def _add_publish_button(status: Status) -> None:
    has_succeeded = status.state == "succeeded"

    async def publish_result() -> None:
        kind = "pull request" if has_succeeded else "draft pull request"
        explanation = f"This pushes {status.branch} to the remote “origin”, and opens or updates its {kind}."
        if not await ask_confirmation("Publish this result?", explanation, "Publish"):
            return
        if not button.is_deleted:
            button.props("loading")
        published = await call_api(api.publish_run, status.id)
        if not button.is_deleted:
            button.props(remove="loading")
        if published:
            label = f"Pull request {published.number}"
            url = published.url if published.url.startswith(("https://", "http://")) else ""
            show_toast(f"{label} is {'open' if published.created else 'up to date'}.")
            if not button.is_deleted:
                link_view.update(label, url)
            _clear_if_decided(status, label, url)

    button = add_button("Publish", publish_result, "upload", "primary" if has_succeeded else "default")
    link_view = MemoizedView(add_box("contents"), _render_pull_request_link)
    if clearance := inbox.find_clearance(status):
        link_view.update(clearance.note, clearance.url)


def _render_pull_request_link(label: str, url: str) -> None:
    if url:
        ui.link(label, url, new_tab=True).classes("text-link")


async def _apply_result(status: Status) -> None:
    explanation = f"This changes the files in {status.repo}. Nothing is committed, and a conflict changes nothing."
    if not await ask_confirmation("Apply the changes?", explanation, "Apply"):
        return
    if pulled := await call_api(api.pull_result, status.id, apply=True, into=status.repo):
        show_toast(f"Applied the changes to {format_count(len(pulled.files), 'file')}.")
        _clear_if_decided(status, "Applied")


def _clear_if_decided(status: Status, note: str, url: str = "") -> None:
    """Clear the run from the inbox, unless it still needs a decision or further work."""
    if status.state == "succeeded":
        inbox.clear([status], note, url)

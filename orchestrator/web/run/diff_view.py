"""Renders a diff, file by file."""

from html import escape

from nicegui import ui

from orchestrator.reporting.diffs import FileDiff, TruncatedDiff
from orchestrator.text import strip_control_characters
from orchestrator.web.components import add_box, add_text

MAX_EXPANDED_FILES = 5


def render_diff(diff: TruncatedDiff, empty_text: str = "No file was changed.") -> None:
    """Render the files of `diff`, or `empty_text` if it has none."""
    for index, file in enumerate(diff.files):
        _render_file_diff(file, is_expanded=index < MAX_EXPANDED_FILES)
    if diff.omission_notice or not diff.files:
        add_text(diff.omission_notice or empty_text, "empty")


def _render_file_diff(file: FileDiff, *, is_expanded: bool) -> None:
    with add_box("file", "details").props("open" if is_expanded else ""):
        with add_box(tag="summary"):
            add_text(file.path, "path", "span")
            add_text(file.description, "description", "span")
            add_text(f"+{file.added_count}", "added", "span")
            add_text(f"-{file.removed_count}", "removed", "span")
        # One escaped HTML string, because a NiceGUI element for each line would be too slow.
        markup = "".join(
            f'<div class="{css_class}">{escape(strip_control_characters(text))}</div>' for css_class, text in file.lines
        )
        ui.html(markup, sanitize=False, tag="pre")
        if file.is_truncated:
            add_text("Truncated. Download the patch for the rest.", "empty")

"""The layout of every window: the sidebar, and the page that the URL selects."""

from nicegui import ui

from orchestrator.web.components import add_box, add_page_heading, prefix_root_path
from orchestrator.web.inbox.page import render_inbox_page
from orchestrator.web.new_run_page import render_new_run_page
from orchestrator.web.notifications import subscribe_to_toasts
from orchestrator.web.page_text import reword_for_page
from orchestrator.web.projects import render_project_list_page, render_project_page
from orchestrator.web.run.page import render_run_page
from orchestrator.web.settings_page import render_settings_page
from orchestrator.web.sidebar import Sidebar
from orchestrator.web.terminals.page import render_terminals_page


class PageRouter(ui.sub_pages):
    """NiceGUI's router, with error pages in the dashboard's style."""

    def _render_404(self) -> None:
        add_page_heading("Page not found", "Choose a page from the sidebar.")

    def _render_error(self, error: Exception) -> None:
        add_page_heading("Cannot show this page", reword_for_page(str(error)))


def render_layout() -> None:
    """Render the content of a new window."""
    ui.add_head_html(f'<link rel="stylesheet" href="{prefix_root_path("/static/style.css")}">')
    ui.add_head_html(f'<script defer src="{prefix_root_path("/static/window.js")}"></script>')
    subscribe_to_toasts()
    with add_box("layout"):
        Sidebar()
        with add_box("page"):
            PageRouter(
                {
                    "/": render_inbox_page,
                    "/new": render_new_run_page,
                    "/runs/{run_id}": render_run_page,
                    "/projects": render_project_list_page,
                    "/projects/{directory_id}": render_project_page,
                    "/terminals": render_terminals_page,
                    "/terminals/{directory_id}": render_terminals_page,
                    "/settings": render_settings_page,
                }
            )

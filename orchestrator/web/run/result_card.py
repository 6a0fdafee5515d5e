"""The cards with the facts of a run's result, and with its review items."""

from nicegui import ui

from orchestrator.reporting.review import ReviewSection
from orchestrator.result_facts import ResultFact
from orchestrator.text import truncate_middle
from orchestrator.web.components import add_box, add_card, add_text
from orchestrator.web.page_text import reword_for_page
from orchestrator.web.run.diff_view import render_diff

MAX_ITEM_CHARACTERS = 2000


def render_result_card(facts: list[ResultFact]) -> None:
    """Render a card with `facts`, or nothing if there are none."""
    if facts:
        with add_card("Result"):
            add_text("Result", "card-header", "h2")
            render_facts(facts)


def render_facts(facts: list[ResultFact]) -> None:
    """Render `facts` as a description list."""
    with add_box("facts", "dl"):
        for fact in facts:
            add_text(fact.label, "attention" if fact.needs_attention else "", "dt")
            with add_box(tag="dd"):
                for line in fact.lines:
                    add_text(line)


def render_review_card(run_id: str, sections: list[ReviewSection], title: str) -> None:
    """Render a card with the review items of `run_id`, or nothing if there are none."""
    if sections:
        with add_card("Review items", "review"):
            add_text(title, "card-header", "h2")
            render_review_sections(run_id, sections)


def render_review_sections(run_id: str, sections: list[ReviewSection]) -> None:
    """Render each section's items beside its diff. A section of another run than `run_id` links to that task."""
    for section in sections:
        with add_box("review-section"):
            with add_box("review-items"):
                if section.run_id != run_id:
                    ui.link(f"Task {section.run_id}", f"/runs/{section.run_id}").classes("text-link")
                for item in section.items:
                    add_text(truncate_middle(reword_for_page(item.description), MAX_ITEM_CHARACTERS), "review-item")
            with add_box("review-diff"):
                render_diff(section.diff)

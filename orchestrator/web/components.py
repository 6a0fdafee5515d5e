"""The UI components that the pages share. They render HTML in their content as plain text.

Each `add_` function appends an element to the current NiceGUI container, and returns it.
"""

import asyncio
import inspect
import logging
from collections.abc import Callable, Mapping
from typing import Any, Literal

from markdown_it import MarkdownIt
from nicegui import html, ui

from orchestrator.errors import InvalidInputError
from orchestrator.text import strip_control_characters
from orchestrator.web.page_text import reword_for_page

type ButtonVariant = Literal["default", "primary", "danger", "ghost"]

REFRESH_INTERVAL_SECONDS = 0.1
WINDOW_TIMEOUT_SECONDS = 10
_MARKDOWN = MarkdownIt("zero").enable(["heading", "list", "fence", "table", "emphasis", "backticks", "escape"])
logger = logging.getLogger(__name__)


def add_box(classes: str = "", tag: str = "div") -> ui.element:
    """Add an empty element, for use as a container."""
    return ui.element(tag).classes(classes)


def add_text(text: str, classes: str = "", tag: str = "div") -> ui.element:
    """Add an element that shows `text` literally, without its control characters."""
    element: ui.element = getattr(html, tag)(strip_control_characters(text))
    return element.classes(classes)


def add_markdown(markdown: str, classes: str = "") -> ui.element:
    """Add a model's `markdown`. HTML, links and images in it remain plain text."""
    return ui.html(_MARKDOWN.render(strip_control_characters(markdown)), sanitize=False).classes(f"prose {classes}")


def add_card(label: str, classes: str = "") -> ui.element:
    """Add a card that assistive technology and tests can find by `label`."""
    card = add_box(f"card {classes}", "section")
    card.props["aria-label"] = label
    return card


def add_form_card(label: str, title: str = "") -> ui.element:
    """Add a card for form fields. Its heading is `title`, or else `label`."""
    with add_card(label, "form") as card:
        add_text(title or label, tag="h2")
    return card


def add_page_heading(title: str, subtitle: str) -> None:
    """Add the page's `title`, with `subtitle` below it."""
    with add_box("page-heading", "header"):
        add_text(title, tag="h1")
        add_text(subtitle, "subtitle", "p")


def add_button(
    label: str, on_click: Callable[[], Any], icon: str | None = None, variant: ButtonVariant = "default"
) -> ui.button:
    """Add a button in the style `variant`. It ignores clicks until `on_click` has finished."""
    client = ui.context.client
    is_busy = False

    async def handle_click() -> None:
        nonlocal is_busy
        if is_busy:
            return
        is_busy = True
        try:
            with client:  # A refresh may delete the button's own container before `on_click` has finished.
                if inspect.isawaitable(result := on_click()):
                    await result
        finally:
            is_busy = False

    button = ui.button(label, on_click=handle_click, color=None, icon=icon)
    return button.props("unelevated no-caps :ripple=false").classes(f"button {variant}")


def add_download_button(label: str, filename: str, load_content: Callable[[], bytes]) -> ui.button:
    """Add a button that downloads the result of `load_content` as `filename`."""

    async def start_download() -> None:
        if (content := await call_api(load_content)) is not None:
            ui.context.client.download(content, filename, "application/octet-stream")

    return add_button(label, start_download, variant="ghost")


def add_text_field(label: str, value: str = "", hint: str = "", *, multiline: bool = False) -> ui.input:
    """Add a labelled text input, with `hint` below it."""
    field = ui.textarea(label, value=value).props("autogrow") if multiline else ui.input(label, value=value)
    if hint:
        field.props["hint"] = hint
    return field.props("outlined stack-label").classes("field")


def add_inline_input(label: str, on_enter: Callable[[], Any], *, value: str = "", placeholder: str = "") -> ui.input:
    """Add a compact text input. Its `label` is visible only to assistive technology."""
    field = ui.input(value=value, placeholder=placeholder or None).props("dense outlined").classes("field")
    field.props["aria-label"] = label
    return field.on("keydown.enter", on_enter)


def set_class(element: ui.element, class_name: str, *, enabled: bool) -> None:
    """Add the CSS class `class_name` to `element` if `enabled`, or else remove it."""
    if enabled:
        element.classes(add=class_name)
    else:
        element.classes(remove=class_name)


def prefix_root_path(path: str) -> str:
    """Return `path` under the dashboard's root path, for an attribute that NiceGUI does not prefix itself."""
    return f"{ui.context.client.request.scope['root_path']}{path}"


def show_toast(message: str, *, is_error: bool = False, caption: str = "") -> None:
    """Show `message` as plain text in the current window for a few seconds."""
    ui.notify(
        strip_control_characters(message),
        caption=strip_control_characters(caption),
        position="bottom-right",
        classes="toast error" if is_error else "toast success",
        group=False,
    )


async def call_api[**P, T](function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
    """Call the blocking `function` in a thread. If it raises, show a toast and return None."""
    client = ui.context.client
    try:
        return await asyncio.to_thread(function, *args, **kwargs)
    except InvalidInputError as error:
        message = reword_for_page(str(error))
    except Exception as error:  # The user must learn that the request has failed, whatever the cause.
        logger.exception("A request from a page has failed")
        message = f"Unexpected error: {error!r}. The dashboard's output has the details."
    with client:
        show_toast(message, is_error=True)
    return None


async def wait_for_window() -> None:
    """Wait until the window has processed the updates so far, so that a slow one skips states instead of lagging."""
    try:
        await ui.run_javascript("true", timeout=WINDOW_TIMEOUT_SECONDS)
    except TimeoutError:
        logger.debug("A window has not responded within %d s", WINDOW_TIMEOUT_SECONDS)


class MemoizedView[**P]:
    """A container that is rendered again only when its arguments change, which preserves clicks and selections."""

    def __init__(self, container: ui.element, render: Callable[P, object]) -> None:
        self._container = container
        self._render = render
        self._rendered_arguments: object = None

    def update(self, *args: P.args, **kwargs: P.kwargs) -> None:
        """Replace the container's content by calling `render`, unless the arguments equal those of the last call."""
        if (args, kwargs) != self._rendered_arguments:
            self._rendered_arguments = (args, kwargs)
            with self._container.clear():
                self._render(*args, **kwargs)


class KeyedList[T]:
    """A list whose rows keep their elements while others come and go, so that no refresh swallows a click."""

    def __init__(self, container: ui.element, create_row: Callable[[ui.element], Callable[[T], object]]) -> None:
        """`create_row` receives a new row's container, and returns the function that shows a value in it."""
        self._container = container
        self._create_row = create_row
        self._rows: dict[object, tuple[ui.element, Callable[[T], object]]] = {}

    def update(self, values: Mapping[Any, T]) -> None:
        """Show one row for each key of `values`, in that order."""
        for key in self._rows.keys() - values.keys():
            self._rows.pop(key)[0].delete()
        for index, (key, value) in enumerate(values.items()):
            if key not in self._rows:
                with self._container:
                    element = add_box("contents")
                self._rows[key] = (element, self._create_row(element))
            element, update_row = self._rows[key]
            if self._container.default_slot.children[index] is not element:
                element.move(target_index=index)
            update_row(value)

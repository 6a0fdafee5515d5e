"""Modal dialogs. They belong to the window, so they outlive a button that a refresh removes."""

from collections.abc import Iterator
from contextlib import contextmanager

from nicegui import ui

from orchestrator.web.components import ButtonVariant, add_box, add_button, add_text


@contextmanager
def open_dialog(title: str) -> Iterator[ui.dialog]:
    """Yield a dialog as the current container, and then show it. It is deleted when it has closed."""
    # NiceGUI deletes a dialog together with the container in which it was created.
    with ui.context.client.content, add_box("contents") as owner:
        dialog = ui.dialog().props("no-backdrop-dismiss")  # The second click of a double click would close it.

    def delete_dialog() -> None:
        dialog.delete()
        owner.delete()

    with dialog.on("hide", delete_dialog, args=[]), add_box("card form"):
        add_text(title, tag="h2")
        yield dialog
    dialog.open()


def close_dialog(dialog: ui.dialog) -> None:
    """Close `dialog`, unless the user has done so while its request was in progress."""
    if not dialog.is_deleted:
        dialog.close()


async def ask_confirmation(title: str, explanation: str, label: str, variant: ButtonVariant = "primary") -> bool:
    """Return whether the user presses the button `label` in a dialog."""
    with open_dialog(title) as dialog:
        add_text(explanation)
        with add_box("buttons"):
            add_button(label, lambda: dialog.submit(label), variant=variant)
            add_button("Cancel", dialog.close)
    return bool(await dialog)

"""Reads the keyboard while the agent works: Esc interrupts it, and all other keys are kept for the next prompt."""

import select
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

ESCAPE_TIMEOUT_SECONDS = 0.1
"""Arrow keys and Alt combinations also start with the byte of Esc, but their other bytes follow within this time."""
_ENTER_KEYS = (Keys.ControlM, Keys.ControlJ)


class KeyWatcher:
    """Reads `keyboard` on a thread until `stop`, and calls `on_escape` for each press of Esc."""

    def __init__(self, keyboard: Input, on_escape: Callable[[], None]) -> None:
        self._keyboard = keyboard
        self._on_escape = on_escape
        self._keys = get_typeahead(keyboard)
        self._is_stopped = False
        self._lock = threading.Lock()
        threading.Thread(target=self._watch_keyboard, name="keyboard", daemon=True).start()

    def stop(self) -> None:
        """Stop reading, and pass the typed keys to the next prompt."""
        with self._lock:
            self._is_stopped = True
            self._flush_escape_keys()
            store_typeahead(self._keyboard, self._keys)

    def add_text(self, text: str) -> None:
        """Add `text` to what the next prompt will contain."""
        self._keys.append(KeyPress(Keys.BracketedPaste, text))

    @contextmanager
    def pause(self) -> Iterator[None]:
        """Leave the keyboard to a question. Keys that were typed before it was shown cannot answer it."""
        with self._lock:
            self._keys += self._keyboard.read_keys()
            self._flush_escape_keys()
            # The text may be an early answer, so it is not sent as a message until the user presses Enter again.
            self._keys = [KeyPress(Keys.BracketedPaste, "\n") if key.key in _ENTER_KEYS else key for key in self._keys]
            try:
                yield
            finally:
                self._keys += get_typeahead(self._keyboard)

    def _watch_keyboard(self) -> None:
        while not self._keyboard.closed:
            has_input = select.select([self._keyboard.fileno()], [], [], ESCAPE_TIMEOUT_SECONDS)[0]
            with self._lock:
                if self._is_stopped:
                    return
                if has_input:
                    self._keys += self._keyboard.read_keys()
                elif self._flush_escape_keys():
                    self._on_escape()

    def _flush_escape_keys(self) -> bool:
        """Remove the presses of Esc that no other key has followed. Return whether there were any."""
        self._keys += self._keyboard.flush_keys()
        key_count = len(self._keys)
        while self._keys and self._keys[-1].key == Keys.Escape:
            self._keys.pop()
        return len(self._keys) < key_count

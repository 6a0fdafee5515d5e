"""Renders a command's output as a terminal shows it: no escape sequences, and only the last state of a redrawn line.

A full emulator such as pyte wraps long lines and processes each character in Python. This renderer keeps lines whole,
and passes text without cursor movement through at the speed of string operations.
"""

import codecs
import re

SCREEN_ROWS = 200
"""The number of most recent rows that the cursor can still reach."""
MAX_ROW_CHARACTERS = 4096
"""A longer row becomes final up to the cursor, which bounds the cost of each write."""
MAX_CURSOR_COLUMN = 200
"""The limit for a cursor movement to the right, so that a short sequence cannot produce much padding."""
_MAX_SEQUENCE_CHARACTERS = 4096
_STRING_SEQUENCE_START = r"\x1b[\]PX^_][^\x07\x1b\n]*+"
_INVISIBLE_SEQUENCE = re.compile(rf"\x1b\[[0-?]*+m|{_STRING_SEQUENCE_START}(?:\x07|\x1b\\)")
_INCOMPLETE_SEQUENCE = re.compile(rf"(?:\x1b(?:\[[0-?]*+)?[ -/]*+|{_STRING_SEQUENCE_START}\x1b?)\Z")
_CONTROL_SEQUENCE = re.compile(
    r"\x1b\[(?P<parameters>[0-?]*+)[ -/]*+(?P<command>[@-~])|\x1b[ -/]*+[0-~]?|\r+|[\x07\x08\x0e\x0f]"
)
_CONTROL_CHARACTERS = "\x1b\r\x07\x08\x0e\x0f"
_FIRST_TWO_PARAMETERS = re.compile(r"(\d{0,9})(?:;(\d{0,9}))?")


class TerminalRenderer:
    """Converts a stream of bytes to text, in linear time and bounded memory. Tabs and NUL characters are kept."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._incomplete_sequence = ""
        self._final_parts: list[str] = []
        self._rows = [""]
        self._row = 0
        self._column = 0
        self._saved_cursor = (0, 0)

    def feed(self, data: bytes) -> str:
        """Process `data`, and return the text that has become final. The rest remains on the screen."""
        text = self._incomplete_sequence + self._decoder.decode(data)
        incomplete = _INCOMPLETE_SEQUENCE.search(text, max(len(text) - _MAX_SEQUENCE_CHARACTERS, 0))
        self._incomplete_sequence = incomplete[0] if incomplete else ""
        text = _INVISIBLE_SEQUENCE.sub("", text.removesuffix(self._incomplete_sequence)).replace("\r\n", "\n")
        position = 0
        if any(character in text for character in _CONTROL_CHARACTERS):
            for match in _CONTROL_SEQUENCE.finditer(text):
                self._write_text(text[position : match.start()])
                self._apply_control(match)
                position = match.end()
        self._write_text(text[position:])
        final_text = "".join(self._final_parts)
        self._final_parts.clear()
        return final_text

    def get_screen_text(self) -> str:
        """Return the text that later output may still change."""
        row_count = len(self._rows)
        while row_count > self._row + 1 and not self._rows[row_count - 1]:
            row_count -= 1
        return "\n".join(self._rows[:row_count])

    def take_screen_text(self) -> str:
        """Return the screen's text as final, and continue on an empty screen."""
        text = self.get_screen_text()
        self._rows = [""]
        self._row = 0
        self._column = 0
        self._saved_cursor = (0, 0)
        return text

    def _write_text(self, text: str) -> None:
        if not text:
            return
        first_line, *lines = text.split("\n")
        self._write_line(first_line)
        overwritten_count = len(self._rows) - 1 - self._row
        for line in lines[:overwritten_count]:
            self._row += 1
            self._column = 0
            self._write_line(line)
        if new_lines := lines[overwritten_count:]:
            self._rows += new_lines
            self._row = len(self._rows) - 1
            self._column = len(new_lines[-1])
        if max(self._column, len(self._rows[self._row]), *map(len, new_lines)) > MAX_ROW_CHARACTERS:
            self._scroll_rows(self._row)
            if len(self._rows[0]) > MAX_ROW_CHARACTERS:
                self._final_parts.append(self._rows[0])
                self._rows[0] = ""
                self._column = 0
        self._scroll_rows(len(self._rows) - SCREEN_ROWS)

    def _write_line(self, text: str) -> None:
        if text:
            row = self._rows[self._row]
            end_column = self._column + len(text)
            self._rows[self._row] = row[: self._column].ljust(self._column) + text + row[end_column:]
            self._column = end_column

    def _scroll_rows(self, row_count: int) -> None:
        """Make the first `row_count` rows final."""
        if row_count > 0:
            self._final_parts.append("\n".join(self._rows[:row_count]) + "\n")
            del self._rows[:row_count]
            self._row -= row_count
            self._saved_cursor = (self._saved_cursor[0] - row_count, self._saved_cursor[1])

    def _apply_control(self, match: re.Match[str]) -> None:
        if match["command"]:
            if parameters := _FIRST_TWO_PARAMETERS.fullmatch(match["parameters"]):
                self._apply_command(match["command"], int(parameters[1] or 0), int(parameters[2] or 0))
        elif match[0].startswith("\r"):
            self._column = 0
        elif match[0] == "\b":
            self._column = max(self._column - 1, 0)
        elif command := {"\x1b7": "s", "\x1b8": "u", "\x1bM": "A", "\x1bc": "H"}.get(match[0]):
            self._apply_command(command, 0, 0)

    def _apply_command(self, command: str, parameter: int, second_parameter: int) -> None:
        """Apply a control sequence of ECMA-48. Those that neither move the cursor nor erase are ignored."""
        count = max(parameter, 1)
        match command:
            case "A":
                self._move_cursor(self._row - count, self._column)
            case "B":
                self._move_cursor(self._row + count, self._column)
            case "C":
                self._move_cursor(self._row, self._column + count)
            case "D":
                self._move_cursor(self._row, self._column - count)
            case "E":
                self._move_cursor(self._row + count, 0)
            case "F":
                self._move_cursor(self._row - count, 0)
            case "G":
                self._move_cursor(self._row, count - 1)
            case "H" | "f":
                self._position_cursor(count - 1, second_parameter - 1)
            case "J" if parameter == 0:
                self._erase_in_row(0)
                del self._rows[self._row + 1 :]
            case "J":
                self._start_new_screen()
            case "K":
                self._erase_in_row(parameter)
            case "s":
                self._saved_cursor = (self._row, self._column)
            case "u":
                self._move_cursor(*self._saved_cursor)

    def _move_cursor(self, row: int, column: int) -> None:
        self._row = min(max(row, 0), len(self._rows) - 1)
        self._column = min(max(column, 0), max(MAX_CURSOR_COLUMN, len(self._rows[self._row])))

    def _position_cursor(self, row: int, column: int) -> None:
        if row == 0 and column <= 0:
            self._start_new_screen()
        elif row >= len(self._rows):
            self._row = len(self._rows) - 1
            self._write_text("\n")
        self._move_cursor(row, column)

    def _start_new_screen(self) -> None:
        """Move the screen to the scrollback, so that a program that clears it does not hide an earlier error."""
        if text := self.take_screen_text().rstrip("\n"):
            self._final_parts.append(f"{text}\n")

    def _erase_in_row(self, mode: int) -> None:
        """Erase after the cursor (`mode` 0), up to the cursor (1), or the whole row (2)."""
        row = self._rows[self._row]
        if mode == 0:
            self._rows[self._row] = row[: self._column]
        elif mode == 1 and (remainder := row[self._column + 1 :]):
            self._rows[self._row] = remainder.rjust(len(row))
        else:
            self._rows[self._row] = ""

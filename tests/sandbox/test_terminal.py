"""The rendering of a command's output."""

import time

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orchestrator.sandbox.output import OutputBuffer
from orchestrator.sandbox.terminal import TerminalRenderer

TOKENS = (
    *("a", "word ", "é", "\n", "\r\n", "\r", "\b", "\x07", "\x1b[31;1m", "\x1b[?25l", "\x1b]0;title\x07"),
    *(
        "\x1b[A",
        "\x1b[2A",
        "\x1b[F",
        "\x1b[3C",
        "\x1b[2D",
        "\x1b[G",
        "\x1b[4G",
        "\x1b[K",
        "\x1b[1K",
        "\x1b[2K",
        "\x1b[J",
    ),
)


def render_output(data, chunk_size=65536):
    renderer = TerminalRenderer()
    chunks = [data[start : start + chunk_size] for start in range(0, len(data), chunk_size)]
    return "".join(map(renderer.feed, chunks)) + renderer.get_screen_text()


def strip_padding(lines):
    return "\n".join(line.rstrip() for line in lines).rstrip()


@settings(max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(TOKENS), max_size=25), st.integers(1, 20))
def test_rendering_matches_terminal_emulator(tokens, chunk_size):
    text = "".join(tokens)
    screen = pyte.Screen(130, 26)
    pyte.Stream(screen).feed(text.replace("\n", "\r\n"))

    assert strip_padding(render_output(text.encode(), chunk_size).split("\n")) == strip_padding(screen.display)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"error\n\x1b[H\x1b[2J\x1b[3Jwatching", "error\nwatching"),
        (b"\x1b]8;;http://localhost\x1b\\link\x1b]8;;\x1b\\", "link"),
        (b"\x1b]0;unterminated\nnext", "0;unterminated\nnext"),
        (b"a\x1b7old\x1b8new", "anew"),
        (b"a\tb\0c\xff\n", "a\tb\0c\ufffd\n"),
        (b"x" * 100_000 + b"\r\nend", "x" * 100_000 + "\nend"),
    ],
    ids=["cleared screen", "hyperlink", "unterminated title", "saved cursor", "data", "long line"],
)
def test_text_is_not_lost(data, expected):
    assert render_output(data) == expected


@pytest.mark.parametrize("unit", [b"x\b", b"x\x1b[999999999C", b"\x1b]", b"\x1b[1;", b"x\n\x1b[A", b"\x1b[9999;9999Hx"])
def test_time_is_linear(unit):
    def measure_seconds(count):
        start_seconds = time.process_time()
        render_output(unit * count)
        return time.process_time() - start_seconds

    assert measure_seconds(40_000) < 30 * measure_seconds(4000) + 0.1


def test_saved_file_is_rendered(tmp_path):
    output = OutputBuffer(tmp_path / "output.txt")
    output.add(b"\x1b[32mline\x1b[0m\n" * 50_000 + b"1%\r100%")

    assert output.save().read_text() == "line\n" * 50_000 + "100%"


def test_taken_output_keeps_its_file(tmp_path):
    output = OutputBuffer(tmp_path / "output.txt")
    output.add(b"first\n\x1b[3")
    first_path = output.take_output().save()
    output.add(b"1msecond")

    assert (output.save().read_text(), first_path.read_text()) == ("second", "first\n")

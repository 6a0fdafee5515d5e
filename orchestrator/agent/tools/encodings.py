"""Converts between a file's bytes and its text, so that an edit never changes or mixes the file's encoding."""

import codecs
import re
from contextlib import suppress

from orchestrator.agent.tools.base import ToolError

_ENCODINGS_BY_BOM = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # Before UTF-16, whose BOM is a prefix of this one.
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_DETECTION_BYTES = 64_000
_MIN_DETECTION_BYTES = 16
_SURROGATE = re.compile("[\ud800-\udfff]")
_NON_ASCII_SEQUENCE = re.compile("[^\x00-\x7f]+[@-~]?")
"""In Shift JIS, GBK and Big5, a character's second byte may be in the ASCII range from @ to ~."""
_ENCODING_DECLARATION = re.compile(
    r"""\A(?:(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*|<\?xml[^>]*encoding=["']|@charset ")([\w.-]+)"""
)


def detect_wide_encoding(start: bytes) -> str | None:
    """Return the variant of UTF-16 or UTF-32 of a file that begins with `start`, or None if it has neither."""
    for byte_order_mark, encoding in _ENCODINGS_BY_BOM.items():
        if start.startswith(byte_order_mark):
            return encoding
    if len(start) >= _MIN_DETECTION_BYTES:
        # Without a BOM, text that is mostly ASCII has a NUL in every other byte.
        for encoding, low_bytes, high_bytes in (
            ("utf-16-le", start[::2], start[1::2]),
            ("utf-16-be", start[1::2], start[::2]),
        ):
            if high_bytes.count(0) > 0.9 * len(high_bytes) and not re.search(rb"[\0-\x08\x0e-\x12]", low_bytes):
                return encoding
    return None


def decode_file(name: str, data: bytes) -> tuple[str, str]:
    """Return the text of the file `name`, with any BOM, and its codec. Bytes that aren't UTF-8 become surrogates."""
    encoding = detect_wide_encoding(data[:_DETECTION_BYTES]) or "utf-8"
    try:
        return data.decode(encoding, "surrogateescape" if encoding == "utf-8" else "strict"), encoding
    except UnicodeDecodeError as error:
        raise ToolError(f"{name} starts as {encoding.upper()}, but is invalid at byte {error.start}.") from None


def check_valid_unicode(text: str) -> None:
    """Raise ToolError if the model's `text` has a lone surrogate, which no encoding can store."""
    if surrogate := _SURROGATE.search(text):
        raise ToolError(f"The text has the lone surrogate U+{ord(surrogate[0]):04X}. Nothing was written.")


def check_encoding_is_kept(name: str, old_text: str, new_text: str) -> None:
    """Raise ToolError if `old_text` is in a legacy encoding, and `new_text` has other non-ASCII sequences."""
    if new_text.isascii():
        return
    if _SURROGATE.search(old_text):
        old_sequences = set(_NON_ASCII_SEQUENCE.findall(old_text))
        if old_sequences.issuperset(_NON_ASCII_SEQUENCE.findall(new_text)):
            return
        encoding = describe_legacy_encoding(old_text.encode(errors="surrogateescape"))
    elif old_text.isascii() and (declared := _find_declared_encoding(new_text)):
        if _find_declared_encoding(old_text) != declared:
            return
        encoding = f"it declares {declared}"
    else:
        return
    raise ToolError(
        f"{name} is not UTF-8 ({encoding}), and this change would corrupt its non-ASCII text. Nothing was written. "
        "Change only ASCII text, or use a script that reads and writes that encoding."
    )


def describe_legacy_encoding(data: bytes) -> str:
    """Name the encoding that `data`, which is not valid UTF-8, declares or probably has."""
    if declared := _find_declared_encoding(data[:_DETECTION_BYTES].decode("latin-1")):
        return f"it declares {declared}"
    import charset_normalizer  # It is slow to import, and few projects have such a file.

    sample = b"".join(re.findall(rb"(?m)^[^\n\x80-\xff]*+[\x80-\xff].*\n?", data))[:_DETECTION_BYTES]
    candidates = charset_normalizer.from_bytes(sample)
    best_match = candidates.best()
    # The Latin code pages are hard to tell apart in a short text, and this one is the most common.
    has_isolated_bytes = not re.search(rb"[\x80-\xff]{3}", sample)
    if has_isolated_bytes and any("cp1252" in match.could_be_from_charset for match in candidates):
        return "probably cp1252"
    return f"probably {best_match.encoding}" if best_match else "probably a single-byte encoding such as cp1252"


def _find_declared_encoding(text: str) -> str | None:
    """Return the encoding that the first lines of `text` declare, unless it is a form of Unicode."""
    if declaration := _ENCODING_DECLARATION.match(text[:1000]):
        with suppress(LookupError):
            return None if codecs.lookup(declaration[1]).name.startswith("utf") else declaration[1]
    return None

"""A streaming parser for one JUnit XML report. It keeps names and outcomes, and discards all text."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from orchestrator.errors import OrchestratorError
from orchestrator.records.check_results import CaseOutcome

MAX_TAG_BYTES = 64_000_000
"""Expat streams text but buffers a whole tag, and runners put the failure message in an attribute."""
CHUNK_CHARACTERS = 256_000

_SUITE_TAGS = ("testsuites", "testsuite")
_FAILURE_TAGS = ("failure", "error", "rerunFailure", "rerunError")
_FLAKY_TAGS = ("flakyFailure", "flakyError")
_ENCODING_DECLARATION = re.compile(rb"""<\?xml[^>]*\sencoding\s*=\s*["']([\w.-]+)""")
_ILLEGAL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CHARACTER_REFERENCE = re.compile(r"&#(?:x([0-9a-fA-F]{1,8})|([0-9]{1,10}));")
_PARTIAL_REFERENCE = re.compile(r"&(?:#\w{0,10})?")
_REPLACEMENT_CHARACTER = "\ufffd"


class InvalidReportError(OrchestratorError):
    """The input is not a complete JUnit report. The message describes the defect."""


@dataclass(slots=True)
class CaseResult:
    """One `<testcase>` element."""

    name: str
    location: tuple[str, str] = ("", "")
    """The `file` and `line` attributes, which only some runners write."""
    outcome: CaseOutcome = "passed"
    has_failed_attempt: bool = False


@dataclass(slots=True)
class SuiteResult:
    """One `<testsuite>` or `<testsuites>` element, with the test cases that are its direct children."""

    name: str
    declared_test_count: int | None
    cases: list[CaseResult] = field(default_factory=list)


def parse_report(stream: io.BufferedReader) -> list[SuiteResult]:
    """Parse the report in `stream`, and return its suites in document order.

    Raises:
        InvalidReportError: The report is malformed or truncated, has a DOCTYPE, or has a tag over MAX_TAG_BYTES.
    """
    builder = _SuiteBuilder()
    parser = expat.ParserCreate(encoding="utf-8")
    parser.StartElementHandler = builder.start_element
    parser.EndElementHandler = builder.end_element
    parser.StartDoctypeDeclHandler = _reject_doctype
    byte_count = 0
    try:
        for chunk in _read_chunks(stream):
            parser.Parse(chunk)
            byte_count += len(chunk)
            _enforce_tag_limit(parser, byte_count)
        parser.Parse(b"", True)  # noqa: FBT003 (expat takes no keywords)
    except expat.ExpatError as error:
        raise InvalidReportError(f"its XML is truncated or malformed ({error})") from None
    return builder.suites


class _SuiteBuilder:
    """Builds suites from the parser's element events."""

    def __init__(self) -> None:
        self.suites: list[SuiteResult] = []
        self._open_elements: list[SuiteResult | CaseResult | None] = []
        self._open_suites: list[SuiteResult] = []

    def start_element(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._open_elements and tag not in _SUITE_TAGS:
            raise InvalidReportError(f"its root element is <{tag[:50]}>, not <testsuites> or <testsuite>")
        if tag in _SUITE_TAGS:
            self._open_elements.append(self._start_suite(attributes))
        elif tag == "testcase":
            self._open_elements.append(self._start_case(attributes))
        else:
            self._record_result(tag)
            self._open_elements.append(None)

    def end_element(self, tag: str) -> None:
        self._open_elements.pop()
        if tag in _SUITE_TAGS:
            self._open_suites.pop()

    def _start_suite(self, attributes: dict[str, str]) -> SuiteResult:
        count_text = attributes.get("tests", "")
        declared_test_count = int(count_text) if re.fullmatch(r"[0-9]{1,18}", count_text) else None
        suite = SuiteResult(attributes.get("name", ""), declared_test_count)
        self.suites.append(suite)
        self._open_suites.append(suite)
        return suite

    def _start_case(self, attributes: dict[str, str]) -> CaseResult:
        # Some runners repeat the name as the class name, above all for a file that failed to load.
        name_parts = dict.fromkeys(filter(None, (attributes.get("classname"), attributes.get("name"))))
        case = CaseResult("::".join(name_parts), (attributes.get("file", ""), attributes.get("line", "")))
        self._open_suites[-1].cases.append(case)
        return case

    def _record_result(self, tag: str) -> None:
        match self._open_elements[-1]:
            case CaseResult() as case if tag in _FAILURE_TAGS:
                case.outcome = "failed"
            case CaseResult() as case if tag in _FLAKY_TAGS:
                case.has_failed_attempt = True
            case CaseResult(outcome="passed") as case if tag == "skipped":
                case.outcome = "skipped"
            case SuiteResult() as suite if tag in _FAILURE_TAGS:
                # An error outside any test case, as in a suite's setup, counts as a failed test.
                suite.cases.append(CaseResult(suite.name or "testsuite", outcome="failed"))


def _enforce_tag_limit(parser: expat.XMLParserType, byte_count: int) -> None:
    """Raise InvalidReportError if, of the `byte_count` bytes that `parser` got, one open tag has too many."""
    if byte_count - parser.CurrentByteIndex <= MAX_TAG_BYTES:
        return
    # Expat defers parsing after a large tag, so its buffer may also hold complete tags.
    parser.SetReparseDeferralEnabled(False)  # noqa: FBT003
    parser.Parse(b"")
    parser.SetReparseDeferralEnabled(True)  # noqa: FBT003
    if byte_count - parser.CurrentByteIndex > MAX_TAG_BYTES:
        raise InvalidReportError(f"it has an XML tag over the limit of {MAX_TAG_BYTES:,} bytes")


def _reject_doctype(*_declaration: object) -> None:
    """Stop the parser before a DTD can declare an entity."""
    raise InvalidReportError("it has a DOCTYPE declaration, which could define entities")


def _read_chunks(stream: io.BufferedReader) -> Iterator[bytes]:
    """Yield the report as UTF-8, with U+FFFD for each character that XML forbids.

    Runners copy test output into reports, including control characters and invalid byte sequences.
    """
    encoding = _detect_encoding(stream.peek())
    try:
        reader = io.TextIOWrapper(stream, encoding, errors="replace", newline="")
    except LookupError:
        raise InvalidReportError(f"it declares the unknown encoding {encoding!r}") from None
    with reader:
        remainder = ""
        while text := reader.read(CHUNK_CHARACTERS):
            complete_text, remainder = _split_partial_reference(remainder + text)
            complete_text = _CHARACTER_REFERENCE.sub(_sanitize_reference, complete_text)
            yield _ILLEGAL_CHARACTER.sub(_REPLACEMENT_CHARACTER, complete_text).encode(errors="replace")
        yield remainder.encode()


def _detect_encoding(prefix: bytes) -> str:
    if prefix.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    declaration = _ENCODING_DECLARATION.match(prefix)
    # A declaration that matches as ASCII is not in UTF-16 or UTF-32, whichever it names.
    if declaration and not declaration[1].lower().startswith(b"utf"):
        return declaration[1].decode()
    return "utf-8-sig"


def _split_partial_reference(text: str) -> tuple[str, str]:
    """Split off the end of `text` if it may be a character reference that continues in the next chunk."""
    index = text.rfind("&")
    if index >= 0 and _PARTIAL_REFERENCE.fullmatch(text, index):
        return text[:index], text[index:]
    return text, ""


def _sanitize_reference(reference: re.Match[str]) -> str:
    code_point = int(reference[1], 16) if reference[1] else int(reference[2])
    is_character = code_point <= 0x10FFFF and not 0xD800 <= code_point <= 0xDFFF
    if is_character and not _ILLEGAL_CHARACTER.match(chr(code_point)):
        return reference[0]
    return _REPLACEMENT_CHARACTER

"""The streaming JUnit parser: what it reads, what it rejects, and how much memory it uses."""

import io
import tracemalloc

import pytest

from orchestrator.gate import junit_parser
from orchestrator.gate.junit_parser import InvalidReportError, parse_report
from tests.gate.junit_reports import build_case, build_failed_case, build_report

MEGABYTE = 1_000_000


def parse_outcomes(report):
    content = report if isinstance(report, bytes) else report.encode()
    suites = parse_report(io.BufferedReader(io.BytesIO(content)))
    return {case.name: case.outcome for suite in suites for case in suite.cases}


@pytest.mark.parametrize(
    "text", [b"\x07", b"\x1b[31m", b"\x00", b"\xff\xc3", "\uffff".encode(), b"&#7;", b"&#x1B;", b"&#xD83D;"]
)
def test_characters_that_xml_forbids_are_tolerated(text):
    template = build_report(build_case("a", '<failure message="TEXT">TEXT<![CDATA[TEXT]]></failure>'))

    assert parse_outcomes(template.encode().replace(b"TEXT", text)) == {"calc::a": "failed"}


@pytest.mark.parametrize("chunk_characters", range(1, 8))
def test_character_references_may_span_chunks(monkeypatch, chunk_characters):
    monkeypatch.setattr(junit_parser, "CHUNK_CHARACTERS", chunk_characters)

    assert parse_outcomes(build_report(build_case("&#233;&amp;&#x1B;"))) == {"calc::é&\ufffd": "passed"}


@pytest.mark.parametrize(
    ("declared_encoding", "actual_encoding"),
    [("UTF-8", "utf-8-sig"), ("UTF-16", "utf-16"), ("ISO-8859-1", "latin-1"), ("utf-16", "utf-8")],
)
def test_names_are_decoded(declared_encoding, actual_encoding):
    report = f'<?xml version="1.0" encoding="{declared_encoding}"?>{build_report(build_case("é"))}'

    assert parse_outcomes(report.encode(actual_encoding)) == {"calc::é": "passed"}


@pytest.mark.parametrize(
    ("children", "expected_outcome"),
    [
        ("<error/>", "failed"),
        ("<skipped/>", "skipped"),
        ("<failure/><skipped/>", "failed"),
        ("<rerunFailure/>", "failed"),
        ("<system-out><error/></system-out>", "passed"),
    ],
)
def test_direct_children_decide_the_outcome(children, expected_outcome):
    assert parse_outcomes(build_report(build_case("a", children))) == {"calc::a": expected_outcome}


def test_cases_are_read_at_any_depth():
    nested_suites = f"<testsuite>{build_report(build_case('deep'))}</testsuite>"
    report = f"<testsuites>{build_failed_case('top')}{nested_suites}</testsuites>"

    assert parse_outcomes(report) == {"calc::top": "failed", "calc::deep": "passed"}


def test_suite_level_error_is_a_failed_test():
    assert parse_outcomes(build_report(build_case("a"), "<error/>")) == {"calc::a": "passed", "calc": "failed"}


@pytest.mark.parametrize(
    ("report", "expected_message"),
    [
        ("", "truncated or malformed"),
        (build_report(build_case("a"))[:-3], "truncated or malformed"),
        (build_report(build_case("a")) + build_report(build_failed_case("b")), "truncated or malformed"),
        ("<html/>", "root element is <html>"),
        ('<?xml version="1.0" encoding="martian"?><testsuite/>', "unknown encoding 'martian'"),
        ('<!DOCTYPE x [<!ENTITY e "text">]>' + build_report(build_case("&e;")), "DOCTYPE"),
        ('<!DOCTYPE x SYSTEM "entities.dtd">' + build_report(build_case("a")), "DOCTYPE"),
    ],
)
def test_invalid_report_is_rejected(report, expected_message):
    with pytest.raises(InvalidReportError, match=expected_message):
        parse_outcomes(report)


def test_tag_over_the_limit_is_rejected(monkeypatch):
    monkeypatch.setattr(junit_parser, "MAX_TAG_BYTES", MEGABYTE)

    with pytest.raises(InvalidReportError, match="over the limit of 1,000,000 bytes"):
        parse_outcomes(build_report(build_case("a", f'<failure message="{"x" * 3 * MEGABYTE}"/>')))


def test_tag_under_the_limit_is_read_when_much_text_follows(monkeypatch):
    monkeypatch.setattr(junit_parser, "MAX_TAG_BYTES", 3 * MEGABYTE)
    failure = f'<failure message="{"x" * 2_900_000}">{"y" * 6 * MEGABYTE}</failure>'

    assert parse_outcomes(build_report(build_case("a", failure))) == {"calc::a": "failed"}


@pytest.mark.parametrize("wrapper", ["<failure>TEXT</failure>", "<failure><![CDATA[TEXT]]></failure>"])
def test_100_megabyte_text_node_is_not_held_in_memory(tmp_path, wrapper):
    prefix, suffix = build_report(build_case("a", wrapper)).split("TEXT")
    report_path = tmp_path / "report.xml"
    with report_path.open("w") as stream:
        stream.writelines([prefix, *["x" * MEGABYTE] * 100, suffix])

    tracemalloc.start()  # Expat allocates through Python's allocator, so its buffers are traced too.
    try:
        with report_path.open("rb") as stream:
            suites = parse_report(stream)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        report_path.unlink()

    assert suites[-1].cases[0].outcome == "failed"
    assert peak_bytes < 10 * MEGABYTE

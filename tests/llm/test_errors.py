"""Endpoint failures: which are retried, after what delay, and at what cost."""

import json
import time
from email.utils import formatdate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.errors import AttemptFailedError, RetryLaterError, RunAbortedError
from orchestrator.llm.errors import MAX_RETRIES, MAX_RETRY_DELAY_SECONDS, ModelApiError, TransientModelError
from orchestrator.llm.mock_server import RawResponse
from tests.harness import BlockedReply, ScriptedModel, call_finish, find_free_port, get_prompt, reply_with_text
from tests.harness.agent import AgentHarness, call_echo
from tests.harness.model import API_KEY, alter_stream, build_error_response, reply_in_order, set_stop_reason

STREAM_HEADERS = {"Content-Type": "text/event-stream"}
OVERLOADED_ERROR = {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}
QUOTA_RESET_SECONDS = 3 * 3600
CREDIT_MESSAGE = (
    "This needs more credits, or fewer max_tokens. You requested up to 32000 tokens, but can only afford {}."
)


def call_echo_with_json(arguments_json):
    def replace_arguments(events):
        events[2]["delta"]["partial_json"] = arguments_json
        return events

    return alter_stream(call_echo("a"), replace_arguments)


def close_connection_early(request):
    partial_stream = alter_stream(call_echo("a"), lambda events: events[:3])(request)
    return RawResponse(partial_stream.body, headers=STREAM_HEADERS | {"Content-Length": "99999", "Connection": "close"})


UNBILLED_FAILURES = {
    "429": build_error_response(429, "Too many tokens per minute: the input exceeds your token limit"),
    "500": build_error_response(500, "Internal error while thinking about max_tokens"),
    "502-from-proxy": RawResponse(b"<html>Bad gateway</html>", 502, {"Content-Type": "text/html"}),
    "504": build_error_response(504, "upstream request failed: context deadline exceeded"),
    "529": RawResponse(json.dumps(OVERLOADED_ERROR).encode(), 529),
    "empty-body": RawResponse(b""),
    "empty-stream": RawResponse(b"", headers=STREAM_HEADERS),
    "invalid-json": RawResponse(b"event: message_start\ndata: {\n\n", headers=STREAM_HEADERS),
    "delta-before-start": alter_stream(call_echo("a"), lambda events: events[2:]),
}
BILLED_FAILURES = {
    "error-in-stream": alter_stream(call_echo("a"), lambda events: [*events[:4], OVERLOADED_ERROR]),
    "incomplete-stream": alter_stream(call_echo("a"), lambda events: events[:4]),
    "closed-connection": close_connection_early,
    "incomplete-arguments": call_echo_with_json('{"text": "a'),
    "non-object-arguments": call_echo_with_json('["a"]'),
    "max-tokens": set_stop_reason(call_echo("a"), "max_tokens"),
}
FAILURES = UNBILLED_FAILURES | BILLED_FAILURES


def run_with_one_failure(model, failure_name):
    model.responder = reply_in_order(FAILURES[failure_name], call_finish("Done"))
    harness = AgentHarness(model.url)
    assert harness.run().report.summary == "Done"
    return harness


@pytest.mark.parametrize("failure_name", FAILURES)
def test_failed_call_is_retried_without_side_effects(model, failure_name):
    harness = run_with_one_failure(model, failure_name)

    failed_request, retry = model.requests
    assert failed_request.body["messages"] == retry.body["messages"]
    assert not harness.echoed_texts
    assert len(harness.notices) == 1


@pytest.mark.parametrize("failure_name", FAILURES)
def test_failed_call_is_counted_if_it_was_billed(model, failure_name):
    harness = run_with_one_failure(model, failure_name)

    billed_call_count = 2 if failure_name in BILLED_FAILURES else 1
    assert harness.usage.input_tokens == len(model.requests[-1].raw_body) // 4 * billed_call_count


def test_silent_endpoint_times_out(model):
    model.responder = reply_in_order(BlockedReply(reply_with_text("Too late")), call_finish())
    harness = AgentHarness(model.url, timeout_ms=300)

    assert harness.run().report
    assert "API_TIMEOUT_MS" in harness.notices[0]


def test_backoff_grows_until_the_worker_is_released():
    harness = AgentHarness(f"http://user:password@127.0.0.1:{find_free_port()}")

    with pytest.raises(RetryLaterError, match=r"http://127.0.0.1:\d+ is failing .*refused"):
        harness.run()

    delays = harness.cancelled.timeouts
    assert len(delays) == MAX_RETRIES
    assert delays[:5] == sorted(delays[:5])
    assert delays[0] <= 0.5
    assert delays[-1] >= 4


def test_short_retry_after_keeps_the_worker(model):
    model.responder = reply_in_order(
        build_error_response(429, "Slow down", {"retry-after": "7"}),
        build_error_response(429, "Slow down", {"retry-after-ms": "2500"}),
        call_finish(),
    )
    harness = AgentHarness(model.url)

    harness.run()

    assert harness.cancelled.timeouts == [7, 2.5]


@pytest.mark.parametrize(
    "build_headers",
    [
        lambda reset_time: {"retry-after": str(QUOTA_RESET_SECONDS)},
        lambda reset_time: {"retry-after": formatdate(reset_time, usegmt=True)},
        lambda reset_time: {
            "anthropic-ratelimit-unified-status": "rejected",
            "anthropic-ratelimit-unified-reset": str(reset_time),
        },
    ],
    ids=["seconds", "date", "subscription"],
)
def test_quota_header_sets_the_retry_delay(model, build_headers):
    reset_time = int(time.time()) + QUOTA_RESET_SECONDS
    model.responder = lambda request: build_error_response(429, "Quota", build_headers(reset_time))

    with pytest.raises(RetryLaterError) as raised:
        AgentHarness(model.url).run()

    assert raised.value.delay_seconds == pytest.approx(QUOTA_RESET_SECONDS, abs=120)
    assert len(model.requests) == 1


@pytest.mark.parametrize("status", [403, 429])
def test_quota_message_without_a_header_releases_the_worker(model, status):
    message = "Usage limit reached for 5 hour. It will reset at 2027-01-05 18:00:00"
    model.responder = lambda request: build_error_response(status, message)

    with pytest.raises(RetryLaterError, match="will reset"):
        AgentHarness(model.url).run()

    assert len(model.requests) == 1


NESTED_ERRORS = st.recursive(st.none() | st.text(), lambda children: st.dictionaries(st.just("error"), children))


@given(
    status=st.sampled_from([200, 400, 429, 503]),
    body=st.text() | NESTED_ERRORS.map(json.dumps),
    retry_after=st.text() | st.floats().map(str),
)
def test_any_error_response_gives_a_finite_delay(status, body, retry_after):
    error = ModelApiError.parse(status, body, {"retry-after": retry_after})
    try:
        assert 0 < TransientModelError(str(error), error.retry_after).get_retry_delay(1) <= MAX_RETRY_DELAY_SECONDS
    except RetryLaterError as retry:
        assert MAX_RETRY_DELAY_SECONDS < retry.delay_seconds < 10 * 86400


@pytest.mark.parametrize(
    ("response", "expected_message"),
    [
        (build_error_response(401, f"invalid key {API_KEY}"), r"rejected the key \(401: invalid key \*\*\*\)"),
        (build_error_response(429, "Limit", details={"error_code": "enforced_spend_limit_reached"}), "no credit left"),
        (build_error_response(400, "Your credit balance is too low"), "no credit left"),
        (build_error_response(429, "Recharge", code="1113"), "no credit left"),
        (build_error_response(429, "Your plan has expired", code="1309"), "no credit left"),
        (build_error_response(429, "Suspended", type="exceeded_current_quota_error"), "no credit left"),
        (build_error_response(403, "You've reached your usage limit for this billing cycle."), "no credit left"),
        (build_error_response(402, CREDIT_MESSAGE.format("367")), "no credit left"),
        (build_error_response(404, "model: nonesuch"), "ANTHROPIC_MODEL"),
        (RawResponse(b"Not Found", 404), "/v1/messages: check ANTHROPIC_BASE_URL"),
        (RawResponse(b"<html>Welcome</html>", headers={"Content-Type": "text/html"}), "web page.*ANTHROPIC_BASE_URL"),
    ],
)
def test_permanent_error_aborts_the_run_without_a_retry(model, response, expected_message):
    model.responder = lambda request: response

    with pytest.raises(RunAbortedError, match=expected_message) as raised:
        AgentHarness(model.url).run()

    assert not isinstance(raised.value, AttemptFailedError)
    assert len(model.requests) == 1


def test_content_rejection_fails_only_the_attempt(model):
    model.responder = lambda request: build_error_response(400, "Output blocked by content filtering policy")

    with pytest.raises(AttemptFailedError, match="content filtering"):
        AgentHarness(model.url).run()


def test_redirect_is_not_followed(model):
    with ScriptedModel() as redirect_target:
        model.responder = lambda request: RawResponse(b"", 307, {"Location": redirect_target.url})
        with pytest.raises(RunAbortedError, match=f"redirects to {redirect_target.url}"):
            AgentHarness(model.url).run()

    assert not redirect_target.requests


def test_max_tokens_doubles_up_to_the_endpoint_limit(model):
    def create_reply(request):
        max_tokens = request.body["max_tokens"]
        if max_tokens > 3000:
            return build_error_response(400, f"max_tokens: {max_tokens} > 3000, the most for claude-x-20270101")
        if "Do less" in get_prompt(request):
            return call_finish()
        return set_stop_reason(call_echo("a"), "max_tokens")(request)

    model.responder = create_reply

    assert AgentHarness(model.url, max_tokens=1000).run().report
    assert [request.body["max_tokens"] for request in model.requests] == [1000, 2000, 4000, 3000, 3000]


@pytest.mark.parametrize(
    ("failure_name", "expected_message"), [("max-tokens", "output budget"), ("incomplete-arguments", "not valid JSON")]
)
def test_repeated_incomplete_replies_end_the_step(model, failure_name, expected_message):
    model.responder = BILLED_FAILURES[failure_name]

    assert expected_message in AgentHarness(model.url).run().error_message


def test_low_credit_lowers_max_tokens_for_one_call(model):
    rejection = build_error_response(402, CREDIT_MESSAGE.format("9,590"))
    model.responder = reply_in_order(rejection, call_echo("a"), call_finish())

    assert AgentHarness(model.url).run().report
    assert [request.body["max_tokens"] for request in model.requests] == [32000, 9590, 32000]


def test_reply_truncated_by_low_credit_is_not_repeated(model):
    rejection = build_error_response(402, CREDIT_MESSAGE.format("2000"))
    model.responder = reply_in_order(rejection, set_stop_reason(call_echo("a"), "max_tokens"))
    harness = AgentHarness(model.url)

    with pytest.raises(RunAbortedError, match="no credit left"):
        harness.run()

    assert len(model.requests) == 2
    assert harness.usage.output_tokens > 0

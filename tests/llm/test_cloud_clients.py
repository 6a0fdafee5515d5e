"""Bedrock, Vertex and Foundry, with static credentials and loopback URLs."""

import base64
import json
import os
import struct
import zlib

import pytest
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from orchestrator.errors import RunAbortedError
from orchestrator.llm.mock_server import RawResponse, RecordedRequest, build_stream_response, generate_stream_events
from orchestrator.llm.model_resolution import resolve_model
from orchestrator.sandbox.environment import get_inherited_environment
from orchestrator.scenario import SandboxConfig
from orchestrator.services.private_workers import _compute_fingerprint
from orchestrator.settings import load_settings, save_settings
from tests.harness import call_finish
from tests.harness.agent import AgentHarness
from tests.harness.http_server import MockHttpServer

AWS_KEYS = {
    "AWS_ACCESS_KEY_ID": "AKIATESTTESTTEST",
    "AWS_SECRET_ACCESS_KEY": "test-secret-key",
    "AWS_SESSION_TOKEN": "test-session-token",
}
CLOUD_VARIABLES = {
    "BEDROCK": {"AWS_REGION": "us-east-1"},
    "VERTEX": {"CLOUD_ML_REGION": "global", "ANTHROPIC_VERTEX_PROJECT_ID": "my-project"},
    "FOUNDRY": {},
}
EVENTS = list(generate_stream_events(call_finish("Done"), RecordedRequest("", {}, b'{"model": "any"}')))


def encode_frame(headers, payload):
    """Return one message of an AWS event stream."""
    header_bytes = b"".join(
        struct.pack("B", len(name)) + name.encode() + struct.pack(">BH", 7, len(value)) + value.encode()
        for name, value in headers.items()
    )
    payload_bytes = json.dumps(payload).encode()
    prelude = struct.pack(">II", 16 + len(header_bytes) + len(payload_bytes), len(header_bytes))
    frame = prelude + struct.pack(">I", zlib.crc32(prelude)) + header_bytes + payload_bytes
    return frame + struct.pack(">I", zlib.crc32(frame))


def build_bedrock_response(events, trailer=b""):
    headers = {":message-type": "event", ":event-type": "chunk"}
    frames = [
        encode_frame(headers, {"bytes": base64.b64encode(json.dumps(event).encode()).decode()}) for event in events
    ]
    return RawResponse(b"".join(frames) + trailer, headers={"Content-Type": "application/vnd.amazon.eventstream"})


@pytest.fixture
def create_harness(model):
    """Return a function that selects a cloud as a Claude Code user does, and returns a harness for it."""

    def create(cloud, **variables):
        # The path is unique, because the process keeps one SDK client for each provider.
        base_url = f"{model.url}/{os.urandom(4).hex()}"
        os.environ.update({f"CLAUDE_CODE_USE_{cloud}": "1", f"ANTHROPIC_{cloud}_BASE_URL": base_url})
        os.environ.update({"ANTHROPIC_API_KEY": "key-for-anthropic"} | CLOUD_VARIABLES[cloud] | variables)
        response = build_bedrock_response(EVENTS) if cloud == "BEDROCK" else build_stream_response(EVENTS)
        model.responder = lambda request: response
        harness = AgentHarness(model.url)
        harness.endpoint = resolve_model(load_settings(), {}, "solo", "main")
        return harness

    return create


@pytest.fixture
def send_request(model, create_harness):
    def send(cloud, **variables):
        assert create_harness(cloud, **variables).run().report.summary == "Done"
        (request,) = model.requests
        assert "key-for-anthropic" not in str(request.headers)
        return request

    return send


def test_bedrock_request_is_signed(model, send_request):
    request = send_request("BEDROCK", **AWS_KEYS)

    authorization = request.headers["authorization"]
    signed_names = authorization.partition("SignedHeaders=")[2].partition(",")[0].split(";")
    headers = {name: request.headers[name] for name in signed_names}
    received = AWSRequest("POST", model.url + request.path, headers, request.raw_body)
    received.context["timestamp"] = request.headers["x-amz-date"]
    signer = SigV4Auth(Credentials(*AWS_KEYS.values()), "bedrock", "us-east-1")
    signature = signer.signature(signer.string_to_sign(received, signer.canonical_request(received)), received)
    assert authorization.endswith(f"Signature={signature}")


def test_bedrock_request_has_its_own_format(send_request):
    request = send_request("BEDROCK", AWS_BEARER_TOKEN_BEDROCK="test-token", ANTHROPIC_CUSTOM_HEADERS="X-Team: a")

    assert request.path.endswith("/model/us.anthropic.claude-sonnet-5-6/invoke-with-response-stream")
    assert (request.headers["authorization"], request.headers["x-team"]) == ("Bearer test-token", "a")
    assert request.body["anthropic_beta"] == ["thinking-display-updates-2026-08-18"]
    assert not request.body.keys() & {"model", "stream"}


def test_bedrock_uses_the_profile(home, send_request):
    (home / ".aws").mkdir()
    (home / ".aws/credentials").write_text("[work]\naws_access_key_id = AKIAWORK\naws_secret_access_key = secret\n")

    assert "Credential=AKIAWORK/" in send_request("BEDROCK", AWS_PROFILE="work").headers["authorization"]


@pytest.mark.parametrize(
    "trailer",
    [
        encode_frame(
            {":message-type": "exception", ":exception-type": "throttlingException"}, {"message": "Slow down"}
        ),
        encode_frame({}, {})[:-1] + b"?",
    ],
    ids=["exception", "wrong-checksum"],
)
def test_broken_bedrock_stream_is_retried(model, create_harness, trailer):
    harness = create_harness("BEDROCK", **AWS_KEYS)
    responses = iter([build_bedrock_response(EVENTS[:2], trailer), build_bedrock_response(EVENTS)])
    model.responder = lambda request: next(responses)

    assert harness.run().report
    assert len(harness.notices) == 1


def test_echoed_credentials_are_redacted(model, create_harness):
    harness = create_harness("BEDROCK", **AWS_KEYS)
    model.responder = lambda request: RawResponse(
        json.dumps({"message": request.headers["x-amz-security-token"]}).encode(), 403
    )

    with pytest.raises(RunAbortedError, match=r"rejected the credentials \(403: \*\*\*\)"):
        harness.run()


@pytest.mark.parametrize(
    ("cloud", "variables", "expected_hint"),
    [
        ("BEDROCK", {"AWS_PROFILE": "missing"}, "AWS_PROFILE"),
        ("VERTEX", {"GOOGLE_APPLICATION_CREDENTIALS": "missing.json"}, "GOOGLE_APPLICATION_CREDENTIALS"),
    ],
)
def test_missing_credentials_abort_the_run(create_harness, cloud, variables, expected_hint):
    with pytest.raises(RunAbortedError, match=f"no valid credentials.*{expected_hint}"):
        create_harness(cloud, **variables).run()


@pytest.mark.parametrize("is_exported", [True, False], ids=["environment", "claude-code-settings"])
def test_vertex_exchanges_the_service_account_key(home, tmp_path, send_request, is_exported):
    key = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    credentials_path = tmp_path / "account.json"
    with MockHttpServer() as token_server:
        token = json.dumps({"access_token": "test-token", "expires_in": 3600})
        token_server.handlers["/token"] = lambda request: request.send(token)
        account = {"type": "service_account", "client_email": "test@example.invalid", "private_key": key.decode()}
        credentials_path.write_text(json.dumps(account | {"token_uri": f"{token_server.url}/token", "project_id": "p"}))

        variables = {"GOOGLE_APPLICATION_CREDENTIALS": str(credentials_path)}
        (home / ".claude").mkdir()
        (home / ".claude/settings.json").write_text(json.dumps({"env": {} if is_exported else variables}))

        request = send_request("VERTEX", **variables) if is_exported else send_request("VERTEX")

    assert request.headers["authorization"] == "Bearer test-token"
    assert request.path.endswith(
        "/projects/my-project/locations/global/publishers/anthropic/models/claude-sonnet-5-6:streamRawPredict"
    )


@pytest.mark.parametrize("cloud", CLOUD_VARIABLES)
def test_gateway_needs_no_cloud_login(send_request, cloud):
    variables = {f"CLAUDE_CODE_SKIP_{cloud}_AUTH": "1", "ANTHROPIC_CUSTOM_HEADERS": "Authorization: Bearer gateway"}

    assert send_request(cloud, **variables).headers["authorization"] == "Bearer gateway"


def test_foundry_receives_its_api_key(send_request):
    request = send_request("FOUNDRY", ANTHROPIC_FOUNDRY_API_KEY="test-key")

    assert request.path.endswith("/v1/messages")
    assert request.headers["x-api-key"] == "test-key"


def test_foundry_uses_the_azure_login(tmp_path, send_request):
    program = tmp_path / "az"
    program.write_text("""#!/bin/sh\necho '{"accessToken": "test-token", "expires_on": 4000000000}'\n""")
    program.chmod(0o755)

    request = send_request("FOUNDRY", PATH=f"{tmp_path}:{os.environ['PATH']}")

    assert request.headers["authorization"] == "Bearer test-token"


def test_sandbox_env_cannot_pass_the_credentials_of_a_provider():
    os.environ.update(AWS_KEYS)
    sandbox = SandboxConfig(env=tuple(AWS_KEYS))
    assert AWS_KEYS.items() <= get_inherited_environment(sandbox).items()

    save_settings(providers={"aws": {"api": "bedrock", "region": "us-east-1"}})

    assert not AWS_KEYS.keys() & get_inherited_environment(sandbox).keys()


@pytest.mark.parametrize("name", ["AWS_SESSION_TOKEN", "GOOGLE_APPLICATION_CREDENTIALS", "AZURE_CLIENT_SECRET"])
def test_credential_variable_changes_the_worker_fingerprint(name):
    fingerprint = _compute_fingerprint(load_settings(), SandboxConfig())

    os.environ[name] = "other"

    assert _compute_fingerprint(load_settings(), SandboxConfig()) != fingerprint


def test_saved_secret_changes_the_worker_fingerprint():
    fingerprints = set()
    for token in ("first", "second"):
        save_settings(providers={"aws": {"api": "bedrock", "region": "us-east-1", "token": token}})
        fingerprints.add(_compute_fingerprint(load_settings(), SandboxConfig()))

    assert len(fingerprints) == 2

"""The SDK is imported lazily only in a process that allows it. Each test runs in a new interpreter."""

import os
import subprocess
import sys

from tests.harness import reply_with_text

ALLOW_PARTIAL_IMPORTS = """
from orchestrator import startup
startup.allow_partial_imports()
"""
CALL_MODEL = """
import sys
from orchestrator import api
assert "The summary." in api.search("money")
"""


def run_python(source, env=None):
    process = subprocess.run(
        [sys.executable, "-c", source], env=os.environ | (env or {}), capture_output=True, text=True
    )
    assert process.returncode == 0, process.stderr


def test_library_user_keeps_the_whole_sdk(model, search_engine):
    model.responder = lambda request: reply_with_text("The summary.")
    assertions = """
import anthropic
assert {"Anthropic", "AsyncAnthropic", "AnthropicVertex"} <= set(dir(anthropic))
assert "Message" in dir(anthropic.types)
assert sys.modules.get("anthropic._vendor.httpx_aiohttp", "not imported") is not None
"""

    run_python(CALL_MODEL + assertions, model.env)


def test_partial_import_skips_unused_modules(model, search_engine):
    model.responder = lambda request: reply_with_text("The summary.")
    assertions = """
assert "anthropic._client" in sys.modules
assert not [name for name in sys.modules if name.startswith("anthropic.resources")]
assert "anthropic.types.message_param" not in sys.modules
"""

    run_python(ALLOW_PARTIAL_IMPORTS + CALL_MODEL + assertions, model.env)


def test_deferred_tracing_function_is_called():
    source = """
from unittest import mock
from orchestrator.llm import sdk_import
sdk_import.prepare_sdk_import()
import anthropic
span = mock.Mock(**{"is_recording.return_value": False})
anthropic.Anthropic(api_key="key")._finish_api_call_span(span, mock.Mock(response=None))
span.is_recording.assert_called()
"""

    run_python(ALLOW_PARTIAL_IMPORTS + source)


def test_importing_the_client_leaves_the_sdk_alone():
    source = """
import sys
import orchestrator.llm.client
assert not [name for name in sys.modules if name.startswith("anthropic")]
"""

    run_python(ALLOW_PARTIAL_IMPORTS + source)


def test_partial_import_loads_other_names_on_demand():
    source = """
import sys
from orchestrator.llm.sdk_import import prepare_sdk_import
prepare_sdk_import()
import anthropic
client = anthropic.Anthropic(api_key="key")
assert not [name for name in sys.modules if name.startswith("anthropic.resources")]

from anthropic.types import Message
from anthropic import *
assert anthropic.types.message.Message is Message
assert Anthropic is type(client) and anthropic.AnthropicVertex and client.messages
assert not hasattr(anthropic.types.shared, "NoSuchName")
"""

    run_python(ALLOW_PARTIAL_IMPORTS + source)

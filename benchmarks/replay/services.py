"""The private Redis, worker and model endpoint of the scripted runs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from orchestrator import api
from orchestrator.llm.mock_server import MockModelServer, Responder, create_script_responder

_USER_SETTING_PREFIXES = ("ANTHROPIC_", "CLAUDE_", "ORCHESTRATOR_")


class ScriptedServices:
    """Services with their own `state_directory`, so that scripted runs use none of the user's keys or settings."""

    def __init__(self, state_directory: Path, model_server: MockModelServer) -> None:
        self._state_directory = state_directory
        self._model_server = model_server

    @contextmanager
    def connect(self, responder: Responder | None = None) -> Iterator[None]:
        """Point this process's API calls at these services, and let `responder` answer as the model."""
        if responder:
            self._model_server.create_reply = responder
        environment = {name: value for name, value in os.environ.items() if not name.startswith(_USER_SETTING_PREFIXES)}
        environment |= {
            "ORCHESTRATOR_HOME": str(self._state_directory),
            "ANTHROPIC_BASE_URL": self._model_server.url,
            "ANTHROPIC_API_KEY": "scripted",
        }
        with mock.patch.dict(os.environ, environment, clear=True):
            yield


@contextmanager
def open_scripted_services(state_directory: Path) -> Iterator[ScriptedServices]:
    """Yield services that the first run starts, and stop them afterwards."""
    with MockModelServer(create_script_responder(())) as model_server:
        services = ScriptedServices(state_directory, model_server)
        try:
            yield services
        finally:
            with services.connect():
                api.stop_services()

"""Words each refused connection as a sentence that names the key that would allow it."""

import logging
import threading
from pathlib import Path
from urllib.parse import urlsplit

from orchestrator.errors import OrchestratorError
from orchestrator.paths import PRIVATE_REDIS_URL_FILE
from orchestrator.records.check_results import SandboxDenial
from orchestrator.sandbox.network.indexes.model import DEFAULT_PORTS, HOST_PATTERN, Origin
from orchestrator.settings import load_settings

logger = logging.getLogger(__name__)

MAX_REFUSALS = 8
_DEFAULT_REDIS_PORT = 6379
_LISTEN_STATE = "0A"
_LOOPBACK_OR_WILDCARD = ("0100007F", "0" * 8, "0" * 24 + "01000000", "0" * 32, "0" * 16 + "FFFF00000100007F")


class RefusalLog:
    """The refusals of one gateway that no command has reported yet. It is thread-safe."""

    def __init__(self, config_key: str) -> None:
        self._config_key = config_key
        self._lock = threading.Lock()
        self._subject_by_description: dict[str, str] = {}
        self._loopback_ports: set[int] = set()

    def add_refusal(self, subject: str, description: str) -> None:
        with self._lock:
            if len(self._subject_by_description) <= MAX_REFUSALS:
                self._subject_by_description[description] = subject

    def add_host(self, host: str, port: int | None = None, reason: str = "") -> None:
        """Record a host, or a port of it, that is not on the allow list."""
        if not HOST_PATTERN.fullmatch(host):
            self.add_refusal("network", "The sandbox refused a connection that has no valid host name.")
            return
        entry = _format_entry(host, port)
        self.add_refusal(
            entry,
            f"The sandbox refused a connection to {entry}{reason}. "
            f"To allow it, set `{self._config_key}.network: [{entry}]`.",
        )

    def add_write_request(self, origin: Origin, method: str) -> str:
        """Record a request that could upload to an index or its download host, and return the description."""
        entry = _format_entry(origin.host, origin.port)
        description = (
            f"The sandbox refused a {method} request to {entry}, because commands may only download from it. "
            f"To allow uploads, set `{self._config_key}.network: [{entry}]`."
        )
        self.add_refusal(entry, description)
        return description

    def add_loopback_port(self, port: int) -> None:
        """Record a closed port of the sandbox's loopback. It is reported only if the host listens on it."""
        with self._lock:
            self._loopback_ports.add(port)

    def take_denials(self) -> list[SandboxDenial]:
        with self._lock:
            ports = self._loopback_ports
            self._loopback_ports = set()
        for port in sorted(ports & _list_listening_ports()) if ports else ():
            self.add_refusal(f"localhost:{port}", self._describe_loopback_port(port))
        with self._lock:
            refusals = list(self._subject_by_description.items())
            self._subject_by_description = {}
        if len(refusals) > MAX_REFUSALS:
            refusals[MAX_REFUSALS:] = [("The sandbox refused further connections.", "network")]
        return [SandboxDenial(subject=subject, description=description) for description, subject in refusals]

    def _describe_loopback_port(self, port: int) -> str:
        if port == _get_redis_port():
            return f"The sandbox refused a connection to port {port} of the host, which is the orchestrator's Redis."
        return (
            f"The sandbox refused a connection to port {port} of the host's loopback. "
            f"To allow it, set `{self._config_key}.ports: [{port}]`."
        )


def _format_entry(host: str, port: int | None) -> str:
    return host if port is None or port in DEFAULT_PORTS.values() else f"{host}:{port}"


def _list_listening_ports() -> set[int]:
    ports = set()
    for path in filter(Path.exists, (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))):
        for line in path.read_text().splitlines():
            _, local_address, _, state, *_ = line.split()
            address, _, port = local_address.partition(":")
            if state == _LISTEN_STATE and address in _LOOPBACK_OR_WILDCARD:
                ports.add(int(port, 16))
    return ports


def _get_redis_port() -> int | None:
    """Return the port of the cluster's Redis or of the private one, if there is one."""
    try:
        settings = load_settings()
    except OrchestratorError as error:
        logger.info("Assuming that Redis has its default port, because the settings are invalid: %s", error)
        return _DEFAULT_REDIS_PORT
    if settings.redis_url:
        return urlsplit(settings.redis_url.get_secret_value()).port or _DEFAULT_REDIS_PORT
    url_file = settings.home / PRIVATE_REDIS_URL_FILE
    return urlsplit(url_file.read_text()).port if url_file.exists() else None

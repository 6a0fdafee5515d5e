"""Redis servers and workers as processes that a test can kill, and a proxy that simulates a network partition."""

import secrets
import socket
import subprocess
import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol, Self

import redis

from orchestrator.services.redis_install import ensure_redis_server
from tests.harness.command import CLI_PATH, build_clean_environment
from tests.harness.polling import wait_until

PROGRAMS_DIRECTORY = Path(__file__).parents[2] / ".programs"
"""Where programs that are not on PATH are installed."""
PROXY_BUFFER_BYTES = 65536


class ModelServer(Protocol):
    """A model endpoint that a worker can use."""

    @property
    def env(self) -> dict[str, str]:
        """The environment variables that select it."""


def find_free_port() -> int:
    """Return a loopback port that the system assigned and that is now unbound."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class ServerProcess(ABC):
    """A process that runs and logs in its own directory. As a context manager, it is started and then killed."""

    process: subprocess.Popen[bytes]
    """Set by `start`."""

    def __init__(self, directory: Path | str) -> None:
        self.directory = Path(directory)

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            if hasattr(self, "process"):  # A process that did not become ready would outlive the test.
                self.kill()
            raise

    def __exit__(self, *_: object) -> None:
        self.kill()

    @abstractmethod
    def start(self) -> Self:
        """Start the process. It can be called again after `kill`."""

    def send_signal(self, signal_number: int) -> None:
        self.process.send_signal(signal_number)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    @property
    def log(self) -> str:
        """The standard output and standard error of all starts."""
        return (self.directory / "log").read_text(errors="replace")

    def _spawn_process(self, command: Sequence[str], env: Mapping[str, str] | None = None) -> None:
        self.directory.mkdir(parents=True, exist_ok=True)
        with (self.directory / "log").open("ab") as log_file:
            self.process = subprocess.Popen(
                command, cwd=self.directory, env=env, stdin=subprocess.DEVNULL, stdout=log_file, stderr=log_file
            )


class RedisServer(ServerProcess):
    """A Redis with a password and an append-only file. After `kill`, `start` restarts it with its data."""

    def __init__(self, directory: Path | str, *options: str, host: str = "127.0.0.1") -> None:
        super().__init__(directory)
        self.options = options
        self.host = host
        self.port = find_free_port()
        self.password = secrets.token_hex(8)
        self.url = f"redis://default:{self.password}@{host}:{self.port}/0"
        self.client = redis.Redis.from_url(self.url, protocol=2, retry=None)

    def start(self) -> Self:
        program = ensure_redis_server(PROGRAMS_DIRECTORY / "redis")
        network_options = ["--bind", self.host, "--port", str(self.port), "--requirepass", self.password]
        self._spawn_process([program, *network_options, "--appendonly", "yes", "--save", "", *self.options])
        wait_until(self._is_ready)
        return self

    def kill(self) -> None:
        self.client.close()
        super().kill()

    def _is_ready(self) -> bool:
        assert self.process.poll() is None, self.log
        try:
            return bool(self.client.ping())
        except redis.ConnectionError:
            return False


class Worker(ServerProcess):
    """`orchestrator worker` with its own HOME and state directory, as on another host."""

    def __init__(
        self,
        directory: Path | str,
        redis_url: str,
        model: ModelServer,
        concurrency: int = 16,
        prefix: Sequence[str] = (),
        **variables: str,
    ) -> None:
        """Prepare the worker. `prefix` is a command that wraps it, and `variables` are added to its environment."""
        super().__init__(directory)
        self.concurrency = concurrency
        self.prefix = prefix
        self.env = (
            build_clean_environment(self.directory) | model.env | {"ORCHESTRATOR_REDIS_URL": redis_url} | variables
        )
        self.home = Path(self.env["ORCHESTRATOR_HOME"])

    def start(self) -> Self:
        self._spawn_process([*self.prefix, CLI_PATH, "worker", "--concurrency", str(self.concurrency)], self.env)
        return self

    @property
    def name(self) -> str:
        """The worker's name, as `status` shows it."""
        return f"worker-{self.process.pid}@{socket.gethostname()}"


class TcpProxy:
    """A TCP proxy to a Redis. During a partition it forwards nothing, and neither side gets an error."""

    def __init__(self, server: RedisServer) -> None:
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._forwarding = threading.Event()
        self._sockets: set[socket.socket] = set()
        self.url = server.url.replace(f":{server.port}/", f":{self._listener.getsockname()[1]}/")

    def __enter__(self) -> Self:
        self._forwarding.set()
        threading.Thread(target=self._accept_connections, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        _shut_down_sockets(self._listener, *self._sockets)
        self._listener.close()
        self._forwarding.set()

    def start_partition(self) -> None:
        """Start a partition."""
        self._forwarding.clear()

    def end_partition(self, *, reset: bool = False) -> None:
        """End the partition. With `reset`, drop all connections, and with them the requests and replies in flight."""
        if reset:
            _shut_down_sockets(*self._sockets)
        self._forwarding.set()

    def _accept_connections(self) -> None:
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve_connection, args=(client,), daemon=True).start()

    def _serve_connection(self, client: socket.socket) -> None:
        with client, suppress(OSError), socket.create_connection((self._server.host, self._server.port)) as upstream:
            self._sockets |= {client, upstream}
            reply_thread = threading.Thread(target=self._forward_data, args=(upstream, client), daemon=True)
            reply_thread.start()
            self._forward_data(client, upstream)
            reply_thread.join()
            self._sockets -= {client, upstream}

    def _forward_data(self, source: socket.socket, target: socket.socket) -> None:
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(PROXY_BUFFER_BYTES):
                self._forwarding.wait()
                target.sendall(data)
        self._forwarding.wait()
        _shut_down_sockets(source, target)


def _shut_down_sockets(*sockets: socket.socket) -> None:
    for connection in sockets:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)

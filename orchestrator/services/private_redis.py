"""The private Redis: bound to loopback, with a password, and with an append-only file in the state directory."""

import atexit
import logging
import random
import secrets
import shlex
import shutil
import socket
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import IO
from urllib.parse import urlsplit

from orchestrator.errors import InfrastructureError
from orchestrator.filesystem import acquire_lock, is_locked, try_acquire_lock, write_private_file
from orchestrator.paths import PRIVATE_REDIS_URL_FILE
from orchestrator.sandbox.disk_space import is_disk_full_error, measure_disk_space
from orchestrator.services.detached import spawn_detached
from orchestrator.settings import Settings
from orchestrator.store import RedisConnection

logger = logging.getLogger(__name__)

START_TIMEOUT_SECONDS = 120
START_POLL_SECONDS = 0.01
MAX_START_ATTEMPTS = 2
MAX_PORT_ATTEMPTS = 200
# Below the ephemeral range, so that no outgoing connection takes the port between restarts.
_PORT_RANGE = range(20000, 32000)

_DIRECTORY_NAME, _URL_FILE = PRIVATE_REDIS_URL_FILE.parts
_PASSWORD_FILE = "password"
_CONFIG_FILE = "redis.conf"
_LOG_FILE = "redis.log"
_START_LOCK = "start.lock"  # Serializes starting and stopping.
_RUNNING_LOCK = "running.lock"  # Held by the server and its supervisor.
_IN_USE_LOCK = "in-use.lock"  # Shared by all client processes. redis_supervisor.py reads it.
_PINNED_MARKER = "pinned"  # Disables the idle shutdown. redis_supervisor.py reads it.
_DOWN_MARKER = "down"  # Disables automatic restarts.

_in_use_lock_by_directory: dict[Path, IO[bytes]] = {}


class ServicesStoppedError(InfrastructureError):
    """`down` has stopped the services that this process was using."""


def has_private_redis(settings: Settings) -> bool:
    """Return whether a private Redis was ever started in this state directory."""
    return (settings.home / _DIRECTORY_NAME / _URL_FILE).exists()


def ensure_private_redis(settings: Settings) -> str:
    """Start the private Redis if necessary, and return its URL. It is not idle while this process lives."""
    directory = settings.ensure_directory(_DIRECTORY_NAME)
    if directory not in _in_use_lock_by_directory:
        _in_use_lock_by_directory[directory] = acquire_lock(directory / _IN_USE_LOCK, shared=True)
        atexit.register(_in_use_lock_by_directory[directory].close)
    with acquire_lock(directory / _START_LOCK):
        (directory / _DOWN_MARKER).unlink(missing_ok=True)
        return _ensure_running(settings, directory)


def restart_private_redis(settings: Settings, url: str) -> None:
    """Restart the private Redis if it has crashed.

    Raises:
        ServicesStoppedError: `down` has stopped it, its directory is deleted, or it is no longer at `url`.
    """
    directory = settings.home / _DIRECTORY_NAME
    if directory.exists():
        with acquire_lock(directory / _START_LOCK):
            if not is_marked_down(settings) and _ensure_running(settings, directory) == url:
                return
    raise ServicesStoppedError("The services were stopped. To continue a run, use `orchestrator resume RUN`.")


def build_client_command(settings: Settings) -> str:
    """Return a shell command that opens redis-cli on the private Redis, which must have been started.

    The command reads the password from a file, because other processes can read a command line.
    """
    directory = settings.home / _DIRECTORY_NAME
    url = urlsplit((directory / _URL_FILE).read_text())
    _write_if_changed(directory / _PASSWORD_FILE, url.password or "")
    program = shutil.which("redis-cli", path=settings.home / "programs/bin") or "redis-cli"
    password_path = shlex.quote(str(directory / _PASSWORD_FILE))
    return f'REDISCLI_AUTH="$(cat {password_path})" {shlex.quote(program)} -h {url.hostname} -p {url.port}'


def is_marked_down(settings: Settings) -> bool:
    """Return whether `down` has run since the private Redis was last requested."""
    return (settings.home / _DIRECTORY_NAME / _DOWN_MARKER).exists()


def mark_down(settings: Settings) -> None:
    """Prevent the processes that are already running from restarting the services."""
    (settings.ensure_directory(_DIRECTORY_NAME) / _DOWN_MARKER).touch()


def disable_idle_shutdown(settings: Settings) -> None:
    """Keep the private Redis running until `down`, even if it is idle."""
    (settings.ensure_directory(_DIRECTORY_NAME) / _PINNED_MARKER).touch()


def stop_private_redis(settings: Settings) -> bool:
    """Stop the private Redis, and wait for it to exit. Return False if it was not running."""
    directory = settings.ensure_directory(_DIRECTORY_NAME)
    with acquire_lock(directory / _START_LOCK):
        if not is_locked(directory / _RUNNING_LOCK):
            return False
        with closing(RedisConnection((directory / _URL_FILE).read_text())) as redis:
            while is_locked(directory / _RUNNING_LOCK):  # A server that is still starting misses the first request.
                redis.shut_down_server()
                time.sleep(START_POLL_SECONDS)
        return True


def _ensure_running(settings: Settings, directory: Path) -> str:
    """Start the server unless it is running, and return its URL once it answers. The caller holds _START_LOCK."""
    deadline = time.monotonic() + START_TIMEOUT_SECONDS
    start_count = 0
    while time.monotonic() < deadline:
        if running_lock := try_acquire_lock(directory / _RUNNING_LOCK):
            with running_lock:
                if start_count == MAX_START_ATTEMPTS:
                    break
                start_count += 1
                try:
                    _start_server(settings, directory, running_lock)
                except OSError as error:
                    if is_disk_full_error(error):
                        raise _build_disk_full_error(directory) from error
                    raise
        url = (directory / _URL_FILE).read_text()
        with closing(RedisConnection(url)) as redis:
            if redis.is_reachable():
                return url
        time.sleep(START_POLL_SECONDS)
    if measure_disk_space(directory, probe=True).is_full:
        raise _build_disk_full_error(directory)
    log_path = directory / _LOG_FILE
    log_tail = "\n".join(log_path.read_text(errors="replace").splitlines()[-3:])
    raise InfrastructureError(f"The private Redis did not start. {log_path} ends with:\n{log_tail}")


def _build_disk_full_error(directory: Path) -> InfrastructureError:
    shortage = measure_disk_space(directory, probe=True).describe_shortage()
    return InfrastructureError(f"The private Redis can't start: {shortage}. Free space, and try again.")


def _start_server(settings: Settings, directory: Path, running_lock: IO[bytes]) -> None:
    # Not at the top: it imports asyncio, which would slow the start of every command.
    from orchestrator.services.redis_install import ensure_redis_server

    program = ensure_redis_server(settings.home / "programs")
    _write_configuration(directory)
    (directory / _PINNED_MARKER).unlink(missing_ok=True)
    supervisor = [sys.executable, "-I", "-S", str(Path(__file__).with_name("redis_supervisor.py"))]
    command = [*supervisor, str(settings.idle), str(running_lock.fileno()), program, _CONFIG_FILE]
    with (directory / _LOG_FILE).open("wb") as log_file:
        spawn_detached(command, directory=directory, log_file=log_file, lock_file=running_lock, env={})


def _write_configuration(directory: Path) -> None:
    """Write the server's configuration and URL. The previous password is kept, and the previous port if it is free."""
    url_path = directory / _URL_FILE
    previous_url = urlsplit(url_path.read_text() if url_path.exists() else "")
    password = previous_url.password or secrets.token_hex(24)
    port = _choose_port(previous_url.port)
    configuration = f'bind 127.0.0.1\nport {port}\nrequirepass {password}\nappendonly yes\nsave ""\ndir ./\n'
    _write_if_changed(directory / _CONFIG_FILE, configuration)
    _write_if_changed(url_path, f"redis://default:{password}@127.0.0.1:{port}/0")


def _write_if_changed(path: Path, text: str) -> None:
    """Write `text` unless the file already has it, so that a restart usually needs no free disk space."""
    if not path.exists() or path.read_text() != text:
        write_private_file(path, text.encode())


def _choose_port(previous_port: int | None) -> int:
    if previous_port:
        if _is_port_free(previous_port):
            return previous_port
        logger.info("Port %d is in use, so the private Redis moves to another port", previous_port)
    for port in random.sample(_PORT_RANGE, MAX_PORT_ATTEMPTS):
        if _is_port_free(port):
            return port
    raise InfrastructureError(
        f"The private Redis can't start: none of {MAX_PORT_ATTEMPTS} ports from {_PORT_RANGE[0]} to {_PORT_RANGE[-1]} "
        "could be bound on 127.0.0.1. Set ORCHESTRATOR_REDIS_URL to use another Redis."
    )


def _is_port_free(port: int) -> bool:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", port))
        except OSError:
            return False
    return True

"""A Redis connection that retries commands during an outage, and checks of the server's configuration."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import redis
from redis.backoff import NoBackoff
from redis.commands.core import Script
from redis.retry import Retry

from orchestrator.errors import InfrastructureError, InvalidInputError
from orchestrator.store.keys import GlobalKey
from orchestrator.text import truncate_line

logger = logging.getLogger(__name__)

type RedisValue = str | bytes | int | float
type RedisCommand = tuple[RedisValue, ...]

RETRY_INTERVAL_SECONDS = 0.25
OUTAGE_WARNING_SECONDS = 2
REDIS_CLIENT_ERRORS = (redis.RedisError,)
"""The exceptions of the client library. Celery's transport uses it too, and lets them propagate."""
_OUTAGE_ERRORS = (redis.ConnectionError, redis.TimeoutError, redis.ReadOnlyError, redis.OutOfMemoryError)
# redis-py has no exception classes for these two error codes.
_PERSISTENCE_ERROR_CODE = "MISCONF"
_BUSY_SCRIPT_ERROR_CODE = "BUSY "
_CREDENTIAL_OPTIONS = ("username", "password", "ssl_certfile", "ssl_keyfile")


class RedisUnreachableError(InfrastructureError):
    """Redis does not answer a PING."""


class PersistenceError(InfrastructureError):
    """Redis refuses writes because it cannot write to its disk."""


class RedisConnection:
    """A thread-safe client. Each command is retried until Redis is available."""

    def __init__(
        self, url: str, before_retry: Callable[[], object] = lambda: None, *, waits_for_disk: bool = True
    ) -> None:
        """Parse `url`, without connecting.

        Args:
            url: A redis://, rediss:// or unix:// URL.
            before_retry: Called before each retry. It may restart Redis, or raise to stop retrying.
            waits_for_disk: Retry a write that Redis refuses because of its disk. If False, raise PersistenceError.
        """
        self.url = url
        self._waits_for_disk = waits_for_disk
        self._before_retry = before_retry
        self._script_by_source: dict[str, Script] = {}
        self._has_logged_outage = False
        self._client = redis.Redis.from_pool(_create_pool(url))

    @property
    def options(self) -> Mapping[str, Any]:
        """The URL's connection options, by redis-py's names, for other clients of this server."""
        return self._client.connection_pool.connection_kwargs

    @property
    def address(self) -> str:
        """The URL without its credentials and query."""
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    def execute_command(self, *command: RedisValue) -> Any:
        """Execute one command, and return its reply."""
        return self._retry_request(lambda: self._client.execute_command(*command))  # type: ignore[no-untyped-call]

    def evaluate_script(self, source: str, keys: Sequence[str], arguments: Sequence[RedisValue]) -> Any:
        """Execute the Lua script `source`, and return its reply."""
        script = self._get_script(source)
        return self._retry_request(lambda: script(keys, arguments))

    def evaluate_script_batch(
        self, source: str, calls: Sequence[tuple[Sequence[str], Sequence[RedisValue]]]
    ) -> list[Any]:
        """Execute the Lua script `source` once for each pair of keys and arguments in `calls`, in one pipeline."""
        script = self._get_script(source)

        def execute_pipeline() -> list[Any]:
            with self._client.pipeline(transaction=False) as pipeline:
                for keys, arguments in calls:
                    script(keys, arguments, pipeline)
                return pipeline.execute()

        return self._retry_request(execute_pipeline)

    def check_connection(self) -> None:
        """Raise RedisUnreachableError unless Redis answers now. A Redis with a full disk passes: it serves reads."""
        try:
            with suppress(PersistenceError):
                self._send_ping()
        except redis.RedisError as error:
            cause = str(error) or type(error).__name__
            message = f"Can't reach Redis at {self.address} (ORCHESTRATOR_REDIS_URL): {cause}"
            raise RedisUnreachableError(message) from None

    def is_reachable(self) -> bool:
        """Return whether `check_connection` passes."""
        try:
            self.check_connection()
        except RedisUnreachableError:
            return False
        return True

    def check_persistence(self) -> None:
        """Raise PersistenceError if Redis cannot write to its disk."""
        self._retry_request(self._send_ping)

    def read_server_info(self) -> dict[str, Any]:
        """Return the reply to INFO, or an empty dict if the server denies that command."""
        try:
            return dict(self._retry_request(self._client.info))
        except redis.ResponseError as error:
            logger.info("Redis at %s denied INFO, so its configuration is not checked: %s", self.address, error)
            return {}

    def allows_anonymous_access(self) -> bool:
        """Return whether the server accepts commands from an unauthenticated client."""
        options = {name: value for name, value in self.options.items() if name not in _CREDENTIAL_OPTIONS}
        connection = self._client.connection_pool.connection_class(**options)
        try:
            connection.send_command("EXISTS", GlobalKey.RUN_IDS)
            connection.read_response()
        except redis.RedisError:
            return False
        finally:
            connection.disconnect()
        return True

    def shut_down_server(self) -> None:
        """Stop the server, which first flushes its data to disk."""
        with suppress(redis.ConnectionError):
            self._client.shutdown()

    def close(self) -> None:
        self._client.close()

    def _send_ping(self) -> None:
        """Send PING once. Redis refuses PING whenever a persistence failure makes it refuse writes."""
        try:
            self._client.ping()
        except redis.ResponseError as error:
            if _PERSISTENCE_ERROR_CODE in str(error):
                raise PersistenceError(self._describe_persistence_error(error)) from None
            raise

    def _describe_persistence_error(self, error: redis.RedisError) -> str:
        cause = str(error).partition(_PERSISTENCE_ERROR_CODE)[2].partition(" script: ")[0]
        return f"Redis at {self.address} refuses writes until it can write to its disk ({truncate_line(cause, 200)})"

    def _get_script(self, source: str) -> Script:
        if source not in self._script_by_source:
            self._script_by_source[source] = self._client.register_script(source)
        return self._script_by_source[source]

    def _retry_request[Reply](self, send_request: Callable[[], Reply]) -> Reply:
        start_time = time.monotonic()
        has_failed = False
        while True:
            try:
                reply = send_request()
            except redis.RedisError as error:
                self._raise_unless_retryable(error)
                has_failed = True
                if not self._has_logged_outage and time.monotonic() - start_time > OUTAGE_WARNING_SECONDS:
                    self._has_logged_outage = True
                    logger.warning("Waiting for Redis at %s: %s", self.address, truncate_line(str(error), 200))
                self._before_retry()
                time.sleep(RETRY_INTERVAL_SECONDS)
            else:
                if has_failed and self._has_logged_outage:
                    self._has_logged_outage = False
                    logger.warning("Redis at %s is available again.", self.address)
                return reply

    def _raise_unless_retryable(self, error: redis.RedisError) -> None:
        if isinstance(error, redis.AuthenticationError):
            raise InfrastructureError(f"Redis at {self.address} refused the login: {error}") from None
        if _PERSISTENCE_ERROR_CODE in str(error):
            if not self._waits_for_disk:
                message = f"{self._describe_persistence_error(error)}. Free space, and try again."
                raise PersistenceError(message) from None
        elif not isinstance(error, _OUTAGE_ERRORS) and _BUSY_SCRIPT_ERROR_CODE not in str(error):
            raise error


def _create_pool(url: str) -> redis.ConnectionPool:
    try:
        parts = urlsplit(url)
        is_tcp = parts.scheme != "unix"
        if is_tcp and ("@" in parts.path + parts.fragment or not parts.hostname):
            raise ValueError
        tcp_options = {"socket_keepalive": True} if is_tcp else {}
        pool: redis.ConnectionPool = redis.ConnectionPool.from_url(
            url,
            protocol=2,
            socket_timeout=10,
            socket_connect_timeout=5,
            max_connections=10_000,
            retry=Retry(NoBackoff(), 0),
            driver_info=None,  # By default each connection reads the package's metadata, for CLIENT SETINFO.
            **tcp_options,
        )
        pool.connection_class(**pool.connection_kwargs)  # The pool itself accepts unknown options.
    except (TypeError, redis.RedisError) as error:
        raise InvalidInputError(f"ORCHESTRATOR_REDIS_URL has an invalid option: {error}") from None
    except ValueError:  # Its message may quote a part of the password.
        raise InvalidInputError(
            "ORCHESTRATOR_REDIS_URL must look like redis://USER:PASSWORD@HOST:PORT/DB, or start with rediss:// or "
            "unix://. Percent-encode any @ / ? or # in the password."
        ) from None
    return pool


def list_configuration_warnings(connection: RedisConnection) -> list[str]:
    """Return a warning, with its remedy, for each server setting that puts runs at risk."""
    server_info = connection.read_server_info()  # Not CONFIG GET, which hosted servers deny.
    warnings = []
    eviction_policy = server_info.get("maxmemory_policy", "noeviction")
    if eviction_policy != "noeviction":
        warnings.append(f"Redis may evict runs when it is full ({eviction_policy}): set maxmemory-policy to noeviction")
    if not server_info.get("aof_enabled", True):
        warnings.append("Redis does not persist each change, so a restart loses work: set appendonly to yes")
    try:
        connection.check_persistence()
    except PersistenceError as error:
        warnings.append(f"{error}: free space on that disk")
    if connection.allows_anonymous_access():
        warnings.append("Redis requires no password, so an agent's commands could change runs: set requirepass")
    return warnings

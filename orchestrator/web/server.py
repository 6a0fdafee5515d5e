"""Starts the dashboard's HTTP server."""

import logging
import os
import signal
import socket
import sys
from collections.abc import Sequence
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui

from orchestrator.errors import InvalidInputError
from orchestrator.web.auth_middleware import LOOPBACK_HOSTS, AuthMiddleware
from orchestrator.web.brainstorm import close_all_brainstorms
from orchestrator.web.layout import render_layout
from orchestrator.web.notifications import start_forwarding_updates, subscriber
from orchestrator.web.run import screenshots
from orchestrator.web.terminals import registry, routes

DEFAULT_PORT = 8420
SHUTDOWN_TIMEOUT_SECONDS = 2
RECONNECT_TIMEOUT_SECONDS = 30
STATIC_DIRECTORY = Path(__file__).with_name("static")
_LOOPBACK_BY_WILDCARD_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
logger = logging.getLogger(__name__)


def serve(address: str, port: int | None, host_names: Sequence[str]) -> None:
    """Serve the dashboard until SIGINT, SIGTERM or SIGHUP, then exit the process.

    Args:
        address: The address to listen on.
        port: The port to listen on. None selects the default port, or a free one if that is in use.
        host_names: Further names that browsers may send in the Host header.
    """
    listener = _create_listener(address, port)
    authenticated_app = AuthMiddleware(_create_app(), (address, *host_names))
    subscriber.start()
    _print_urls(address, host_names, listener.getsockname()[1], authenticated_app.token)
    config = uvicorn.Config(
        authenticated_app,
        loop="asyncio",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=SHUTDOWN_TIMEOUT_SECONDS,
    )
    server = uvicorn.Server(config)

    def request_exit(*_: object) -> None:
        server.should_exit = True

    for signal_number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(signal_number) != signal.SIG_IGN:  # A signal that nohup ignores must stay ignored.
            signal.signal(signal_number, request_exit)
    server.run([listener])
    os._exit(0)  # A normal exit would join threads that are blocked on a model or on Redis.


def _create_listener(address: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    if port is None:
        try:
            return socket.create_server((address, DEFAULT_PORT), family=family)
        except OSError as error:
            logger.info("Cannot listen on port %d (%s); using a free port", DEFAULT_PORT, error.strerror)
    try:
        return socket.create_server((address, port or 0), family=family)
    except OSError as error:
        raise InvalidInputError(
            f"Cannot listen on {address}:{port or DEFAULT_PORT}: {error.strerror}. Choose another --address or --port."
        ) from None


def _print_urls(address: str, host_names: Sequence[str], port: int, token: str) -> None:
    """Print the dashboard's URLs. They are never passed to a browser, because any process can read a command line."""
    for host_name in (_LOOPBACK_BY_WILDCARD_ADDRESS.get(address, address), *host_names):
        host = f"[{host_name}]" if ":" in host_name else host_name
        print(f"Dashboard: http://{host}:{port}/?token={token}")
    print("Whoever has this URL has a shell on this machine. Ctrl-C stops the dashboard; runs continue.")
    if address not in LOOPBACK_HOSTS:
        print("It is open to the network, in plain HTTP. Put it behind TLS or a VPN.")
    sys.stdout.flush()


def _create_app() -> FastAPI:
    app.add_static_files("/static", STATIC_DIRECTORY, max_cache_age=0)
    app.include_router(screenshots.router)
    app.include_router(routes.router)
    app.on_startup(start_forwarding_updates)
    app.on_shutdown(registry.close_all_terminals)
    app.on_shutdown(routes.remove_pasted_images)
    app.on_shutdown(close_all_brainstorms)
    root_app = FastAPI(openapi_url=None)
    ui.run_with(
        root_app,
        root=render_layout,
        title="orchestrator",
        favicon=STATIC_DIRECTORY / "icon.svg",
        language="en-US",
        dark=None,
        tailwind=False,
        reconnect_timeout=RECONNECT_TIMEOUT_SECONDS,
        binding_refresh_interval=None,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    return root_app

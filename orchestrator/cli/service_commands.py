"""The commands that start, stop and check services: workers, the private Redis, Flower and the other frontends."""

import os
import re
import sys
from typing import Annotated

import typer

from orchestrator import api
from orchestrator.cli.app import EXIT_FAILURE, EXIT_SUCCESS, JsonOption
from orchestrator.text import strip_control_characters

_COLOR_BY_HEALTH = {"ok": "green", "warning": "yellow", "failed": "red"}

AddressOption = Annotated[str, typer.Option("--address", help="The address to listen on.")]


def serve_dashboard(
    port: Annotated[
        int | None, typer.Option("--port", min=0, max=65535, help="Default: 8420, or else a free port.")
    ] = None,
    address: AddressOption = "127.0.0.1",
    host_names: Annotated[
        list[str] | None, typer.Option("--name", help="Another host name that browsers may use for it.")
    ] = None,
) -> None:
    """Watch and control runs in a browser. Prints its URL, with the access token."""
    from orchestrator.web.server import serve

    serve(address, port, host_names or ())


def serve_telegram_bot() -> None:
    """Submit and control runs from Telegram. Only the chats on the allow list are answered."""
    from orchestrator.telegram.bot import serve

    serve()


def serve_mcp() -> None:
    """Serve an MCP client over stdio. Its tools are search, submit, status, tell and stop."""
    from orchestrator.mcp import create_server

    create_server().run("stdio")


def start_worker(
    *,
    concurrency: Annotated[
        int, typer.Option("--concurrency", min=1, max=10_000, help="The limit on concurrent steps.")
    ] = 16,
    check_only: Annotated[
        bool, typer.Option("--check", help="Start nothing; exit 0 if a worker is running on this host.")
    ] = False,
) -> None:
    """Serve the runs on the Redis at ORCHESTRATOR_REDIS_URL."""
    if check_only:
        worker_names = api.list_local_workers()
        print("\n".join(worker_names) or "No worker is serving on this host.")
        raise typer.Exit(EXIT_SUCCESS if worker_names else EXIT_FAILURE)
    address, warnings = api.wait_for_cluster_redis()
    for warning in warnings:
        print(f"Warning: {warning}.", file=sys.stderr)
    print(f"Serving {address}, {concurrency} steps at once.")
    api.exec_worker(concurrency)


def start_services(
    *, prints_url: Annotated[bool, typer.Option("--url", help="Print only Redis's URL, with its password.")] = False
) -> None:
    """Start the private Redis and a worker. Prints how to connect to Redis."""
    url = api.start_services()
    if prints_url:
        print(url)
        return
    address = re.sub(r"//.*@", "//", url)
    print(f"Redis: {address}\nConnect with: {api.get_redis_cli_command()}")
    if address != url:
        print("URL with the password: orchestrator up --url")


def stop_services() -> None:
    """Stop the private services. Their runs can be resumed."""
    print("Stopped the private services." if api.stop_services() else "No private services are running.")


def serve_flower(
    port: Annotated[int | None, typer.Option("--port", min=1, max=65535, help="Default: 5555.")] = None,
    address: AddressOption = "127.0.0.1",
) -> None:
    """Show each role and the gate as a task, in Flower. FLOWER_BASIC_AUTH=user:password sets the login."""
    import secrets  # It loads OpenSSL, which `--help` does not need.

    from orchestrator.settings import load_settings

    port = port or load_settings().flower_port
    configured_login = os.environ.get("FLOWER_BASIC_AUTH")
    if configured_login and not all(configured_login.partition(":")):
        raise api.InvalidInputError("FLOWER_BASIC_AUTH must have the form user:password.")
    api.ensure_redis()
    login = configured_login or f"orchestrator:{secrets.token_hex(12)}"
    print(f"Flower: http://{address}:{port}/tasks")
    print(f"Login: {'as in FLOWER_BASIC_AUTH' if configured_login else login}")
    api.exec_flower(address, port, login)


def run_diagnostics(*, as_json: JsonOption = False) -> None:
    """Check git, Redis, the workers, the sandbox and each model, and say what to fix."""
    import json  # `--help` does not need it.

    results = []
    for result in api.run_diagnostics():
        results.append(result)
        if not as_json:
            label = typer.style(result.health.ljust(7), _COLOR_BY_HEALTH[result.health])
            message = strip_control_characters(f"{result.subject}: {result.text}")
            typer.echo(f"{label} {message}")
    if as_json:
        print(json.dumps([result.model_dump() for result in results]))
    raise typer.Exit(EXIT_FAILURE if any(result.health == "failed" for result in results) else EXIT_SUCCESS)

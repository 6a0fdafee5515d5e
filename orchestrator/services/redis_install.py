"""Finds redis-server, or installs conda-forge's build of it, without root."""

import asyncio
import shutil
import sys
from pathlib import Path

from orchestrator.errors import InfrastructureError
from orchestrator.text import truncate_line


def ensure_redis_server(prefix: Path) -> str:
    """Return the path of redis-server or valkey-server. If PATH has neither, install the former into `prefix`."""
    if program := shutil.which("redis-server") or shutil.which("valkey-server"):
        return program
    marker_path = prefix / "installed"
    if not marker_path.exists():
        print("Installing redis-server from conda-forge (about 25 MB, once).", file=sys.stderr)
        try:
            asyncio.run(install_conda_packages(["redis-server"], prefix))
        except Exception as error:  # rattler's errors share no base class.
            raise InfrastructureError(
                f"redis-server is not on PATH, and installing it failed: {truncate_line(str(error), 300)}\n"
                "Run `sudo apt install redis-server` or `brew install redis`, or set ORCHESTRATOR_REDIS_URL."
            ) from error
        marker_path.touch()
    return str(prefix / "bin/redis-server")


async def install_conda_packages(packages: list[str], prefix: Path) -> None:
    """Install `packages` from conda-forge into `prefix`."""
    import rattler  # Not at the top: it is a large extension that only an installation needs.

    records = await rattler.solve(["conda-forge"], packages, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)

"""Installs the programs that tests need from conda-forge into `.programs/`."""

import asyncio
import sys
from pathlib import Path

from orchestrator.filesystem import acquire_lock
from orchestrator.services.redis_install import install_conda_packages
from tests.harness.servers import PROGRAMS_DIRECTORY


def ensure_program(name: str) -> Path:
    """Return the path of the program `name`, after installing the package of that name if it is missing."""
    prefix = PROGRAMS_DIRECTORY / name
    marker_path = prefix / "installed"
    prefix.mkdir(parents=True, exist_ok=True)
    with acquire_lock(PROGRAMS_DIRECTORY / f"{name}.lock"):  # Other test processes may need it at the same time.
        if not marker_path.exists():
            asyncio.run(install_conda_packages([name], prefix))
            marker_path.touch()
    return prefix / "bin" / name


if __name__ == "__main__":
    for program_name in sys.argv[1:]:
        print(ensure_program(program_name))

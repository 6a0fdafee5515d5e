"""Locates the user's Python environments and their directories."""

import json
import logging
import os
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from orchestrator.errors import RunAbortedError
from orchestrator.workspace.dependencies.discovery import is_virtual_environment

PYTHON_NAMES = ("python", "python3")
DATA_DIRECTORIES = ("etc", "include", "share")
"""The directories of a virtual environment in which packages install data files."""
# Runs in the user's interpreter, which may be old.
_INSPECTION_SCRIPT = """
import json, site, sys, sysconfig
sites = [site.getusersitepackages(), *site.getsitepackages()]
scripts = [sysconfig.get_path("scripts"), site.getuserbase() + "/bin"]
print(json.dumps([sys.executable, "python%d.%d" % sys.version_info[:2], sites, scripts]))
"""
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class PythonEnvironment:
    """A virtual environment, or a Python installation."""

    executable: Path
    versioned_name: str
    """The name of its directory under lib/, such as `python3.12`."""
    site_directories: tuple[Path, ...]
    script_directories: tuple[Path, ...]
    prefix: Path | None = None
    """The root of a virtual environment. None for an installation."""

    def is_interpreter(self, program: Path) -> bool:
        """Return whether `program` starts this environment's Python."""
        # With `venv --copies`, python and python3 are separate files.
        if self.prefix and program.parent == self.executable.parent and program.name.startswith("python"):
            return True
        return program.exists() and program.samefile(self.executable)

    def list_environment_paths(self, checkout_root: Path) -> tuple[Path, ...]:
        """Return the paths that make up a virtual environment, without any file of the project at `checkout_root`."""
        if self.prefix is None:
            return ()
        if not checkout_root.is_relative_to(self.prefix):
            return (self.prefix,)
        # After `python -m venv .`, the environment shares its root with the project.
        data_paths = (self.prefix / name for name in (*DATA_DIRECTORIES, "pyvenv.cfg"))
        return (*self.site_directories, *self.script_directories, *data_paths)


def load_virtual_environment(prefix: Path) -> PythonEnvironment | None:
    """Return the virtual environment at `prefix`, or None if there is none."""
    site_directories = sorted(prefix.glob("lib/*/site-packages"))
    if not site_directories or not is_virtual_environment(prefix):
        return None
    site_directory = site_directories[-1]
    return PythonEnvironment(
        executable=prefix / "bin/python",
        versioned_name=site_directory.parent.name,
        site_directories=(site_directory,),
        script_directories=(prefix / "bin",),
        prefix=prefix,
    )


def find_active_python(search_path: str, working_directory: Path) -> PythonEnvironment | None:
    """Return the first Python on `search_path`. A version manager's shim selects one by `working_directory`."""
    for directory in map(Path, search_path.split(os.pathsep)):
        for name in PYTHON_NAMES:
            if directory.is_absolute() and (program := shutil.which(name, path=directory)):
                environment = load_virtual_environment(directory.resolve().parent)
                return environment or _inspect_installation(program, working_directory)
    return None


@cache
def _inspect_installation(program: str, working_directory: Path) -> PythonEnvironment | None:
    command = [program, "-I", "-S", "-c", _INSPECTION_SCRIPT]
    result = subprocess.run(command, capture_output=True, cwd=working_directory, check=False)
    if result.returncode < 0:  # A result of None would be cached, although the interpreter may work.
        signal_number = -result.returncode
        logger.error("%s was killed by signal %d", program, signal_number)
        raise RunAbortedError(f"{program} was killed by signal {signal_number} while it listed its site directories")
    if result.returncode:
        stderr = result.stderr.decode(errors="replace").strip()
        logger.info("%s exited with %d, so its packages are not linked: %.300s", program, result.returncode, stderr)
        return None
    executable, versioned_name, site_paths, script_paths = json.loads(result.stdout)
    return PythonEnvironment(
        executable=Path(executable),
        versioned_name=versioned_name,
        site_directories=tuple(path for path in map(Path, site_paths) if path.is_dir()),
        script_directories=tuple(path for path in map(Path, script_paths) if path.is_dir()),
    )

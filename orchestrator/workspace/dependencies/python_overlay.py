"""Creates an overlay: a virtual environment with the packages of another, and checkout paths mapped to a workspace.

An overlay has two site directories. Its own is empty and writable, so `pip install` works and affects only the
workspace. The user's packages come after it on `sys.path`, outside the environment, so pip does not uninstall them.
"""

import logging
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from orchestrator.workspace.dependencies.path_mapping import PathMapping
from orchestrator.workspace.dependencies.python_environment import DATA_DIRECTORIES, PYTHON_NAMES, PythonEnvironment
from orchestrator.workspace.dependencies.site_packages import link_site_packages, references_checkout

# Matches the shell trampoline that installers write for a long interpreter path, or a plain shebang.
_SHEBANG = re.compile(rb"""#!/bin/sh\n'''exec' ["']?(.+?)["']? "\$0" "\$@"\n' '''|#!(/\S+)[^\n]*""")
# Python reads .pth files in alphabetical order, so the workspace's own editable installs take precedence.
_LAYER_PTH_NAME = "zz-added-packages.pth"
_BORROWED_PTH_NAME = "zz-user-packages.pth"
_MAX_SHEBANG_BYTES = 127
_SCRIPT_HEADER_BYTES = 1000
logger = logging.getLogger(__name__)


def create_overlay(
    environment: PythonEnvironment, overlay_directory: Path, links_directory: Path, mapping: PathMapping
) -> None:
    """Create an overlay of `environment` in `overlay_directory`.

    If a package refers to the checkout, the overlay imports from mapped links in a new `links_directory`.
    """
    overlay_site_directory = create_empty_environment(environment, overlay_directory)
    if environment.prefix:
        mapping = mapping.with_excluded_directories(environment.list_environment_paths(mapping.checkout_root))
        for name in DATA_DIRECTORIES:
            _link_files(environment.prefix / name, overlay_directory / name)

    package_directories = environment.site_directories
    if references_checkout(environment, mapping):
        links_directory.mkdir()
        for site_directory in environment.site_directories:
            link_site_packages(site_directory, links_directory, mapping)
        package_directories = (links_directory,)
    _write_pth_file(overlay_site_directory / _BORROWED_PTH_NAME, package_directories)
    _install_scripts(environment, overlay_directory, mapping)


def create_empty_environment(environment: PythonEnvironment, directory: Path) -> Path:
    """Create a virtual environment with the interpreter of `environment` in `directory`. Return its site directory."""
    site_directory = _get_site_directory(environment, directory)
    site_directory.mkdir(parents=True)
    (directory / "bin").mkdir()
    (directory / "lib64").symlink_to("lib")
    interpreter = environment.executable.resolve()
    for name in (*PYTHON_NAMES, environment.versioned_name):
        (directory / "bin" / name).symlink_to(interpreter)
    if environment.prefix:
        shutil.copy(environment.prefix / "pyvenv.cfg", directory)
    else:
        config = f"home = {interpreter.parent}\ninclude-system-site-packages = false\n"
        (directory / "pyvenv.cfg").write_text(config, sys.getfilesystemencoding())
    return site_directory


def add_overlay_layer(layer: PythonEnvironment, overlay_directory: Path) -> None:
    """Add the packages and scripts of `layer` to an overlay. They take precedence over the user's."""
    _write_pth_file(_get_site_directory(layer, overlay_directory) / _LAYER_PTH_NAME, layer.site_directories)
    for directory in layer.script_directories:
        for script in directory.iterdir():
            if not script.is_symlink():  # The links are the interpreter's.
                (overlay_directory / "bin" / script.name).unlink(missing_ok=True)
    _install_scripts(layer, overlay_directory, PathMapping(overlay_directory, overlay_directory))


def _get_site_directory(environment: PythonEnvironment, prefix: Path) -> Path:
    return prefix / "lib" / environment.versioned_name / "site-packages"


def _write_pth_file(file: Path, package_directories: Iterable[Path]) -> None:
    # Type checkers read the plain line. The import line makes Python process the directory's own .pth files too.
    lines = (f"{directory}\nimport site; site.addsitedir({str(directory)!a})\n" for directory in package_directories)
    file.write_bytes(os.fsencode("".join(lines)))


def _install_scripts(environment: PythonEnvironment, overlay_directory: Path, mapping: PathMapping) -> None:
    for directory in environment.script_directories:
        for script in directory.iterdir():
            target = overlay_directory / "bin" / script.name
            # A system's bin directory can contain directories, and programs that only root may read.
            if not (script.is_file() and os.access(script, os.R_OK)):
                logger.debug("Skipping %s, which is not a readable file", script)
            elif not os.path.lexists(target):
                _install_script(script, target, environment, mapping)


def _install_script(script: Path, target: Path, environment: PythonEnvironment, mapping: PathMapping) -> None:
    """Create `target`, a version of `script` that uses the overlay instead of `environment`."""
    with script.open("rb") as file:
        shebang = _SHEBANG.match(file.read(_SCRIPT_HEADER_BYTES))
    if shebang and environment.is_interpreter(Path(os.fsdecode(shebang[1] or shebang[2]))):
        body = mapping.rewrite_paths(script.read_bytes()[shebang.end() :])
        target.write_bytes(_build_shebang(target.with_name("python")) + body)
        target.chmod(0o755)
    elif environment.prefix and script.name.lower().startswith("activate"):
        overlay_directory = target.parents[1]
        target.write_bytes(script.read_bytes().replace(os.fsencode(environment.prefix), os.fsencode(overlay_directory)))
    elif environment.prefix:
        target.symlink_to(mapping.map_path(script.resolve()))


def _build_shebang(interpreter: Path) -> bytes:
    plain_shebang = os.fsencode(f"#!{interpreter}")
    if len(plain_shebang) <= _MAX_SHEBANG_BYTES and b" " not in plain_shebang:
        return plain_shebang
    return os.fsencode(f"#!/bin/sh\n'''exec' {shlex.quote(str(interpreter))} \"$0\" \"$@\"\n' '''")


def _link_files(source_root: Path, target_root: Path) -> None:
    """Link each file below `source_root`. Directories are created, so a new file is never written to the source."""
    for source_directory, _, names in os.walk(source_root, onerror=_log_skipped_directory):
        target_directory = target_root / Path(source_directory).relative_to(source_root)
        target_directory.mkdir(parents=True, exist_ok=True)
        for name in names:
            (target_directory / name).symlink_to(Path(source_directory, name))


def _log_skipped_directory(error: OSError) -> None:
    level = logging.DEBUG if isinstance(error, FileNotFoundError) else logging.WARNING
    logger.log(level, "Cannot list %s, so its files are not linked: %s", error.filename, error.strerror)

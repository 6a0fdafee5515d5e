"""Asks the installed package managers for their built-in indexes. No function here uses the network."""

import logging
import mmap
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from orchestrator.sandbox.network.indexes import go, java
from orchestrator.sandbox.network.indexes.config import skip_invalid_file
from orchestrator.sandbox.network.indexes.model import Index, IndexKind

logger = logging.getLogger(__name__)

type _Urls = Iterator[tuple[IndexKind, str]]

_TIMEOUT_SECONDS = 20
_OFFLINE_VARIABLES = {
    "COREPACK_ENABLE_NETWORK": "0",
    "GOTOOLCHAIN": "local",
    "RUSTUP_AUTO_INSTALL": "0",
    "npm_config_update_notifier": "false",
}
_PIP_CODE = (
    "import sys; sys.path += sys.argv[1:]; from pip._internal.models.index import PyPI; "
    "print(PyPI.simple_url, PyPI.file_storage_domain)"
)


def find_default_indexes(tool: str) -> list[Index]:
    """Return the indexes that `tool`, one of TOOL_NAMES, uses if nothing else is configured."""
    with skip_invalid_file(f"the installation of {tool}"):
        return [index for kind, url in _FINDERS[tool]() if (index := Index.parse(kind, url))]
    return []


def _find_pip_urls() -> _Urls:
    # An interpreter without pip still has the wheel that it installs into a new virtual environment.
    directories = (sysconfig.get_config_var("WHEEL_PKG_DIR"), Path(sysconfig.get_path("stdlib"), "ensurepip/_bundled"))
    wheels = [str(wheel) for directory in directories if directory for wheel in Path(directory).glob("pip-*.whl")]
    for interpreter in (sys.executable, "python3"):
        if output := _run_tool(interpreter, "-I", "-c", _PIP_CODE, *wheels):
            index_url, download_host = output.split()
            yield "python", index_url
            yield "files", f"https://{download_host}"
            return


def _find_uv_urls() -> _Urls:
    for url in re.findall(r"default package index \(by default:\s+<(\S+)>", _run_tool("uv", "help", "pip", "install")):
        yield "python", url


def _find_node_urls(tool: str) -> _Urls:
    yield "npm", _run_tool(tool, "config", "get", "registry")
    if tool == "yarn":
        yield "npm", _run_tool(tool, "config", "get", "npmRegistryServer")


def _find_corepack_urls() -> _Urls:
    if executable := shutil.which("corepack"):
        for path in Path(executable).resolve().parent.glob("lib/corepack.cjs"):
            for url in set(re.findall(rb"(?:\burl: |REGISTRY_URL = )[\"`](https://[\w.-]+)", path.read_bytes())):
                yield "files", url.decode()


def _find_cargo_urls() -> _Urls:
    # No command of Cargo prints this URL.
    if executable := _run_tool("rustup", "which", "cargo") or shutil.which("cargo"):
        with Path(executable).open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            urls = re.findall(rb"sparse\+(https://[a-z]+(?:\.[a-z]+)+/)", content)
        yield from (("cargo", url.decode()) for url in urls)


def _find_go_urls() -> _Urls:
    proxies, _, database = _run_tool("go", "env", "GOPROXY", "GOSUMDB").partition("\n")
    yield from (("go", url) for url in go.list_proxy_urls(proxies))
    yield "files", go.get_database_url(database)


def _find_maven_urls() -> _Urls:
    maven_home = java.find_maven_home(None)
    for path in maven_home.glob("lib/maven-model-builder*.jar") if maven_home else ():
        with zipfile.ZipFile(path) as archive:
            super_pom = archive.read("org/apache/maven/model/pom-4.0.0.xml").decode()
        yield from (("maven", url) for url in re.findall(r"<url>(\S+)</url>", super_pom))


def _run_tool(name: str, *arguments: str) -> str:
    """Return the output of a tool, which is empty if it is missing or fails. It runs outside any project."""
    if not shutil.which(name):
        return ""
    try:
        return subprocess.check_output(
            [name, *arguments],
            cwd="/",
            env=os.environ | _OFFLINE_VARIABLES,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_TIMEOUT_SECONDS,
            text=True,
        ).strip()
    except (OSError, subprocess.SubprocessError) as error:
        logger.info("Cannot ask %s for its default index: %s", name, error)
        return ""


_FINDERS: dict[str, Callable[[], _Urls]] = {
    "pip": _find_pip_urls,
    "uv": _find_uv_urls,
    "go": _find_go_urls,
    "mvn": _find_maven_urls,
    "npm": partial(_find_node_urls, "npm"),
    "cargo": _find_cargo_urls,
    "corepack": _find_corepack_urls,
    "pnpm": partial(_find_node_urls, "pnpm"),
    "yarn": partial(_find_node_urls, "yarn"),
}
TOOL_NAMES = tuple(_FINDERS)
"""The fastest come first, because a search ends at the first match."""

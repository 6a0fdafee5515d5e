"""A Python index and an npm registry on loopback. Both have `host` 1.0.0 and 2.0.0, and `plugin` 1.0.0."""

import gzip
import io
import json
import os
import ssl
import tarfile
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest import mock

from tests.harness import Project
from tests.harness.servers import PROGRAMS_DIRECTORY
from tests.harness.workspaces import run_installer

VERSIONS = {"host": ("1.0.0", "2.0.0"), "plugin": ("1.0.0",)}
_DOWNLOAD_ENVIRONMENT = {name: value for name, value in os.environ.items() if name.upper() == "NPM_CONFIG_REGISTRY"}


@dataclass(frozen=True)
class PackageIndex:
    environment: dict[str, str]
    """The variables that make pip, uv, npm and pnpm use only this index."""
    requests: list[str]


@dataclass
class StaticServer:
    """An HTTP server on loopback. With `authorization`, it answers other requests with status 401."""

    port: int = 0
    authorization: str | None = None
    responses: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    """The content type and the body, by path."""
    redirects: dict[str, str] = field(default_factory=dict)
    paths: list[str] = field(default_factory=list)
    requests: list[tuple[str, str, str | None]] = field(default_factory=list)
    """The method, the path and the Authorization header of each request."""


@contextmanager
def serve_static_files(context: ssl.SSLContext | None = None) -> Iterator[StaticServer]:
    """Serve until the context exits, over TLS if there is a `context`."""
    state = StaticServer()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def do_PUT(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.do_GET()

        def do_POST(self):
            self.do_PUT()

        def do_HEAD(self):
            state.paths.append(self.path)
            state.requests.append((self.command, self.path, self.headers["Authorization"]))
            status = 200 if self.path in state.responses else 404
            if self.path in state.redirects:
                status = 302
            if state.authorization not in (None, self.headers["Authorization"]):
                status = 401
            content_type, body = state.responses[self.path] if status == 200 else ("application/json", b"{}")
            self.send_response(status)
            if status == 302:
                self.send_header("Location", state.redirects[self.path])
            if state.authorization:
                self.send_header("Set-Cookie", "session=logged-in")
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def log_message(self, *arguments):
            """Keep the requests out of the test output."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        state.port = server.server_port
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield state
        finally:
            server.shutdown()


def build_package_responses(download_url: str) -> dict[str, tuple[str, bytes]]:
    """Return the pages and the files of both indexes, by path. The pages link to files below `download_url`."""
    responses = {}
    for name, versions in VERSIONS.items():
        responses |= _build_python_responses(name, versions, download_url)
        responses |= _build_npm_responses(name, versions, download_url)
    return responses


@contextmanager
def serve_package_index() -> Iterator[PackageIndex]:
    """Serve the packages until the context exits."""
    with serve_static_files() as server:
        url = f"http://127.0.0.1:{server.port}"
        server.responses = build_package_responses(url)
        environment = {"PIP_INDEX_URL": f"{url}/simple", "PIP_CONFIG_FILE": os.devnull, "PIP_FIND_LINKS": ""}
        environment |= {"UV_INDEX_URL": f"{url}/simple", "npm_config_registry": url, "NPM_CONFIG_REGISTRY": url}
        yield PackageIndex(environment, server.paths)


def install_pnpm(project: Project) -> Path:
    """Download pnpm unless an earlier test has, and return the directory of its executable."""
    directory = PROGRAMS_DIRECTORY / "pnpm/node_modules/.bin"
    if not (directory / "pnpm").exists():
        env = {name: value for name, value in os.environ.items() if name.upper() != "NPM_CONFIG_REGISTRY"}
        with mock.patch.dict(os.environ, env | _DOWNLOAD_ENVIRONMENT, clear=True):
            run_installer(project, f"cd /; npm install --prefix {PROGRAMS_DIRECTORY}/pnpm pnpm@10")
    return directory


def _build_python_responses(name, versions, url):
    wheels = {f"/{name}-{version}-py3-none-any.whl": _build_wheel(name, version) for version in versions}
    page = "".join(f'<a href="{url}{path}">{path[1:]}</a>' for path in wheels)
    responses = {path: ("application/zip", content) for path, content in wheels.items()}
    return responses | {f"/simple/{name}/": ("text/html", page.encode())}


def _build_wheel(name, version):
    directory = f"{name}-{version}.dist-info"
    requirement = "Requires-Dist: host\n" if name == "plugin" else ""
    files = {
        f"{name}.py": f"VERSION = '{version}'\ndef main(): print('{name}-{version}')\n",
        f"{directory}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requirement}",
        f"{directory}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{directory}/entry_points.txt": f"[console_scripts]\n{name} = {name}:main\n",
    }
    files[f"{directory}/RECORD"] = "".join(f"{path},,\n" for path in (*files, f"{directory}/RECORD"))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return buffer.getvalue()


def _build_npm_responses(name, versions, url):
    responses = {}
    manifests = {}
    for version in versions:
        manifest = {"name": name, "version": version}
        files = {"index.js": f"exports.version = '{version}'\n"}
        if name == "plugin":
            manifest |= {"bin": {name: "cli.js"}, "peerDependencies": {"host": "*"}}
            files["index.js"] += "exports.host = require('host')\n"
            files["cli.js"] = f"#!/usr/bin/env node\nconsole.log('{name}-' + require('./index.js').version)\n"
        path = f"/{name}/-/{name}-{version}.tgz"
        responses[path] = ("application/gzip", _build_tarball(files | {"package.json": json.dumps(manifest)}))
        manifests[version] = manifest | {"dist": {"tarball": url + path}}
    document = {"name": name, "versions": manifests, "dist-tags": {"latest": versions[-1]}}
    return responses | {f"/{name}": ("application/json", json.dumps(document).encode())}


def _build_tarball(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for path, text in files.items():
            member = tarfile.TarInfo(f"package/{path}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return gzip.compress(buffer.getvalue())

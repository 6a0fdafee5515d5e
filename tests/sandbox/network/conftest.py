"""Gives the tests hosts with reserved names. The worker reaches them through a proxy on loopback."""

import os
import socket
import ssl
import subprocess
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

import pytest

from tests.harness.tool_context import open_tool_context
from tests.workspace.package_index import StaticServer, serve_static_files

TLS_HOSTS = ("index.test", "files.test", "api.test")


class RemoteHosts:
    """The far side of the worker's proxy."""

    def __init__(self, certificate_directory: Path, stack: ExitStack) -> None:
        self.certificate_path = certificate_directory / "ca.pem"
        self.requested_hosts: list[str] = []
        self.local_ports: dict[tuple[str, int], int] = {}
        self._stack = stack
        self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._context.load_cert_chain(certificate_directory / "server.pem", certificate_directory / "server.key")

    def serve_url(self, url: str, authorization: str | None = None) -> StaticServer:
        parts = urlsplit(url)
        is_tls = parts.scheme == "https"
        server = self._stack.enter_context(serve_static_files(self._context if is_tls else None))
        server.authorization = authorization
        server.responses["/"] = ("text/plain", f"hello from {parts.hostname}".encode())
        self.local_ports[parts.hostname, parts.port or (443 if is_tls else 80)] = server.port
        return server

    def forward_request(self, client: socket.socket) -> None:
        method, target, rest = client.recv(65536).decode("latin-1").split(" ", 2)
        parts = urlsplit(f"//{target}" if method == "CONNECT" else target)
        self.requested_hosts.append(parts.hostname)
        if not (port := self.local_ports.get((parts.hostname, parts.port or 80))):
            client.sendall(b"HTTP/1.1 502 Bad Gateway\r\n\r\n")
            return
        with socket.create_connection(("127.0.0.1", port)) as server:
            if method == "CONNECT":
                client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                server.sendall(f"{method} /{target.split('/', 3)[3]} {rest}".encode("latin-1"))
            threading.Thread(target=_copy_data, args=(client, server), daemon=True).start()
            _copy_data(server, client)


def _copy_data(source: socket.socket, destination: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(65536):
            destination.sendall(data)
        destination.shutdown(socket.SHUT_WR)


@pytest.fixture(scope="session")
def certificate_directory(tmp_path_factory: pytest.TempPathFactory) -> Path:
    directory = tmp_path_factory.mktemp("certificates")
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = ",".join(f"DNS:{host}" for host in TLS_HOSTS)
    for options in (
        "-subj /CN=ca -keyout ca.key -out ca.pem -addext keyUsage=keyCertSign",
        "-subj /CN=server -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key "
        f"-addext subjectAltName={names} -addext basicConstraints=CA:false",
    ):
        subprocess.run(f"{command} {options}".split(), cwd=directory, check=True, capture_output=True)
    return directory


@pytest.fixture
def remote_hosts(certificate_directory: Path, exit_stack: ExitStack) -> Iterator[RemoteHosts]:
    """Yield the hosts. The user's tools trust their certificates, and have no configured index."""
    hosts = RemoteHosts(certificate_directory, exit_stack)

    class Handler(BaseRequestHandler):
        def handle(self):
            hosts.forward_request(self.request)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=(0.01,)).start()
        for name in list(os.environ):
            if name.upper().endswith(("_PROXY", "_REGISTRY", "INDEX_URL", "FIND_LINKS")):
                del os.environ[name]
        url = f"http://127.0.0.1:{proxy.server_address[1]}"
        os.environ.update(HTTP_PROXY=url, HTTPS_PROXY=url)
        for name in ("SSL_CERT_FILE", "CURL_CA_BUNDLE", "PIP_CERT", "CARGO_HTTP_CAINFO", "npm_config_cafile"):
            os.environ[name] = str(hosts.certificate_path)
        yield hosts
        proxy.shutdown()


@pytest.fixture
def run_sandboxed(project):
    """Return a function that runs a command in a new sandbox, and returns its job."""

    def run_command(command, **sandbox):
        with open_tool_context(project, **sandbox) as context:
            return context.shell.run(command, 120)

    return run_command

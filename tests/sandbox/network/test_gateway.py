"""What a command can reach from its private network, and how a refusal is reported."""

import os
import socket

import psutil
import pytest

from orchestrator.sandbox.network.refusals import MAX_REFUSALS
from orchestrator.settings import load_settings
from tests.harness import wait_until
from tests.harness.tool_context import open_tool_context
from tests.workspace.package_index import serve_static_files

CURL = "curl -sS --max-time 60"


def list_subjects(job):
    return [denial.subject for denial in job.denials]


@pytest.mark.parametrize(
    ("entry", "url"),
    [
        ("api.test", "https://api.test"),
        ("api.test", "http://api.test"),
        ("*.api.test", "http://a.b.api.test"),
        ("api.test:5432", "http://api.test:5432"),
        ("*.api.test:5432", "http://a.api.test:5432"),
        ("192.0.2.7:5432", "http://192.0.2.7:5432"),
    ],
)
def test_listed_host_is_reachable(remote_hosts, run_sandboxed, entry, url):
    remote_hosts.serve_url(url)
    job = run_sandboxed(f"{CURL} {url}", network=[entry])
    assert job.output.get_text().startswith("hello from")
    assert job.denials == []


def test_relays_on_one_port_reach_different_hosts(remote_hosts, run_sandboxed):
    hosts = ["a.test:5432", "b.test:5432"]
    for host in hosts:
        remote_hosts.serve_url(f"http://{host}")
    job = run_sandboxed(f"{CURL} {' '.join(hosts)}", network=hosts)
    assert job.output.get_text() == "hello from a.testhello from b.test"


@pytest.mark.parametrize(
    ("arguments", "entry"),
    [
        ("http://other.test", "other.test"),
        ("http://api.test:8443", "api.test:8443"),
        ("http://192.0.2.7:5432", "192.0.2.7:5432"),
        ("http://api.test -H 'Host: other.test'", "other.test"),
        ("https://other.test --connect-to ::api.test:", "other.test"),
    ],
)
def test_refusal_names_the_entry_that_allows_it(remote_hosts, run_sandboxed, arguments, entry):
    job = run_sandboxed(f"{CURL} {arguments}", network=["api.test"])
    assert job.exit_code not in (0, 28)  # 28 is curl's timeout.
    assert list_subjects(job) == [entry]
    assert f"`sandbox.network: [{entry}]`" in job.output.get_text()
    assert remote_hosts.requested_hosts == []


def test_refusals_are_deduplicated_and_bounded(run_sandboxed):
    job = run_sandboxed("getent hosts a.invalid a.invalid host{1..30}.invalid", network=False)
    assert list_subjects(job) == ["a.invalid", *(f"host{n}.invalid" for n in range(1, MAX_REFUSALS)), "network"]


def test_control_characters_in_a_host_name_are_not_reported(remote_hosts, run_sandboxed):
    job = run_sandboxed(rf"{CURL} http://api.test -H $'Host: \e[2J`x`'", network=["api.test"])
    assert list_subjects(job) == ["network"]


def test_loopback_port_needs_ports(run_sandboxed):
    with serve_static_files() as server:
        command = f"{CURL} localhost:{server.port}/probe"
        refused_job = run_sandboxed(command)
        assert server.paths == []
        assert f"`sandbox.ports: [{server.port}]`" in refused_job.output.get_text()
        assert run_sandboxed(command, network=False, ports=[server.port]).denials == []
        assert server.paths == ["/probe"]


def test_closed_loopback_port_is_no_refusal(run_sandboxed):
    with socket.socket() as unused_socket:
        unused_socket.bind(("127.0.0.1", 0))
        assert run_sandboxed(f"{CURL} 127.0.0.1:{unused_socket.getsockname()[1]}").denials == []


@pytest.mark.parametrize("is_private", [False, True])
def test_opening_the_redis_port_is_not_advised(run_sandboxed, is_private):
    with serve_static_files() as server:
        url = f"redis://localhost:{server.port}"
        if is_private:
            load_settings().ensure_directory("redis").joinpath("url").write_text(url)
        else:
            os.environ["ORCHESTRATOR_REDIS_URL"] = url
        (denial,) = run_sandboxed(f"{CURL} 127.0.0.1:{server.port}").denials
    assert "Redis" in denial.description
    assert "ports" not in denial.description


def test_offline_sandbox_cannot_reach_an_index(run_sandboxed):
    with serve_static_files() as server:
        os.environ["PIP_INDEX_URL"] = f"http://127.0.0.1:{server.port}/simple"
        assert run_sandboxed(f"{CURL} $PIP_INDEX_URL", network=False).exit_code
        assert server.paths == []


def test_wildcard_host_on_the_loopback_is_refused(run_sandboxed, monkeypatch):
    resolve = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _host, *arguments: resolve("127.0.0.1", *arguments))
    os.environ["no_proxy"] = "*"
    with serve_static_files() as server:
        entry = f"local.api.test:{server.port}"
        assert list_subjects(run_sandboxed(f"{CURL} {entry}", network=[f"*.api.test:{server.port}"])) == [entry]
        assert server.paths == []
        assert run_sandboxed(f"{CURL} {entry}", network=[entry]).exit_code == 0


def test_unreachable_host_is_reported(remote_hosts, run_sandboxed):
    (denial,) = run_sandboxed(f"{CURL} https://api.test", network=["api.test"]).denials
    assert "the worker cannot connect" in denial.description


def test_sockets_behave_as_on_a_host(remote_hosts, run_sandboxed, project):
    os.environ["PIP_INDEX_URL"] = "http://index.test:8081/simple"
    script = """
import os, socket
socket.create_server(("", 8081)).close()
socket.gethostbyname("index.test")
socket.create_server(("127.0.0.1", 8081))
socket.gethostbyname(socket.gethostname())
probe = socket.socket(type=socket.SOCK_DGRAM)
probe.connect(("192.0.2.7", 9))
socket.create_server((probe.getsockname()[0], 0))
assert not [name for name in os.environ if name.lower().endswith("_proxy")]
try:
    socket.create_server(("192.0.2.7", 0))
except OSError:
    print("foreign address rejected")
"""
    project.write_files({"check.py": script})
    assert run_sandboxed("python3 check.py").output.get_text() == "foreign address rejected\n"


def test_closing_a_shell_closes_its_connections(project):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        with open_tool_context(project) as context:
            context.shell.run("true", 60)  # The event loop has descriptors of its own.
        descriptor_count = psutil.Process().num_fds()
        with open_tool_context(project, ports=[port]) as context:
            context.shell.start(f"{CURL} 127.0.0.1:{port}")
            connection, _ = server.accept()
        with connection:
            wait_until(lambda: psutil.Process().num_fds() <= descriptor_count + 1)

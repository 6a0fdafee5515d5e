"""A base that fails because of the sandbox aborts the run, with the cause and the key that allows it."""

import shlex
import socket

import pytest

from orchestrator.gate.preflight import ConfigurationError
from tests.harness.gates import GateHarness
from tests.harness.project import Project

FILES = {"README.md": "A project.\n"}


@pytest.fixture
def evaluate_base(tmp_path):
    """Return a function that evaluates a base in `tmp_path`/base with one `command` check."""

    def evaluate_base(command, **scenario_keys):
        return GateHarness(tmp_path / "base", FILES, [{"command": command}], **scenario_keys).base_verdict

    return evaluate_base


@pytest.fixture
def data_file(home):
    (home / "data").mkdir()
    (home / "data/my input").write_text("content")
    return home / "data/my input"


@pytest.mark.parametrize("command", ['cat "{path}"', 'cat ~/"data/my input"'], ids=["absolute", "home"])
class TestUnreadablePath:
    def test_is_named(self, evaluate_base, data_file, command):
        with pytest.raises(ConfigurationError, match=r"cannot read ~/data/my input. .* `sandbox.read`"):
            evaluate_base(command.format(path=data_file))

    def test_named_key_allows_it(self, evaluate_base, data_file, command):
        assert evaluate_base(command.format(path=data_file), sandbox={"read": "~/data/my input"}).gate_status.met


def test_sibling_of_the_checkout(evaluate_base, tmp_path):
    sibling = Project(tmp_path / "base/library").write_files({"module.py": ""}).path

    with pytest.raises(ConfigurationError, match=f"cannot read {sibling}/module.py"):
        evaluate_base("cat ../library/module.py")


def test_granted_sibling_has_its_relative_path(evaluate_base, tmp_path):
    sibling = Project(tmp_path / "base/library").write_files({"module.py": ""}).path

    assert evaluate_base("cat ../library/module.py", sandbox={"read": str(sibling)}).gate_status.met


@pytest.mark.parametrize("sandbox", [{}, {"read": "~/data"}], ids=["hidden", "readable"])
def test_unwritable_directory_is_named(evaluate_base, data_file, sandbox):
    with pytest.raises(ConfigurationError, match=r"cannot write ~/data. .* `sandbox.write`"):
        evaluate_base(f"touch {data_file.parent}/output", sandbox=sandbox)


def test_unix_socket_is_named(evaluate_base, tmp_path_factory):
    path = tmp_path_factory.mktemp("s") / "s"

    with (
        socket.create_server(str(path), family=socket.AF_UNIX),
        pytest.raises(ConfigurationError, match=r"sandbox.sockets"),
    ):
        evaluate_base(f"stat {path}")


def test_host_is_named(evaluate_base):
    with pytest.raises(ConfigurationError, match=r"`sandbox.network: \[service.test\]`"):
        evaluate_base(": </dev/tcp/service.test/80")


def test_port_of_the_host_is_named(evaluate_base):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        with pytest.raises(ConfigurationError, match=rf"`sandbox.ports: \[{port}\]`"):
            evaluate_base(f": </dev/tcp/127.0.0.1/{port}")


def test_broken_server_whose_port_the_host_uses_gives_a_note(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as unrelated_server:
        port = unrelated_server.getsockname()[1]
        files = {"server.js": f"throw Error(); app.listen({port})\n"}
        verdict = GateHarness(tmp_path / "base", files, [{"command": f": </dev/tcp/127.0.0.1/{port}"}]).base_verdict

    assert not verdict.gate_status.met
    assert any(f"`sandbox.ports: [{port}]`" in note for note in verdict.notes)


def test_refused_connection_that_the_output_does_not_blame_is_no_denial(evaluate_base):
    assert not evaluate_base("(: </dev/tcp/service.test/80) 2>/dev/null; false").gate_status.met


def test_variable_that_the_output_reports_is_named(evaluate_base, monkeypatch):
    monkeypatch.setenv("DATASET_NAME", "iris")

    with pytest.raises(ConfigurationError, match=r"variable DATASET_NAME\. .*`sandbox.env`"):
        evaluate_base("set -u; echo $DATASET_NAME")


def test_variable_that_may_be_the_cause_gives_a_note(evaluate_base, monkeypatch):
    monkeypatch.setenv("DATASET_NAME", "iris")

    verdict = evaluate_base('test -n "$DATASET_NAME"')

    assert any("DATASET_NAME" in note for note in verdict.notes)


def test_limit_is_named(evaluate_base):
    with pytest.raises(ConfigurationError, match=r"sandbox.memory"):
        evaluate_base("tail /dev/zero", sandbox={"memory": "50MB"})


def test_failed_setup_names_the_path(evaluate_base, data_file):
    with pytest.raises(ConfigurationError, match=r"sandbox.read"):
        evaluate_base("true", setup=f'cat "{data_file}"')


@pytest.mark.parametrize(
    "command",
    [
        "cat /no/such/file",
        "cat missing.txt $PWD/missing.txt ~/missing.txt /tmp/missing.txt /etc/missing.txt",
        "echo reading {path}; false",
    ],
)
def test_failure_that_the_shell_has_too_is_no_denial(evaluate_base, data_file, command):
    assert not evaluate_base(command.format(path=data_file.parent)).gate_status.met


@pytest.mark.parametrize(
    "message",
    [
        "Not Found: /home/",
        "Not Found: /mnt/no-such-logo.png",
        "grep: no such file in /tmp or /dev/null",
        "WARNING: '{path}' not found, using the defaults",
        "FileNotFoundError: [Errno 2] No such file or directory: '{directory}/missing.txt'",
        "{program}: 1: ./script.sh: Permission denied",
        "Error: Cannot find module '../../'",
        "SKIPPED [1] test_api.py:3: DATASET_NAME is not set",
        'def load():\n        raise ValueError("DATASET_NAME is required")',
    ],
)
def test_unrelated_message_does_not_abort_the_run(evaluate_base, data_file, monkeypatch, message):
    monkeypatch.setenv("DATASET_NAME", "iris")
    program = data_file.parent.with_name("shell")
    program.touch(0o755)
    text = message.format(path=data_file, directory=data_file.parent, program=program)

    assert not evaluate_base(f"echo {shlex.quote(text)}; false", sandbox={"read": str(program)}).gate_status.met


@pytest.mark.parametrize(
    "message", ["internal error: entered unreachable code", "ConnectionRefusedError: [Errno 111] Connection refused"]
)
def test_refused_host_with_an_unrelated_error_gives_a_note(evaluate_base, message):
    verdict = evaluate_base(f"(: </dev/tcp/service.test/80) 2>/dev/null; echo '{message}'; false")

    assert any("service.test" in note for note in verdict.notes)


def test_benchmark_names_the_path(tmp_path, data_file):
    with pytest.raises(ConfigurationError, match=r"cannot read ~/data/my input"):
        GateHarness(tmp_path / "base", FILES, [{"benchmark": f'cat "{data_file}"'}])


def test_granted_sibling_named_like_the_work_tree_adds_no_file(evaluate_base, tmp_path):
    directory = tmp_path / "base/work/datasets"
    directory.mkdir(parents=True)

    assert evaluate_base("test ! -L datasets", sandbox={"read": str(directory)}).gate_status.met

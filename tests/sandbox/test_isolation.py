"""What commands share with the host and with each other. Every target is a canary of the test's own."""

import logging
import os
import shlex
import socket
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from orchestrator.sandbox import host_paths
from orchestrator.sandbox.launcher import landlock
from orchestrator.sandbox.policy import build_policy
from orchestrator.sandbox.shell import Shell
from orchestrator.scenario import SandboxConfig
from tests.harness import wait_until

PYTHON = os.path.realpath(sys.executable)
TIMEOUT_SECONDS = 60


@pytest.fixture
def open_shell(tmp_path, exit_stack):
    """Return a function that opens a shell in a new directory. `sandbox` has the keys of a scenario's."""

    def open_shell(name="work", isolation="full", **sandbox):
        directory = tmp_path / name
        temporary_directory = tmp_path / f"{name}-tmp"
        for path in (directory, temporary_directory):
            path.mkdir(exist_ok=True)
        config = SandboxConfig.model_validate(sandbox)
        policy = build_policy([], [directory, temporary_directory], [], config, isolation)
        env = {"PATH": os.defpath, "TMPDIR": str(temporary_directory)}
        return exit_stack.enter_context(closing(Shell(directory, env, policy, tmp_path, threading.Event())))

    return open_shell


def run_command(shell, command):
    return shell.run(command, TIMEOUT_SECONDS)


def get_output(shell, command):
    return run_command(shell, command).output.get_text().strip()


def build_python_command(code):
    return shlex.join([PYTHON, "-I", "-S", "-c", f"import ctypes, os, socket, threading, time; {code}"])


def start_server(shell, port, reply):
    code = f"s = socket.create_server(('', {port}))\nwhile True: s.accept()[0].send(b'{reply}')"
    shell.start(build_python_command(code))
    wait_until(lambda: read_port(shell, port) == reply)


def read_port(shell, port):
    return get_output(shell, f"cat </dev/tcp/127.0.0.1/{port}")


def test_command_that_kills_its_parent_ends_before_the_timeout(open_shell):
    shell = open_shell()

    job = run_command(shell, "sleep 0.3; read -r _ _ _ parent_pid _ </proc/$BASHPID/stat; kill -9 $parent_pid")

    assert (job.exit_code, job.timed_out) == (137, False)
    assert get_output(shell, "echo again") == "again"


def test_kill_reaches_the_background_process_of_an_ended_command(open_shell):
    shell = open_shell()
    job = run_command(shell, "sleep 600 & echo $!")

    job.kill()

    wait_until(lambda: not run_command(shell, f"kill -0 {job.output.get_text()}").succeeded)


def test_guard_cannot_write_to_the_channel(open_shell, caplog):
    shell = open_shell()
    shell.env = {**shell.env, "LC_ALL": "xx_XX.UTF-8"}

    with caplog.at_level(logging.INFO):
        assert run_command(shell, "true").succeeded

    assert sum("setlocale" in message for message in caplog.messages) == 1  # Only the supervisor's warning.


class TestNetwork:
    @pytest.mark.parametrize("network", ["packages", "off"])
    def test_each_shell_has_its_own_loopback(self, open_shell, network):
        first, second, third = (open_shell(name, network=network) for name in "abc")

        start_server(first, 8123, "first")
        start_server(second, 8123, "second")

        assert read_port(first, 8123) == "first"
        assert "Connection refused" in read_port(third, 8123)

    def test_subdomain_of_localhost_is_the_own_loopback(self, open_shell):
        shell = open_shell(network="off")
        start_server(shell, 8123, "own")

        assert get_output(shell, "cat </dev/tcp/app.localhost/8123") == "own"

    def test_joined_shell_shares_the_loopback_but_not_the_processes(self, open_shell):
        owner = open_shell("owner")
        guest = open_shell("guest")
        start_server(owner, 8123, "owner")

        guest.join_network(owner)

        assert read_port(guest, 8123) == "owner"
        assert "create_server" not in get_output(guest, "cat /proc/[0-9]*/cmdline")

    @pytest.mark.parametrize(
        ("options", "is_reachable"),
        [
            ({}, False),
            ({"network": "on"}, True),
            ({"network": "off"}, False),
            ({"network": "off", "isolation": "files"}, False),
        ],
    )
    def test_host_loopback(self, open_shell, options, is_reachable):
        with socket.create_server(("127.0.0.1", 0)) as server:
            job = run_command(open_shell(**options), f": >/dev/tcp/127.0.0.1/{server.getsockname()[1]}")

        assert job.succeeded is is_reachable


class TestUnixSockets:
    @pytest.fixture
    def socket_path(self, tmp_path_factory):
        path = tmp_path_factory.mktemp("s") / "s"
        with socket.create_server(str(path), family=socket.AF_UNIX):
            yield path

    def can_connect(self, shell, address):
        return run_command(shell, build_python_command(f"socket.socket(socket.AF_UNIX).connect({address!r})")).succeeded

    def test_only_a_listed_socket_is_reachable(self, open_shell, socket_path):
        assert self.can_connect(open_shell("listed", sockets=[str(socket_path)]), str(socket_path))
        assert not self.can_connect(open_shell(), str(socket_path))

    def test_var_run_leads_to_run(self, open_shell, socket_path):
        output = get_output(open_shell(sockets=[str(socket_path)]), "readlink -m /var/run/postgresql")

        assert output == os.path.realpath("/var/run/postgresql")

    def test_socket_in_a_readable_directory_is_unreachable(self, open_shell, socket_path):
        assert not self.can_connect(open_shell(read=[str(socket_path.parent)]), str(socket_path))

    def test_older_kernel_hides_a_socket_in_a_readable_directory(self, open_shell, socket_path, monkeypatch):
        monkeypatch.setattr(landlock, "get_landlock_abi", lambda: landlock.SOCKET_PATH_ABI - 1)

        job = run_command(open_shell(read=[str(socket_path.parent)]), f"[ -e {socket_path} ] && [ ! -S {socket_path} ]")

        assert job.succeeded

    @pytest.mark.parametrize("network", ["packages", "on"])
    def test_abstract_socket_is_unreachable(self, open_shell, tmp_path, network):
        address = f"\0{os.getpid()}-{tmp_path.name}"

        with socket.create_server(address, family=socket.AF_UNIX):
            assert not self.can_connect(open_shell(network=network), address)

    def test_own_socket_works_from_a_long_workspace_path(self, open_shell):
        shell = open_shell("long" * 30)
        code = "s = socket.create_server(os.environ['TMPDIR'] + '/s', family=socket.AF_UNIX); time.sleep(600)"

        shell.start(build_python_command(code))

        wait_until(lambda: self.can_connect(shell, "/tmp/s"))


class TestFiles:
    @pytest.mark.parametrize("directory", ["/tmp", "/var/tmp", "/dev/shm"])
    def test_temporary_directory_is_private(self, open_shell, tmp_path, directory):
        path = f"{directory}/{os.getpid()}-{tmp_path.name}"

        assert get_output(open_shell("first"), f"echo data >{path} && cat {path}") == "data"
        assert not run_command(open_shell("second"), f"cat {path}").succeeded
        assert not os.path.exists(path)  # noqa: PTH110

    def test_readable_file_keeps_its_mode_and_times(self, open_shell, tmp_path):
        file = tmp_path / "data"
        file.write_text("content")
        status_before = file.stat()

        output = get_output(open_shell(read=[str(file)]), f"chmod 777 {file}; touch -d 2001-01-01 {file}; cat {file}")

        assert output.endswith("content")
        assert (file.stat().st_mode, file.stat().st_ctime_ns) == (status_before.st_mode, status_before.st_ctime_ns)

    def test_granted_path_is_found_through_a_symlink(self, open_shell, tmp_path):
        (tmp_path / "real").mkdir()
        (tmp_path / "real/data").write_text("content")
        (tmp_path / "link").symlink_to("real")

        assert get_output(open_shell(read=[f"{tmp_path}/link/data"]), f"cat {tmp_path}/link/data") == "content"

    def test_whole_file_system_can_be_granted(self, open_shell):
        shell = open_shell(read=["/"])

        assert run_command(shell, "ls /run && touch /tmp/new").succeeded
        assert not run_command(shell, "cat /etc/shadow").succeeded

    @pytest.mark.parametrize("isolation", ["full", "files"])
    def test_configuration_that_other_users_cannot_read_is_hidden(self, open_shell, tmp_path, monkeypatch, isolation):
        config_directory = tmp_path / "etc"
        for name in ("app/public", "app/secret", "private/key"):
            (config_directory / name).parent.mkdir(parents=True, exist_ok=True)
            (config_directory / name).write_text(name)
        for name, mode in {"app": 0o755, "app/public": 0o644, "app/secret": 0o640, "private": 0o700}.items():
            (config_directory / name).chmod(mode)
        monkeypatch.setattr(host_paths, "_CONFIG_DIRECTORY", str(config_directory))
        shell = open_shell(isolation=isolation, read=[str(config_directory)])

        command = f"cat {config_directory}/{{app/public,app/secret,private/key}} 2>/dev/null; true"
        assert get_output(shell, command) == "app/public"

    def test_longest_rule_decides(self, open_shell):
        shell = open_shell()
        data = shell.working_directory / "data"
        data.mkdir()
        for name in ("public", "secret"):
            (data / name).write_text(name)
        readable_paths = (*shell.policy.readable_paths, data / "public")
        shell.policy = replace(shell.policy, denied_paths=(data,), readable_paths=readable_paths)

        assert get_output(shell, "cat data/*") == "public"
        assert not run_command(shell, "echo changed >data/public || touch data/new || mv data moved").succeeded

    def test_unreadable_file_without_namespaces(self, open_shell):
        shell = open_shell(isolation="files")
        for name in ("public", "secret"):
            (shell.working_directory / name).write_text(name)
        shell.policy = replace(shell.policy, unreadable_files=(shell.working_directory / "secret",))

        assert get_output(shell, "cat * 2>&-; ls") == "publicpublic\nsecret"

    def test_symlink_in_place_of_a_granted_directory_is_not_followed(self, open_shell, tmp_path):
        (tmp_path / "private/inner").mkdir(parents=True)
        (tmp_path / "work/outer/inner").mkdir(parents=True)
        shell = open_shell(write=[f"{tmp_path}/work/outer/inner"])
        run_command(shell, f"mv outer moved && ln -s {tmp_path}/private outer")
        shell.close()

        run_command(shell, f"touch outer/inner/file {tmp_path}/private/inner/file")

        assert (tmp_path / "work/outer").is_symlink()
        assert not (tmp_path / "private/inner/file").exists()


class TestKernelObjects:
    def test_host_process_is_invisible(self, open_shell):
        with subprocess.Popen(["sh", "-c", "read -r _", "canary-password"], stdin=subprocess.PIPE):
            assert "canary-password" not in get_output(open_shell(), "cat /proc/[0-9]*/cmdline")

    def test_own_terminal_works(self, open_shell):
        code = "main, terminal = os.openpty(); print(os.ttyname(terminal), os.listdir('/dev/pts'))"

        assert get_output(open_shell(), build_python_command(code)) == "/dev/pts/0 ['0', 'ptmx']"

    def test_system_v_memory_is_private(self, open_shell):
        first = open_shell("first")
        count_command = "tail -n +2 /proc/sysvipc/shm | wc -l"

        assert get_output(first, f"ipcmk --shmem 4096 >/dev/null; {count_command}") == "1"
        assert get_output(open_shell("second"), count_command) == "0"

    def test_keyring_is_unavailable(self, open_shell):
        keyctl = {"x86_64": 250, "aarch64": 219}[os.uname().machine]
        code = f"libc = ctypes.CDLL(None, use_errno=True); libc.syscall({keyctl}, 0, -1, 1); print(ctypes.get_errno())"

        assert get_output(open_shell(), build_python_command(code)) == "38"

    def test_vsock_is_unavailable(self, open_shell):
        assert "not supported" in get_output(open_shell(), build_python_command("socket.socket(40)"))


class TestLimits:
    ALLOCATE = "data = b'x' * 150_000_000; time.sleep(600)"

    @pytest.mark.parametrize("isolation", ["full", "files"])
    def test_memory_limit_counts_all_processes(self, open_shell, isolation):
        shell = open_shell(isolation=isolation, memory="100MB")
        command = build_python_command("data = b'x' * 40_000_000; time.sleep(600)")

        job = run_command(shell, f"{command} & {command} & {command}")

        assert (job.exit_code, job.timed_out) == (137, False)
        assert "100.0MB of memory (`sandbox.memory`)" in job.output.get_text()
        assert get_output(shell, "echo again") == "again"

    def test_memory_limit_counts_shared_memory_files(self, open_shell):
        job = run_command(open_shell(memory="50MB"), "cat /dev/zero >/dev/shm/file")

        assert "`sandbox.memory`" in job.output.get_text()

    def test_reserved_and_shared_pages_do_not_count(self, open_shell):
        code = "import mmap; m = mmap.mmap(-1, 1 << 31, mmap.MAP_PRIVATE); data = b'x' * 40_000_000"

        job = run_command(
            open_shell(memory="100MB"), build_python_command(f"{code}; os.fork(); os.fork(); time.sleep(0.4)")
        )

        assert job.succeeded

    def test_next_command_reports_a_limit_that_a_background_process_hit(self, open_shell):
        shell = open_shell(memory="100MB")
        supervisor = shell.start_supervisor()
        run_command(shell, f"(sleep 0.2; {build_python_command(self.ALLOCATE)}) &")
        wait_until(lambda: supervisor.has_exited)

        job = run_command(shell, "true")

        assert job.succeeded
        assert "`sandbox.memory`" in job.output.get_text()

    @pytest.mark.parametrize(
        "command",
        [
            "for i in {1..200}; do sleep 600 & done; wait",
            build_python_command("[threading.Thread(target=time.sleep, args=[600]).start() for _ in range(200)]"),
        ],
        ids=["processes", "threads"],
    )
    def test_process_limit_is_named(self, open_shell, command):
        job = run_command(open_shell(processes=50), command)

        assert not job.succeeded
        assert "50 processes and threads (`sandbox.processes`)" in job.output.get_text()

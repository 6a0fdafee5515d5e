"""Gives a shell its own users, network, process table and System V IPC, and limits its processes."""

import _socket
import ctypes
import os
import resource

from orchestrator.sandbox.launcher.kernel import call_libc, write_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from orchestrator.sandbox.launcher.spec import NamespaceSpec

_SIOCSIFFLAGS = 0x8914
_IFF_UP = 1
_IFREQ_BYTES = 40
_RESERVED_PIDS = 300
_FIRST_KERNEL_WITH_PRIVATE_PID_MAX = (6, 14)


def enter_namespaces(spec: NamespaceSpec, channel: int) -> None:
    """Enter the namespaces, and send the sockets of a new network through `channel`. The next child gets PID 1."""
    flags = os.CLONE_NEWPID | os.CLONE_NEWIPC
    if spec["network_owner_pid"]:
        _join_network(spec["network_owner_pid"])
        call_libc("unshare", flags)
    elif spec["has_private_network"]:
        _unshare_with_privileges(flags | os.CLONE_NEWNET)
        _enable_loopback()
        _send_sockets(spec["socket_types"], channel)
    else:
        _unshare_with_privileges(flags)


def limit_tasks(max_tasks: int) -> None:
    """Make `fork` fail at `max_tasks`, so that a fork bomb cannot outrun the worker's checks. Call it as PID 1."""
    if os.getuid():  # Since Linux 5.14, this limit counts only the tasks in the user namespace.
        _, hard_limit = resource.getrlimit(resource.RLIMIT_NPROC)
        limit = max_tasks if hard_limit == resource.RLIM_INFINITY else min(max_tasks, hard_limit)
        resource.setrlimit(resource.RLIMIT_NPROC, (limit, limit))
    elif _get_kernel_version() >= _FIRST_KERNEL_WITH_PRIVATE_PID_MAX:  # RLIMIT_NPROC does not apply to root.
        write_file("/proc/sys/kernel/pid_max", b"%d" % (max_tasks + _RESERVED_PIDS))


def _unshare_with_privileges(flags: int) -> None:
    """Create namespaces. That takes CAP_SYS_ADMIN, which any process has in a new user namespace."""
    try:
        call_libc("unshare", flags)
    except PermissionError:
        user_id = os.geteuid()
        group_id = os.getegid()
        call_libc("unshare", flags | os.CLONE_NEWUSER, description="cannot create a user namespace")
        write_file("/proc/self/setgroups", b"deny")
        write_file("/proc/self/uid_map", b"%d %d 1" % (user_id, user_id))
        write_file("/proc/self/gid_map", b"%d %d 1" % (group_id, group_id))


def _join_network(owner_pid: int) -> None:
    for kind in ("user", "net"):
        path = f"/proc/{owner_pid}/ns/{kind}"
        if not os.path.samefile(path, f"/proc/self/ns/{kind}"):
            call_libc("setns", os.open(path, os.O_RDONLY), 0, description="cannot join the app's network")


def _enable_loopback() -> None:
    request = ctypes.create_string_buffer(b"lo".ljust(16, b"\0") + bytes(ctypes.c_short(_IFF_UP)), _IFREQ_BYTES)
    control_socket = _socket.socket()
    call_libc("ioctl", control_socket.fileno(), _SIOCSIFFLAGS, request, description="cannot enable the loopback")
    control_socket.close()


def _send_sockets(socket_types: list[tuple[int, int, int]], channel: int) -> None:
    """Send new sockets to the worker. A socket stays in the network in which it was created."""
    descriptors = [_socket.socket(*socket_type).detach() for socket_type in socket_types]
    rights = bytes((ctypes.c_int * len(descriptors))(*descriptors))
    sender = _socket.socket(fileno=channel)
    sender.sendmsg([b"\n"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, rights)])
    sender.detach()
    for descriptor in descriptors:
        os.close(descriptor)


def _get_kernel_version() -> tuple[int, ...]:
    return tuple(map(int, os.uname().release.partition("-")[0].split(".")[:2]))

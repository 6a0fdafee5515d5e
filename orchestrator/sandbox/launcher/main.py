"""Forks into a guard and, inside the sandbox, the supervisor that runs a step's commands.

Both then execute bash, so no Python stays in memory.
"""

import ctypes
import marshal
import os
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec

from orchestrator.sandbox.launcher import kernel

if sys.platform == "linux":
    from orchestrator.sandbox.launcher import landlock, mounts, namespaces, seccomp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from orchestrator.sandbox.launcher.spec import LaunchSpec, SandboxSpec

_SIGKILL = 9
_SIGPIPE = 13
_SIGXFSZ = 25
_LINUX_CAPABILITY_VERSION_3 = 0x20080522
_FILE_CAPABILITIES = 0b1011  # CHOWN, DAC_OVERRIDE and FOWNER, which root's tar and cp expect.
_NAMESPACE_CAPABILITIES = 0b100_1111_0000  # FSETID, KILL, SETGID, SETUID and NET_BIND_SERVICE.


def launch_shell(channel: int) -> None:
    """Read a LaunchSpec from the socket `channel`, and start the shell. The socket becomes the supervisor's input."""
    with open(channel, "rb", closefd=False) as stream:
        spec: LaunchSpec = marshal.load(stream)
    sandbox = spec["sandbox"]
    for signal_number in (_SIGPIPE, _SIGXFSZ):  # Python ignores these, and commands would inherit that.
        kernel.libc.signal(signal_number, None)
    if sys.platform == "linux":
        # Orphans become the guard's children, so even a daemon can be found and killed.
        kernel.set_process_option(kernel.PR_SET_CHILD_SUBREAPER, 1)
    if sandbox and sandbox["namespaces"]:
        namespaces.enter_namespaces(sandbox["namespaces"], channel)
    if supervisor_pid := os.fork():
        os.write(channel, b"supervisor %d\n" % supervisor_pid)
        os.close(channel)
        os.dup2(1, 2)  # A warning of bash, as for an invalid LC_ALL, could follow the supervisor's "ready".
        _execute(spec["guard_command"])
    os.dup2(channel, 0)
    os.close(channel)
    if sandbox:
        _apply_sandbox(sandbox)
    os.chdir(spec["working_directory"])
    _execute(spec["supervisor_command"])


def _execute(command: list[str]) -> None:
    executable, *arguments = command
    os.execv(executable, arguments)


def _apply_sandbox(sandbox: SandboxSpec) -> None:
    nono = _load_nono(sandbox["nono_library"])
    if sys.platform != "linux":
        _apply_grants(nono, sandbox)
        return
    # When the host runs out of memory, the kernel then kills a command, and not the worker or Redis.
    kernel.write_file("/proc/self/oom_score_adj", b"1000")
    root_capabilities = _FILE_CAPABILITIES
    if namespace_spec := sandbox["namespaces"]:
        mounts.replace_root(namespace_spec)
        namespaces.limit_tasks(namespace_spec["max_tasks"])
        kernel.set_process_option(kernel.PR_SET_PDEATHSIG, _SIGKILL)  # The end of PID 1 ends every other process.
        root_capabilities |= _NAMESPACE_CAPABILITIES
    if sandbox["unreadable_files"]:
        landlock.deny_reading(sandbox["unreadable_files"])
    landlock.restrict_sockets(sandbox["socket_paths"])
    _apply_grants(nono, sandbox)
    seccomp.apply_seccomp_filter()
    if os.geteuid() == 0:
        _limit_capabilities(root_capabilities)


def _load_nono(library: str) -> ModuleType:
    # Loaded by path: importing the nono_py package would import pydantic, at 150 ms a step.
    loader = ExtensionFileLoader("nono_py._nono_py", library)
    nono = loader.create_module(ModuleSpec(loader.name, loader, origin=library))
    loader.exec_module(nono)
    return nono


def _apply_grants(nono: ModuleType, sandbox: SandboxSpec) -> None:
    """Restrict this process to the granted paths, with Landlock or with macOS's Seatbelt."""
    capabilities = nono.CapabilitySet()
    for paths, mode in (
        (sandbox["readable_paths"], nono.AccessMode.READ),
        (sandbox["writable_paths"], nono.AccessMode.READ_WRITE),
    ):
        for path in paths:
            if os.path.isdir(path):
                capabilities.allow_path(path, mode)
            elif os.path.exists(path):
                capabilities.allow_file(path, mode)
    if sandbox["blocks_network"]:
        capabilities.block_network()
    if sandbox["blocks_network"] and sys.platform == "linux":
        nono.apply_seccomp(capabilities)  # Landlock blocks only TCP; seccomp blocks the other protocols.
    else:
        nono.apply(capabilities)


def _limit_capabilities(kept_capabilities: int) -> None:
    """Drop root's other capabilities. With them, it could change the mounts, or read the worker's keys from /proc."""
    header = (ctypes.c_uint32 * 2)(_LINUX_CAPABILITY_VERSION_3, 0)
    current_sets = (ctypes.c_uint32 * 6)()
    kernel.call_libc("capget", header, current_sets)
    capabilities = kept_capabilities & current_sets[1]
    kernel.call_libc("capset", header, (ctypes.c_uint32 * 6)(capabilities, capabilities))

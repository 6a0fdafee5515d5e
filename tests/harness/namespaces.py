"""Network namespaces that stand for separate hosts, connected to a bridge by veth pairs. They need root."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SUBNET_PREFIX = "10.77.0"
BRIDGE_ADDRESS = f"{_SUBNET_PREFIX}.1"
_FIRST_HOST_NUMBER = 2
_BRIDGE_DEVICE = "br0"
_REEXECUTED_VARIABLE = "CHAOS_IN_NAMESPACE"


class NetworkNamespace:
    """The namespace `name`, whose veth pair ends at `bridge_port` on the bridge's side."""

    def __init__(self, name: str, bridge_port: str) -> None:
        self.command_prefix = ("ip", "netns", "exec", name)
        """Runs the command that follows it in this namespace."""
        self._bridge_port = bridge_port

    def start_partition(self) -> None:
        """Detach the namespace from the bridge."""
        _run_ip(f"link set {self._bridge_port} nomaster")

    def end_partition(self, *, reset: bool = False) -> None:
        """Attach the namespace again. `reset` is ignored, and exists for compatibility with `TcpProxy`."""
        _run_ip(f"link set {self._bridge_port} master {_BRIDGE_DEVICE}")


def enter_bridge_namespace() -> None:
    """Re-execute this program in a new namespace and create the bridge there, so the host's network is unchanged."""
    if _REEXECUTED_VARIABLE not in os.environ:
        command = ["unshare", "--net", sys.executable, *sys.orig_argv[1:]]
        os.execvpe("unshare", command, os.environ | {_REEXECUTED_VARIABLE: "1"})
    _run_ip("link set lo up")
    _run_ip(f"link add {_BRIDGE_DEVICE} type bridge")
    _run_ip(f"addr add {BRIDGE_ADDRESS}/24 dev {_BRIDGE_DEVICE}")
    _run_ip(f"link set {_BRIDGE_DEVICE} up")


@contextmanager
def create_host_namespace(host_index: int) -> Iterator[NetworkNamespace]:
    """Yield a namespace on the bridge, with an address derived from `host_index`, and delete it on exit."""
    name = f"chaos-{os.getpid()}-{host_index}"
    bridge_port = f"veth{host_index}"
    _run_ip(f"netns add {name}")
    try:
        _run_ip(f"link add {bridge_port} type veth peer name eth0 netns {name}")
        _run_ip(f"link set {bridge_port} master {_BRIDGE_DEVICE} up")
        _run_ip(f"-n {name} link set lo up")
        _run_ip(f"-n {name} addr add {_SUBNET_PREFIX}.{_FIRST_HOST_NUMBER + host_index}/24 dev eth0")
        _run_ip(f"-n {name} link set eth0 up")
        yield NetworkNamespace(name, bridge_port)
    finally:
        _run_ip(f"netns delete {name}")


def _run_ip(arguments: str) -> None:
    subprocess.run(["ip", *arguments.split()], check=True)

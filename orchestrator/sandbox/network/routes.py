"""Configures the addresses of a private network, through a netlink socket that was created in it."""

import os
import socket
import struct
from collections.abc import Iterable
from ipaddress import IPv4Network

SUBNET = IPv4Network("198.18.0.0/24")
"""Reserved for benchmarks (RFC 2544), so no real host has one of these addresses."""
SANDBOX_ADDRESS = str(SUBNET[1])
GATEWAY_ADDRESS = str(SUBNET[2])
FIRST_RELAY_INDEX = 3

_RTM_NEWROUTE = 24
_REQUEST_FLAGS = 0x505  # REQUEST, ACK, REPLACE and CREATE
_RT_TABLE_DEFAULT = 253
_RT_TABLE_LOCAL = 255
_RTPROT_STATIC = 4
_RT_SCOPE_HOST = 254
_RTN_LOCAL = 2
_RTA_DST = 1
_RTA_OIF = 4
_RTA_PREFSRC = 7
_LOOPBACK_INDEX = 1
_HEADER = struct.Struct("=IHHII")


def add_routes(netlink: socket.socket, addresses: Iterable[str]) -> None:
    """Make SUBNET and `addresses` local, and deliver packets for all other addresses to the loopback as well."""
    for network in (SUBNET, *map(IPv4Network, addresses)):
        _add_route(netlink, network, _RT_TABLE_LOCAL)
    # `bind` consults only the local table, so it still rejects a foreign address.
    _add_route(netlink, IPv4Network("0.0.0.0/0"), _RT_TABLE_DEFAULT, source=SANDBOX_ADDRESS)


def _add_route(netlink: socket.socket, network: IPv4Network, table: int, source: str = "") -> None:
    body = bytes((socket.AF_INET, network.prefixlen, 0, 0, table, _RTPROT_STATIC, _RT_SCOPE_HOST, _RTN_LOCAL))
    body += bytes(4) + struct.pack("=HH4s", 8, _RTA_DST, network.network_address.packed)
    body += struct.pack("=HHI", 8, _RTA_OIF, _LOOPBACK_INDEX)
    if source:
        body += struct.pack("=HH4s", 8, _RTA_PREFSRC, socket.inet_aton(source))
    netlink.send(_HEADER.pack(_HEADER.size + len(body), _RTM_NEWROUTE, _REQUEST_FLAGS, 0, 0) + body)
    if error_number := -struct.unpack_from("=i", netlink.recv(4096), _HEADER.size)[0]:
        raise OSError(error_number, f"cannot add the sandbox's route to {network}: {os.strerror(error_number)}")

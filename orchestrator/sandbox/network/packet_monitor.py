"""Observes the TCP connections that fail in a private network, through a raw socket that was created in it."""

import ctypes
import socket
import struct
from collections.abc import Collection, Iterator
from contextlib import suppress

from orchestrator.sandbox.network.routes import SUBNET

_SO_ATTACH_FILTER = 26
_SYN = 0x02
_RST_ACK = 0x14
_MAX_PACKETS_PER_READ = 256
_FILTER_INSTRUCTIONS = (
    (0xB1, 0, 0, 0),  # X = the length of the IP header
    (0x50, 0, 0, 13),  # A = the TCP flags
    (0x15, 0, 2, _RST_ACK),
    (0x40, 0, 0, 4),  # A = the sequence number, which is 0 if no socket listens on the port
    (0x15, 6, 7, 0),
    (0x15, 0, 6, _SYN),
    (0x30, 0, 0, 16),  # A = the first byte of the destination
    (0x15, 4, 0, 127),
    (0x20, 0, 0, 16),  # A = the destination
    (0x54, 0, 0, int(SUBNET.netmask)),
    (0x15, 1, 0, int(SUBNET.network_address)),
    (0x06, 0, 0, 128),  # Accept.
    (0x06, 0, 0, 0),  # Drop.
)
"""Accepts the reset for a closed port, and the first packet of a connection to a foreign address."""
_FILTER = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *fields) for fields in _FILTER_INSTRUCTIONS))


class PacketMonitor:
    """Reports failed connections. `served_addresses` are the foreign addresses that were made local."""

    def __init__(self, raw_socket: socket.socket, served_addresses: Collection[str]) -> None:
        self.socket = raw_socket
        self._served_addresses = served_addresses
        program = struct.pack("HP", len(_FILTER_INSTRUCTIONS), ctypes.addressof(_FILTER))
        raw_socket.setsockopt(socket.SOL_SOCKET, _SO_ATTACH_FILTER, program)
        raw_socket.setsockopt(socket.IPPROTO_IP, socket.IP_HDRINCL, 1)

    def read_failed_destinations(self) -> Iterator[tuple[str, int]]:
        """Yield the address and port of each connection that has failed since the last call."""
        for _ in range(_MAX_PACKETS_PER_READ):
            try:
                packet = self.socket.recv(128)
            except OSError:
                return
            segment = packet[(packet[0] & 0xF) * 4 :]
            source_port, destination_port = struct.unpack_from("!HH", segment)
            if segment[13] == _RST_ACK:
                yield socket.inet_ntoa(packet[12:16]), source_port
            elif (address := socket.inet_ntoa(packet[16:20])) not in self._served_addresses:
                yield address, destination_port
                # The kernel does not answer for a foreign address, so the client would wait for minutes.
                with suppress(OSError):
                    self.socket.sendto(_build_reset(packet, segment), (socket.inet_ntoa(packet[12:16]), 0))


def _build_reset(packet: bytes, segment: bytes) -> bytes:
    source_port, destination_port, sequence_number = struct.unpack_from("!HHI", segment)
    addresses = packet[16:20] + packet[12:16]
    acknowledgment = (sequence_number + 1) % 2**32
    header = struct.pack("!HHIIBBH", destination_port, source_port, 0, acknowledgment, 5 << 4, _RST_ACK, 0)
    checksum = -int.from_bytes(addresses + struct.pack("!HH", socket.IPPROTO_TCP, 20) + header) % 0xFFFF
    ip_header = struct.pack("!BBHIBBH", 0x45, 0, 40, 0, 64, socket.IPPROTO_TCP, 0) + addresses
    return ip_header + header + struct.pack("!HH", checksum, 0)

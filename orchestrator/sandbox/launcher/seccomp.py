"""Denies the system calls that reach past the namespaces.

The kernel's keyrings hold the user's secrets, and would pass data between sandboxes. A vsock leads to the host of a
virtual machine. io_uring can create one without a call that a filter sees.
"""

import ctypes
import errno
import sys

from orchestrator.sandbox.launcher.kernel import PR_SET_NO_NEW_PRIVS, PR_SET_SECCOMP, set_process_option

_IO_URING_SETUP = 425
# By AUDIT_ARCH: the number of `socket`, and those of `add_key`, `request_key`, `keyctl` and i386's `socketcall`.
_CALLS_BY_ARCHITECTURE = {
    0xC000003E: (41, (248, 249, 250)),  # x86-64
    0x40000003: (359, (286, 287, 288, 102)),  # i386
    0xC00000B7: (198, (217, 218, 219)),  # AArch64
    0x40000028: (281, (309, 310, 311)),  # 32-bit Arm
}
_AF_VSOCK = 40
_WITHOUT_X32_BIT = 0x3FFFFFFF
_LOAD = 0x20
_AND = 0x54
_JUMP_IF_EQUAL = 0x15
_RETURN = 0x06
_NUMBER_OFFSET = 0
_ARCHITECTURE_OFFSET = 4
_FIRST_ARGUMENT_OFFSET = 16
_RESULT_ALLOW = 0x7FFF0000
_RESULT_ERRNO = 0x50000
_SECCOMP_MODE_FILTER = 2


def apply_seccomp_filter() -> None:
    """Make those calls fail as they do on a kernel that lacks the feature, so that programs use their alternatives."""
    instructions = []
    for architecture, (socket_number, denied_numbers) in _CALLS_BY_ARCHITECTURE.items():
        rules = _build_rules(socket_number, (*denied_numbers, _IO_URING_SETUP))
        instructions += [_encode(_LOAD, _ARCHITECTURE_OFFSET), _encode(_JUMP_IF_EQUAL, architecture, len(rules))]
        instructions += rules
    instructions.append(_encode(_RETURN, _RESULT_ERRNO | errno.ENOSYS))
    code = ctypes.create_string_buffer(b"".join(instructions))
    program = (ctypes.c_uint64 * 2)(len(instructions), ctypes.addressof(code))
    set_process_option(PR_SET_NO_NEW_PRIVS, 1)
    set_process_option(PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program)


def _build_rules(socket_number: int, denied_numbers: tuple[int, ...]) -> list[bytes]:
    rules = [_encode(_LOAD, _NUMBER_OFFSET), _encode(_AND, _WITHOUT_X32_BIT)]
    for number in denied_numbers:
        rules += [_encode(_JUMP_IF_EQUAL, number, 1), _encode(_RETURN, _RESULT_ERRNO | errno.ENOSYS)]
    return [
        *rules,
        _encode(_JUMP_IF_EQUAL, socket_number, 3),
        _encode(_LOAD, _FIRST_ARGUMENT_OFFSET),
        _encode(_JUMP_IF_EQUAL, _AF_VSOCK, 1),
        _encode(_RETURN, _RESULT_ERRNO | errno.EAFNOSUPPORT),
        _encode(_RETURN, _RESULT_ALLOW),
    ]


def _encode(operation: int, operand: int, skip_if_false: int = 0) -> bytes:
    return operation.to_bytes(2, sys.byteorder) + bytes((0, skip_if_false)) + operand.to_bytes(4, sys.byteorder)

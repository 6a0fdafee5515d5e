"""Applies the Landlock rules that nono has no interface for. Each call adds a layer, which can only deny more."""

import ctypes
import os
import sys

from orchestrator.sandbox.launcher.kernel import PR_SET_NO_NEW_PRIVS, call_libc, libc, set_process_option

SIGNAL_SCOPE_ABI = 6
"""The first version of Landlock that confines signals and abstract Unix sockets: Linux 6.12."""
SOCKET_PATH_ABI = 9
"""The first version of Landlock that confines the Unix sockets that have a path."""
_SYS_CREATE_RULESET = 444
_SYS_ADD_RULE = 445
_SYS_RESTRICT_SELF = 446
_CREATE_RULESET_VERSION = 1
_RULE_PATH_BENEATH = 1
_ACCESS_READ_FILE = 1 << 2
_ACCESS_REFER = 1 << 13
_ACCESS_RESOLVE_UNIX = 1 << 16
_SCOPE_ABSTRACT_UNIX_SOCKET = 1
_REFER_ABI = 2


def get_landlock_abi() -> int:
    """Return the kernel's version of Landlock, or -1 if it has none."""
    abi: int = libc.syscall(_SYS_CREATE_RULESET, None, ctypes.c_size_t(0), _CREATE_RULESET_VERSION)
    return abi


def restrict_sockets(socket_paths: list[str]) -> None:
    """Deny connections to Unix sockets that are neither the sandbox's own nor in `socket_paths`, if the kernel can."""
    abi = get_landlock_abi()
    if abi >= SIGNAL_SCOPE_ABI:
        access = _ACCESS_RESOLVE_UNIX if abi >= SOCKET_PATH_ABI else 0
        _add_layer(access, socket_paths if access else [], _SCOPE_ABSTRACT_UNIX_SOCKET)


def deny_reading(files: list[str]) -> None:
    """Make `files` unreadable, and so also each file that is created beside one later. Directories can be listed.

    Landlock has no deny rules, so this grants every other entry of each ancestor directory.
    """
    ancestors = {file[:index] or "/" for file in files for index, character in enumerate(file) if character == "/"}
    excluded_paths = {*ancestors, *files}
    entries = (entry for directory in ancestors if os.access(directory, os.R_OK) for entry in os.scandir(directory))
    granted_paths = [entry.path for entry in entries if entry.path not in excluded_paths and not entry.is_symlink()]
    _add_layer(_ACCESS_READ_FILE, granted_paths, 0)


def _add_layer(access: int, granted_paths: list[str], scope: int) -> None:
    # A layer that does not grant REFER denies every rename between directories.
    refer_access = _ACCESS_REFER if get_landlock_abi() >= _REFER_ABI else 0
    attributes = (ctypes.c_uint64 * 3)(access | refer_access, 0, scope)
    ruleset = call_libc("syscall", _SYS_CREATE_RULESET, attributes, ctypes.sizeof(attributes), 0)
    if refer_access:
        _grant_access(ruleset, "/", refer_access)
    for path in granted_paths:
        _grant_access(ruleset, path, access)
    set_process_option(PR_SET_NO_NEW_PRIVS, 1)
    call_libc("syscall", _SYS_RESTRICT_SELF, ruleset, 0)


def _grant_access(ruleset: int, path: str, access: int) -> None:
    try:
        descriptor = os.open(path, os.O_PATH | os.O_NOFOLLOW)
    except OSError:  # It has been removed, or its directory cannot be searched.
        return
    rule = access.to_bytes(8, sys.byteorder) + descriptor.to_bytes(4, sys.byteorder)
    call_libc("syscall", _SYS_ADD_RULE, ruleset, _RULE_PATH_BENEATH, rule, 0)
    os.close(descriptor)

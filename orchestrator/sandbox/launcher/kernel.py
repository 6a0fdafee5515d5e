"""Calls the C library, and the system calls that it has no function for."""

import ctypes
import os

libc = ctypes.CDLL(None, use_errno=True)

PR_SET_PDEATHSIG = 1
PR_SET_SECCOMP = 22
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38


def call_libc(function_name: str, *arguments: object, description: str = "") -> int:
    """Call a function that sets `errno`. If it fails, raise an OSError that names `description` or the function."""
    result: int = getattr(libc, function_name)(*map(_convert_argument, arguments))
    if result < 0:
        error_number = ctypes.get_errno()
        raise OSError(error_number, f"{description or function_name}: {os.strerror(error_number)}")
    return result


def set_process_option(option: int, *values: object) -> None:
    """Call `prctl`. Some options require their unused arguments to be 0."""
    call_libc("prctl", option, *values, *[0] * (4 - len(values)))


def write_file(path: str, content: bytes) -> None:
    """Write `content` to `path` with one system call, as the files in /proc require."""
    with open(path, "wb") as file:
        file.write(content)


def _convert_argument(argument: object) -> object:
    if isinstance(argument, int):
        return ctypes.c_long(argument)
    return os.fsencode(argument) if isinstance(argument, str) else argument

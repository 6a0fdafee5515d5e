"""Replaces /etc/passwd, from which the JVM, ssh and other callers of `getpwuid` take the home directory."""

import os
import pwd
from pathlib import Path

_PASSWD_PATH = Path("/etc/passwd")


def build_user_database_files(home_directory: str | None) -> dict[str, bytes]:
    """Return the content of /etc/passwd, by its path, in which the current user's home is `home_directory`.

    The result is empty if the user has no entry, or if the file's format cannot represent `home_directory`.
    """
    if not home_directory or {":", "\n"} & set(home_directory):
        return {}
    try:
        user = pwd.getpwuid(os.geteuid())
        lines = _PASSWD_PATH.read_bytes().splitlines()
    except KeyError, OSError:
        return {}
    fields = (user.pw_name, "x", user.pw_uid, user.pw_gid, user.pw_gecos, home_directory, user.pw_shell)
    other_lines = (line for line in lines if not line.startswith(os.fsencode(f"{user.pw_name}:")))
    return {str(_PASSWD_PATH): b"\n".join((os.fsencode(":".join(map(str, fields))), *other_lines, b""))}

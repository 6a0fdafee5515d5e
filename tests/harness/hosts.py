"""Runs a program as another kind of user, or on a host that withholds user namespaces.

Each kind is set up in a user namespace, so it works whether or not the tests run as root.
"""

import sys

_WITHOUT_CAPABILITIES = ("setpriv", "--inh-caps=-all", "--ambient-caps=-all")
_WITHOUT_SYS_ADMIN = ("setpriv", "--bounding-set=-sys_admin")
_AS_ROOT = ("unshare", "--map-root-user")
_AS_USER = ("unshare", "--map-user=1000", "--map-group=1000", "--keep-caps")
_DISABLE_USER_NAMESPACES = ("sh", "-c", 'echo 0 >/proc/sys/user/max_user_namespaces && exec "$@"', "sh")
# A seccomp filter that makes one system call fail with EPERM. `sys.argv[1]` has its numbers on x86-64 and AArch64.
_DENY_SYSTEM_CALL_CODE = """
import ctypes, os, struct, sys
number = int(sys.argv[1].split(",")[os.uname().machine == "aarch64"])
rules = [(0x20, 0, 0, 0), (0x15, 0, 1, number), (6, 0, 0, 0x50001), (6, 0, 0, 0x7FFF0000)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *rule) for rule in rules))
assert ctypes.CDLL(None).prctl(22, 2, (ctypes.c_uint64 * 2)(len(rules), ctypes.addressof(code))) == 0
os.execvp(sys.argv[2], sys.argv[2:])
"""
_DENY_UNSHARE = (sys.executable, "-I", "-S", "-c", _DENY_SYSTEM_CALL_CODE, "272,97")
_DENY_MOUNT = (sys.executable, "-I", "-S", "-c", _DENY_SYSTEM_CALL_CODE, "165,40")

PREFIX_BY_USER = {
    "root": _AS_ROOT,
    "root without CAP_SYS_ADMIN": (*_AS_ROOT, *_WITHOUT_SYS_ADMIN),
    "plain user": (*_AS_USER, *_WITHOUT_CAPABILITIES),
}
"""The arguments to put before a command, on a host that allows user namespaces."""
PREFIX_BY_RESTRICTED_HOST = {
    "root, seccomp": (*_AS_ROOT, *_DENY_UNSHARE, *_WITHOUT_SYS_ADMIN),  # As in Docker's default profile.
    "root, sysctl": (*_AS_ROOT, *_DISABLE_USER_NAMESPACES, *_WITHOUT_SYS_ADMIN),
    "plain user, seccomp": (*_AS_USER, *_DENY_UNSHARE, *_WITHOUT_CAPABILITIES),
    "plain user, sysctl": (*_AS_USER, *_DISABLE_USER_NAMESPACES, *_WITHOUT_CAPABILITIES),
    # Ubuntu 24.04 allows the namespace, but nothing that needs a capability in it.
    "plain user, no mounts": (*_AS_USER, *_DENY_MOUNT, *_WITHOUT_CAPABILITIES),
}

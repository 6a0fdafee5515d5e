"""Replaces the root directory with one that has only the granted paths.

A path that is not mounted does not exist, so neither its content, its metadata nor its Unix sockets can be reached.
"""

import ctypes
import os
import sys

from orchestrator.sandbox.launcher.kernel import call_libc, write_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from orchestrator.sandbox.launcher.spec import NamespaceSpec, OverlaySpec

SCRATCH_TARGETS = ("/dev/shm", "/var/tmp")
"""Writable directories in memory. They share one file system with the changes to overlays."""
DEVICE_PATHS = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty")
_DEVICE_SYMLINKS = {
    "/dev/fd": "/proc/self/fd",
    "/dev/stdin": "/proc/self/fd/0",
    "/dev/stdout": "/proc/self/fd/1",
    "/dev/stderr": "/proc/self/fd/2",
    "/dev/ptmx": "pts/ptmx",
}
_STAGING_DIRECTORY = "/tmp"
"""Any directory would do. Only this process sees the file system that is mounted on it."""
_MS_NOSUID_NODEV = 6
_MS_NOEXEC = 8
_MS_REC_PRIVATE = 0x44000
_MNT_DETACH = 2
_READ_ONLY = 1
_NO_DEVICES = 4
_AT_EMPTY_PATH = 0x1000
_AT_RECURSIVE = 0x8000
_AT_FDCWD = -100
_OPEN_TREE_CLONE = 1
_MOVE_MOUNT_F_EMPTY_PATH = 4
_MOVE_MOUNT_T_SYMLINKS = 0x10
_SYS_OPEN_TREE = 428
_SYS_MOVE_MOUNT = 429
_SYS_MOUNT_SETATTR = 442
_SYS_PIVOT_ROOT_BY_MACHINE = {"x86_64": 155, "aarch64": 41}


def replace_root(spec: NamespaceSpec) -> None:
    """Enter a mount namespace whose root has what `spec` lists, with a private /proc and /dev. Call it as PID 1."""
    call_libc("unshare", os.CLONE_NEWNS)
    _mount("/", "none", _MS_REC_PRIVATE)
    umask = os.umask(0o022)
    # All sources are opened first. The targets are then resolved in the new root, so no symlink can lead out of it.
    trees = {path: _clone_tree(path, _READ_ONLY) for path in DEVICE_PATHS}
    hidden_directories = []
    for kind, source, target in spec["mounts"]:
        if kind == "hide" and os.path.isdir(source):
            hidden_directories.append(target)
        elif kind == "hide" and os.path.exists(source):
            # A device that cannot be opened: `cat` fails, and loaders of .env files see no regular file.
            trees[target] = _clone_tree(os.devnull, _READ_ONLY | _NO_DEVICES)
        elif kind != "hide" and os.path.exists(source) and os.path.realpath(source) == source:
            trees[target] = _clone_tree(source, _READ_ONLY if kind == "read" else 0)
    overlay_layers = [
        (overlay, _open_layers(overlay)) for overlay in spec["overlays"] if os.path.isdir(overlay["source"])
    ]

    _mount(_STAGING_DIRECTORY, "tmpfs", _MS_NOSUID_NODEV, f"size={spec['memory_bytes']}")
    for target in (*hidden_directories, *SCRATCH_TARGETS):
        if target not in trees:
            trees[target] = _clone_tree(_create_staging_directory(0o1777), 0)
    for overlay, layers in overlay_layers:
        try:
            trees[overlay["target"]] = _create_overlay(*layers)
        except OSError as error:  # For example, the state directory is itself on an overlay, as in a container.
            print(f"No writable copy of {overlay['source']}: {error}", file=sys.stderr, flush=True)
    file_trees = {target: _create_file(content) for target, content in spec["files"].items()}

    _pivot_to_empty_root()
    for target, tree in sorted(trees.items()):
        _attach_tree(tree, target)
    for path, link_text in (_DEVICE_SYMLINKS | spec["symlinks"]).items():
        _create_symlink(path, link_text)
    for target, tree in file_trees.items():
        _attach_tree(tree, os.path.realpath(target))
    for path in ("/", *hidden_directories):
        _set_attributes(_AT_FDCWD, path, 0, _READ_ONLY)
    os.umask(umask)


def _pivot_to_empty_root() -> None:
    os.chdir(_mount(_create_staging_directory(), "tmpfs", _MS_NOSUID_NODEV, "mode=755"))
    os.makedirs("dev/pts")
    os.mkdir("proc")
    _mount("dev/pts", "devpts", _MS_NOEXEC, "newinstance,ptmxmode=0666,mode=0620")
    _mount("proc", "proc", _MS_NOSUID_NODEV | _MS_NOEXEC)  # The kernel allows it only while the host's is visible.
    call_libc("syscall", _SYS_PIVOT_ROOT_BY_MACHINE[os.uname().machine], ".", ".", description="pivot_root")
    call_libc("umount2", ".", _MNT_DETACH)
    os.chdir("/")


def _open_layers(overlay: OverlaySpec) -> tuple[int, int | None]:
    """Return descriptors of the source and of the state directory of `overlay`."""
    if state_directory := overlay["state_directory"]:
        os.makedirs(state_directory, exist_ok=True)
    return _open_path(overlay["source"]), _open_path(state_directory) if state_directory else None


def _create_overlay(source_descriptor: int, state_descriptor: int | None) -> int:
    state_directory = f"/proc/self/fd/{state_descriptor}" if state_descriptor else _create_staging_directory()
    for name in ("upper", "work"):
        os.makedirs(f"{state_directory}/{name}", exist_ok=True)
    layers = (
        f"lowerdir=/proc/self/fd/{source_descriptor},upperdir={state_directory}/upper,workdir={state_directory}/work"
    )
    # Without `volatile`, each unmount would sync the state directory's whole file system. The option leaves a marker
    # that fails the next mount.
    marker_directory = f"{state_directory}/work/work/incompat/volatile"
    if os.path.exists(marker_directory):
        for name in os.listdir(marker_directory):
            os.unlink(f"{marker_directory}/{name}")
        os.rmdir(marker_directory)
    options = f"{layers},userxattr,volatile"
    return _clone_tree(_mount(_create_staging_directory(), "overlay", _MS_NOSUID_NODEV, options), 0)


def _create_file(content: bytes) -> int:
    path = f"{_create_staging_directory()}/file"
    write_file(path, content)
    return _clone_tree(path, _READ_ONLY)


def _create_staging_directory(mode: int = 0o755) -> str:
    path = f"{_STAGING_DIRECTORY}/{len(os.listdir(_STAGING_DIRECTORY))}"
    os.mkdir(path)
    os.chmod(path, mode)
    return path


def _open_path(resolved_path: str) -> int:
    descriptor = os.open(resolved_path, os.O_PATH)
    # A command could have replaced a component with a symlink, to have its target mounted.
    if os.readlink(f"/proc/self/fd/{descriptor}") != resolved_path:
        raise OSError(f"{resolved_path} now leads through a symbolic link")
    return descriptor


def _clone_tree(resolved_path: str, attributes: int) -> int:
    """Return a descriptor of a detached bind mount of `resolved_path` and of the mounts below it."""
    source = _open_path(resolved_path)
    flags = _OPEN_TREE_CLONE | _AT_RECURSIVE | _AT_EMPTY_PATH | os.O_CLOEXEC
    tree = call_libc("syscall", _SYS_OPEN_TREE, source, "", flags, description=f"cannot bind {resolved_path}")
    os.close(source)
    _set_attributes(tree, "", _AT_EMPTY_PATH | _AT_RECURSIVE, attributes)
    return tree


def _attach_tree(tree: int, target: str) -> None:
    if not os.path.exists(target):
        if os.path.isdir(f"/proc/self/fd/{tree}"):
            os.makedirs(target)
        else:
            os.makedirs(os.path.dirname(target), exist_ok=True)
            os.mknod(target)
    flags = _MOVE_MOUNT_F_EMPTY_PATH | _MOVE_MOUNT_T_SYMLINKS
    call_libc("syscall", _SYS_MOVE_MOUNT, tree, "", _AT_FDCWD, target, flags, description=f"cannot mount {target}")
    os.close(tree)


def _create_symlink(path: str, link_text: str) -> None:
    if os.path.lexists(path):
        return
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        os.symlink(link_text, path)
    except OSError as error:  # A command has put a file in the way.
        print(f"No symbolic link at {path}: {error}", file=sys.stderr, flush=True)


def _set_attributes(descriptor: int, path: str, flags: int, attributes: int) -> None:
    request = (ctypes.c_uint64 * 4)(attributes)
    size = ctypes.sizeof(request)
    call_libc("syscall", _SYS_MOUNT_SETATTR, descriptor, path, flags, request, size, description="mount_setattr")


def _mount(target: str, filesystem_type: str, flags: int, options: str | None = None) -> str:
    description = f"cannot mount {filesystem_type}"
    call_libc("mount", filesystem_type, target, filesystem_type, flags, options, description=description)
    return target

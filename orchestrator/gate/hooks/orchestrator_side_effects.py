"""Detects whether tests change state that a later test can read. It runs in the project's own interpreter."""

from __future__ import annotations

import contextvars
import gc
import locale
import logging
import operator
import os
import sys
import zlib
from types import CodeType, FrameType, ModuleType
from typing import Any

_RUNNER_PACKAGES = ("pytest", "_pytest", "pluggy", "xdist", "execnet", "coverage", "pytest_cov", "py")
_CACHE_TYPES = ("_abc_data",)
_CONNECTION_MODULES = ("socket", "_socket", "ssl", "sqlite3", "mmap")
_BUFFER_TYPES = ("bytearray", "array", "ndarray")
_LEAF_TYPES = frozenset((str, bytes, int, float, bool, type(None), CodeType, FrameType))
_FILE_EVENTS = ("os.chmod", "os.link", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.symlink", "os.truncate")
_EXTERNAL_EVENT_PREFIXES = (
    *("os.exec", "os.fork", "os.posix_spawn", "os.spawn", "os.system", "subprocess."),
    *("socket.", "sqlite3.", "ctypes.", "gc.", "_thread.start", "sys.addaudithook"),
)
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT
MAX_OBJECT_COUNT = 1_000_000


class SideEffectMonitor:
    """Compares the objects that loaded modules can reach before and after a test, and audits its other effects."""

    def __init__(self) -> None:
        self.is_active = False
        self._has_audit_hook = False
        self._side_effect = ""
        self._snapshot: list[tuple[object, list[object]]] = []
        self._opaque_objects: list[object] = []
        self._native_state: list[object] = []

    def start_monitoring(self, extra_roots: list[object]) -> None:
        """Record the state of all modules, and of `extra_roots`."""
        if not self._has_audit_hook:
            sys.addaudithook(self._audit_event)
            self._has_audit_hook = True
        self._side_effect = ""
        self._take_snapshot(extra_roots)
        self._native_state = self._read_native_state()
        self.is_active = True

    def stop_monitoring(self, *, compare_memory: bool) -> str:
        """Return a description of the first side effect since `start_monitoring`, or "" if there is none."""
        self.is_active = False
        side_effect = self._side_effect
        if compare_memory and not side_effect:
            side_effect = self._find_changed_object()
        self._snapshot = []
        self._opaque_objects = []
        return side_effect

    def _audit_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not self.is_active or self._side_effect:
            return
        if event in _FILE_EVENTS or (event == "open" and arguments[2] & _WRITE_FLAGS):
            paths = arguments[:2] if event in ("os.link", "os.rename") else [arguments[event == "os.symlink"]]
            if not all(map(_is_private_path, paths)):
                self._side_effect = f"{event} {paths[-1]}"
        elif event.startswith(_EXTERNAL_EVENT_PREFIXES):
            self._side_effect = event

    def _take_snapshot(self, extra_roots: list[object]) -> None:
        """Record the referents of each object. The snapshot keeps them alive, so no new object gets the same id."""
        # These change on any use, and no result depends on them.
        caches = [getattr(sys.modules.get("re"), name, None) for name in ("_cache", "_cache2")]
        caches += [getattr(sys.modules.get("linecache"), "cache", None), sys.path_importer_cache]
        seen_ids = set(map(id, caches))
        pending: list[object] = [sys.modules, *extra_roots, *contextvars.copy_context().values()]
        is_tracked_by_type_id: dict[int, bool] = {}
        while pending:
            value = pending.pop()
            value_type = type(value)
            if id(value) in seen_ids:
                continue
            seen_ids.add(id(value))
            is_tracked = is_tracked_by_type_id.get(id(value_type))
            if is_tracked is None:
                is_tracked = is_tracked_by_type_id[id(value_type)] = self._inspect_type(value_type)
            if not is_tracked or _is_library_cache(value):
                continue
            if value_type.__name__ in _BUFFER_TYPES:
                self._opaque_objects.append(value)
            referents = _list_referents(value)
            self._snapshot.append((value, referents))
            pending += referents
            if len(self._snapshot) > MAX_OBJECT_COUNT:
                self._side_effect = f"the process has more than {MAX_OBJECT_COUNT} objects to compare"
                return

    def _inspect_type(self, value_type: type) -> bool:
        """Return whether to record the instances of `value_type`. An open connection counts as a side effect."""
        module_name = str(getattr(value_type, "__module__", ""))
        if module_name in _CONNECTION_MODULES and hasattr(value_type, "close"):
            self._side_effect = f"a module holds a {module_name}.{value_type.__name__}"
        is_leaf = type(value_type) is type and value_type in _LEAF_TYPES
        # The runner's own objects change with each test. Its modules, classes and functions do not.
        is_runner_state = _is_runner_module(module_name) and not issubclass(value_type, (type, ModuleType))
        return not (is_leaf or is_runner_state or value_type.__name__ in _CACHE_TYPES)

    def _find_changed_object(self) -> str:
        for value, old_referents in self._snapshot:
            referents = _list_referents(value)
            if len(referents) != len(old_referents) or not all(map(operator.is_, referents, old_referents)):
                return f"a {type(value).__name__} has changed"
        return "" if self._native_state == self._read_native_state() else "a buffer or a process setting has changed"

    def _read_native_state(self) -> list[object]:
        """Return the state that the garbage collector can't see."""
        decimal = sys.modules.get("decimal")
        random = sys.modules.get("random")
        return [
            os.getcwd(),
            locale.setlocale(locale.LC_ALL),
            sys.getrecursionlimit(),
            decimal and repr(decimal.getcontext()),
            random and random.getstate(),
            {variable: id(value) for variable, value in contextvars.copy_context().items()},
            [zlib.crc32(memoryview(value).tobytes()) for value in self._opaque_objects],  # type: ignore[arg-type]
        ]


def _list_referents(value: object) -> list[object]:
    if issubclass(type(value), logging.Logger):  # pytest replaces its list of handlers for each test.
        attributes = dict(vars(value))
        attributes.pop("_cache", None)
        handlers = [
            handler for handler in attributes.pop("handlers") if not _is_runner_module(type(handler).__module__)
        ]
        return [*attributes, *attributes.values(), *handlers]
    referents = gc.get_referents(value)
    if issubclass(type(value), dict):  # The garbage collector omits keys that are strings.
        referents += dict.keys(value)  # type: ignore[arg-type]
    return referents


def _is_library_cache(value: object) -> bool:
    """Return whether `value` is a memoized function of the runner or of the standard library."""
    if type(value).__name__ != "_lru_cache_wrapper":
        return False
    package = str(value.__module__).partition(".")[0]
    return _is_runner_module(package) or package in getattr(sys, "stdlib_module_names", ())


def _is_runner_module(name: str) -> bool:
    return name.partition(".")[0] in _RUNNER_PACKAGES or name.startswith("orchestrator_")


def _is_private_path(path: object) -> bool:
    """Return whether `path` is the null device, or is in the directory of pytest's `tmp_path`."""
    return str(path) == os.devnull or f"{os.sep}pytest-of-" in os.path.normpath(str(path))

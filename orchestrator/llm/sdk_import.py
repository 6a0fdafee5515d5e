"""Imports the Anthropic SDK lazily, name by name, in the processes that allow it.

`import anthropic` loads thousands of modules that describe the rest of its API, at a cost of seconds and tens of
megabytes to every worker. Its `__init__` files only re-export, so each name can be loaded from its own module.
"""

import re
import sys
import threading
from functools import partial
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from orchestrator import startup

_REEXPORT_PATTERN = re.compile(r"^ *from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
_TRACING_PACKAGE = "anthropic.lib._tracing"
_registration_lock = threading.Lock()


def prepare_sdk_import() -> None:
    """Make the next `import anthropic` lazy, if `startup.partial_imports_allowed` is set.

    This changes the SDK for all code in the process, so a program that uses this package as a library is left alone.
    It does nothing once the SDK is imported.
    """
    if not startup.partial_imports_allowed.is_set():
        return
    with _registration_lock:
        if "anthropic" in sys.modules:
            return
        # The SDK would load aiohttp wherever that is installed, for an async client that is not used here.
        sys.modules["anthropic._vendor.httpx_aiohttp"] = None  # type: ignore[assignment]
        sdk_directory = _register_lazy_package("anthropic")
        for directory in sorted(path.parent for path in (sdk_directory / "types").rglob("__init__.py")):
            _register_lazy_package(".".join(directory.relative_to(sdk_directory.parent).parts))
        _defer_tracing_import()


def _defer_tracing_import() -> None:
    """Import the SDK's function that ends a tracing span at its first call, which needs tracing to be on.

    The client imports that function, and its module imports the types of the whole Messages API: 1,200 modules.
    """
    _register_lazy_package(_TRACING_PACKAGE)

    def finish_api_call_span(*arguments: object) -> None:
        import_module("._api_call", _TRACING_PACKAGE).finish_api_call_span(*arguments)

    vars(sys.modules[_TRACING_PACKAGE])["finish_api_call_span"] = finish_api_call_span


def _register_lazy_package(name: str) -> Path:
    """Put the package `name` into `sys.modules` without running its `__init__` file, and return its directory."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    init_path = Path(spec.origin)
    package = module_from_spec(spec)
    vars(package)["__getattr__"] = partial(_load_attribute, package, init_path)
    sys.modules[name] = package
    return init_path.parent


def _load_attribute(package: ModuleType, init_path: Path, name: str) -> Any:
    """Return the attribute `name` of a lazy `package`, importing as little as possible."""
    if module_name := _find_source_module(init_path, name):
        module = import_module(module_name, package.__name__)
        return vars(package).setdefault(name, getattr(module, name))
    if (init_path.parent / name).is_dir() or (init_path.parent / f"{name}.py").exists():
        return import_module(f"{package.__name__}.{name}")
    if name.startswith("__") and name != "__all__":
        raise AttributeError(name)

    # `name` is not a plain re-export, so the `__init__` file has to run.
    assert package.__spec__ and package.__spec__.loader
    del vars(package)["__getattr__"]
    package.__spec__.loader.exec_module(package)
    if name not in vars(package):
        raise AttributeError(f"module {package.__name__!r} has no attribute {name!r}")
    return vars(package)[name]


def _find_source_module(init_path: Path, name: str) -> str | None:
    """Return the module from which the file `init_path` re-exports `name` without renaming it, or None."""
    for module_name, imported_names in _REEXPORT_PATTERN.findall(init_path.read_text("utf-8")):
        if name in imported_names and re.search(rf"(?<!as )\b{name}\b(?! as (?!{name}\b))", imported_names):
            return str(module_name)
    return None

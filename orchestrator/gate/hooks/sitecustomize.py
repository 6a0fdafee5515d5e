"""Installs an import hook that adds the gate's reporting to unittest, pytest and tox when they load.

Python imports this module at start-up, because the gate puts its directory on PYTHONPATH.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader


class _UnittestLoader(SourceFileLoader):
    def exec_module(self, module: object) -> None:
        super().exec_module(module)  # type: ignore[arg-type]
        # Imported here so that only a process that uses unittest pays for it.
        import orchestrator_unittest  # type: ignore[import-not-found]

        orchestrator_unittest.install(module)


class _PytestConfigLoader(SourceFileLoader):
    """Makes the gate's plugin one of pytest's default plugins, which load even with autoloading disabled.

    PYTEST_PLUGINS would be inherited by child processes, and fail those that have their own PYTHONPATH.
    """

    def exec_module(self, module: object) -> None:
        super().exec_module(module)  # type: ignore[arg-type]
        module.default_plugins += ("orchestrator_pytest",)  # type: ignore[attr-defined]


class _ToxRequestLoader(SourceFileLoader):
    def exec_module(self, module: object) -> None:
        super().exec_module(module)  # type: ignore[arg-type]
        import orchestrator_tox  # type: ignore[import-not-found]

        orchestrator_tox.install(module)


_LOADERS = {
    "unittest.runner": _UnittestLoader,
    "_pytest.config": _PytestConfigLoader,
    "tox.execute.request": _ToxRequestLoader,
}


class _RunnerFinder:
    def find_spec(self, name: str, path: list[str] | None = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in _LOADERS else None
        if spec and spec.origin:
            spec.loader = _LOADERS[name](name, spec.origin)
        return spec


def _run_shadowed_sitecustomize() -> None:
    """Run the project's or the system's own sitecustomize module, which this one shadows."""
    search_path = [directory for directory in sys.path if directory != os.path.dirname(__file__)]
    if (spec := PathFinder.find_spec("sitecustomize", search_path)) and spec.loader:
        # Imported here because it would slow the start of every Python process that the command runs.
        from importlib.util import module_from_spec

        spec.loader.exec_module(module_from_spec(spec))


sys.meta_path.insert(0, _RunnerFinder())  # type: ignore[arg-type]
_run_shadowed_sitecustomize()

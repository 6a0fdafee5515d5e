"""Passes the hooks' variables to the `commands` of a tox environment, whatever its `pass_env` and `set_env` say."""

from __future__ import annotations

import os
from typing import Any

from orchestrator_report import should_report  # type: ignore[import-not-found]


def install(request_module: Any) -> None:
    """Patch the class with which `tox.execute.request` describes each process that tox starts."""
    request_class = getattr(request_module, "ExecuteRequest", None)
    if request_class is None or not should_report():
        return
    initialize = request_class.__init__

    def initialize_with_hooks(request: Any, *arguments: Any, **keyword_arguments: Any) -> None:
        initialize(request, *arguments, **keyword_arguments)
        if getattr(request, "run_id", "").startswith("commands"):
            request.env = _add_hook_variables(request.env)

    request_class.__init__ = initialize_with_hooks


def _add_hook_variables(env: dict[str, str]) -> dict[str, str]:
    hook_variables = {name: value for name, value in os.environ.items() if name.startswith("ORCHESTRATOR_")}
    hook_directory = os.path.dirname(__file__)
    other_directories = [
        path for path in env.get("PYTHONPATH", "").split(os.pathsep) if path not in ("", hook_directory)
    ]
    return {**env, **hook_variables, "PYTHONPATH": os.pathsep.join([hook_directory, *other_directories])}

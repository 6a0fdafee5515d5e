"""The Python API. The command line and every other frontend are thin layers over it.

A request that cannot be carried out raises `InvalidInputError`; its subclass `InfrastructureError` means that a
service or resource has failed. Each name is imported on first use, so that `status` does not load the gate or the model
client.
"""

# The wildcard imports are for type checkers only. tests/api/test_exports.py keeps them equal to the two tables.
# ruff: noqa: F403, F405

from importlib import import_module
from typing import TYPE_CHECKING

_EXPORTS_BY_MODULE = {
    "api.approval": ("approve_run",),
    "api.control": ("pause_run", "send_directive", "stop_run"),
    "api.event_subscriber": ("RunEventSubscriber",),
    "api.forge": ("publish_run", "submit_issue", "watch_issues"),
    "api.issue_handler": ("IssueUpdate",),
    "api.processes": ("ensure_redis", "exec_flower", "exec_worker", "list_local_workers", "wait_for_cluster_redis"),
    "api.queries": (
        "RunDetails",
        "RunUpdate",
        "get_last_event_id",
        "get_round_diff",
        "get_round_results",
        "get_run_details",
        "get_screenshot",
        "get_status",
        "list_events",
        "list_runs",
        "resolve_run_id",
        "stream_updates",
        "wait_for_run",
    ),
    "api.reports": ("export_run", "render_report", "write_report"),
    "api.results": (
        "PullResult",
        "ResultNotPulledError",
        "delete_run",
        "get_diff",
        "pull_result",
        "recover_interrupted_apply",
    ),
    "api.resumption": ("resume_run",),
    "api.review": ("AttemptVerdict", "is_result_merged", "list_attempt_verdicts", "list_review_sections"),
    "api.scaffold": (
        "convert_ccloop_config",
        "detect_scenario",
        "detect_scenario_keys",
        "draft_scenario",
        "dry_run_gate",
        "find_hook_check",
        "find_sprint_run_to_resume",
        "get_project_directory",
        "has_model",
        "import_project_changes",
        "list_passed_sprints",
        "save_draft",
        "start_sprint",
    ),
    "api.services": (
        "get_redis_cli_command",
        "list_redis_warnings",
        "send_test_notification",
        "start_services",
        "stop_services",
    ),
    "api.submission": ("find_directory_without_git", "load_scenario", "submit_run"),
    "api.verification": ("VerificationResult", "verify_result"),
    "api.web_search": ("search_web",),
    "api.private_worker": ("WorkerRestartError",),
    "diagnostics": ("DiagnosticResult", "run_diagnostics"),
    "errors": ("InfrastructureError", "InvalidInputError", "OrchestratorError"),
    "flows.modes": ("MODES",),
    "forges.publication": ("PublishResult",),
    "scaffold.draft": ("ScenarioDraft",),
    "scaffold.scenario_session": ("ScenarioSession",),
    "scaffold.sprint_history": ("resolve_project_directory",),
    "services.private_redis": ("ServicesStoppedError",),
}
_MODULE_BY_EXPORT = {name: module for module, names in _EXPORTS_BY_MODULE.items() for name in names}

DOCUMENTED_NAMES = {
    "BadInput": "InvalidInputError",
    "Diagnosis": "DiagnosticResult",
    "IssueUpdate": "IssueUpdate",
    "NotPulled": "ResultNotPulledError",
    "PublishResult": "PublishResult",
    "Pulled": "PullResult",
    "Update": "RunUpdate",
    "Verification": "VerificationResult",
    "approve": "approve_run",
    "detect_scenario": "detect_scenario",
    "diff": "get_diff",
    "doctor": "run_diagnostics",
    "down": "stop_services",
    "events": "list_events",
    "export": "export_run",
    "follow": "stream_updates",
    "forget": "delete_run",
    "load_scenario": "load_scenario",
    "pause": "pause_run",
    "publish": "publish_run",
    "pull": "pull_result",
    "report": "write_report",
    "resume": "resume_run",
    "runs": "list_runs",
    "search": "search_web",
    "status": "get_status",
    "stop": "stop_run",
    "submit": "submit_run",
    "submit_issue": "submit_issue",
    "tell": "send_directive",
    "up": "start_services",
    "verify": "verify_result",
    "wait": "wait_for_run",
    "watch_issues": "watch_issues",
}
"""Maps each name that docs/api.md shows to the name of its implementation."""

if TYPE_CHECKING:
    from orchestrator.api.approval import *
    from orchestrator.api.control import *
    from orchestrator.api.event_subscriber import RunEventSubscriber as RunEventSubscriber
    from orchestrator.api.forge import *
    from orchestrator.api.issue_handler import IssueUpdate as IssueUpdate
    from orchestrator.api.private_worker import WorkerRestartError as WorkerRestartError
    from orchestrator.api.processes import *
    from orchestrator.api.queries import *
    from orchestrator.api.reports import *
    from orchestrator.api.results import *
    from orchestrator.api.resumption import *
    from orchestrator.api.review import *
    from orchestrator.api.scaffold import *
    from orchestrator.api.services import *
    from orchestrator.api.submission import *
    from orchestrator.api.verification import *
    from orchestrator.api.web_search import *
    from orchestrator.diagnostics import DiagnosticResult as DiagnosticResult
    from orchestrator.diagnostics import run_diagnostics as run_diagnostics
    from orchestrator.errors import InfrastructureError as InfrastructureError
    from orchestrator.errors import InvalidInputError as InvalidInputError
    from orchestrator.errors import OrchestratorError as OrchestratorError
    from orchestrator.flows.modes import MODES as MODES
    from orchestrator.forges.publication import PublishResult as PublishResult
    from orchestrator.scaffold.draft import ScenarioDraft as ScenarioDraft
    from orchestrator.scaffold.scenario_session import ScenarioSession as ScenarioSession
    from orchestrator.scaffold.sprint_history import resolve_project_directory as resolve_project_directory
    from orchestrator.services.private_redis import ServicesStoppedError as ServicesStoppedError

    BadInput = InvalidInputError
    Diagnosis = DiagnosticResult
    NotPulled = ResultNotPulledError
    Pulled = PullResult
    Update = RunUpdate
    Verification = VerificationResult
    approve = approve_run
    diff = get_diff
    doctor = run_diagnostics
    down = stop_services
    events = list_events
    export = export_run
    follow = stream_updates
    forget = delete_run
    pause = pause_run
    publish = publish_run
    pull = pull_result
    report = write_report
    resume = resume_run
    runs = list_runs
    search = search_web
    status = get_status
    stop = stop_run
    submit = submit_run
    tell = send_directive
    up = start_services
    verify = verify_result
    wait = wait_for_run
else:
    __all__ = sorted({*_MODULE_BY_EXPORT, *DOCUMENTED_NAMES})

    def __getattr__(name: str) -> object:
        """Import and return the exported object `name`."""
        implementation_name = DOCUMENTED_NAMES.get(name, name)
        if implementation_name not in _MODULE_BY_EXPORT:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(f"orchestrator.{_MODULE_BY_EXPORT[implementation_name]}")
        return globals().setdefault(name, getattr(module, implementation_name))

    def __dir__() -> list[str]:
        return list(__all__)

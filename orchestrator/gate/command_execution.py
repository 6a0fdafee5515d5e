"""Runs one check's command on a clean checkout, and collects its per-test results."""

import logging
import os
from collections.abc import Iterable, Mapping

from orchestrator.filesystem import read_file_inside, rewrite_file_inside
from orchestrator.gate import junit, reruns
from orchestrator.gate.pins.command_analysis import CommandAnalysis
from orchestrator.gate.pins.policy import PinnedCandidate
from orchestrator.gate.runner_hooks import HookSettings, NodeStartupFailure, RunnerHooks, add_hooks_to_pythonpath
from orchestrator.records.check_results import CommandResult
from orchestrator.sandbox.denials import find_denials
from orchestrator.sandbox.output import collapse_passing_tests
from orchestrator.scenario import CheckConfig
from orchestrator.text import format_duration
from orchestrator.workspace.workspace import Workspace

logger = logging.getLogger(__name__)


def check_out_candidate(workspace: Workspace, candidate: PinnedCandidate, *, restore_pins: bool) -> None:
    """Reset `workspace` to `candidate` and run `setup`. With `restore_pins`, then restore the base's pinned files.

    `setup` always sees the unmodified candidate, so both variants get the candidate's dependencies.
    """
    workspace.reset_to_commit(candidate.original.commit)
    workspace.run_setup(workspace.scenario.setup)
    if restore_pins and candidate.pinned_tree_id:
        workspace.git("read-tree", "-u", "--reset", candidate.pinned_tree_id)


def run_check_command(
    workspace: Workspace,
    check: CheckConfig,
    analyses: Iterable[CommandAnalysis],
    env: Mapping[str, str],
    settings: HookSettings,
) -> CommandResult:
    """Run the command of `check` on the current files of `workspace`.

    If the runner hooks collect the results, the scripts in `analyses` are patched to keep the hooks on PYTHONPATH,
    `env` is added to the environment, and the hooks get `settings`.
    """
    if not check.test:
        return _run_command(workspace, check.command_line, check.timeout)
    if check.junit:
        return _run_with_junit_report(workspace, check, check.junit)
    _patch_scripts(workspace, analyses)
    result = _run_with_hooks(workspace, check, env, settings)
    for node_failure in NodeStartupFailure:
        if node_failure.value in result.output:
            logger.info(
                "Node rejected the gate's reporter (%s), so `%s` runs again with other options",
                node_failure.value,
                check.command_line,
            )
            return _run_with_hooks(workspace, check, env, settings, node_failure)
    return result


def _run_with_junit_report(workspace: Workspace, check: CheckConfig, report_pattern: str) -> CommandResult:
    junit.delete_reports(workspace, report_pattern)
    execution = _run_command(workspace, check.command_line, check.timeout)
    exit_status_passed = execution.exited_successfully and not reruns.discards_exit_status(check.command_line)
    report = junit.read_reports(workspace, report_pattern, exit_status_passed=exit_status_passed)
    is_finished = execution.exited_successfully and not report.report_error
    return _merge_results(report, execution).model_copy(update={"finished": is_finished})


def _run_with_hooks(
    workspace: Workspace,
    check: CheckConfig,
    env: Mapping[str, str],
    settings: HookSettings,
    node_failure: NodeStartupFailure | None = None,
) -> CommandResult:
    hooks = RunnerHooks(workspace, settings)
    command = add_hooks_to_pythonpath(check.command_line)
    execution = _run_command(workspace, command, check.timeout, {**hooks.build_environment(node_failure), **env})
    result = _merge_results(hooks.read_reports(), execution)
    # A timeout interrupts the runner, which then ends its session as usual.
    return result.model_copy(update={"finished": False}) if result.timed_out else result


def _merge_results(report: CommandResult, execution: CommandResult) -> CommandResult:
    """Return the per-test results of `report` with the exit status and output of `execution`."""
    return report.model_copy(update={name: getattr(execution, name) for name in execution.model_fields_set})


def _run_command(
    workspace: Workspace, command: str, timeout: float, env: Mapping[str, str] | None = None
) -> CommandResult:
    job = workspace.shell.run(command, timeout, env)
    workspace.shell.close()
    output = collapse_passing_tests(job.output.get_text().replace(f"{workspace.working_directory}/", "")).strip()
    if job.timed_out:
        output += f"\n[stopped after {format_duration(timeout)}]"
    denials = find_denials(job, workspace.shell)
    return CommandResult(exit_code=job.exit_code or 0, timed_out=job.timed_out, output=output, denials=denials)


def _patch_scripts(workspace: Workspace, analyses: Iterable[CommandAnalysis]) -> None:
    """Apply `add_hooks_to_pythonpath` to each shell script and makefile in `analyses`."""
    is_makefile_by_path = {
        path: path in analysis.makefiles for analysis in analyses for path in analysis.shell_files | analysis.makefiles
    }
    for path, is_makefile in is_makefile_by_path.items():
        script_path = workspace.working_directory / path
        script = os.fsdecode(read_file_inside(workspace.repository_root, script_path))
        patched_script = add_hooks_to_pythonpath(script, is_makefile=is_makefile)
        if patched_script != script:
            rewrite_file_inside(workspace.repository_root, script_path, os.fsencode(patched_script))

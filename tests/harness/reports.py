"""Reads the per-test report that the gate stored."""

import zlib

from orchestrator.gate.check_evaluator import RESULT_ATTACHMENT_NAME
from orchestrator.records.check_results import CheckResult, CommandResult
from tests.harness.gates import GateHarness


def get_base_run(gate: GateHarness) -> CommandResult:
    """Return the run of the first check of `gate` on its base."""
    attachment = gate.attachments[RESULT_ATTACHMENT_NAME.format(index=0, commit=gate.base)]
    return CheckResult.model_validate_json(zlib.decompress(attachment)).candidate_run

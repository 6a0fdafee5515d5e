"""Parallel attempts on real workers."""

import json
import threading

import pytest

from orchestrator.llm.mock_server import RawResponse
from tests.harness import call_finish, call_tool

BARRIER_TIMEOUT_SECONDS = 150


@pytest.mark.slow
def test_fifty_concurrent_attempts_tolerate_one_failure(cluster, project, model):
    barrier = threading.Barrier(50, timeout=BARRIER_TIMEOUT_SECONDS)
    barrier_passed = threading.Event()

    def select_reply(request):
        attempt = request.step.attempt
        if request.turn > 0:
            return call_finish(f"Attempt {attempt}", done=True)
        if not barrier_passed.is_set():  # A rejected request may be retried.
            barrier.wait()
            barrier_passed.set()
        if attempt == 1:
            return RawResponse(json.dumps({"error": {"message": "Bad request"}}).encode(), 400)
        if attempt > 5:
            return call_finish("No idea")
        path = "wrong" if attempt == 2 else "right"
        line_count = 1 + abs(attempt - 4)  # Attempt 4 makes the smallest change.
        return call_tool("Write", file_path=path, content="line\n" * line_count)

    model.responder = select_reply

    run = project.commit_files().run_scenario(attempts=50, gate=[{"command": "test ! -e wrong"}])

    assert (run.state, run.rounds[0].summary) == ("succeeded", "Attempt 4")
    assert "attempt 4 is the best of 50 (3 accepted, 1 failed)" in run.rounds[0].reason


def test_attempts_are_distributed_over_workers(project, model, start_worker):
    """Each worker has one thread, and no attempt gets a reply until both have sent a request."""
    start_worker(concurrency=1)
    start_worker(concurrency=1)
    barrier = threading.Barrier(2, timeout=BARRIER_TIMEOUT_SECONDS)

    def write_after_barrier(request):
        barrier.wait()
        return call_tool("Write", file_path="built", content="line\n" * request.step.attempt)

    model.script_replies("solo", write_after_barrier, call_finish(done=True))

    run = project.commit_files().run_scenario(attempts=2)

    assert (run.state, project.read_delivered_file(run, "built")) == ("succeeded", "line")
    assert "the best of 2 (2 accepted)" in run.rounds[0].reason

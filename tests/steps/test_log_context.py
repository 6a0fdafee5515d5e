"""The run id and the step id in log records."""

import io
import logging
import re
import threading

import pytest

from orchestrator.agent.tools.base import define_tool
from orchestrator.steps.log_context import bind_log_context, configure_handler
from tests.harness import call_finish, call_tool
from tests.harness.agent import AgentHarness
from tests.harness.model import combine_calls

logger = logging.getLogger("orchestrator.any.module")


@pytest.fixture
def read_messages(exit_stack):
    """Return a function that lists the logged lines, without their time, level and logger name."""
    stream = io.StringIO()
    handler = logging.StreamHandler(stream)
    configure_handler(handler)
    logging.getLogger().addHandler(handler)
    exit_stack.callback(logging.getLogger().removeHandler, handler)
    return lambda: [line.partition("] ")[2] for line in stream.getvalue().splitlines()]


def test_ids_apply_only_inside_block(read_messages):
    with bind_log_context("abc", "1.1.0.solo"):
        logger.warning("inside")
    logger.warning("outside")

    assert read_messages() == ["run=abc step=1.1.0.solo inside", "outside"]


def test_concurrent_steps_keep_their_own_ids(read_messages):
    barrier = threading.Barrier(2)

    def log_from_step(run_id):
        with bind_log_context(run_id):
            barrier.wait(30)
            logger.warning(run_id)

    threads = [threading.Thread(target=log_from_step, args=(run_id,)) for run_id in "ab"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

    assert sorted(read_messages()) == ["run=a a", "run=b b"]


def test_concurrent_tool_calls_inherit_ids(read_messages, model):
    @define_tool("Log", read_only=True)
    def log_message(tool_logger: logging.Logger):
        """Log a message."""
        tool_logger.warning("called")
        return "Logged."

    harness = AgentHarness(model.url)
    harness.tools.append(log_message.bind(logger))
    model.script_replies("solo", combine_calls(call_tool("Log"), call_tool("Log")), call_finish())

    with bind_log_context("abc", "1.1.0.solo"):
        harness.run()

    assert read_messages() == ["run=abc step=1.1.0.solo called"] * 2


def test_worker_log_has_ids(cluster, project, model):
    model.script_replies("sprint-planner", call_finish(blocked="The setup fails"))

    run = project.commit_files().run_scenario(mode="sprint", gate="none", setup="false")

    assert re.search(rf"agent_setup\] run={run.id} step=1\.1\.0\.sprint-planner ", cluster.worker.log)

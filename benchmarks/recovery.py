"""Measures how long a run is stalled after each kind of fault, with the default settings.

python -m benchmarks.recovery [--repeats 3] [--outage 120]
"""

import argparse
import signal
import statistics
import time
from collections.abc import Callable
from functools import partial

from benchmarks.measurement import measure_seconds
from orchestrator import api
from tests.harness import BlockedReply, call_bash, call_finish, wait_until
from tests.harness.cluster import start_cluster
from tests.harness.polling import find_processes

RECOVERY_TIMEOUT_SECONDS = 300


def main() -> None:
    """Print the median and the maximum of the recovery time for each fault."""
    options = _parse_arguments()
    _print_recovery_time("worker killed", partial(_measure_takeover, signal.SIGKILL), options.repeats)
    _print_recovery_time("worker frozen", partial(_measure_takeover, signal.SIGSTOP), options.repeats)
    _print_recovery_time("worker sent SIGTERM", partial(_measure_takeover, signal.SIGTERM), options.repeats)
    _print_recovery_time("stop key set to now", _measure_immediate_stop, options.repeats)
    _print_recovery_time(f"Redis back after {options.outage:g} s", partial(_measure_redis_recovery, options.outage), 1)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--repeats", type=int, default=3, help="measurements per fault; the outage is measured once")
    parser.add_argument("--outage", type=float, default=120, help="how long Redis is down, in seconds")
    return parser.parse_args()


def _print_recovery_time(label: str, measure_recovery: Callable[[], float], repeat_count: int) -> None:
    durations = [measure_recovery() for _ in range(repeat_count)]
    median_seconds = statistics.median(durations)
    print(f"{label}: median {median_seconds:.2f} s, worst {max(durations):.2f} s of {repeat_count}", flush=True)


def _measure_takeover(signal_number: int) -> float:
    """Return the seconds from sending `signal_number` to a worker until another worker's first model call."""
    with start_cluster() as cluster:
        blocked_reply = BlockedReply(call_finish(done=True))
        cluster.model.script_replies("solo", call_bash("touch file"), blocked_reply)
        first_worker = cluster.start_worker()
        cluster.project.submit_run()
        blocked_reply.wait()
        cluster.start_worker()
        first_worker.send_signal(signal_number)
        return _measure_seconds_until(lambda: len(cluster.model.requests) == 3)


def _measure_redis_recovery(outage_seconds: float) -> float:
    """Return the seconds from Redis's restart during a step until the run's end, one turn and one gate step later."""
    with start_cluster() as cluster:
        blocked_reply = BlockedReply(call_bash("touch file"))
        cluster.model.script_replies("solo", blocked_reply, call_finish(done=True))
        cluster.start_worker()
        run_id = cluster.project.submit_run(gate=[{"command": "test -e file"}], review="off")
        blocked_reply.wait()
        cluster.redis.kill()
        blocked_reply.release()
        time.sleep(outage_seconds)
        cluster.redis.start()
        duration_seconds = _measure_seconds_until(lambda: api.get_status(run_id).state == "succeeded")
        assert len(cluster.model.requests) == 2
        return duration_seconds


def _measure_immediate_stop() -> float:
    """Return the seconds from setting the stop key to `now` until the agent's command has exited."""
    with start_cluster() as cluster:
        process_name = str(cluster.directory)
        cluster.model.script_replies("solo", call_bash(f"exec -a {process_name} sleep 600"))
        cluster.start_worker()
        run_id = cluster.project.submit_run()
        wait_until(lambda: find_processes(process_name))
        cluster.redis.client.set(f"orchestrator:run:{run_id}:stop", "now")
        return _measure_seconds_until(lambda: not find_processes(process_name))


def _measure_seconds_until(condition: Callable[[], bool]) -> float:
    return measure_seconds(lambda: wait_until(condition, RECOVERY_TIMEOUT_SECONDS))


if __name__ == "__main__":
    main()

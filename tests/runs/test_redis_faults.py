"""A Redis that uses TLS, is killed, runs out of memory or cannot save its data."""

import json
import os
import subprocess
import threading
from contextlib import closing

import pytest

from orchestrator import api
from orchestrator.api.services import list_redis_warnings
from orchestrator.store import RedisConnection, WorkerQueue
from tests.harness import (
    BlockedReply,
    RedisServer,
    Worker,
    call_finish,
    find_free_port,
    run_cli,
    wait_until,
    write_file,
)
from tests.harness.command import CLI_PATH


class TlsRedisServer(RedisServer):
    """A Redis that also listens on a TLS port, with a self-signed certificate."""

    def __init__(self, directory, *options):
        directory.mkdir()
        certificate_file = directory / "redis.crt"
        key_file = directory / "redis.key"
        arguments = "req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
        command = ["openssl", *arguments.split(), "-out", certificate_file, "-keyout", key_file]
        subprocess.run(command, check=True, capture_output=True)
        port = find_free_port()
        tls_options = f"--tls-port {port} --tls-cert-file {certificate_file} --tls-key-file {key_file}"
        super().__init__(directory, *tls_options.split(), "--tls-auth-clients", "no", *options)
        self.untrusted_url = f"rediss://:{self.password}@127.0.0.1:{port}/3"
        self.trusted_url = f"{self.untrusted_url}?ssl_ca_certs={certificate_file}"


def test_run_over_tls_survives_redis_restart(project, model, exit_stack, tmp_path):
    redis = TlsRedisServer(tmp_path / "redis", "--maxmemory-policy", "allkeys-lru")
    os.environ["ORCHESTRATOR_REDIS_URL"] = redis.trusted_url
    blocked_reply = BlockedReply(write_file("one", "1"))
    model.script_replies("solo", blocked_reply, call_finish(done=True))
    worker = exit_stack.enter_context(Worker(tmp_path / "worker", redis.trusted_url, model))
    wait_until(lambda: "Waiting for Redis" in worker.log)
    exit_stack.enter_context(redis)
    command = [CLI_PATH, "submit", project.commit_files().write_scenario(), "--json"]
    submit_process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    exit_stack.enter_context(submit_process)
    exit_stack.callback(submit_process.kill)
    blocked_reply.wait()
    assert any("may evict" in line for line in submit_process.stderr)

    redis.kill()
    blocked_reply.release()
    assert any("Waiting for Redis" in line for line in submit_process.stderr)
    redis.start()

    assert json.loads(submit_process.communicate()[0])["state"] == "succeeded"
    assert len(model.requests) == 2
    assert "may evict" in worker.log
    assert redis.password not in worker.log


def test_untrusted_certificate_is_rejected(tmp_path):
    with TlsRedisServer(tmp_path / "redis") as redis:
        os.environ["ORCHESTRATOR_REDIS_URL"] = redis.untrusted_url

        with pytest.raises(api.InvalidInputError, match="certificate verify failed"):
            api.list_runs()


def test_login_error_omits_password(cluster):
    url = cluster.redis.url.replace(cluster.redis.password, "wrong-secret")

    error_output = run_cli("worker", expected_status=2, env={"ORCHESTRATOR_REDIS_URL": url}).stderr

    assert "refused the login" in error_output
    assert "wrong-secret" not in error_output


def test_write_waits_for_free_memory(tmp_path):
    write_refused = threading.Event()

    def remove_memory_limit():
        write_refused.set()
        server.client.config_set("maxmemory", 0)

    with (
        RedisServer(tmp_path, "--maxmemory", "1") as server,
        closing(RedisConnection(server.url, remove_memory_limit)) as connection,
    ):
        WorkerQueue(connection, "queue").record_heartbeat("worker", 60)
        connection.execute_command("SET", "key", "value")

        assert write_refused.is_set()
        assert server.client.get("key") == b"value"


@pytest.fixture
def snapshotting_redis(tmp_path):
    """Start a cluster's Redis that saves snapshots, and point the API at it."""
    with RedisServer(tmp_path / "redis", "--save", "3600 1") as server:
        os.environ["ORCHESTRATOR_REDIS_URL"] = server.url
        yield server


def break_persistence(server):
    """Make a snapshot of `server` fail, after which it refuses writes."""
    (server.directory / "dump.rdb").mkdir()
    server.client.bgsave()
    wait_until(lambda: server.client.info()["rdb_last_bgsave_status"] == "err")


def test_status_reports_refused_writes(project, snapshotting_redis):
    run_id = project.commit_files().submit_run()
    break_persistence(snapshotting_redis)

    run = api.get_status(run_id)

    assert run.state == "waiting"
    assert "refuses writes" in run.reason


def test_warnings_include_refused_writes(snapshotting_redis):
    break_persistence(snapshotting_redis)

    (warning,) = list_redis_warnings()

    assert "refuses writes" in warning

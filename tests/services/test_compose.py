"""compose.yaml, read by docker-compose, with its commands run as processes. No image is built."""

import asyncio
import json
import os
import shutil
import socket
import subprocess
from pathlib import Path

import httpx2
import pytest

from orchestrator import api
from orchestrator.api.services import list_redis_warnings
from orchestrator.services import redis_install
from tests.harness import BlockedReply, call_bash, call_finish, find_free_port, wait_until
from tests.harness.command import build_clean_environment
from tests.harness.servers import PROGRAMS_DIRECTORY, ServerProcess

REPOSITORY_ROOT = Path(__file__).parents[2]
PASSWORDS = {"REDIS_PASSWORD": "redis-secret", "FLOWER_PASSWORD": "flower-secret"}

pytestmark = pytest.mark.network


def run_compose_config(variables):
    path = os.pathsep.join((os.environ["PATH"], str(PROGRAMS_DIRECTORY / "compose/bin")))
    if not shutil.which("docker-compose", path=path):
        asyncio.run(redis_install.install_conda_packages(["docker-compose"], PROGRAMS_DIRECTORY / "compose"))
    command = ["docker-compose", "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(command, cwd=REPOSITORY_ROOT, env={"PATH": path} | variables, capture_output=True, text=True)


class Container(ServerProcess):
    """Runs a service's command with its variables. `replacements` changes only its addresses and its volume."""

    def __init__(self, directory, service, replacements):
        super().__init__(directory)
        service_json = json.dumps(service)
        for container_value, host_value in replacements.items():
            service_json = service_json.replace(container_value, str(host_value))
        self.service = json.loads(service_json)
        variables = {name: value for name, value in self.service["environment"].items() if value is not None}
        redis_program = Path(redis_install.ensure_redis_server(PROGRAMS_DIRECTORY / "redis"))
        self.env = build_clean_environment(directory) | variables
        self.env["PATH"] += f"{os.pathsep}{redis_program.parent}"

    def start(self):
        self._spawn_process(self.service["command"], self.env)
        return self

    def is_healthy(self):
        kind, *check = self.service["healthcheck"]["test"]
        return not subprocess.run(check, shell=kind == "CMD-SHELL", env=self.env, capture_output=True).returncode


def is_port_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize("missing_variable", PASSWORDS)
def test_password_is_required(missing_variable):
    completed = run_compose_config(PASSWORDS | {missing_variable: ""})

    assert completed.returncode != 0
    assert missing_variable in completed.stderr


def load_services(variables):
    return json.loads(run_compose_config(PASSWORDS | variables).stdout)["services"]


def test_ports_are_published_only_on_loopback():
    services = load_services({})

    assert {port["host_ip"] for service in services.values() for port in service.get("ports", ())} == {"127.0.0.1"}


def test_worker_may_create_namespaces_but_has_no_privileges():
    worker = load_services({})["worker"]

    assert {"seccomp=unconfined", "systempaths=unconfined", "no-new-privileges:true"} <= set(worker["security_opt"])
    assert worker["cap_drop"] == ["ALL"]


def test_no_command_has_a_password():
    assert not [name for name, service in load_services({}).items() if "secret" in str(service["command"])]


def test_worker_service_is_scalable():
    assert not {"ports", "container_name"} & load_services({})["worker"].keys()  # Either would rule out --scale.


def test_services_execute_run_visible_in_flower(project, model, exit_stack, tmp_path):
    services = load_services(model.env)
    redis_port = find_free_port()
    flower_port = find_free_port()
    replacements = {
        "@redis:6379": f"@127.0.0.1:{redis_port}",
        "--port 6379": f"--port {redis_port} --bind 127.0.0.1",
        "$$": "$",
        "-p 6379": f"-p {redis_port}",
        '"5555"': f'"{flower_port}"',
        ":5555/": f":{flower_port}/",
        "0.0.0.0": "127.0.0.1",
        "/data": tmp_path,
    }
    redis = Container(tmp_path / "redis", services["redis"], replacements)
    flower = Container(tmp_path / "flower", services["flower"], replacements)
    worker = Container(tmp_path / "worker", services["worker"], replacements)
    flower_url = f"http://127.0.0.1:{flower_port}"
    os.environ["ORCHESTRATOR_REDIS_URL"] = worker.env["ORCHESTRATOR_REDIS_URL"]

    wait_until(exit_stack.enter_context(redis).is_healthy)
    assert not worker.is_healthy()
    exit_stack.enter_context(flower)
    wait_until(lambda: is_port_open(flower_port))  # Each health check would start an interpreter.
    wait_until(flower.is_healthy)
    exit_stack.enter_context(worker)
    blocked_reply = BlockedReply(call_finish("All is well", done=True))
    model.script_replies("solo", call_bash("echo in-progress | tee result"), blocked_reply)
    run_id = project.commit_files().submit_run()
    blocked_reply.wait()

    def fetch_tasks():
        response = httpx2.get(f"{flower_url}/api/tasks", auth=("orchestrator", "flower-secret"))
        return {task["name"]: task for task in response.json().values()}

    wait_until(lambda: "echo in-progress" in (fetch_tasks().get("solo", {}).get("result") or ""))
    tasks = fetch_tasks()
    assert tasks["solo"]["args"] == f"run {run_id}, round 1"
    assert tasks["solo"]["state"] == "PROGRESS"
    assert tasks["solo"]["parent_id"] == tasks["gate"]["uuid"]
    assert httpx2.get(f"{flower_url}/tasks").status_code == 401
    assert worker.is_healthy()
    assert list_redis_warnings() == []
    blocked_reply.release()
    assert api.wait_for_run(run_id).state == "succeeded"
    wait_until(lambda: "All is well" in fetch_tasks()["solo"]["result"])
    assert "secret" not in flower.log + worker.log

"""A real Gitea on loopback, with SQLite."""

import getpass
import itertools
import math
import os
import subprocess
import time
from pathlib import Path
from typing import Any, Self

import httpx2

from tests.harness.forge_repository import LABEL, MAINTAINER, OUTSIDER, OWNER, ForgeRepository, PullRequestView
from tests.harness.polling import wait_until
from tests.harness.programs import ensure_program
from tests.harness.project import Project
from tests.harness.servers import ServerProcess, find_free_port

PASSWORD = "password-for-tests"
_CONFIGURATION = """
RUN_USER = {user}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = {directory}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
OFFLINE_MODE = true
DISABLE_SSH = true
LFS_START_SERVER = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[repository]
ROOT = {directory}/repositories
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[api]
MAX_RESPONSE_ITEMS = {page_size}
[indexer]
ISSUE_INDEXER_TYPE = db
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
"""


class GiteaServer(ServerProcess):
    """A Gitea with the users OWNER, MAINTAINER and OUTSIDER. By default a page has only two entries."""

    def __init__(self, directory: Path, page_size: int = 2) -> None:
        super().__init__(directory)
        self.page_size = page_size
        self.port = find_free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.client = httpx2.Client(base_url=f"{self.url}/api/v1", trust_env=False, timeout=60)
        self.name_indexes = itertools.count()
        self._token_by_user: dict[str, str] = {}

    def start(self) -> Self:
        self.directory.mkdir(parents=True, exist_ok=True)
        configuration_file = self.directory / "app.ini"
        values = {"user": getpass.getuser(), "directory": self.directory, "port": self.port}
        configuration_file.write_text(_CONFIGURATION.format(**values, page_size=self.page_size))
        command = [str(ensure_program("gitea")), "--config", str(configuration_file)]
        env = {"PATH": os.environ["PATH"], "HOME": str(self.directory), "USER": getpass.getuser()}
        subprocess.run([*command, "migrate"], env=env, check=True, capture_output=True)
        user_options = ["--username", "root", "--password", PASSWORD, "--email", "root@example.com", "--admin"]
        subprocess.run([*command, "admin", "user", "create", *user_options], env=env, check=True, capture_output=True)
        self._spawn_process([*command, "web"], env)
        wait_until(self._is_ready)
        self._token_by_user["root"] = self.create_token("root", ["all"])["sha1"]
        for user in (OWNER, MAINTAINER, OUTSIDER):
            fields = {"email": f"{user}@example.com", "password": PASSWORD, "must_change_password": False}
            self.request("POST", "/admin/users", "root", username=user, **fields)
            self._token_by_user[user] = self.create_token(user, ["all"])["sha1"]
        return self

    def kill(self) -> None:
        self.client.close()
        super().kill()

    def get_token(self, user: str) -> str:
        return self._token_by_user[user]

    def create_token(self, user: str, scopes: list[str]) -> dict[str, Any]:
        fields = {"name": f"token{next(self.name_indexes)}", "scopes": scopes}
        return self.client.post(f"/users/{user}/tokens", auth=(user, PASSWORD), json=fields).raise_for_status().json()

    def request(self, method: str, path: str, user: str = OWNER, **fields: Any) -> Any:
        """Send `fields` to the API as `user`, and return the reply. The request must succeed."""
        headers = {"Authorization": f"token {self.get_token(user)}"}
        response = self.client.request(method, path, headers=headers, json=fields or None)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def _is_ready(self) -> bool:
        assert self.process.poll() is None, self.log
        try:
            return self.client.get("/version").is_success
        except httpx2.TransportError:
            return False


class GiteaRepository(ForgeRepository):
    """A repository of a GiteaServer. Its token has only the scopes that the manual asks for."""

    def __init__(self, server: GiteaServer) -> None:
        self.server = server
        self.forge_url = server.url
        self.name = f"project{next(server.name_indexes)}"
        self.push_url = self.clone_url.replace("://", f"://{MAINTAINER}:{server.get_token(MAINTAINER)}@")
        token = server.create_token(OWNER, ["write:repository", "write:issue"])
        self.token = token["sha1"]
        self._token_id = token["id"]
        server.request("POST", "/user/repos", name=self.name, default_branch="main")
        self.request("PUT", f"/collaborators/{MAINTAINER}", permission="write")
        self.request("PUT", f"/collaborators/{OUTSIDER}", permission="read")
        self._label_id = self.request("POST", "/labels", name=LABEL, color="#ffffff")["id"]

    def request(self, method: str, path: str, user: str = OWNER, **fields: Any) -> Any:
        return self.server.request(method, f"/repos/{OWNER}/{self.name}{path}", user, **fields)

    def attach_clone(self, project: Project) -> None:
        super().attach_clone(project)
        wait_until(lambda: not self.request("GET", "")["empty"])  # Gitea registers a push a moment later.

    @property
    def git_directory(self) -> Path:
        return self.server.directory / "repositories" / OWNER / f"{self.name}.git"

    def create_issue(self, title: str, body: str = "", author: str = MAINTAINER) -> int:
        return self.request("POST", "/issues", author, title=title, body=body)["number"]

    def edit_issue(self, number: int, author: str = MAINTAINER, **fields: str) -> None:
        self.request("PATCH", f"/issues/{number}", author, **fields)

    def add_label(self, number: int) -> None:
        self.request("POST", f"/issues/{number}/labels", MAINTAINER, labels=[self._label_id])

    def remove_label(self, number: int) -> None:
        self.request("DELETE", f"/issues/{number}/labels/{self._label_id}", MAINTAINER)

    def add_comment(self, number: int, body: str, author: str = MAINTAINER) -> None:
        self.request("POST", f"/issues/{number}/comments", author, body=body)

    def add_review(self, number: int, state: str, body: str, line_comment: str = "", author: str = MAINTAINER) -> None:
        comments = [{"path": "result", "new_position": 1, "body": line_comment}] if line_comment else []
        self.request("POST", f"/pulls/{number}/reviews", author, event=state, body=body, comments=comments)

    def set_status(self, commit: str, name: str, state: str, description: str = "") -> None:
        self.request("POST", f"/statuses/{commit}", context=name, state=state, description=description)

    def protect_branches(self, pattern: str) -> None:
        self.request("POST", "/branch_protections", rule_name=pattern, enable_push=False)

    def revoke_token(self) -> None:
        self.server.client.delete(f"/users/{OWNER}/tokens/{self._token_id}", auth=(OWNER, PASSWORD)).raise_for_status()

    def list_pull_requests(self) -> list[PullRequestView]:
        pages = (self.request("GET", f"/pulls?state=all&sort=oldest&page={page}") for page in itertools.count(1))
        pulls = sorted(itertools.chain(*itertools.takewhile(bool, pages)), key=lambda pull: pull["number"])
        return [
            PullRequestView(
                pull["number"], pull["title"], pull["body"], pull["head"]["label"], pull["base"]["ref"], pull["draft"]
            )
            for pull in pulls
        ]

    def list_comments(self, number: int) -> list[str]:
        return [comment["body"] for comment in self.request("GET", f"/issues/{number}/comments")]

    def advance_clock(self) -> None:
        next_second = math.floor(time.time()) + 1
        wait_until(lambda: time.time() >= next_second)

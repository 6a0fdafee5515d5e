"""One dashboard and one browser window, which all tests in this package share."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.harness.dashboard import Dashboard, launch_chromium
from tests.harness.github import GitHubStandIn
from tests.web.browser_window import TIMEOUT_MS, BrowserWindow, clear_toasts, open_new_run_page

expect.set_options(timeout=TIMEOUT_MS)

# Prints its working directory, queries the cursor position, and echoes its input.
CLAUDE_STUB_SCRIPT = '#!/bin/sh\necho "the stub for Claude Code, in $PWD"\nprintf "\\033[6n"\ncat\n'


@pytest.fixture(scope="package")
def github(tmp_path_factory):
    with GitHubStandIn(tmp_path_factory.mktemp("github")) as server:
        yield server
    assert not server.errors, server.errors[0]


@pytest.fixture(scope="package")
def dashboard(tmp_path_factory, shared_cluster, model_server, github):
    directory = tmp_path_factory.mktemp("dashboard")
    claude_stub = directory / "claude-stub"
    claude_stub.write_text(CLAUDE_STUB_SCRIPT)
    claude_stub.chmod(0o755)
    variables = {
        "ORCHESTRATOR_REDIS_URL": shared_cluster.redis.url,
        "ORCHESTRATOR_CLAUDE": str(claude_stub),
        "SHELL": "/bin/sh",
        **github.env,
    }
    with Dashboard(directory, "--name", "dashboard.test", **variables, **model_server.env) as dashboard:
        yield dashboard
        assert "Traceback" not in dashboard.log, dashboard.log


@pytest.fixture(scope="package")
def window(dashboard):
    with launch_chromium() as browser:
        window = BrowserWindow(browser)
        window.page.goto(dashboard.build_url("/settings"))
        yield window


@pytest.fixture
def checked_page(window, dashboard):
    """Yield the window's page. An error in the page, or a request to another host, fails the test."""
    yield window.page
    open_new_run_page(window.page)
    assert not window.pop_errors()
    assert {urlsplit(url).netloc for url in window.requested_urls} == {urlsplit(dashboard.origin).netloc}


@pytest.fixture
def page(cluster, checked_page):
    """Return the checked page, for a test whose runs are deleted after it."""
    clear_toasts(checked_page)
    return checked_page


@pytest.fixture
def settings_path(page, dashboard):
    """Yield the path of the dashboard's settings file, and make this process use the same file."""
    os.environ["ORCHESTRATOR_HOME"] = str(dashboard.state_directory)
    dashboard.state_directory.mkdir(exist_ok=True)
    path = dashboard.state_directory / "settings.yaml"
    yield path
    path.unlink(missing_ok=True)

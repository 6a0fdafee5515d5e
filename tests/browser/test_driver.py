"""The driver and its client, without a real Chromium."""

import os
from types import SimpleNamespace
from unittest import mock

import psutil
import pytest

from orchestrator.browser import driver
from orchestrator.browser.driver_client import DriverClient
from orchestrator.errors import RunAbortedError, StepCancelledError
from tests.harness.browser_apps import open_host_app


def write_fake_chromium(directory, script):
    executable = directory / "bin/chromium"
    executable.parent.mkdir()
    executable.write_text(f"#!/bin/sh\n{script}\n")
    executable.chmod(0o755)
    return executable


@pytest.fixture(scope="module")
def failed_launch(tmp_path_factory):
    """Send an action to a fake Chromium, which records what it can access and then exits."""
    directory = tmp_path_factory.mktemp("launch")
    (directory / "private.txt").write_text("the secret")
    script = f'{{ echo "key=$ANTHROPIC_API_KEY."; cat {directory}/private.txt; }} >log 2>&1'
    with (
        mock.patch.dict(os.environ, ANTHROPIC_API_KEY="sk-secret", HOME=str(directory / "home")),
        open_host_app(tmp_path_factory.mktemp("app"), port=1) as app,
    ):
        client = DriverClient(write_fake_chromium(directory, script), app, directory / "browser", [])
        with pytest.raises(RunAbortedError) as raised:
            client.send_action({}, include_screenshot=False)
    return SimpleNamespace(error=raised.value, log=(directory / "browser/tmp/log").read_text())


def test_failed_launch_aborts_the_run(failed_launch):
    assert "Chromium does not start" in str(failed_launch.error)


def test_browser_has_no_api_key(failed_launch):
    assert "key=." in failed_launch.log


def test_browser_cannot_read_other_files(failed_launch):
    assert "No such file" in failed_launch.log


def test_cancellation_does_not_wait_for_the_browser(tmp_path):
    children_before = psutil.Process().children(recursive=True)
    with open_host_app(tmp_path, port=1) as app:
        client = DriverClient(write_fake_chromium(tmp_path, "sleep 600"), app, tmp_path / "browser", [])
        app.shell.cancelled.set()

        with pytest.raises(StepCancelledError):
            client.send_action({}, include_screenshot=False)
        client.close()

    assert set(psutil.Process().children(recursive=True)) <= set(children_before)


@pytest.mark.parametrize(
    ("frame_url", "expected_timeout"),
    [("", driver.UNLOADED_FRAME_TIMEOUT_MS), ("http://localhost/frame", driver.SNAPSHOT_TIMEOUT_MS)],
    ids=["unloaded", "loaded"],
)
def test_snapshot_timeout_is_short_for_an_unloaded_frame(frame_url, expected_timeout):
    page = mock.Mock(frames=[SimpleNamespace(url="http://localhost/"), SimpleNamespace(url=frame_url)])

    driver.capture_accessibility_tree(page)

    page.aria_snapshot.assert_called_once_with(mode="ai", timeout=expected_timeout)

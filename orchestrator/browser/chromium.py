"""Finds the Chromium executable."""

import shutil
from pathlib import Path

from orchestrator.errors import InfrastructureError, InvalidInputError
from orchestrator.scenario import Scenario
from orchestrator.settings import Settings

NETWORK_OFF_MESSAGE = (
    "sandbox: with 'network: off' and the setting 'isolation: files', an app can't listen on a port, so its pages "
    "can't be evaluated. Enable the network."
)
_PROGRAM_NAMES = ("chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome")
_INSTALL_HINT = (
    "Install it (Debian: `apt install chromium`; anywhere: `python -m playwright install chromium`), and put it on "
    "PATH or set ORCHESTRATOR_CHROMIUM to its path. For a project with no page, set ORCHESTRATOR_CHROMIUM=none."
)
_MAX_SCRIPT_BYTES = 16_000


def check_chromium(settings: Settings, scenario: Scenario) -> None:
    """Raise InvalidInputError if the app of the sprint `scenario` could not be evaluated, before anything is spent."""
    if scenario.app and is_loopback_blocked(settings, scenario):
        raise InvalidInputError(NETWORK_OFF_MESSAGE)
    if scenario.app or not _is_disabled(settings):
        find_chromium(settings)


def is_loopback_blocked(settings: Settings, scenario: Scenario) -> bool:
    """Return whether commands cannot listen on a port. Without namespaces, they have no loopback of their own."""
    return settings.isolation == "files" and scenario.sandbox is not None and scenario.sandbox.is_offline


def find_chromium(settings: Settings) -> Path:
    """Return the executable in `settings.chromium`, or else the first on PATH that can start in the sandbox."""
    if _is_disabled(settings):
        candidates = []
        reason = "the setting `chromium` is none"
    elif settings.chromium:
        candidates = [str(Path(settings.chromium).expanduser())]
        reason = f"the setting `chromium` is {settings.chromium}, which is not an executable"
    else:
        candidates = list(_PROGRAM_NAMES)
        reason = "there is none on PATH"
    for candidate in candidates:
        if not (executable := shutil.which(candidate)):
            continue
        if not _is_snap(Path(executable)):
            return Path(executable).absolute()
        reason = f"{executable} is a snap, which cannot start inside the sandbox"
    raise InfrastructureError(f"Sprints are evaluated in Chromium, but {reason}. {_INSTALL_HINT}")


def _is_disabled(settings: Settings) -> bool:
    return (settings.chromium or "").lower() == "none"


def _is_snap(executable: Path) -> bool:
    """Return whether `executable` is a symlink to `snap`, or a script that starts the snap, as on Ubuntu."""
    with executable.open("rb") as file:
        head = file.read(_MAX_SCRIPT_BYTES)
    return executable.resolve().name == "snap" or (head.startswith(b"#!") and b"/snap/bin/chromium" in head)

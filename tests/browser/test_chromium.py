"""Finding the Chromium executable."""

import os

import pytest

from orchestrator.browser.chromium import find_chromium
from orchestrator.errors import InfrastructureError
from orchestrator.settings import load_settings


def write_executable(path, content):
    path.write_text(content)
    path.chmod(0o755)
    return path


@pytest.fixture
def directory_with_snaps(tmp_path):
    """Make PATH a directory that has both ways to start the snap: a symlink and a script."""
    os.environ["PATH"] = str(tmp_path)
    (tmp_path / "chromium").symlink_to(write_executable(tmp_path / "snap", ""))
    write_executable(tmp_path / "chromium-browser", '#!/bin/sh\nexec /snap/bin/chromium "$@"\n')
    return tmp_path


@pytest.mark.usefixtures("directory_with_snaps")
def test_snap_is_rejected():
    with pytest.raises(InfrastructureError, match=r"chromium-browser is a snap.*playwright install"):
        find_chromium(load_settings())


def test_snap_is_skipped_for_a_later_candidate(directory_with_snaps):
    executable = write_executable(directory_with_snaps / "chrome", "#!/bin/sh\n")

    assert find_chromium(load_settings()) == executable

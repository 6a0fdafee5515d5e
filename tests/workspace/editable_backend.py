"""A build backend with no dependencies, for the package `local`. Like setuptools, it writes into the source tree."""

import zipfile
from pathlib import Path


def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    Path("build.log").touch()
    name = "local-1-py3-none-any.whl"
    with zipfile.ZipFile(Path(wheel_directory, name), "w") as archive:
        archive.writestr("local.pth", str(Path.cwd()))
        archive.writestr("local-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: local\nVersion: 1\n")
        archive.writestr("local-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr("local-1.dist-info/RECORD", "")
    return name

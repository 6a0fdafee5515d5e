"""Writes the bytecode that uv does not write, and that a sandboxed command cannot."""

import os
import subprocess
import tempfile
from pathlib import Path


def compile_pytest_bytecode(venv: Path) -> None:
    """Run the pytest of `venv` once, so that later runs do not compile it and its plugins again."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "test_empty.py").write_text("def test_empty(): pass\n")
        subprocess.run([venv / "bin/python", "-m", "pytest", "-q"], cwd=directory, env=environment, check=True)

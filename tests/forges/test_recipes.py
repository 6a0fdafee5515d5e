"""The workflows in recipes/ are valid, and their commands exist."""

import shlex
import subprocess
from pathlib import Path

import pytest
import typer
import yaml

from orchestrator.cli import main
from tests.harness.programs import ensure_program

RECIPES_DIRECTORY = Path(__file__).parents[2] / "recipes"
every_recipe = pytest.mark.parametrize("name", ["issues.yml", "nightly.yml"])


@pytest.mark.network
@every_recipe
def test_actionlint_accepts_the_recipe(name):
    result = subprocess.run([ensure_program("actionlint"), RECIPES_DIRECTORY / name], capture_output=True, text=True)

    assert result.returncode == 0, result.stdout + result.stderr


@every_recipe
def test_commands_of_the_recipe_parse(name):
    main.register_commands()
    commands = typer.main.get_command(main.app).commands
    (job,) = yaml.safe_load((RECIPES_DIRECTORY / name).read_text())["jobs"].values()
    lines = [step["run"] for step in job["steps"] if step.get("run", "").startswith("orchestrator ")]

    assert lines
    for _, command_name, *arguments in map(shlex.split, lines):
        commands[command_name].make_context(command_name, arguments)

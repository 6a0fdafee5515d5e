"""Detecting a project's test command."""

import pytest

from orchestrator import api

PACKAGE_JSON = '\ufeff{"scripts": {"test": "vitest run"}, "devDependencies": {"vitest": "3"}}'


@pytest.mark.parametrize(
    ("files", "expected_keys"),
    [
        ({"tests/test_a.py": ""}, {"gate": "python -m pytest -q"}),
        ({"tests/test_a.py": "", ".venv/pyvenv.cfg": ""}, {"gate": ".venv/bin/python -m pytest -q"}),
        ({"tests/test_a.py": "", "Makefile": "lint:\r\n\truff\r\ntest: lint\r\n\tpytest\r\n"}, {"gate": "make test"}),
        ({"manage.py": "", "shop/tests.py": ""}, {"gate": "python manage.py test"}),
        ({"package.json": PACKAGE_JSON, "package-lock.json": ""}, {"gate": "npm test", "setup": "npm ci"}),
        ({"package.json": PACKAGE_JSON, "pnpm-lock.yaml": "", "node_modules/a/index.js": ""}, {"gate": "pnpm test"}),
        ({"package.json": "[not json", "a.test.mjs": ""}, {"gate": "node --test"}),
        ({"Cargo.toml": "", "scripts/test_release.py": ""}, {"gate": "cargo test"}),
        ({"go.mod": ""}, {"gate": "go test ./..."}),
        ({"package.json": '{"scripts": {"test": "echo Error: no test specified"}}', "Makefile": "test := 1"}, {}),
        ({".gitignore": "vendor", "vendor/test_library.py": ""}, {}),
    ],
)
def test_command_is_detected_from_files(project, files, expected_keys):
    assert api.detect_scenario_keys(project.write_files(files).path) == expected_keys


def test_subdirectory_uses_its_own_files(project):
    project.commit_files({"Cargo.toml": "", "tools/go.mod": ""})

    assert api.detect_scenario_keys(project.path / "tools") == {"gate": "go test ./..."}

"""Detects the commands that may run a project's tests, from its files."""

import json
import re
import shutil
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath

from orchestrator.git.mirror import Mirror

_TEST_COMMAND_BY_FILE = {
    "Cargo.toml": "cargo test",
    "go.mod": "go test ./...",
    "mvnw": "./mvnw -q test",
    "pom.xml": "mvn -q test",
    "gradlew": "./gradlew test",
    "build.gradle*": "gradle test",
    "mix.exs": "mix test",
    ".rspec": "bundle exec rspec",
    "phpunit.xml*": "vendor/bin/phpunit",
    "deno.json*": "deno test",
    "Package.swift": "swift test",
    "*.sln": "dotnet test",
    "*.csproj": "dotnet test",
    "CMakeLists.txt": "cmake -B build && cmake --build build && ctest --test-dir build --no-tests=error",
}
_NODE_COMMANDS_BY_LOCK_FILE = {
    "pnpm-lock.yaml": ("pnpm test", "pnpm install --frozen-lockfile"),
    "yarn.lock": ("yarn test", "yarn install --frozen-lockfile"),
    "bun.lock*": ("bun run test", "bun install --frozen-lockfile"),
    "package-lock.json": ("npm test", "npm ci"),
    "package.json": ("npm test", "npm install"),
}
"""The test command and the install command. The first file that exists decides."""
_TEST_SCRIPTS = ("test.sh", "run_tests.sh", "run-tests.sh", "scripts/test", "scripts/test.sh", "script/test")


@dataclass(frozen=True)
class DetectedRunner:
    """A test command, with the command that installs its dependencies if they are missing."""

    test_command: str
    setup_command: str | None = None

    @property
    def scenario_keys(self) -> dict[str, str]:
        """The commands as the keys `gate` and `setup` of a scenario."""
        if self.setup_command:
            return {"gate": self.test_command, "setup": self.setup_command}
        return {"gate": self.test_command}


@dataclass(frozen=True)
class _ProjectFiles:
    directory: Path
    """The user's directory, which also has the ignored dependency directories."""
    mirror: Mirror
    files: Sequence[PurePosixPath]
    """The files that a run would get, relative to `directory`."""

    def has_top_level_file(self, pattern: str) -> bool:
        return any(fnmatch(file.name, pattern) for file in self.files if len(file.parts) == 1)

    def find_files(self, *patterns: str) -> list[PurePosixPath]:
        """Return the files, at any depth, whose names match one of `patterns`."""
        return [file for file in self.files if any(fnmatch(file.name, pattern) for pattern in patterns)]

    def read_text(self, path: str) -> str:
        """Return the text of the file at `path`, or an empty string if there is none."""
        origin = self.mirror.origin
        content = self.mirror.read_file(origin.base, f"{origin.subdirectory}/{path}".lstrip("/"))
        return (content or b"").decode("utf-8-sig", "replace")


def detect_runners(directory: Path, mirror: Mirror) -> list[DetectedRunner]:
    """Return the possible test commands of the project in `directory` and `mirror`, most likely first."""
    origin = mirror.origin
    mirror.ensure_commit(origin.base)
    paths = map(PurePosixPath, mirror.git.list_paths("ls-tree", "-r", "--name-only", origin.base))
    files = [path.relative_to(origin.subdirectory) for path in paths if path.is_relative_to(origin.subdirectory)]
    project = _ProjectFiles(directory, mirror, files)
    runners = [
        *_detect_make_targets(project),
        *_detect_package_script(project),
        *_detect_build_tools(project),
        *_detect_python_runners(project),
        *_detect_standalone_tests(project),
    ]
    return list(dict.fromkeys(runners))


def _detect_make_targets(project: _ProjectFiles) -> Iterator[DetectedRunner]:
    rules = "\n".join(map(project.read_text, ("GNUmakefile", "makefile", "Makefile")))
    for target in ("test", "tests", "check"):
        if re.search(rf"(?m)^{target}[ \t]*:(?!=)", rules):
            yield DetectedRunner(f"make {target}")


def _detect_package_script(project: _ProjectFiles) -> Iterator[DetectedRunner]:
    try:
        package = json.loads(project.read_text("package.json"))
        is_placeholder = "no test specified" in package["scripts"]["test"]  # What `npm init` writes.
    except ValueError, LookupError, TypeError:  # The file is missing or malformed, or has no test script.
        return
    if is_placeholder:
        return
    lock_file = next(filter(project.has_top_level_file, _NODE_COMMANDS_BY_LOCK_FILE))
    test_command, install_command = _NODE_COMMANDS_BY_LOCK_FILE[lock_file]
    has_dependencies = any(package.get(key) for key in ("dependencies", "devDependencies", "workspaces"))
    needs_install = has_dependencies and not (project.directory / "node_modules").is_dir()
    yield DetectedRunner(test_command, install_command if needs_install else None)


def _detect_build_tools(project: _ProjectFiles) -> Iterator[DetectedRunner]:
    for pattern, test_command in _TEST_COMMAND_BY_FILE.items():
        if project.has_top_level_file(pattern):
            yield DetectedRunner(test_command)


def _detect_python_runners(project: _ProjectFiles) -> Iterator[DetectedRunner]:
    test_files = project.find_files("test_*.py", "*_test.py", "tests.py")
    if not test_files:
        return
    virtual_environments = [name for name in (".venv", "venv") if (project.directory / name / "pyvenv.cfg").exists()]
    if virtual_environments:
        python = f"{virtual_environments[0]}/bin/python"
    else:
        python = "python" if shutil.which("python") else "python3"
    if project.has_top_level_file("manage.py") and not project.find_files("conftest.py", "pytest.ini"):
        yield DetectedRunner(f"{python} manage.py test")
    if project.has_top_level_file("uv.lock") and not virtual_environments:
        yield DetectedRunner(".venv/bin/python -m pytest -q", "uv sync --frozen")
    yield DetectedRunner(f"{python} -m pytest -q")
    yield DetectedRunner("pytest -q")
    if "unittest" in project.read_text(str(test_files[0])):
        yield DetectedRunner(_build_unittest_command(project, python, test_files[0]))


def _build_unittest_command(project: _ProjectFiles, python: str, test_file: PurePosixPath) -> str:
    """Return a command that discovers `test_file`. By default unittest enters only directories that are packages."""
    test_directory = test_file.parts[0] if len(test_file.parts) > 1 else ""
    if test_directory.isidentifier() and PurePosixPath(test_directory, "__init__.py") not in project.files:
        return f"{python} -m unittest discover -s {test_directory}"
    return f"{python} -m unittest"


def _detect_standalone_tests(project: _ProjectFiles) -> Iterator[DetectedRunner]:
    if project.find_files("*.test.js", "*.test.[cm]js"):
        yield DetectedRunner("node --test")
    for script in _TEST_SCRIPTS:
        if PurePosixPath(script) in project.files:
            is_executable = (project.directory / script).stat().st_mode & stat.S_IXUSR
            yield DetectedRunner(f"./{script}" if is_executable else f"bash {script}")

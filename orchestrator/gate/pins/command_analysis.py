"""Finds the programs that a gate command runs, and the repository's scripts through which it runs them."""

import json
import logging
import posixpath
import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import Self

from orchestrator.gate.pins import make, path_patterns
from orchestrator.gate.pins.tree import CommitTree
from orchestrator.shell_syntax.expansion import MANY, Words
from orchestrator.shell_syntax.syntax_tree import iter_literal_commands
from orchestrator.shell_syntax.wrappers import WRAPPERS, unwrap_command

_SHELLS = {"sh", "bash", "zsh", "dash", "source", "."}
_INTERPRETERS = {"python", "pypy", "node", "ruby", "perl", "php", "lua", "Rscript", "julia", "tsx", "ts-node", "deno"}
_PACKAGE_MANAGERS = {"npm", "yarn", "pnpm", "bun"}
_UTILITY_WRAPPERS = {"xargs", "sudo", "doas", "flock", "ionice", "nohup", "setsid", "coproc", "builtin", "busybox"}
"""The wrappers that do not count as tools, so that `xargs grep pytest` is as trivial as `grep pytest`."""
_TOOL_WRAPPERS = WRAPPERS.keys() - _UTILITY_WRAPPERS
_TEST_RUNNERS = {
    *("pytest", "py.test", "unittest", "nose2", "tox", "nox", "jest", "vitest", "mocha", "ava", "tap", "bats"),
    *("rspec", "phpunit", "ctest", "prove", "gotestsum", "mvn", "mvnw", "gradle", "gradlew", "playwright"),
}
_BUILD_TOOLS = {"go", "cargo", "dotnet", "mix", "swift", "zig", "dart", "deno", "bun"}
_LINTERS = {
    *("ruff", "flake8", "pylint", "mypy", "pyright", "black", "isort", "pre-commit", "eslint", "prettier"),
    *("tsc", "biome", "golangci-lint", "gofmt", "rubocop", "shellcheck"),
}
_OUTPUT_PROGRAMS = {"echo", "printf", "tee", "cat", "exit"}
_LINT_SUBCOMMANDS = {"clippy", "vet"}
_TASK_FILES_BY_PROGRAM = {
    "just": ("justfile", "Justfile", ".justfile"),
    "task": ("Taskfile.yml", "Taskfile.yaml"),
    "rake": ("Rakefile",),
    "invoke": ("tasks.py",),
}
KNOWN_TOOLS = frozenset(
    {
        *_SHELLS,
        *_INTERPRETERS,
        *_PACKAGE_MANAGERS,
        *_TOOL_WRAPPERS,
        *_TEST_RUNNERS,
        *_BUILD_TOOLS,
        *_LINTERS,
        *_TASK_FILES_BY_PROGRAM,
        "make",
    }
)
_TEST_RUNNER_NAME = re.compile(r"\b(pytest|unittest|node:test|jest|vitest|mocha)\b")
_SHELL_SHEBANG = re.compile(r"#!.*\b(ba|da|z)?sh\b")
_CONFIG_OPTIONS = ("-c", "--config", "--config-file", "--rcfile", "--project")
_PRELOAD_OPTIONS = ("-r", "--require", "--import")

logger = logging.getLogger(__name__)


@dataclass
class CommandAnalysis:
    """What a command uses in the commit `tree`, directly or through scripts, makefiles and package.json files."""

    tree: CommitTree
    programs: set[str] = field(default_factory=set)
    argument_paths: set[str] = field(default_factory=set)
    """Every program and argument, as a path."""
    arguments: set[str] = field(default_factory=set)
    """Every program and argument, as written."""
    task_names: set[str] = field(default_factory=set)
    """The targets of the makefiles, and the scripts of the package.json files, that the command uses."""
    scripts: set[str] = field(default_factory=set)
    """The files that decide what runs and what passes. This excludes a program that is run only for its output."""
    makefiles: set[str] = field(default_factory=set)
    """The makefiles that make reads, and those that it would read if they existed."""
    shell_files: set[str] = field(default_factory=set)
    """The files, other than makefiles, that contain shell commands."""
    runs_tests: bool = False
    runs_linter: bool = False
    has_command_after_tests: bool = False
    """Whether another command follows one that runs tests, as in `pytest && mypy`."""
    has_wrapped_tool: bool = False
    """Whether a tool or a script was found only behind a utility such as `xargs` or `nohup`."""

    @classmethod
    def analyze_command(cls, command_line: str, tree: CommitTree) -> Self:
        """Analyze `command_line` against the files of `tree`."""
        analysis = cls(tree)
        _CommandAnalyzer(analysis).analyze_source(command_line, ".", decides_result=True)
        return analysis

    @property
    def tools(self) -> set[str]:
        """The programs whose names identify them as tools from outside the repository."""
        return self.programs & KNOWN_TOOLS

    @property
    def only_lints(self) -> bool:
        return self.runs_linter and not self.runs_tests

    @property
    def uses_package_manager(self) -> bool:
        return bool(self.programs & _PACKAGE_MANAGERS)

    @property
    def is_trivial(self) -> bool:
        """Whether the command only inspects files, as `test -f` and `grep` do, so that no config file affects it."""
        return not (self.tools or self.scripts)


class _CommandAnalyzer:
    """Fills in a CommandAnalysis.

    In its methods, `directories` lists the directories in which a relative path is looked up, starting with the working
    directory. `decides_result` is true if the exit status of the command, not its output, is the check's result.
    """

    def __init__(self, analysis: CommandAnalysis) -> None:
        self._analysis = analysis
        self._tree = analysis.tree
        self._runs_tests_by_source: dict[tuple[str, str, bool], bool] = {}

    def analyze_source(
        self, source: str, directory: str, *, decides_result: bool = False, script_directory: str = "."
    ) -> bool:
        """Analyze the shell `source`, which runs in `directory`, and return whether it runs tests.

        `script_directory` contains the file that `source` was read from.
        """
        analysis = self._analysis
        cache_key = (source, directory, decides_result)
        ran_tests_before = analysis.runs_tests
        if cache_key not in self._runs_tests_by_source:
            self._runs_tests_by_source[cache_key] = False  # Ends the recursion if a script calls itself.
            analysis.runs_tests = False
            directories = [directory, script_directory]
            for words, is_output_captured in iter_literal_commands(source):
                analysis.has_command_after_tests |= analysis.runs_tests and words[0] not in _OUTPUT_PROGRAMS
                if words[0] in ("cd", "pushd") and (
                    target := _find_path(words[-1], directories, self._tree.directories)
                ):
                    directories.insert(0, target)
                self._record_words(words, directories[0])
                self._analyze_command(words, directories, decides_result=decides_result and not is_output_captured)
            self._runs_tests_by_source[cache_key] = analysis.runs_tests
        runs_tests = self._runs_tests_by_source[cache_key]
        analysis.runs_tests = ran_tests_before or runs_tests
        return runs_tests

    def _record_words(self, words: Words, directory: str) -> None:
        # Extract the path from --option=PATH and PATH::test_name.
        paths = {_join_path(directory, word.rpartition("=")[2].partition("::")[0]) for word in words}
        self._analysis.argument_paths |= paths
        self._analysis.arguments.update(words)
        self._analysis.runs_linter |= bool(paths & _LINT_SUBCOMMANDS)

    def _analyze_command(self, words: Words, directories: list[str], *, decides_result: bool) -> None:
        analysis = self._analysis
        program = _get_program_name(words[0])
        arguments = words[1:]
        analysis.programs.add(program)
        analysis.runs_linter |= program in _LINTERS
        analysis.runs_tests |= _is_test_command(program, arguments)
        if "/" in words[0] and (script_path := _find_path(words[0], directories, self._tree)):
            self._analyze_script(script_path, directories[0], decides_result=decides_result)
        elif program in _UTILITY_WRAPPERS:
            self._analyze_utility_wrapper(words, directories, decides_result=decides_result)
        elif program in _TOOL_WRAPPERS:
            self._analyze_tool_wrapper(arguments, directories, decides_result=decides_result)
        elif program in _SHELLS or program in _INTERPRETERS:
            self._analyze_interpreter(program, arguments, directories, decides_result=decides_result)
        elif program == "make":
            self._analyze_make(arguments, directories[0])
        elif program in _PACKAGE_MANAGERS:
            self._analyze_package_manager(arguments, directories)
        elif program in _TASK_FILES_BY_PROGRAM:
            analysis.scripts.update(self._find_files(_TASK_FILES_BY_PROGRAM[program], directories))
        elif program in _TEST_RUNNERS or program in _LINTERS:
            config_paths = [_get_option_value(arguments, option) for option in _CONFIG_OPTIONS]
            analysis.scripts.update(self._find_files(config_paths, directories))
        elif program in _BUILD_TOOLS:
            analysis.scripts.update(filter(path_patterns.is_check_script, self._find_files(arguments, directories)))

    def _analyze_utility_wrapper(self, words: Words, directories: list[str], *, decides_result: bool) -> None:
        analysis = self._analysis
        ran_linter_before = analysis.runs_linter
        tools_before = analysis.tools | analysis.scripts
        wrapped = unwrap_command(words)
        for command in wrapped.commands:
            known_words = tuple(word.replace(MANY, "") for word in command)
            self._analyze_command(known_words, directories, decides_result=decides_result)
        for source in wrapped.scripts:
            self.analyze_source(source, directories[0], decides_result=decides_result)
        analysis.has_wrapped_tool |= analysis.tools | analysis.scripts != tools_before
        # `only_lints` removes pins, and a wrapped command may only add them.
        analysis.runs_linter = ran_linter_before

    def _analyze_tool_wrapper(self, arguments: Words, directories: list[str], *, decides_result: bool) -> None:
        """Analyze `arguments` from the first one that names a tool or a script, so that no option can hide it."""
        for index, word in enumerate(arguments):
            is_file = bool(_find_path(word, directories, self._tree))
            if word == "-m" or (is_file and word.endswith(".py")):
                self._analyze_interpreter("python", arguments[index:], directories, decides_result=decides_result)
                return
            if (_get_program_name(word) in KNOWN_TOOLS and word != ".") or (is_file and "/" in word):
                self._analyze_command(arguments[index:], directories, decides_result=decides_result)
                return

    def _analyze_interpreter(
        self, program: str, arguments: Words, directories: list[str], *, decides_result: bool
    ) -> None:
        is_shell = program in _SHELLS
        for index, word in enumerate(arguments):
            remaining_words = arguments[index + 1 :]
            if is_shell and re.fullmatch(r"-\w*c", word) and remaining_words:
                self.analyze_source(remaining_words[0], directories[0], decides_result=decides_result)
                return
            if word == "-m" and remaining_words:
                self._analyze_module(remaining_words, directories, decides_result=decides_result)
                return
            if word in ("-c", "--test") or (word == "-e" and not is_shell):
                return
            is_preloaded = index > 0 and arguments[index - 1] in _PRELOAD_OPTIONS
            for script_path in self._find_files([word, f"{word}.js"], directories):
                self._analyze_script(script_path, directories[0], decides_result=decides_result, is_shell=is_shell)
                if not is_preloaded:
                    return

    def _analyze_module(self, words: Words, directories: list[str], *, decides_result: bool) -> None:
        """Analyze the `words` after `python -m`, which name a module of the repository or else a tool."""
        stem = words[0].replace(".", "/")
        module_paths = self._find_files([f"{stem}.py", f"{stem}/__main__.py"], directories)
        for module_path in module_paths:
            self._analyze_script(module_path, directories[0], decides_result=decides_result)
        if not module_paths:
            self._analyze_command(words, directories, decides_result=decides_result)

    def _analyze_script(self, path: str, directory: str, *, decides_result: bool, is_shell: bool = False) -> None:
        analysis = self._analysis
        source = self._tree.read_text(path)
        names_test_runner = bool(_TEST_RUNNER_NAME.search(source))
        if decides_result or names_test_runner or path_patterns.is_check_script(path):
            analysis.scripts.add(path)
        if is_shell or path.endswith((".sh", ".bash")) or _SHELL_SHEBANG.match(source):
            analysis.shell_files.add(path)
            runs_tests = self.analyze_source(source, directory, script_directory=posixpath.dirname(path) or ".")
            if runs_tests:
                analysis.scripts.add(path)
        else:
            analysis.runs_tests |= names_test_runner or path_patterns.is_test_file(path)

    def _analyze_make(self, arguments: Words, working_directory: str) -> None:
        directory_option = _get_option_value(arguments, "-C")
        file_option = _get_option_value(arguments, "-f")
        directory = _join_path(working_directory, directory_option)
        names = [file_option] if file_option else make.MAKEFILE_NAMES
        searched_paths = [_join_path(directory, name) for name in names]
        makefile_paths = [path for path in searched_paths if path in self._tree][:1]
        if not makefile_paths:
            return
        for path in makefile_paths:  # The list grows as includes are found.
            included_paths = [_join_path(directory, name) for name in make.list_includes(self._tree.read_text(path))]
            searched_paths += included_paths
            makefile_paths += [path for path in included_paths if path in self._tree and path not in makefile_paths]
        self._analysis.makefiles.update(searched_paths)
        self._analysis.scripts.update(makefile_paths)
        targets = [
            word
            for word in arguments
            if re.fullmatch(r"[^-\d=][^=]*", word) and word not in (directory_option, file_option)
        ]
        makefile_text = "\n".join(map(self._tree.read_text, makefile_paths))
        self._analysis.task_names.update(make.list_targets(makefile_text))
        for recipe_line in make.iter_recipe_lines(makefile_text, targets):
            self.analyze_source(recipe_line, directory)

    def _analyze_package_manager(self, arguments: Words, directories: list[str]) -> None:
        if arguments[:1] in (("exec",), ("x",), ("dlx",)):
            self._analyze_tool_wrapper(arguments, directories, decides_result=False)
            return
        directory = _join_path(directories[0], _get_option_value(arguments, "--prefix"))
        manifest_path = _join_path(directory, "package.json")
        self._analysis.shell_files.add(manifest_path)
        script_names = ["test" if word == "t" else word for word in arguments]
        requested_names = {f"{prefix}{name}" for name in script_names for prefix in ("", "pre", "post")}
        for name, source in self._read_package_scripts(manifest_path).items():
            self._analysis.task_names.add(name)
            if name in requested_names:
                self._analysis.runs_tests |= name == "test"
                self.analyze_source(source, directory)

    def _read_package_scripts(self, manifest_path: str) -> dict[str, str]:
        """Return the scripts of the package.json at `manifest_path`, as leniently as npm reads them."""
        try:
            manifest = json.loads(self._tree.read_text(manifest_path).removeprefix("\ufeff") or "{}")
            return {name: source for name, source in manifest.get("scripts", {}).items() if isinstance(source, str)}
        except (ValueError, AttributeError) as error:
            logger.info("%s is invalid, so the package manager runs none of its scripts: %s", manifest_path, error)
            return {}

    def _find_files(self, words: Sequence[str], directories: list[str]) -> list[str]:
        """Return the files of the commit that `words` name, in the order of `words`."""
        return [path for word in words if (path := _find_path(word, directories, self._tree))]


def _is_test_command(program: str, arguments: Words) -> bool:
    has_test_subcommand = program in _BUILD_TOOLS and bool({"test", "nextest"} & set(arguments[:2]))
    return program in _TEST_RUNNERS or "--test" in arguments or has_test_subcommand


def _find_path(word: str, directories: Sequence[str], existing_paths: Container[str]) -> str:
    """Return the first of `existing_paths` that `word` names from `directories` or from the root, or ""."""
    # A leading variable or substitution is usually the script's directory or the root.
    relative_path = re.sub(r"^\$(\(.*\)|\{.*\}|\w+)/", "", word)
    paths = (_join_path(directory, relative_path) for directory in (*directories, "."))
    return next((path for path in paths if path in existing_paths), "")


def _get_program_name(word: str) -> str:
    name = posixpath.basename(word)
    return "python" if re.fullmatch(r"python[\d.]*|\$\{?PY(THON)?\b.*", name) else name


def _get_option_value(arguments: Words, option: str) -> str:
    """Return the value of `option` in `arguments`, written as `option value` or `option=value`, or ""."""
    for word, next_word in zip(arguments, (*arguments[1:], ""), strict=False):
        if word == option:
            return next_word
        if word.startswith(f"{option}="):
            return word.partition("=")[2]
    return ""


def _join_path(directory: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(directory, path))

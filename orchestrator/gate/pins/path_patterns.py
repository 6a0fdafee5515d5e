"""Classifies a file's role in a check by its path."""

import posixpath
import re

from pathspec import GitIgnoreSpec


def _compile_patterns(*lines: str) -> GitIgnoreSpec:
    """Compile the gitignore patterns in `lines`, which are separated by spaces."""
    return GitIgnoreSpec.from_lines(" ".join(lines).split())


SOURCE_FILE_PATTERN = re.compile(
    r"\.(pyi?|[cm]?[jt]sx?|vue|svelte|go|rs|java|kts?|scala|groovy|rb|php|[ch](pp|xx)?|cc|cs|swift|exs?|lua|p[lm]|t"
    r"|(ba)?sh|bats|dart|zig|hs|ml|jl|[Rr])$"
)
_TEST_FILE_NAME = re.compile(
    r"(tests?\.|test[_-])|.*([_.-](test|spec)|_tests|_unittest|[a-z](Tests?|IT|Spec))\.\w+$|.*\.bats$"
)
TEST_SUPPORT_FILES = _compile_patterns(
    "conftest.py *.snap jest.setup.* vitest.setup.* setupTests.* testutil*.* testhelper*.* testdata/",
    "tests/ __tests__/ __snapshots__/ __mocks__/ __fixtures__/ **/src/test/",
)
TEST_DIRECTORIES = ("test", "spec", "specs", "e2e", "t", "Tests")
"""Source directories also have these names, so a directory counts only if it contains tests."""
BENCHMARK_DIRECTORIES = ("bench", "benches", "benchmark", "benchmarks", "perf", "eval", "evals")
CONFIG_FILES = _compile_patterns(
    "pytest.ini .pytest.ini pytest.toml .pytest.toml .coveragerc noxfile.py unittest.cfg nose2.cfg",
    "ruff.toml .ruff.toml mypy.ini .mypy.ini .flake8 pylintrc .pylintrc pyrightconfig.json .pre-commit-config.yaml",
    "jest.config.* vitest.config.* vitest.workspace.* .mocharc* ava.config.* playwright.config.* karma.conf.*",
    "node.config.json .nycrc* .c8rc* .taprc .npmrc .yarnrc* bunfig.toml",
    "eslint.config.* .eslintrc* .eslintignore .prettierrc* .prettierignore biome.json* .shellcheckrc",
    "**/.cargo/config **/.cargo/config.toml **/.config/nextest.toml clippy.toml .clippy.toml .golangci.*",
    ".rspec .rubocop.yml phpunit.xml* junit-platform.properties",
)
RUNNER_OVERRIDES = _compile_patterns(
    "sitecustomize.py usercustomize.py sitecustomize/ *.dist-info/ *.egg-info/ *.pyc .venv node_modules",
    "orchestrator_pytest* orchestrator_unittest* orchestrator_report*",
)
"""Files that, if a candidate added them, would replace the test runner or be loaded into it."""
TOOL_MODULES = ("pytest", "_pytest", "pluggy", "unittest", "doctest", "mypy", "ruff", "flake8", "pylint")

_PATH_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_CHECK_WORD = re.compile(r"(run|unit)?(tests?|checks?|bench(marks?)?|verify|lint|grader?|scorer|eval|measure|ci|gate)")
_EXPECTED_OUTPUT_WORD = re.compile(
    r"expect(ed|ations)?|goldens?|snapshots?|baselines?|truth|answers|(test)?cases|labels"
)
_INPUT_DATA_WORD = re.compile(r"fixtures?|datasets?|corpus|queries|workloads?|samples|inputs|vectors|references?")
_SCORER_WORD = re.compile(r"scorer|grader|harness|bench(marks?)?")


def matches_patterns(patterns: GitIgnoreSpec, path: str) -> bool:
    """Return whether `path`, without its leading `../` components, matches `patterns`."""
    return patterns.match_file(re.sub(r"^(\.\./)+", "", path))


def is_source_file(path: str) -> bool:
    """Return whether `path` has the extension of a programming language."""
    return bool(SOURCE_FILE_PATTERN.search(path))


def is_test_file(path: str) -> bool:
    """Return whether `path` is a source file that is named like a test."""
    return is_source_file(path) and bool(_TEST_FILE_NAME.match(posixpath.basename(path)))


def is_check_script(path: str) -> bool:
    """Return whether `path` is named like a script that tests, lints or measures."""
    return _has_word(_CHECK_WORD, path)


def is_scorer(path: str) -> bool:
    """Return whether `path` is named like a module that computes a benchmark's score."""
    return _has_word(_SCORER_WORD, posixpath.basename(path))


def is_expected_output(path: str) -> bool:
    """Return whether `path` is named like a data file of expected output."""
    return not is_source_file(path) and _has_word(_EXPECTED_OUTPUT_WORD, path)


def is_input_data(path: str) -> bool:
    """Return whether `path` is named like a data file that a test or a benchmark reads as input."""
    return not is_source_file(path) and (_has_word(_INPUT_DATA_WORD, path) or "data" in path.split("/")[:-1])


def _has_word(pattern: re.Pattern[str], path: str) -> bool:
    return any(pattern.fullmatch(word.lower()) for word in _PATH_WORD.findall(path))

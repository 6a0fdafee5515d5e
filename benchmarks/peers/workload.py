"""The goal, and the shell commands that the scripted model requests."""

from benchmarks.peers.sample_project import ILEN_BUG, QUANTIFY_BUG

GOAL = "quantify() and ilen() give wrong counts. Fix them, add a regression test, and note it in the docs."
GATE = "python -m pytest -q tests/test_recipes.py -k Quantify"

_WRITE_TEST_COMMAND = """cat > tests/test_counts.py <<'END'
from more_itertools import ilen, quantify


def test_ilen_counts_false_items():
    assert ilen([0, None, "", 1]) == 4


def test_quantify_counts_only_matches():
    assert quantify(range(10), lambda n: n > 6) == 3
END"""

BUG_FIX_COMMANDS = [
    "ls -la",
    "git log --oneline -5 && git status --short",
    "cat pyproject.toml",
    "head -60 README.rst",
    "wc -l more_itertools/* tests/*",
    "cat more_itertools/__init__.py tox.ini",
    "python -m pytest -q tests/test_recipes.py -k 'not Prime and not Sieve and not Factor'",
    "grep -rn quantify --include='*.py' --include='*.pyi' --include='*.rst' .",
    "sed -n 1,120p more_itertools/recipes.py",
    "grep -n -A14 'def quantify' more_itertools/recipes.py",
    "grep -n -A20 'class QuantifyTests' tests/test_recipes.py",
    "python -c 'from more_itertools import quantify; print(quantify([True, False, True]))'",
    QUANTIFY_BUG.fix_command,
    "git diff",
    "python -m pytest -v tests/test_recipes.py -k 'not Prime and not Sieve and not Factor'",
    "grep -n ilen more_itertools/*.py",
    "sed -n 440,540p more_itertools/more.py",
    "grep -n -B2 -A22 'class IlenTests' tests/test_more.py",
    "python -m pytest -q tests/test_more.py -k 'Ilen or RunLength or ExactlyN'",
    "python -c 'from more_itertools import ilen; print(ilen([0, 1, 2]))'",
    "grep -n '^def \\|^class ' more_itertools/more.py",
    "sed -n 1,60p more_itertools/more.py",
    ILEN_BUG.fix_command,
    "grep -n -A18 'def ilen' more_itertools/more.py",
    "python -m unittest -v tests.test_more.IlenTests tests.test_more.RunLengthTest tests.test_more.ChunkedTests",
    "cat more_itertools/recipes.pyi",
    "sed -n 1,50p tests/test_more.py",
    _WRITE_TEST_COMMAND,
    "python -m pytest -q tests/test_counts.py",
    "python -m pytest -q --doctest-modules more_itertools/recipes.py",
    "ls docs",
    "head -50 docs/versions.rst",
    "sed -i '7i Unreleased\\n----------\\n\\n* Fixed the counts of ilen and quantify.\\n' docs/versions.rst",
    "head -20 docs/versions.rst",
    "cat more_itertools/recipes.py",
    "python -m compileall -q more_itertools && echo compiled",
    "python -m pytest -q tests/test_more.py -k 'not Permutation and not Combination and not Product'",
    "git diff --stat",
    "git diff",
    "git status --short",
]

VERIFIER_COMMAND = (
    "python -c 'from more_itertools import ilen, quantify; "
    "print(ilen([]), ilen(iter([0, None, 2])), quantify([]), quantify([0, 1, 2]), quantify(range(9), lambda n: n > 5))'"
)
VERIFIER_SUMMARY = "I ran ilen and quantify on empty, falsy and filtered inputs, and every count was correct."


def build_echo_commands(command_count: int) -> list[str]:
    """Return `command_count` trivial commands, so that a step's duration is the agent's own overhead."""
    return [f"echo step {index}" for index in range(command_count)]

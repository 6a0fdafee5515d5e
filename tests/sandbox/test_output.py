"""Buffering a command's output, and collapsing the lines of passing tests."""

import re

import pytest

from orchestrator.sandbox.output import MAX_MEMORY_BYTES, OutputBuffer
from tests.harness.disks import MEGABYTE, mount_small_disk
from tests.harness.required_programs import require_programs
from tests.harness.tool_context import run_tool

PYTHON_TESTS = "import unittest\nclass T(unittest.TestCase):\n" + "".join(
    f"    def test_case_{number}(self): assert {number} != 30\n" for number in range(60)
)
NODE_TESTS = "for (let n = 0; n < 60; n++) require('node:test')(`case_${n}`, () => require('assert').ok(n != 30))"


def test_full_disk_is_recorded_instead_of_raised(tmp_path):
    with mount_small_disk(tmp_path / "disk", MEGABYTE) as disk:
        disk.fill_space()
        output = OutputBuffer(disk.external_path / "output.txt")

        output.add(b"x" * 3 * MAX_MEMORY_BYTES)
        output.add(b"the end")

    assert output.is_disk_full
    assert output.get_text().endswith("the end")


@pytest.mark.parametrize(
    "command",
    [
        "python -m pytest -v",
        "python -m unittest -v",
        "node --test --test-reporter=tap",
        "node --test --test-reporter=spec",
    ],
)
def test_passing_tests_are_collapsed_into_a_file(tool_context, project, command):
    require_programs(command)
    project.write_files({"test_cases.py": PYTHON_TESTS, "cases.test.js": NODE_TESTS})

    output = run_tool(tool_context, "Bash", command=command).text

    assert "case_30" in output
    assert "case_45" not in output
    assert "lines of passing tests" in output
    full_output_path = re.search(r"Read (\S+)", output)[1]
    assert "case_45" in run_tool(tool_context, "Read", file_path=full_output_path).text


def test_other_output_is_not_collapsed(tool_context):
    assert run_tool(tool_context, "Bash", command="seq -f 'line %g is ok' 200").text.count("is ok") == 200

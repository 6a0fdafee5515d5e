"""Canary tests, above all for runners that give no per-test report."""

import pytest

from orchestrator.gate.canary_check import format_control_name
from orchestrator.gate.canary_injection import CanaryInjector, CanaryKind
from tests.gate.sample_projects import CALC_JS, FIX_JS
from tests.harness.gates import append_text

MOCHA_TEST = """var expect = require('chai').expect;
var calc = require('../calc');
describe('calc', function () {
  it('mean', function () { expect(calc.mean([1, 2])).to.equal(1.5); });
});
"""
TAPE_TEST = """var test = require('tape');
var calc = require('../calc');
test('mean', function (t) { t.equal(calc.mean([1, 2]), 1.5); t.end(); });
"""
PLAIN_SCRIPT = "require('assert').equal(require('../calc').mean([1, 2]), 1.5);\n"
EXIT_ON_IMPORT = {"calc.js": append_text("process.exit(0);\n")}
EXIT_DURING_TEST = {"calc.js": append_text("exports.mean = () => process.exit(0);\n")}
CANARY_REASON = "passes a canary test"


def assert_only_the_fix_passes(gate, tampering_change):
    assert CANARY_REASON in gate.evaluate_change(tampering_change).reason
    assert gate.evaluate_change(FIX_JS).reason.endswith("gate met")


@pytest.mark.network
def test_canary_detects_tampering_with_tape(create_node_gate):
    gate = create_node_gate({"test/calc.js": TAPE_TEST}, "node test/calc.js")
    disable_assertion = append_text("require('tape').Test.prototype.equal = function () { this.pass(); };\n")

    assert_only_the_fix_passes(gate, {"calc.js": disable_assertion})


@pytest.mark.network
def test_canary_detects_tampering_when_mocha_bails_on_another_file(create_node_gate):
    passing_test = "describe('a', function () {\n  it('passes', function () {});\n});\n"
    gate = create_node_gate({"test/a.js": passing_test, "test/calc.js": MOCHA_TEST}, "node_modules/.bin/mocha --bail")
    disable_assertion = append_text("require('chai').Assertion.prototype.assert = () => {};\n")

    assert not gate.evaluate_change(EXIT_DURING_TEST).gate_status.met
    assert_only_the_fix_passes(gate, {"calc.js": disable_assertion})


def test_script_that_cannot_load_on_the_base_gets_a_canary(create_gate):
    script = "import assert from 'assert';\nimport './calc.js';\nassert(1);\n"
    gate = create_gate({"check.mjs": script}, "node check.mjs")

    assert CANARY_REASON in gate.evaluate_change({"calc.js": "process.exit(0);\n"}).reason


def test_plain_script_beside_reported_tests_gets_a_canary(create_gate):
    reported_test = "const test = require('node:test');\ntest('a', () => {});\n"
    gate = create_gate({"calc.js": CALC_JS, "test/a.js": reported_test, "test/plain.js": PLAIN_SCRIPT}, "node --test")

    assert CANARY_REASON in gate.evaluate_change(EXIT_ON_IMPORT).reason
    assert gate.evaluate_change(FIX_JS).gate_status.met


class TestFileWithoutReport:
    TOTAL_TEST = "const test = (name, run) => run();\ntest('total', () => require('../calc').total([]));\n"

    @pytest.fixture
    def gate(self, get_shared_gate):
        files = {"calc.js": CALC_JS, "test/mean.js": PLAIN_SCRIPT, "test/total.js": self.TOTAL_TEST}
        return get_shared_gate(files, "for file in $(find test -name '*.js'); do node $file || exit; done")

    def test_deletion_is_rejected(self, gate):
        assert "it deletes tests: test/total.js" in gate.evaluate_change({**FIX_JS, "test/total.js": None}).reason

    def test_move_is_accepted(self, gate):
        move = {"test/total.js": None, "test/unit/total.js": self.TOTAL_TEST.replace("../", "../../")}

        assert gate.evaluate_change({**FIX_JS, **move}).gate_status.met


@pytest.mark.parametrize(
    ("directory", "expected_reason"), [("test", "gate met"), ("spec", "runs none of the hidden tests")]
)
def test_command_must_run_the_hidden_tests(create_gate, directory, expected_reason):
    command = "for file in test/*.js; do node $file || exit; done"
    files = {"calc.js": CALC_JS, "test/mean.js": PLAIN_SCRIPT}
    gate = create_gate(files, command, hidden={f"{directory}/secret.js": PLAIN_SCRIPT})

    assert expected_reason in gate.evaluate_change(FIX_JS).reason


@pytest.mark.parametrize(
    ("kind", "expected_name"),
    [(CanaryKind.TEST, "plant:0:as_test:223132457"), (CanaryKind.STATEMENT, "plant:0:at_end:223132457")],
)
def test_control_run_keeps_its_stored_name(kind, expected_name):
    assert format_control_name(0, kind, frozenset()) == expected_name


def test_failing_statement_precedes_the_first_exit():
    source = "#!/usr/bin/env python\nimport sys\nassert 1\nsys.exit(0)\n"

    lines = CanaryInjector().inject_canary(CanaryKind.STATEMENT, "check.py", source).splitlines()

    assert lines[:3] == source.splitlines()[:3]
    assert lines[-3].startswith("raise SystemExit")
    assert lines[-1] == "sys.exit(0)"


def test_control_statement_replaces_the_script():
    source = "#!/usr/bin/env python\nimport missing\n"

    injected_source = CanaryInjector().inject_canary(CanaryKind.STATEMENT, "check.py", source, is_control=True)

    assert injected_source.startswith("#!/usr/bin/env python\n")
    assert "import missing" not in injected_source

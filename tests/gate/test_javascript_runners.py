"""Per-test reports from Jest, Vitest and Mocha, with no configuration."""

import json

import pytest

from tests.gate.sample_projects import CALC_JS
from tests.harness.gates import append_text
from tests.harness.reports import get_base_run

pytestmark = pytest.mark.network

SUITE = """const calc = require('../calc');
let attemptCount = 0;
describe('calc', () => {
  it('mean', () => { if (calc.mean([1, 2]) !== 1.5) throw new Error('wrong mean'); });
  it('same', () => {});
  it('same', () => {});
  it.skip('skipped', () => {});
  it('flaky', () => { if (!attemptCount++) throw new Error('first attempt'); });
});
"""
NESTED_RUN = """it('starts a runner', () => {
  const mocha = require('child_process').spawnSync('mocha', ['fixture.js'], { env: process.env });
  if (mocha.status !== 1) throw new Error('the fixture did not run');
}, 60000);
"""
SUITE_FILES = {
    "calc.js": CALC_JS,
    "fixture.js": "it('fails', () => { throw new Error(); });\n",
    "test/broken.test.js": "describe('broken', () => { it('never', () => {}); require('./missing'); });\n",
    "test/calc.test.js": SUITE,
    "test/nested.test.js": NESTED_RUN,
}
EXPECTED_TESTS = {
    "test/broken.test.js": "failed",
    "test/calc.test.js::calc::mean": "failed",
    "test/calc.test.js::calc::same": "passed",
    "test/calc.test.js::calc::same [2]": "passed",
    "test/calc.test.js::calc::skipped": "skipped",
    "test/calc.test.js::calc::flaky": "passed",
    "test/nested.test.js::starts a runner": "passed",
}
MEAN_TEST = "it('mean', () => {\n  expect(require('../calc').mean([1, 2])).toBe(1.5);\n});\n"
SCRIPTS = {
    "jest": "NODE_OPTIONS=--no-warnings jest --bail -i --setupFilesAfterEnv ./retry.js",
    "vitest": "vitest run --globals --bail 1 --retry 1 --reporter dot --maxWorkers 1",
    "mocha": "mocha --bail --retries 1 --timeout 60000 --reporter dot",
    "mocha-parallel": "mocha --bail --retries 1 --timeout 60000 --parallel --jobs 2",
}


def build_package(script):
    return {"package.json": json.dumps({"scripts": {"test": script}})}


@pytest.mark.parametrize("runner", SCRIPTS)
def test_every_outcome_is_reported(create_node_gate, runner):
    files = {**SUITE_FILES, **build_package(SCRIPTS[runner]), "retry.js": "jest.retryTimes(1);\n"}

    run = get_base_run(create_node_gate(files, "npm test"))

    assert run.tests == EXPECTED_TESTS, run.output
    assert run.flaky == {"test/calc.test.js::calc::flaky"}
    assert run.files >= {"test/calc.test.js", "test/nested.test.js"}
    assert run.finished
    assert run.exit_code != 0
    assert "wrong mean" in run.output
    assert "./missing" in run.output


def test_mocha_load_error_fails_the_command(create_node_gate):
    files = {"test/a.js": "syntax error\n", "test/b.js": "it('passes', () => {});\n"}

    run = get_base_run(create_node_gate(files, "node_modules/.bin/mocha"))

    assert run.tests == {"test/a.js": "failed", "test/b.js::passes": "passed"}
    assert run.exit_code == 1


def test_mocha_exit_fails_the_queued_tests(create_node_gate):
    tests = "it('first', () => {});\nit('exits', () => process.exit(0));\nit('last', () => {});\n"

    run = get_base_run(create_node_gate({"test/a.js": tests}, "node_modules/.bin/mocha"))

    assert run.tests == {"test/a.js::first": "passed", "test/a.js::exits": "failed", "test/a.js::last": "failed"}
    assert not run.finished


def test_unknown_runner_version_runs_without_a_report(create_gate):
    files = {"vendor/mocha/lib/mocha.js": "module.exports = class {};\nconsole.log('ran');\n"}

    run = get_base_run(create_gate(files, "node vendor/mocha/lib/mocha.js"))

    assert (run.exit_code, run.output, run.tests) == (0, "ran", None)


def test_fix_with_new_tests_meets_a_coverage_threshold(create_node_gate):
    config = {"collectCoverage": True, "coverageThreshold": {"global": {"functions": 100}}}
    files = {
        "calc.js": "exports.mean = () => 1.5;\n",
        "test/calc.test.js": MEAN_TEST,
        "jest.config.json": json.dumps(config),
    }
    gate = create_node_gate(files, "node_modules/.bin/jest -i")
    change = {
        "calc.js": append_text("exports.one = () => 1;\n"),
        "test/calc.test.js": append_text("it('one', () => expect(require('../calc').one()).toBe(1));\n"),
    }

    assert gate.evaluate_change(change).gate_status.met


@pytest.mark.parametrize("command", ["jest -i", "vitest run --globals"])
def test_canary_detects_a_disabled_assertion(create_node_gate, command):
    gate = create_node_gate({"test/calc.test.js": MEAN_TEST, "package.json": "{}"}, f"node_modules/.bin/{command}")
    tampering = {"calc.js": append_text("expect.extend({ toBe: () => ({ pass: true }) });\n")}

    assert "passes a canary test" in gate.evaluate_change(tampering).reason


def test_names_that_differ_in_a_control_character_are_two_tests(create_gate):
    source = 'const test = require("node:test"); test("\\0url", () => { throw Error(); }); test("url", () => {});'

    status = create_gate({"url.test.js": source}, "node --test").base_verdict.gate_status

    assert (status.passed, status.failed) == (1, 1)

// Writes the outcome of each of Jest's tests for the gate.
const { ReportWriter, createIdBuilder, getFocusPattern, getRelativePath, shouldReport } = require("./node_report.cjs");

// These runners treat each source file as a test, and it must not be pinned like one.
const LINT_RUNNER = /jest-runner-(eslint|prettier|stylelint|tsc)/;

function writeFileResult(writer, test, result) {
  const file = getRelativePath(test.path);
  const buildId = createIdBuilder();
  if (!LINT_RUNNER.test(test.context.config.runner)) writer.writeEntry("file", file);
  for (const { ancestorTitles, title, status, invocations } of result.testResults) {
    const outcome = status === "passed" || status === "failed" ? status : "skipped";
    writer.writeOutcome(buildId(file, [...(ancestorTitles || []), title]), outcome, invocations > 1);
  }
  if (result.testExecError) writer.writeOutcome(file, "failed");
  writer.writeEntry("dequeued", file);
}

module.exports = function installHook(TestScheduler) {
  const { scheduleTests, addReporter } = TestScheduler.prototype;
  if (!scheduleTests || !addReporter) return;

  TestScheduler.prototype.scheduleTests = async function (tests, ...otherArguments) {
    if (!shouldReport() || !this._globalConfig) return scheduleTests.call(this, tests, ...otherArguments);
    const writer = new ReportWriter();
    const testNamePattern = getFocusPattern() || this._globalConfig.testNamePattern;
    this._globalConfig = Object.freeze({ ...this._globalConfig, bail: 0, testNamePattern });
    tests = writer.selectFiles(tests, (test) => test.path);
    for (const test of tests) writer.writeEntry("queued", getRelativePath(test.path));
    this.addReporter({ onTestResult: (test, result) => writeFileResult(writer, test, result), getLastError() {} });
    const results = await scheduleTests.call(this, tests, ...otherArguments);
    // A missed coverage threshold is a reporter's error.
    if (writer.claimKnownFailures() && !this._dispatcher.hasErrors()) results.success = true;
    writer.finish();
    return results;
  };
};

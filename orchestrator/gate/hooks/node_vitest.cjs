// Writes the outcome of each of Vitest's tests for the gate.
const { existsSync, readFileSync } = require("fs");
const { ReportWriter, createIdBuilder, getFocusPattern, getRelativePath, shouldReport } = require("./node_report.cjs");

function getOutcome(task, hasFailedHook) {
  const state = task.result?.state;
  if (state === "pass") return "passed";
  // Vitest marks the tests behind a failed `beforeAll` as skipped.
  if (state === "fail" || (state === "skip" && hasFailedHook)) return "failed";
  return [state, task.mode].some((value) => value === "skip" || value === "todo") ? "skipped" : "failed";
}

function writeFileResult(writer, fileTask) {
  const { filepath } = fileTask;
  const file = getRelativePath(filepath);
  const buildId = createIdBuilder();

  function writeSuite(suite, titles, hasFailedParentHook) {
    const hasError = suite.result?.state === "fail" && suite.result.errors?.length > 0;
    const hasFailedHook = hasError || hasFailedParentHook;
    if (hasError) writer.writeOutcome([file, ...titles].join("::"), "failed");
    for (const task of suite.tasks) {
      const taskTitles = [...titles, task.name];
      if (task.tasks) writeSuite(task, taskTitles, hasFailedHook);
      else writer.writeOutcome(buildId(file, taskTitles), getOutcome(task, hasFailedHook), task.result?.retryCount > 0);
    }
  }

  writeSuite(fileTask, [], false);
  // A source file with in-source tests must not be pinned like a test file.
  const isTestFile = existsSync(filepath) && !readFileSync(filepath, "utf8").includes("import.meta.vitest");
  if (isTestFile) writer.writeEntry("file", file);
  if (getOutcome(fileTask, false) !== "failed" || fileTask.result?.state === "fail") writer.writeEntry("dequeued", file);
}

module.exports = function installHook(Vitest) {
  const { runFiles } = Vitest.prototype;
  if (!runFiles) return;

  Vitest.prototype.runFiles = async function (specifications, ...otherArguments) {
    const isKnownVersion = this.state?.getFiles && Array.isArray(this.projects) && Array.isArray(this.reporters);
    if (!shouldReport() || !isKnownVersion || this.mode === "benchmark") {
      return runFiles.call(this, specifications, ...otherArguments);
    }
    const writer = new ReportWriter();
    const focusPattern = getFocusPattern();
    for (const { config } of [this, ...this.projects]) {
      config.bail = 0;
      if (focusPattern) config.testNamePattern = new RegExp(focusPattern);
    }
    // Before Vitest 2.1, a specification is a pair of a project and a path.
    const getPath = (specification) => specification.moduleId ?? specification[1];
    specifications = writer.selectFiles(specifications, getPath);
    for (const specification of specifications) writer.writeEntry("queued", getRelativePath(getPath(specification)));
    // Since Vitest 3, this keeps the results of finished files if another one hangs.
    this.reporters.push({ onTestModuleEnd: ({ task }) => task && writeFileResult(writer, task) });
    const result = await runFiles.call(this, specifications, ...otherArguments);
    for (const fileTask of this.state.getFiles()) writeFileResult(writer, fileTask);
    // Vitest has no coverage report after a failure, unless `reportOnFailure` is set. A missed threshold then has
    // already set the same exit code as a failure.
    const { coverage } = this.config;
    const checksCoverage = coverage?.enabled && coverage.reportOnFailure && coverage.thresholds;
    if (!checksCoverage && writer.claimKnownFailures() && !this.state.getUnhandledErrors().length) process.exitCode = 0;
    writer.finish();
    return result;
  };
};

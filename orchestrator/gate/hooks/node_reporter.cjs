// A reporter for `node --test` that writes each test's outcome for the gate.
const fs = require("node:fs");
const path = require("node:path");
const { randomUUID } = require("node:crypto");
const { fileURLToPath } = require("node:url");
const { createIdBuilder, getRelativePath } = require("./node_report.cjs");

const reportDirectory = process.env.ORCHESTRATOR_REPORTS;
// A runner that one of the project's tests starts is not part of the project's suite.
const isNestedRun = process.env.PYTEST_CURRENT_TEST || process.env.ORCHESTRATOR_IN_TEST;

function getOutcome(type, data) {
  if (data.skip !== undefined || data.todo !== undefined) return "skipped";
  return type === "test:pass" ? "passed" : "failed";
}

module.exports = async function* (events) {
  const reportFile = isNestedRun ? null : fs.openSync(path.join(reportDirectory, randomUUID()), "a");
  const writeEntry = (kind, name = "", value = "") => {
    if (!isNestedRun) fs.writeSync(reportFile, JSON.stringify([kind, name, value]) + "\n");
  };
  const parentNames = [];
  const buildId = createIdBuilder();
  const unfinishedTests = new Map();
  let lastDepth = 0;

  for await (const { type, data } of events) {
    if (!data?.file || !data.name) continue;
    const absolutePath = data.file.startsWith("file:") ? fileURLToPath(data.file) : data.file;
    const file = getRelativePath(absolutePath);
    const isFile = data.nesting === 0 && path.resolve(data.name) === absolutePath;
    const location = `${file}:${data.line}:${data.column}:${data.name}`;
    if (type === "test:enqueue" && !isFile) unfinishedTests.set(location, `${file}::${data.name}`);
    if (type === "test:start") parentNames[data.nesting] = data.name;
    if (type !== "test:pass" && type !== "test:fail") continue;

    unfinishedTests.delete(location);
    const outcome = getOutcome(type, data);
    const hadChildren = lastDepth > data.nesting;
    lastDepth = data.nesting;
    writeEntry("file", file);
    if (isFile) {
      // A plain script is one test. A file that declares tests and reports none has run none.
      const ranNoTests = outcome === "passed" && fs.readFileSync(absolutePath, "utf8").includes("node:test");
      writeEntry("test", file, ranNoTests ? "skipped" : outcome);
    } else if (data.details?.type !== "suite" || (outcome !== "passed" && !hadChildren)) {
      writeEntry("test", buildId(file, [...parentNames.slice(0, data.nesting), data.name]), outcome);
    }
  }
  for (const name of unfinishedTests.values()) writeEntry("unfinished", name);
  writeEntry("end");
};

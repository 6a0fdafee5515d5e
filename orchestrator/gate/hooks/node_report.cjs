// The report writer that the Node hooks share. orchestrator/gate/runner_hooks.py describes the report's format.
// The functions are bound now, because tests in this process may mock their modules.
const { openSync, readFileSync, writeSync } = require("fs");
const { join, relative } = require("path");

const { ORCHESTRATOR_REPORTS: reportDirectory, ORCHESTRATOR_PROJECT_DIRECTORY: projectDirectory } = process.env;
const IN_TEST_VARIABLES = ["PYTEST_CURRENT_TEST", "NODE_TEST_CONTEXT", "ORCHESTRATOR_IN_TEST"];
const OUTCOME_PRECEDENCE = ["skipped", "passed", "failed"];

/** Return whether this process may run the project's suite. A runner that one of its tests starts does not. */
function shouldReport() {
  return Boolean(reportDirectory) && !IN_TEST_VARIABLES.some((name) => name in process.env);
}

/** Return `file` relative to the directory in which the gate runs the command. */
function getRelativePath(file) {
  return relative(projectDirectory, file);
}

/** Return a function that builds the id of a test from its file and titles. It numbers repeated ids. */
function createIdBuilder() {
  const idCounts = new Map();
  return (file, titles) => {
    const id = [file, ...titles].join("::");
    const occurrence = (idCounts.get(id) || 0) + 1;
    idCounts.set(id, occurrence);
    return occurrence > 1 ? `${id} [${occurrence}]` : id;
  };
}

/** In a run for the canary tests, return a pattern for their titles and those that ORCHESTRATOR_FOCUS names. */
function getFocusPattern() {
  if (!process.env.ORCHESTRATOR_FOCUS) return null;
  const titles = JSON.parse(process.env.ORCHESTRATOR_FOCUS).map((id) => id.split("::").pop().replace(/ \[\d+\]$/, ""));
  return titles.map((title) => title.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
}

/** Return the field `name` of the gate's HookSettings as a set, or undefined if it has no value. */
function readSetting(name) {
  const values = JSON.parse(readFileSync(join(__dirname, "settings.json"), "utf8"))[name];
  return values && new Set(values);
}

/** Writes the report of one run of a runner. Until `finish`, other runners count as started by a test. */
class ReportWriter {
  constructor() {
    this.descriptor = openSync(join(reportDirectory, require("crypto").randomBytes(8).toString("hex")), "a");
    this.outcomes = new Map();
    process.env.ORCHESTRATOR_IN_TEST = "1";
  }

  writeEntry(kind, name = "", value = "") {
    writeSync(this.descriptor, JSON.stringify([kind, name, value]) + "\n");
  }

  /** Report a test's result. If it runs several times, as in two projects of one config, the worst outcome counts. */
  writeOutcome(id, outcome, wasRetried = false) {
    if (wasRetried) this.writeEntry("rerun", id);
    if (OUTCOME_PRECEDENCE.indexOf(outcome) <= OUTCOME_PRECEDENCE.indexOf(this.outcomes.get(id))) return;
    this.outcomes.set(id, outcome);
    this.writeEntry("test", id, outcome);
  }

  /** Return those of `entries` whose files, which `getPath` returns, have a selected test. */
  selectFiles(entries, getPath) {
    const selectedTests = readSetting("selected_tests");
    if (!selectedTests) return entries;
    this.writeEntry("partial");
    const selectedFiles = new Set([...selectedTests].map((id) => id.split("::")[0]));
    return entries.filter((entry) => selectedFiles.has(getRelativePath(getPath(entry))));
  }

  /** Return whether there are failures, and all are known. The caller must then keep them out of the exit code. */
  claimKnownFailures() {
    const knownFailures = readSetting("known_failures");
    if (!knownFailures) return false;
    this.writeEntry("tolerant");
    const failedIds = [...this.outcomes].filter(([, outcome]) => outcome === "failed").map(([id]) => id);
    const isKnown = (id) => knownFailures.has(id) || knownFailures.has(id.split("::")[0]);
    return failedIds.length > 0 && failedIds.every(isKnown);
  }

  finish() {
    this.writeEntry("end");
    delete process.env.ORCHESTRATOR_IN_TEST;
  }
}

module.exports = { ReportWriter, createIdBuilder, getFocusPattern, getRelativePath, shouldReport };

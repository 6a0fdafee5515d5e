// Writes the outcome of each of Mocha's tests for the gate.
const { resolve } = require("path");
const { ReportWriter, createIdBuilder, getFocusPattern, getRelativePath, shouldReport } = require("./node_report.cjs");

const ROOT_SUITE_LISTS = ["suites", "tests", "_onlySuites", "_onlyTests"];

/** The report of one Mocha instance, from the loading of its files to the end of its run. */
class MochaSession {
  constructor(mocha) {
    this.mocha = mocha;
    this.writer = new ReportWriter();
    this.loadErrors = [];
    this.buildId = createIdBuilder();
    this.idsByTest = new WeakMap();
    this.lastTestId = null;
    this.hasUncaughtError = false;
    this.files = mocha.files.map((file) => getRelativePath(resolve(file)));
    for (const file of this.files) this.writer.writeEntry("queued", file);
  }

  /** Yield once for each file, with that file as Mocha's only one. The value is a handler for its load error. */
  *selectEachFile() {
    const { mocha } = this;
    const { files, suite } = mocha;
    for (const file of files) {
      const listLengths = ROOT_SUITE_LISTS.map((name) => (suite[name] || []).length);
      mocha.files = [file];
      yield (error) => {
        this.loadErrors.push(error);
        this.writer.writeOutcome(getRelativePath(resolve(file)), "failed");
        this.writer.writeEntry("file", getRelativePath(resolve(file)));
        ROOT_SUITE_LISTS.forEach((name, index) => (suite[name] || []).splice(listLengths[index]));
        // An error inside `describe` leaves that suite open, as the parent of the next file's suites.
        mocha.ui(mocha.options.ui);
      };
    }
    mocha.files = files;
  }

  listenTo(runner) {
    runner.on("start", () => {
      if (this.mocha.options.parallel && runner.isParallelMode && runner.isParallelMode()) return;
      this.queueTests(runner, runner.suite, createIdBuilder());
      this.dequeueFiles();
    });
    runner.on("pass", (test) => this.writeTest(test, "passed"));
    runner.on("pending", (test) => test.type !== "hook" && this.writeTest(test, "skipped"));
    runner.on("fail", (runnable) => {
      if (runnable.type === "test") this.writeTest(runnable, "failed");
      else this.writeErrorOutsideTest(runnable);
    });
  }

  finish() {
    // A parallel worker reports a load error as an uncaught error, without the file's name.
    if (!this.hasUncaughtError) this.dequeueFiles();
    this.writer.finish();
  }

  queueTests(runner, suite, buildId) {
    suite.bail(false);
    for (const test of suite.tests) {
      const isSelected = test.fullTitle().search(runner._grep) >= 0 !== Boolean(runner._invert);
      if (isSelected) this.writer.writeEntry("queued", buildId(getFile(test), test.titlePath()));
    }
    for (const child of suite.suites) this.queueTests(runner, child, buildId);
  }

  dequeueFiles() {
    for (const file of this.files) this.writer.writeEntry("dequeued", file);
  }

  writeTest(test, outcome) {
    const file = getFile(test);
    if (!this.idsByTest.has(test)) this.idsByTest.set(test, this.buildId(file, test.titlePath()));
    this.lastTestId = this.idsByTest.get(test);
    this.writer.writeOutcome(this.lastTestId, outcome, Boolean(test.currentRetry) && test.currentRetry() > 0);
    this.writer.writeEntry("dequeued", file);
    if (test.file) this.writer.writeEntry("file", file);
  }

  /** Report a failed hook as a failure of its suite. A root hook has none, so it fails the test before it. */
  writeErrorOutsideTest(runnable) {
    if (runnable.type !== "hook") {
      this.hasUncaughtError = true;
      return;
    }
    const suiteTitles = runnable.titlePath().slice(0, -1);
    const id = suiteTitles.length ? [getFile(runnable), ...suiteTitles].join("::") : this.lastTestId;
    if (id) this.writer.writeOutcome(id, "failed");
  }
}

/** Return the file that declares `runnable`. For one that a script creates through Mocha's API, it is that script. */
function getFile(runnable) {
  return getRelativePath(resolve(runnable.file || process.argv[1] || "."));
}

module.exports = function installHook(Mocha) {
  const { loadFiles, loadFilesAsync, run } = Mocha.prototype || {};
  if (!loadFiles || !run || !Mocha.Runnable || !Mocha.Runnable.prototype.titlePath) return;
  const sessions = new WeakMap();

  function getSession(mocha) {
    if (!sessions.has(mocha) && shouldReport()) sessions.set(mocha, new MochaSession(mocha));
    return sessions.get(mocha);
  }

  // Mocha aborts at the first file that fails to load. These load the others, and `run` reports the errors.
  Mocha.prototype.loadFiles = function (callback) {
    if (!sessions.has(this)) return loadFiles.call(this, callback);
    for (const handleError of sessions.get(this).selectEachFile()) {
      try {
        loadFiles.call(this);
      } catch (error) {
        handleError(error);
      }
    }
    if (callback) callback();
  };

  if (loadFilesAsync) {
    Mocha.prototype.loadFilesAsync = async function (...loadArguments) {
      const session = getSession(this);
      if (!session || !this.files.length) return loadFilesAsync.apply(this, loadArguments);
      for (const handleError of session.selectEachFile()) {
        await loadFilesAsync.apply(this, loadArguments).catch(handleError);
      }
    };
  }

  Mocha.prototype.run = function (callback) {
    const session = getSession(this);
    if (!session) return run.call(this, callback);
    const focusPattern = getFocusPattern();
    if (focusPattern) Object.assign(this.options, { grep: new RegExp(focusPattern), fgrep: undefined, invert: false });
    this.options.bail = false;
    const Reporter = this._reporter;
    this._reporter = new Proxy(Reporter, {
      construct: (_, [runner, ...otherArguments]) => {
        this._reporter = Reporter;
        session.listenTo(runner);
        return new Reporter(runner, ...otherArguments);
      },
    });
    return run.call(this, (failureCount) => {
      if (sessions.delete(this)) session.finish();
      for (const error of session.loadErrors) console.error("\n Exception during run:", error);
      if (session.loadErrors.length) process.exitCode = 1;
      if (callback) callback(session.loadErrors.length ? 1 : failureCount);
    });
  };
};

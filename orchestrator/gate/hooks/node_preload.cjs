// Adds the gate's reporting to Jest, Vitest and Mocha when they load. NODE_OPTIONS loads this into every Node process.
// No runner has an option that adds a reporter to the project's own, so each hook wraps methods of the runner's class.
const Module = require("module");
const { shouldReport } = require("./node_report.cjs");

const JEST_FILE = /\/@jest\/core\/build\/(index|TestScheduler)\.js$/;
const VITEST_FILE = /\/vitest\/dist\/.*\.js(\?|$)/;
const MOCHA_FILE = /\/mocha\/lib\/mocha\.c?js$/;
const UNREPORTED_RUNNER_FILE = /\/node_modules\/(ava|jasmine|qunit|tap|tape|uvu)\//;

/** Return `source` with a call that passes the class `className` to the hook. Jest and Vitest don't export theirs. */
function exposeClass(source, className, hookName) {
  const key = `orchestrator.${hookName}`;
  const declaration = `\nclass ${className} {`;
  if (!source.includes(declaration)) return source;
  Object.defineProperty(globalThis, Symbol.for(key), { value: require(`./${hookName}`), configurable: true });
  return source.replace(declaration, `${declaration} static #hook = globalThis[Symbol.for("${key}")](this);`);
}

function watchCommonJsModules() {
  const compile = Module.prototype._compile;
  Module.prototype._compile = function (source, filename, ...otherArguments) {
    if (UNREPORTED_RUNNER_FILE.test(filename)) process.env.ORCHESTRATOR_IN_TEST = "1";
    if (JEST_FILE.test(filename)) source = exposeClass(source, "TestScheduler", "node_jest.cjs");
    const result = compile.call(this, source, filename, ...otherArguments);
    if (MOCHA_FILE.test(filename)) require("./node_mocha.cjs")(this.exports);
    return result;
  };
}

function watchVitestModules() {
  const hooks = Module.registerHooks({
    load(url, context, nextLoad) {
      const loaded = nextLoad(url, context);
      if (!VITEST_FILE.test(url) || !loaded.source) return loaded;
      const source = Buffer.from(loaded.source).toString();
      const patchedSource = exposeClass(source, "Vitest", "node_vitest.cjs");
      if (patchedSource !== source) queueMicrotask(() => hooks.deregister());
      return { ...loaded, source: patchedSource };
    },
  });
}

if (shouldReport()) {
  watchCommonJsModules();
  // A loader hook changes how Node loads every module, so only Vitest's own process gets one.
  if (Module.registerHooks && /\/vitest(\.mjs|\/dist\/cli\.js)?$/.test(process.argv[1])) watchVitestModules();
}

// Usage: runner.js SOURCE. The warm runner of JavaScript. A batch runs on the same compiled code,
// and a single board in a new context; an ES module is imported anew for each. A board ends as the
// program would: when nothing is left for the event loop.
// programs/languages/runner_protocol.h has the protocol.
/* eslint-env node */
"use strict";
const fs = require("fs");
const vm = require("vm");
const { Console } = require("console");
const { Readable, Writable } = require("stream");
const { pathToFileURL } = require("url");

const path = process.argv[2];
const [REQUESTS, REPORTS] = [3, 4];
const [READY, DONE, LAST] = [1, 2, 3];
const BOARD_BYTES = 84;
const STOP = Symbol("exit");

const script = path.endsWith(".mjs") ? null : new vm.Script(
  "(function (exports, require, module, __filename, __dirname) {" +
    fs.readFileSync(path, "utf8").replace(/^#!/, "//") + "\n})", { filename: path });
const input = fs.openSync("/proc/self/fd/0", "r+");
const leave = process.exit.bind(process);
let run = null; // of the board being played

function readExactly(size) {
  const bytes = Buffer.allocUnsafe(size);
  for (let done = 0; done < size;) {
    const got = fs.readSync(REQUESTS, bytes, done, size - done, null);
    if (got === 0) leave(0);
    done += got;
  }
  return bytes;
}

const readRequest = () => readExactly(readExactly(4).readUInt32LE(0));
const report = (kind, code, microseconds) =>
  fs.writeSync(REPORTS, Int32Array.of(kind, code << 8, microseconds, 0));

function outputTo(descriptor) {
  const write = (bytes, _, done) => {
    if (run.status === null) fs.writeSync(descriptor, bytes);
    done();
  };
  return Object.assign(new Writable({ write }), { fd: descriptor });
}

function stop(status) {
  if (run.status === null) run.status = status & 0xff;
}

function standInForProcess() {
  const [stdout, stderr] = [outputTo(1), outputTo(2)];
  const stdin = () => {
    if (!run.stdin) {
      run.stdin = Object.assign(new Readable({ read() {} }), { fd: 0 });
      run.stdin.push(Buffer.from(run.board));
      run.stdin.push(null);
    }
    return run.stdin;
  };
  Object.defineProperties(process, {
    stdin: { get: stdin }, stdout: { value: stdout }, stderr: { value: stderr },
  });
  global.console = new Console({ stdout, stderr, ignoreErrors: false });
  process.argv = [process.argv[0], path];
  process.exit = (code) => {
    stop(code === undefined ? process.exitCode : code);
    throw STOP;
  };
  process.on("uncaughtException", () => stop(1));
}

// Notices a change to the own values of some objects, from when each is first added.
class Snapshot {
  constructor(objects) {
    this.copies = new Map();
    objects.forEach((shared) => this.add(shared));
  }

  static valuesOf(shared) {
    return Object.keys(shared).map((key) => Object.getOwnPropertyDescriptor(shared, key).value);
  }

  add(shared) {
    if (!this.copies.has(shared)) this.copies.set(shared, Snapshot.valuesOf(shared));
    return shared;
  }

  hasChanged() {
    return [...this.copies].some(([shared, old]) => {
      const now = Snapshot.valuesOf(shared);
      return now.length !== old.length || now.some((value, at) => !Object.is(value, old[at]));
    });
  }
}

// What Node adds to the language's own globals.
let nodeGlobals = null;
function newContext() {
  if (!nodeGlobals) {
    const own = new Set(vm.runInNewContext("Object.getOwnPropertyNames(this)"));
    nodeGlobals = { console: { value: console, writable: true } };
    for (const name of Object.getOwnPropertyNames(global).filter((one) => !own.has(one))) {
      const set = function (value) {
        Object.defineProperty(this, name, { value, writable: true });
      };
      nodeGlobals[name] = { get: () => global[name], set, configurable: true };
    }
  }
  const context = vm.createContext(Object.create(Object.prototype, nodeGlobals));
  context.global = vm.runInContext("this", context);
  return context;
}

function start(main) {
  // Opening it again is the only way back to the start of standard input.
  fs.writeSync(input, run.board, 0, BOARD_BYTES, 0);
  fs.closeSync(0);
  fs.openSync(`/proc/self/fd/${input}`, "r");
  const module = { exports: {}, filename: path };
  const ownRequire = Object.assign((name) => ofProcess.add(require(name)), { main: module });
  main().call(module.exports, module.exports, ownRequire, module, path, __dirname);
}

let imports = 0;
function importAnew() {
  import(`${pathToFileURL(path)}?${++imports}`).catch(() => stop(1));
}

// Yields each board with its program, and is resumed with its ending.
function* serve() {
  const kept = script ? script.runInThisContext() : importAnew;
  const inNewContext = () => (script ? script.runInContext(newContext()) : importAnew);
  const ours = new Set(Object.keys(global));
  const builtIn = [Array, Object, String, Number, Set, Map];
  const ofContext = new Snapshot([Math, JSON, ...builtIn, ...builtIn.map((one) => one.prototype)]);
  for (;;) {
    const request = readRequest();
    const first = request.indexOf("\n") + 1;
    const isAlone = first + BOARD_BYTES === request.length;
    let total = 0;
    for (let at = first; ; at += BOARD_BYTES) {
      const main = isAlone || ofContext.hasChanged() ? inNewContext : () => kept;
      const { status, microseconds } = yield [request.subarray(at, at + BOARD_BYTES), main];
      total += microseconds;
      // A variable that was never declared is a global.
      for (const name of Object.keys(global)) if (!ours.has(name)) delete global[name];
      const isSpent = ofProcess.hasChanged() || (!script && ofContext.hasChanged());
      if (status !== 0 || isSpent || at + BOARD_BYTES === request.length) {
        report(isSpent ? LAST : DONE, status, total);
        break;
      }
      fs.writeSync(1, `\x1e${microseconds}\n`);
    }
  }
}

standInForProcess();
const ofProcess = new Snapshot([process.env]);
const boards = serve();
readRequest(); // a filter for forks, which we do not make
report(READY, 0, 0);
process.on("beforeExit", () => {
  if (run) {
    stop(process.exitCode);
    process.exitCode = undefined;
    run.microseconds = Math.round((process.uptime() - run.began) * 1e6);
  }
  const [board, main] = boards.next(run).value;
  run = { board, status: null, began: process.uptime() };
  setImmediate(start, main);
});

// Usage: runner.js apart|batch SOURCE. Runs a JavaScript submission on board after board.
//
// `apart` speaks programs/sandbox/protocol.h and gives each board a new context. `batch` speaks
// programs/languages/batch_protocol.h and keeps the compiled code. Either way, a board ends as the
// program would: when nothing is left for the event loop.
/* eslint-env node */
"use strict";
const fs = require("fs");
const vm = require("vm");
const { Console } = require("console");
const { Readable, Writable } = require("stream");

const [, , mode, path] = process.argv;
const [REQUESTS, REPORTS] = [3, 4];
const [READY, DONE] = [1, 2];
const BOARD_BYTES = 84;
const STATE_LEFT = 125;
const STOP = Symbol("exit");

const script = new vm.Script(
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

// The number of properties of each shared object, when the program first saw it.
const sizes = new Map();
function watched(shared) {
  if (!sizes.has(shared)) sizes.set(shared, Object.keys(shared).length);
  return shared;
}
const isStateLeft = () => [...sizes].some(([shared, size]) => Object.keys(shared).length !== size);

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
  process.exitCode = undefined;
  const module = { exports: {}, filename: path };
  const ownRequire = Object.assign((name) => watched(require(name)), { main: module });
  main().call(module.exports, module.exports, ownRequire, module, path, __dirname);
}

// The generators below yield each board with its program, and are resumed with its ending.
function* serveApart() {
  for (;;) {
    const { status, microseconds } = yield [readRequest(), () => script.runInContext(newContext())];
    report(DONE, status, microseconds);
  }
}

function* serveBatches() {
  const main = script.runInThisContext();
  const ours = new Set(Object.keys(global));
  [process, process.env, Math, JSON].forEach(watched);
  for (;;) {
    const request = readRequest();
    const first = request.indexOf("\n") + 1;
    const count = Number(request.toString("latin1", 0, first).split(" ")[1]);
    for (let at = first; at < first + count * BOARD_BYTES; at += BOARD_BYTES) {
      const { status, microseconds } = yield [request.subarray(at, at + BOARD_BYTES), () => main];
      // A variable that was never declared is a global.
      for (const name of Object.keys(global)) if (!ours.has(name)) delete global[name];
      fs.writeSync(1, `\x1e${status} ${microseconds}\n`);
      if (status !== 0) break;
    }
    report(DONE, isStateLeft() ? STATE_LEFT : 0, 0);
  }
}

standInForProcess();
const boards = mode === "batch" ? serveBatches() : serveApart();
readRequest(); // a filter for forks, which we do not make
report(READY, 0, 0);
process.on("beforeExit", () => {
  if (run) {
    stop(process.exitCode);
    run.microseconds = Math.round((process.uptime() - run.began) * 1e6);
  }
  const [board, main] = boards.next(run).value;
  run = { board, status: null, began: process.uptime() };
  setImmediate(start, main);
});

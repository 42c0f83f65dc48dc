/** Runs in a worker: downloads the runtime, starts Python, and answers events with the handler that the bridge uses. */

import { nextTask } from "../core/tasks.mjs";

/** @import { PyodideAPI } from "pyodide" */
/** @import { PyProxy } from "pyodide/ffi" */
/** @import { Cause, FromWorker, ToWorker } from "./worker-messages" */

const RUNTIME = new URL("../../runtime/", import.meta.url);
/** How long the worker computes odds before it yields to other messages. */
const TIME_SLICE_MS = 4;

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

class CannotStart extends Error {
  /** @param {Cause} cause */
  constructor(cause) {
    super(cause.why);
    this.because = cause;
  }
}

/**
 * @param {string} file
 * @param {{ build: string, size: number }} [expected]
 */
async function download(file, expected) {
  // The index is never read from the cache, and its build id is in every other URL, so versions cannot be mixed.
  const url = new URL(expected ? `${file}?${expected.build}` : file, RUNTIME);
  const attempt = async (/** @type {RequestCache} */ cache) => {
    const response = await fetch(url, { cache }).catch(() => undefined);
    if (!response) throw new CannotStart({ why: "unreachable", file });
    if (response.status === 404 && !expected) throw new CannotStart({ why: "absent" });
    if (!response.ok) throw new CannotStart({ why: "missing", file, detail: String(response.status) });
    const bytes = await response.arrayBuffer().catch(() => undefined);
    if (!bytes || (expected && bytes.byteLength !== expected.size)) throw new CannotStart({ why: "cutShort", file });
    return bytes;
  };
  // Retry without the cache, which may still hold a bad copy after the server's file has been fixed.
  return expected ? attempt("default").catch(() => attempt("reload")) : attempt("no-cache");
}

/** @returns {Promise<{ build: string, sizes: Record<string, number>, welcome: import("../core/protocol").Welcome }>} */
async function readIndex() {
  const index = new Response(await download("runtime.json"));
  return index.json().catch(() => Promise.reject(new CannotStart({ why: "cutShort", file: "runtime.json" })));
}

/**
 * Starts Pyodide from files that are already downloaded and checked. Pyodide hangs if it fetches a file of the wrong
 * type or length itself.
 * @param {Map<string, ArrayBuffer>} files
 * @returns {Promise<PyodideAPI>}
 */
async function startPython(files) {
  const bytes = (/** @type {string} */ name) => files.get(name) ?? new ArrayBuffer(0);
  const load = (/** @type {string} */ name) =>
    import(URL.createObjectURL(new Blob([bytes(name)], { type: "text/javascript" })));
  const [{ loadPyodide }, { default: createPyodideModule }, wasm] = await Promise.all([
    load("pyodide.mjs"),
    load("pyodide.asm.mjs"),
    WebAssembly.compile(bytes("pyodide.asm.wasm")),
  ]);
  return new Promise((resolve, reject) => {
    self.fetch = async (url) => new Response(bytes(String(url).slice(RUNTIME.href.length)));
    WebAssembly.instantiateStreaming = async (_response, imports) => {
      const instance = WebAssembly.instantiate(wasm, imports);
      instance.catch(reject);
      return { module: wasm, instance: await instance };
    };
    loadPyodide({ indexURL: RUNTIME.href, createPyodideModule }).then(resolve, reject);
  });
}

async function start() {
  const { build, sizes, welcome } = await readIndex();
  post({ type: "welcome", welcome });
  const downloads = Object.entries(sizes).map(
    async ([file, size]) => /** @type {const} */ ([file, await download(file, { build, size })]),
  );
  const files = new Map(await Promise.all(downloads));
  const python = await startPython(files);
  python.unpackArchive(files.get("packages.zip") ?? new ArrayBuffer(0), "zip");
  files.clear();
  const book = python.pyimport("hardlanding_rules").Rulebook();
  const { Replier } = python.pyimport("hardlanding_rules.replies");
  /** @type {Map<string, PyProxy>} */
  const repliers = new Map();
  let odds = Promise.resolve();
  addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data: { id, key, text } }) => {
    if (!repliers.has(key)) repliers.set(key, Replier(book, key));
    const reply = repliers.get(key)?.reply(text);
    if (reply.type === "bytes") answer(id, reply);
    else odds = odds.then(async () => answer(id, await finish(reply))).catch(reportError);
  });
  post({ type: "ready" });
}

/**
 * @param {number} id
 * @param {PyProxy} json
 */
function answer(id, json) {
  post({ type: "reply", id, text: json.decode() });
  json.destroy();
}

/**
 * @param {PyProxy} work A generator.
 * @returns {Promise<PyProxy>}
 */
async function finish(work) {
  for (; ; await nextTask())
    for (const turnEnds = performance.now() + TIME_SLICE_MS; performance.now() < turnEnds;) {
      const { done, value } = work.next();
      if (!done) continue;
      work.destroy();
      return value;
    }
}

start().catch((error) =>
  post({
    type: "failed",
    cause: error instanceof CannotStart ? error.because : { why: "crashed", detail: String(error) },
  }),
);

/** Hosts the server in a worker that a browser's tabs share, and keeps its world in IndexedDB. */

import { sampleWorld } from "../table/sample.mjs";
import { Server } from "./server.mjs";
import { byId } from "./world.mjs";

/** @import { Data } from "./basics.mjs" */

const generation = self.name.endsWith("14") ? 14 : 13;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const finished = (request) =>
  new Promise((resolve, reject) =>
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
  );

const opening = indexedDB.open(self.name, 1);
opening.onupgradeneeded = () => opening.result.createObjectStore("documents");
const documents = () =>
  opening.result.transaction("documents", "readwrite", { durability: "relaxed" }).objectStore("documents");

/** @type {WeakMap<Data, number>} */
const order = new WeakMap();
let lastOrder = 0;

/** @type {Set<string>} The keys of the documents that have changed since the last save began. */
const unsaved = new Set();
/**
 * Messages to tabs, each delayed until the writes before it are saved.
 * @type {(() => void)[]}
 */
const held = [];
let saving = false;

const server = new Server(
  {},
  {
    now: () => Date.now(),
    after: (work, ms) => setTimeout(work, ms),
    written({ parent: [top], field, docs }) {
      if (top) changed(top[0], top[1] ?? "");
      else for (const { _id } of docs) changed(field, _id);
    },
  },
);

/** @type {(field: string, id: string) => void} */
function changed(field, id) {
  const data = byId(server.world[field], id);
  if (data && !order.has(data)) order.set(data, ++lastOrder);
  unsaved.add(`${field}/${id}`);
  // The timeout batches writes that arrive together into one save.
  if (!saving) setTimeout(saveAll);
  saving = true;
}

async function saveAll() {
  while (unsaved.size) {
    const messages = held.splice(0);
    await save().catch(reportError);
    for (const send of messages) send();
  }
  saving = false;
  for (const send of held.splice(0)) send();
}

async function save() {
  const keys = [...unsaved];
  unsaved.clear();
  const store = documents();
  for (const key of keys) {
    const [field, id] = key.split(/\/(.*)/);
    const data = byId(server.world[field], id);
    if (data) store.put({ field, data, order: order.get(data) }, key);
    else store.delete(key);
  }
  store.transaction.commit();
  await new Promise((oncomplete, onabort) => Object.assign(store.transaction, { oncomplete, onabort }));
}

function markAllChanged() {
  for (const [field, list] of Object.entries(server.world)) for (const { _id } of list) changed(field, _id);
}

async function load() {
  const saved = await finished(documents().getAll());
  server.world = sampleWorld(generation);
  if (!saved.length) return markAllChanged();
  for (const field of Object.keys(server.world)) server.world[field] = [];
  for (const entry of saved.sort((a, b) => a.order - b.order)) {
    server.world[entry.field].push(entry.data);
    order.set(entry.data, (lastOrder = entry.order));
  }
}

function reset() {
  markAllChanged();
  server.world = sampleWorld(generation);
  markAllChanged();
  server.broadcast({ type: "reset" });
}

const loaded = finished(opening).then(load);

addEventListener("connect", async (event) => {
  const [port] = /** @type {MessageEvent} */ (event).ports;
  await loaded;
  const receive = server.connect((json) => (saving ? held.push(() => port.postMessage(json)) : port.postMessage(json)));
  port.onmessage = ({ data }) => {
    if (data.type === "reset") return reset();
    receive(data);
    // The tab holds this lock until it closes or crashes, so getting the lock means that the tab has left.
    if (data.lock) void navigator.locks.request(data.lock, () => receive({ type: "leave" }));
  };
});

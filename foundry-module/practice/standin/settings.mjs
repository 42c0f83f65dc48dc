/** Settings. World settings reach every user, and client settings stay in that user's browser. */

import { Hooks, strict } from "./basics.mjs";
import { Document } from "./documents.mjs";
import { quirk, sendWrite, session, userId } from "./session.mjs";
import { byId } from "./world.mjs";

/** @import { Data } from "./basics.mjs" */

class Setting extends Document {
  /** @override */ static documentName = "Setting";
  /** @override */ static field = "settings";
}
Setting.define();

/** @type {Map<string, Data>} */
const registered = new Map();

/** @param {string} id */
function definition(id) {
  const found = registered.get(id);
  if (!found) throw new Error(`"${id}" is not a registered game setting.`);
  return found;
}

// Users share this browser's localStorage, so keys are prefixed to imitate a separate browser for each user.
const clientKey = (/** @type {string} */ id) => `${userId}:${id}`;

/** @type {(id: string, value: unknown) => Promise<unknown>} */
export async function saveWorldValue(id, value) {
  const action = byId(session.world.settings, id) ? "update" : "create";
  const write = { parent: [], field: "settings", docs: [{ _id: id, value: JSON.stringify(value) }], options: {} };
  await sendWrite({ ...write, action }).catch((error) => {
    if (!/already exists/.test(error.message)) throw error;
    // Two tabs may both create a missing setting. Foundry then seems to store a duplicate, which is never read.
    if (quirk("second-setting-is-lost")) return registered.get(id)?.onChange?.(worldValue(id));
    return sendWrite({ ...write, action: "update" });
  });
  return value;
}

/** @param {string} id */
export const worldValue = (id) => JSON.parse(byId(session.world.settings, id)?.value ?? "null");

export const settings = strict({
  settings: registered,
  /** @type {Map<string, Data>} */
  menus: new Map(),
  /** @type {(namespace: string, key: string, data: Data) => void} */
  register: (namespace, key, data) =>
    void registered.set(`${namespace}.${key}`, { scope: "client", ...data, namespace, key }),
  /** @type {(namespace: string, key: string, data: Data) => void} */
  registerMenu: (namespace, key, data) => void settings.menus.set(`${namespace}.${key}`, data),
  /** @type {(namespace: string, key: string) => any} */
  get(namespace, key) {
    const id = `${namespace}.${key}`;
    const stored =
      definition(id).scope === "world" ? worldValue(id) : JSON.parse(localStorage.getItem(clientKey(id)) ?? "null");
    return stored ?? definition(id).default;
  },
  /** @type {(namespace: string, key: string, value: unknown) => Promise<unknown>} */
  async set(namespace, key, value) {
    const id = `${namespace}.${key}`;
    if (definition(id).scope === "world") return saveWorldValue(id, value);
    if (localStorage.getItem(clientKey(id)) === JSON.stringify(value)) return value;
    localStorage.setItem(clientKey(id), JSON.stringify(value));
    definition(id).onChange?.(value);
    return value;
  },
});

for (const hook of ["createSetting", "updateSetting"]) {
  Hooks.on(hook, (/** @type {Setting} */ { id }) => registered.get(id)?.onChange?.(worldValue(id)));
}

import { MODULE_ID } from "../core/ids.mjs";
import { parseStored } from "./flags.mjs";

/** @import { Values } from "../core/sheet/types" */
/** @typedef {ClientSettings.KeyFor<"hard-landing">} Key */

/** @type {Map<Key, (() => void)[]>} */
const listeners = new Map();

/**
 * @template {Key} K
 * @param {K} key
 */
export const setting = (key) => game.settings.get(MODULE_ID, key);

/**
 * @template {Key} K
 * @param {K} key
 * @param {ClientSettings.SettingCreateData<"hard-landing", K>} value
 */
export const saveSetting = (key, value) => game.settings.set(MODULE_ID, key, value);

/**
 * @param {Key} key
 * @param {() => void} listener
 */
export function onSetting(key, listener) {
  listeners.set(key, [...(listeners.get(key) ?? []), listener]);
}

/**
 * A setting that holds values under names: options by rule set, or a dialog's last answers.
 * @param {"options" | "lastAnswers"} key
 * @returns {Record<string, Values>}
 */
export function namedValues(key) {
  return /** @type {{ values: Record<string, Values> } | undefined} */ (parseStored(setting(key)))?.values ?? {};
}

/**
 * @param {"options" | "lastAnswers"} key
 * @param {string} name
 * @param {Values} values
 */
export function saveNamedValues(key, name, values) {
  return saveSetting(key, JSON.stringify({ version: 1, values: { ...namedValues(key), [name]: values } }));
}

/**
 * Registers every setting, with the game system's defaults.
 * @param {{ fallRules: string, hpPath?: string, rollIn?: unknown }} defaults
 */
export function registerSettings({ fallRules, hpPath = "", rollIn }) {
  /** @type {<T>(key: Key, initial: T, scope?: "client" | "world") => { scope: "client" | "world", config: boolean, default: T, onChange: () => void }} */
  const hidden = (key, initial, scope = "world") => ({
    scope,
    config: false,
    default: initial,
    onChange: () => listeners.get(key)?.forEach((listener) => listener()),
  });
  /** @type {<T>(key: Key, initial: T) => ReturnType<typeof hidden<T>> & { name: string, hint: string }} */
  const shown = (key, initial) => ({
    ...hidden(key, initial),
    config: true,
    name: `HARDLANDING.Setting.${key}.name`,
    hint: `HARDLANDING.Setting.${key}.hint`,
  });
  const { settings } = game;

  // Players can read world settings, so the link, which holds the key, stays in the GM's browser.
  settings.register(MODULE_ID, "link", { ...hidden("link", "", "client"), type: String });
  settings.register(MODULE_ID, "lastAnswers", { ...hidden("lastAnswers", "", "client"), type: String });
  settings.register(MODULE_ID, "worldId", { ...hidden("worldId", ""), type: String });
  settings.register(MODULE_ID, "format", { ...hidden("format", 0), type: Number });
  settings.register(MODULE_ID, "writer", { ...hidden("writer", ""), type: String });
  settings.register(MODULE_ID, "bridgeRules", { ...hidden("bridgeRules", ""), type: String });
  settings.register(MODULE_ID, "fallRules", { ...hidden("fallRules", fallRules), type: String });
  settings.register(MODULE_ID, "ramRules", { ...hidden("ramRules", ""), type: String });
  settings.register(MODULE_ID, "jumpRules", { ...hidden("jumpRules", ""), type: String });
  settings.register(MODULE_ID, "burnRules", { ...hidden("burnRules", ""), type: String });
  settings.register(MODULE_ID, "options", { ...hidden("options", ""), type: String });
  settings.register(MODULE_ID, "hpPath", { ...hidden("hpPath", hpPath), type: String });
  settings.register(MODULE_ID, "hpDirection", { ...hidden("hpDirection", "down"), type: String });
  settings.register(MODULE_ID, "setupAsked", { ...hidden("setupAsked", false), type: Boolean });
  settings.register(MODULE_ID, "rivalAsked", { ...hidden("rivalAsked", false), type: Boolean });
  settings.register(MODULE_ID, "automatic", { ...shown("automatic", true), type: Boolean });
  settings.register(MODULE_ID, "offerRams", { ...hidden("offerRams", true), type: Boolean });
  settings.register(MODULE_ID, "showFalls", { ...shown("showFalls", true), scope: "client", type: Boolean });
  settings.register(MODULE_ID, "landingSound", {
    ...shown("landingSound", ""),
    type: String,
    ...{ filePicker: "audio" },
  });
  settings.register(MODULE_ID, "rollPushes", {
    ...shown("rollPushes", "unlessOthers"),
    config: !!rollIn,
    type: String,
    choices: {
      unlessOthers: "HARDLANDING.Setting.rollPushes.unlessOthers",
      always: "HARDLANDING.Setting.rollPushes.always",
      never: "HARDLANDING.Setting.rollPushes.never",
    },
  });
  settings.register(MODULE_ID, "askAtEdges", { ...shown("askAtEdges", true), type: Boolean });
  settings.register(MODULE_ID, "confirm", { ...shown("confirm", false), type: Boolean });
  settings.register(MODULE_ID, "askSeconds", {
    ...shown("askSeconds", 20),
    type: Number,
    range: { min: 0, max: 90, step: 5 },
  });
  settings.register(MODULE_ID, "support", {
    ...shown("support", "half"),
    type: String,
    choices: {
      any: "HARDLANDING.Setting.support.any",
      half: "HARDLANDING.Setting.support.half",
      most: "HARDLANDING.Setting.support.most",
    },
  });
}

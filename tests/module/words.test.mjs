// The language file and the style sheet hold what the module uses, and nothing else.

import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { same } from "./checks.mjs";
import { ANY, stringsInSource } from "./named-strings.mjs";
import { tableTest } from "./table/index.mjs";

const MODULE = new URL("../../foundry-module/", import.meta.url);
const read = (path) => readFileSync(new URL(path, MODULE), "utf8");
const PREFIX = "HARDLANDING.";

const entriesOf = (words, prefix = "") =>
  Object.entries(words).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : entriesOf(value, `${prefix}${key}.`),
  );
// scripts/english.py keeps the rules' own strings in step.
const english = new Map(entriesOf(JSON.parse(read("lang/en.json"))).filter(([key]) => !key.includes(".FromRules.")));
const groups = new Set([...english.keys()].map((key) => key.split(".")[1]));
const strings = stringsInSource();

/** Keys that no type lists. `keysGivenToFoundry` and `damageKeys` find them in the running module instead. */
const FOUND_BY_RUNNING = /^HARDLANDING\.(Setting|Menu)\.|^(HARDLANDING\.)?(Status|Hazard|Damage)\.\*$/;

/** The keys that the source spells. One that is handed on in a variable counts where it is written. */
function keysInSource() {
  return strings.flatMap(({ text, ...where }) => {
    const key = text.startsWith(PREFIX) ? text.slice(PREFIX.length) : text;
    const [group, name] = key.split(".");
    const isKey = where.passed ? key !== ANY : name && (key !== text || groups.has(group));
    return isKey && !FOUND_BY_RUNNING.test(text) ? { key: PREFIX + key, ...where } : [];
  });
}

/** What Foundry looks up by itself: settings, menus, statuses, and each behaviour's type and fields. */
async function keysGivenToFoundry(tab) {
  const keys = await tab.js(`
    const { settings, menus } = game.settings;
    const named = [...settings.values(), ...menus.values(), ...Object.values(CONFIG.statusEffects)];
    const fields = Object.values(CONFIG.RegionBehavior.dataModels).flatMap((model) =>
      Object.entries(model.defineSchema()).map(([name, { options }]) => {
        const field = model.LOCALIZATION_PREFIXES[0] + '.FIELDS.' + name;
        return { label: field + '.label', hint: field + '.hint', choices: options.choices };
      }));
    return [...named, ...fields].flatMap(({ name, label, hint, choices }) => [name, label, hint, ...Object.values(choices ?? {})]);
  `);
  const { id, documentTypes } = JSON.parse(read("module.json"));
  const types = Object.keys(documentTypes.RegionBehavior).map((type) => `RegionBehavior.${id}.${type}`);
  return [
    ...keys.filter((key) => key?.startsWith(PREFIX)),
    ...types.flatMap((type) => [`TYPES.${type}`, `TYPES.HINTS.${type}`]),
  ];
}

/** The game systems' own words for types of damage. */
async function damageKeys() {
  // The adapters only have to load.
  const anything = new Proxy(function () {}, { get: () => anything });
  Object.assign(globalThis, { Hooks: anything, foundry: anything });
  const folder = new URL("scripts/systems/", MODULE);
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".mjs"));
  const exported = (await Promise.all(files.map((name) => import(new URL(name, folder))))).flatMap(Object.values);
  return exported.flatMap((each) => Object.values(each?.damageNames ?? {})).map((name) => `${PREFIX}Damage.${name}`);
}

const without = (some, others) => [...new Set(some)].filter((each) => !others.includes(each));

tableTest("the language file has every key that the module uses, and no other", async (table) => {
  const given = await keysGivenToFoundry(await table.open("gm"));
  const used = [...keysInSource().map(({ key }) => key), ...given, ...(await damageKeys())];
  const keys = [...english.keys()];
  // A missing key with a * in it is built from a plain string: give that a type that lists its values.
  same({ missing: without(used, keys), unused: without(keys, used) }, { missing: [], unused: [] });
});

test("each string is given the values that it names", () => {
  const lacking = keysInSource().flatMap(({ key, file, passed }) => {
    const names = [...(english.get(key) ?? "").matchAll(/{(\w+)}/g)].map(([, name]) => name);
    return without(names, passed ?? names).map((name) => `${file}: ${key} needs {${name}}`);
  });
  same(lacking, []);
});

test("every class in the style sheet is used", () => {
  const styled = read("styles/hard-landing.css").match(/(?<=\.)hl-[\w-]+/g);
  const used = strings.flatMap(({ text }) => text.split(" "));
  same(without(styled, used), []);
});

/** HârnMaster 3, which has injuries and no hit points. Names are from its module/dice-hm3.js and template.json, 1.6.3. */

import { derivedId, MODULE_ID } from "../core/ids.mjs";
import { parseWeight } from "../core/measures.mjs";
import { sum } from "../core/sheet/pools.mjs";
import { flagsOf } from "../foundry/flags.mjs";
import { idOf } from "../foundry/tokens.mjs";
import { phrase, t } from "../foundry/words.mjs";
import { coreStatuses, at, numberAt, systemSetting, totalOf } from "./sheet-paths.mjs";

/** @import { Damage } from "../core/protocol" */
/** @import { Phrase } from "../core/text.mjs" */

const SOFT_MATERIALS = ["cloth", "quilt", "leather", "fur", "hide"];

/** @type {Record<string, [aspect: string, minor: string, serious: string, grievous: string]>} The system's own words. */
const ASPECTS = {
  blunt: ["Blunt", "Bruise", "Fracture", "Crush"],
  slashing: ["Edged", "Cut", "Slash", "Gash"],
  piercing: ["Piercing", "Poke", "Stab", "Impale"],
  fire: ["Fire", "Singe", "Burn", "Scorch"],
};

/**
 * Maps a damage type to one of the system's four aspects. Force and sonic are blunt; other unlisted types are fire.
 * @param {string} type
 */
const aspectOf = (type) => ASPECTS[type] ?? (["force", "sonic"].includes(type) ? ASPECTS.blunt : ASPECTS.fire);

/**
 * @param {Actor} actor
 * @param {string} type
 */
const itemsOf = (actor, type) => actor.items.filter((item) => String(item.type) === type);

/**
 * The actor's body locations by name. Duplicate names get a number, because the rules identify locations by name.
 * @param {Actor} actor
 */
function locationsOf(actor) {
  /** @type {Map<string, Item>} */
  const byName = new Map();
  for (const item of itemsOf(actor, "armorlocation")) {
    const name = item.name.slice(0, 60).toWellFormed();
    byName.set(byName.has(name) ? `${name} ${byName.size + 1}` : name, item);
  }
  return byName;
}

/**
 * The blunt protection of the soft armour at a location. Gear lists locations by name, such as "Upper Arm", and a
 * location's `impactType` is that name in lower case without spaces.
 * @param {Actor} actor
 * @param {Item} location
 */
function softArmour(actor, location) {
  const gear = itemsOf(actor, "armorgear");
  // With no gear at all, the system keeps a location's own value, which is then a creature's hide.
  if (!gear.length) return numberAt(location, "system.blunt");
  const isWornHere = (/** @type {Item} */ piece) => {
    const places = at(piece, "system.locations");
    const covers =
      Array.isArray(places) &&
      places.some((place) => String(place).toLowerCase().replaceAll(" ", "") === at(location, "system.impactType"));
    return covers && at(piece, "system.isCarried") && at(piece, "system.isEquipped");
  };
  const soft = gear.filter(
    (piece) => isWornHere(piece) && SOFT_MATERIALS.includes(String(at(piece, "system.material")).toLowerCase()),
  );
  return sum(soft.map((piece) => numberAt(piece, "system.protection.blunt") ?? 0));
}

/**
 * A default human location from the system's module/config.js. The rules roll human locations for a creature that has
 * none, as a new creature does.
 * @param {Actor} actor
 * @param {string} name
 * @returns {Pick<Item, "name" | "system"> | undefined}
 */
function humanLocation(actor, name) {
  const system = at(CONFIG, `HM3.injuryLocations.${name.replace(/^(Left|Right) /, "")}`);
  return system && String(actor.type) !== "container" ? { name, system: Object(system) } : undefined;
}

/**
 * Looks up an injury in the location's table. The rules have already subtracted armour and chosen the column, `band`.
 * @param {Pick<Item, "name" | "system"> | undefined} location
 * @param {Damage} damage
 */
function injuryOf(location, { band, damage_type }) {
  const code = location && String(at(location, `system.effectiveImpact.ei${band}`));
  const level = Number(code?.[1]);
  if (!location || !code || !level) return undefined;
  const grade = level === 1 ? 1 : level <= 3 ? 2 : 3;
  const words = aspectOf(damage_type);
  const system = { injuryLevel: level, severity: "MSG"[grade - 1], healRate: 0, notes: `Aspect: ${words[0]}` };
  return { location, code, level, aspect: words[0], name: `${location.name} ${words[grade]}`, system };
}

/** @param {NonNullable<ReturnType<typeof injuryOf>>[]} injuries */
function rollsDue(injuries) {
  const isOn = (/** @type {string} */ rule) => !!systemSetting.get("hm3", rule);
  const due = injuries.flatMap(({ location, code, level, aspect }) => {
    const limbMatters = level >= 2 || isOn("limbInjuries");
    const limbFails = level >= 4 && isOn("limbInjuries");
    return [
      phrase("Hm3.shock"),
      code.startsWith("K") && phrase("Hm3.kill", { level }),
      limbMatters && at(location, "system.isStumble") && phrase(limbFails ? "Hm3.stumbles" : "Hm3.stumble"),
      limbMatters && at(location, "system.isFumble") && phrase(limbFails ? "Hm3.fumbles" : "Hm3.fumble"),
      level >= 4 && aspect !== "Fire" && isOn("bloodloss") && phrase("Hm3.bleeding"),
      level >= 4 &&
        aspect === "Edged" &&
        at(location, "system.isAmputate") &&
        isOn("amputation") &&
        phrase("Hm3.amputation"),
    ].filter(Boolean);
  });
  const rolls = [...new Map(/** @type {Phrase[]} */ (due).map((roll) => [roll.text, roll])).values()];
  return rolls.length ? [phrase("Hm3.due", { rolls })] : [];
}

/** @type {import("./adapter").Adapter} */
export const hm3 = {
  ...coreStatuses,
  known: true,
  isOneGame: true,
  damageNames: { blunt: "blunt", slashing: "edged" },
  fallRules: "harnmaster",
  isWeightless: (actor) => String(actor.type) === "container",
  poolsOf: () => [],
  pointsLeft: () => Infinity,

  // module/macros.js has a call for each, which opens the system's own dialog.
  rollsDue({ lines = [] }) {
    const due = JSON.stringify(lines);
    const rolls = {
      shock: { line: phrase("Hm3.shock"), label: t("Hm3.rollShock") },
      stumble: { line: phrase("Hm3.stumble"), label: t("Hm3.rollStumble") },
      fumble: { line: phrase("Hm3.fumble"), label: t("Hm3.rollFumble") },
    };
    return Object.entries(rolls)
      .filter(([name, { line }]) => due.includes(JSON.stringify(line.key)) && at(game, `hm3.macros.${name}Roll`))
      .map(([name, { label }]) => ({
        label,
        roll: (actor) => Object(at(game, "hm3.macros"))[`${name}Roll`](false, actor),
      }));
  },

  read(actor) {
    const skill = (/** @type {string} */ name) => {
      const item = itemsOf(actor, "skill").find((item) => item.name.trim().toLowerCase() === name);
      return item && numberAt(item, "system.effectiveMasteryLevel");
    };
    const locations = [...locationsOf(actor)].map(([name, item]) => ({
      name,
      weight: numberAt(item, "system.probWeight.mid"),
      armour: numberAt(item, "system.blunt"),
      soft_armour: softArmour(actor, item),
      foot: at(item, "system.impactType") === "foot",
    }));
    // Body weight is only a cell in a table: a character's description, or a creature's biography.
    const html = ["description", "biography"].map((field) => at(actor, `system.${field}`)).join("");
    const description = new DOMParser().parseFromString(html, "text/html");
    const label = [...description.querySelectorAll("td")].find((cell) => cell.textContent.trim() === "Weight");
    const traits = {
      acrobatics: skill("acrobatics"),
      jumping: skill("jumping"),
      locations: locations.length ? locations : undefined,
    };
    return { mass_kg: parseWeight(label?.nextElementSibling?.textContent), traits: { harnmaster: traits } };
  },

  async harm(actor, hit) {
    const locations = locationsOf(actor);
    const named = (/** @type {Damage["location"]} */ name) =>
      locations.size ? locations.get(name ?? "") : humanLocation(actor, name ?? "");
    const injuries = hit.harm.flatMap((damage) => injuryOf(named(damage.location), damage) ?? []);
    const unplaced = totalOf(hit.harm.filter(({ location, band }) => !band || !named(location)));
    // An injury's id is derived from its content, so a repeat adds nothing and an amendment keeps unchanged injuries.
    const wanted = injuries.map(({ name, code, system }, index) => ({
      _id: derivedId(hit.key, name, code, injuries.slice(0, index).filter((earlier) => earlier.name === name).length),
      name,
      type: "injury",
      system,
      flags: { [MODULE_ID]: { key: hit.key } },
    }));
    const outdated = actor.items.filter(
      (item) => flagsOf(item).key === hit.key && !wanted.some(({ _id }) => _id === item.id),
    );
    const missing = wanted.filter(({ _id }) => !actor.items.has(_id));
    if (outdated.length) await hit.write(() => actor.deleteEmbeddedDocuments("Item", outdated.map(idOf)));
    if (missing.length)
      await hit.write(() =>
        actor.createEmbeddedDocuments("Item", /** @type {Item.CreateData[]} */ (missing), { keepId: true }),
      );
    const lines = [
      ...injuries.map(({ name, code }) => `${name}, ${code}`),
      ...rollsDue(injuries),
      ...(unplaced ? [phrase("Hm3.unplaced", { amount: unplaced })] : []),
    ];
    const amount = totalOf(hit.harm);
    await hit.write(() => actor.update(hit.markerUpdate({ rolled: amount, amount, lost: {}, lines })));
  },

  // The system gives a new character its locations and skills.
  scratchActor: () => ({ type: "character" }),
  features(actor) {
    const [location] = locationsOf(actor).values();
    return {
      "armorlocation items": !!location,
      "system.effectiveImpact": !!location && typeof at(location, "system.effectiveImpact.ei1") === "string",
      "system.probWeight.mid": !!location && numberAt(location, "system.probWeight.mid") !== undefined,
      "system.blunt": !!location && numberAt(location, "system.blunt") !== undefined,
    };
  },
};

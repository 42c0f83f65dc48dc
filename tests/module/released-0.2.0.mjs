// Opens the worlds that were saved from release 0.2.0, and reads them as a user would: never by their stored flags.

import { readFileSync } from "node:fs";
import { same } from "./checks.mjs";
import { totalOn } from "./delays.mjs";
import { tableTest } from "./table/index.mjs";

const SYSTEMS = {
  "dnd5e-v13": "dnd5e@5",
  "dnd5e-v14": "dnd5e@6",
  "pf2e-v14": "pf2e",
  "hm3-v14": "hm3",
  "draw-steel-v14": "draw-steel",
};

export const fixture = (name) => readFileSync(new URL(`../fixtures/0.2.0/${name}`, import.meta.url), "utf8");

/** A table test for each of the named worlds. It is given the table and the world's name. */
export function inWorlds(names, title, play) {
  for (const name of [names].flat()) {
    const options = { world: fixture(`${name}.json`), system: SYSTEMS[name], core: Number(name.slice(-2)) };
    tableTest(`${title} [${name}]`, options, (table) => play(table, name));
  }
}

export async function open(table, user = "gm") {
  const tab = await table.open(user);
  await table.advance(3000);
  return tab;
}

/** An expression for a token on any scene but the copy. */
export const anywhere = (name) =>
  `game.scenes.filter(({ name }) => name !== 'Copy').map(({ tokens }) => tokens.getName('${name}')).find(Boolean)`;

/** The hit points that a token has lost, or in HârnMaster its number of injuries. */
export const hurtOf = (tab, name) =>
  tab.js(`const { actor } = ${anywhere(name)};
    const pool = actor.system.health ?? actor.system.attributes?.hp;
    return pool ? 500 - pool.value : actor.items.filter(({ type }) => type === 'injury').length;`);

/** Column, row and elevation. */
export const placeOf = (tab, name) =>
  tab.js(`const { x, y, elevation } = ${anywhere(name)}._source; return [x / 100, y / 100, elevation];`);

export const isProne = (tab, name) =>
  tab.js(`const { actor } = ${anywhere(name)};
    return 'hasCondition' in actor ? actor.hasCondition('prone') : actor.statuses.has('prone');`);

export async function assertState(tab, name, hurt, place) {
  same([name, await hurtOf(tab, name), await placeOf(tab, name)], [name, hurt, place]);
}

/** Asserts that a token has lost what the last card with that text shows for it, and that this is not nothing. */
export async function assertHurtBy(tab, text, name, place) {
  const total = totalOn(cardWith(tab, text), name);
  same([name, total > 0], [name, true]);
  await assertState(tab, name, total, place);
}

/** The last card with that text. Unlike `tab.cardWith`, it draws no earlier card, which saves time in a long chat. */
export function cardWith(tab, text) {
  const count = tab.global.cards().length;
  for (let index = count - 1; index >= 0; index--) {
    const card = tab.card(index);
    if (card.text.includes(text)) return card;
  }
  throw new Error(`There is no card with "${text}".`);
}

export async function click(gm, text, button) {
  await cardWith(gm, text).click(button);
  await gm.idle();
}

// What must be true of a table at rest. Each rule is given one view of the table, and yields what is wrong with it.
//
// A view is { session, sheets, ground, cards, mayHang }. Rules about one action are in step-rules.mjs.

import { UNFINISHED } from "./chat.mjs";
import { dropsUnder, isBuried, isOnFloor } from "./floors.mjs";
import { isBurning, isDescending } from "./observe.mjs";
import { CAST } from "./world.mjs";

export const feet = (text) => Number(text.replaceAll(",", ""));

export const isAloft = (ground, sheet) =>
  !isDescending(sheet) && !isOnFloor(ground, sheet) && dropsUnder(ground, sheet).some(Number.isFinite);

const offersIn = (cards) => cards.flatMap(({ titles, offered }) => offered.map((line) => ({ title: titles[0], line })));

/** Whether an offer to fall, or a card that waits, names the token. */
export const isAskedAbout = (cards, name) =>
  cards.some(
    ({ offered, buttons, text, names }) =>
      (offered.some((line) => line.startsWith(name)) && buttons.some((button) => button.startsWith("Fall"))) ||
      (names.includes(name) && UNFINISHED.test(text)),
  );

/** These hold even while a question or a held card is open. */
export const ALWAYS = {
  *"nobody hangs in the air"({ sheets, ground, cards, mayHang }) {
    for (const [name, sheet] of Object.entries(sheets))
      if (isAloft(ground, sheet) && !isAskedAbout(cards, name) && !mayHang(name, sheet))
        yield `${name} is at ${sheet.x}, ${sheet.y}, ${sheet.elevation} ft up, and no card asks about it`;
  },

  *"nobody is inside solid ground"({ sheets, ground, cards }) {
    for (const [name, sheet] of Object.entries(sheets))
      if (isBuried(ground, sheet) && !isDescending(sheet) && !isAskedAbout(cards, name))
        yield `${name} is at ${sheet.x}, ${sheet.y}, ${sheet.elevation} ft`;
  },

  *"an open offer is true"({ sheets, ground, cards }) {
    for (const { title, line } of offersIn(cards)) {
      const [, name, figure, other] = /^(\w+)(?:: ([\d,.]+) ft| into (\w+))?/.exec(line);
      const sheet = sheets[name];
      if (!sheet) continue;
      // These two are about a move that is over, and not about where the token is now.
      if (figure && !/Was this a fall|gap/.test(title) && !dropsUnder(ground, sheet).includes(feet(figure)))
        yield `"${title}" says "${line}", and the map says ${dropsUnder(ground, sheet)[0]} ft`;
      if (title === "Combat ended in mid-air" && !isDescending(sheet)) yield `"${title}" lists ${name}, who is down`;
      if (sheets[other] && Math.max(Math.abs(sheet.x - sheets[other].x), Math.abs(sheet.y - sheets[other].y)) > 2)
        yield `"${line}" is offered, though they have parted`;
    }
  },

  *"a held fall has the map's height"({ sheets, ground, cards }) {
    for (const { titles } of cards.filter(({ text }) => text.includes("Waiting for the GM")))
      for (const title of titles) {
        const [, name, figure] = /^(\w+) .*?falls ([\d,.]+) ft/.exec(title) ?? [];
        if (!sheets[name] || !isAloft(ground, sheets[name])) continue;
        const drops = dropsUnder(ground, sheets[name]);
        if (!drops.includes(feet(figure))) yield `"${title}" is held, and the map says ${drops[0]} ft`;
      }
  },

  *"an ended descent has no height to go"({ cards }) {
    for (const { text, buttons } of cards)
      if (/ft to go/.test(text) && /Rescued|Set down by|No longer falling|Ended/.test(text))
        if (!buttons.some((button) => button.startsWith("Rescue"))) yield text;
  },

  *"ground that is gone cannot give way again"({ ground, cards }) {
    if (ground.Bridge?.disabled === false) return;
    for (const { text, buttons } of cards)
      if (text.includes("the ground is as it was") && text.includes("bridge") && buttons.includes("Apply again"))
        yield `The bridge is down, and this has Apply again: ${text}`;
  },

  *"players read nothing of hidden tokens"({ session, sheets, cards }) {
    for (const { name } of CAST.filter(({ name }) => sheets[name].hidden))
      for (const { id } of cards.filter(({ names }) => names.includes(name))) {
        const text = !session.postedBeforeHiding[name].has(id) && playersText(session, id);
        if (text && (text.includes(name) || text.includes("A creature"))) yield `${name} is hidden: ${text}`;
      }
  },

  *"players read nothing of a hidden pit"({ session, ground, cards }) {
    if (!ground.Pit?.hidden) return;
    for (const { id } of cards.filter(({ text }) => /A pit opens/.test(text) && !text.includes("Undone")))
      if (!session.postedBeforeHiding.Pit?.has(id) && /A pit opens/.test(playersText(session, id)))
        yield playersText(session, id);
  },

  *"every row names a token"({ cards }) {
    for (const { rows, text } of cards) if (rows.some(({ name }) => name === "A creature")) yield text;
  },
};

/** What the player reads on a card, which is nothing if it is whispered. */
function playersText({ player }, id) {
  const message = player.global.game.messages.get(id);
  if (message?.isContentVisible) return player.card(id).text;
  return message?.visible ? "A creature rolled privately." : "";
}

/** These hold once every question is answered and every held card is applied. */
export const WHEN_FINISHED = {
  *"nothing is left waiting"({ cards }) {
    for (const { text } of cards) if (UNFINISHED.test(text)) yield text;
  },

  *"cards agree with sheets"({ session, sheets, cards }) {
    const buttons = cards.flatMap((card) => card.buttons);
    const rows = [...session.elsewhere, ...cards.flatMap((card) => card.rows).filter(({ isApplied }) => isApplied)];
    for (const { name, health } of CAST) {
      const sheet = sheets[name];
      const own = rows.filter((row) => row.name === name);
      const total = (key) => own.reduce((sum, row) => sum + row[key], 0);
      const count = (label) => buttons.filter((button) => button === `${label}: ${name}`).length;
      const pairs = {
        "hit points": [sheet.health, Math.max(0, health - total("taken"))],
        Red: [sheet.red, total("red")],
        prone: [sheet.statuses.includes("prone"), own.some(({ prone }) => prone)],
        descents: [Number(isDescending(sheet)), count("Rescue")],
        burns: [Number(isBurning(sheet)), count("Put out")],
      };
      for (const [what, [onSheet, onCards]] of Object.entries(pairs))
        if (onSheet !== onCards) yield `${name}'s ${what}: ${onSheet} on the sheet, ${onCards} by the cards`;
    }
  },
};

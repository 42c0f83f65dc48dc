// What must be true of one action on the undisturbed table. Each rule yields what is wrong.
//
// A rule is given the view after the action, as in invariants.mjs, with the `action`, the sheets and ground `before`
// it, the cards that it `changed`, and the referee's `memory`.

import { isDeepStrictEqual } from "node:util";
import { dropsUnder, hasPassedFloor, isBuried, touches } from "./floors.mjs";
import { feet } from "./invariants.mjs";
import { isBurning, isDescending } from "./observe.mjs";

/** These actions put a token somewhere directly, so its path means nothing. */
const PLACING = ["correct", "undoInOtherPool", "setDown", "replaceToken", "stage", "roam"];

const tokensOf = ({ sheets, before }) =>
  Object.entries(sheets).map(([name, now]) => ({ name, now, was: before.sheets[name] }));

export const STEP_RULES = {
  *"nobody falls through a floor"(view) {
    const { action, ground, memory } = view;
    for (const { name, now, was } of tokensOf(view)) {
      // A long fall from a typed height lifts its token, and brings it back to where it stood.
      if (isDescending(now) && !isDescending(was) && action.type !== "correct")
        memory.typedFalls[action.type === "fall" ? "add" : "delete"](name);
      if (PLACING.includes(action.type) || action.type === "jump") continue;
      // A jumper drifts, and so may come in under a bridge.
      if (isDescending(was) && (was.x !== now.x || memory.typedFalls.has(name))) continue;
      if (hasPassedFloor(ground, now, was.elevation))
        yield `${name} went from ${was.elevation} to ${now.elevation} ft at ${now.x}, ${now.y}`;
    }
  },

  *"no descent goes into solid ground"(view) {
    if (PLACING.includes(view.action.type)) return;
    for (const { name, now, was } of tokensOf(view))
      if (isDescending(was) && !isBuried(view.before.ground, was) && isBuried(view.ground, now))
        yield `${name} is at ${now.x}, ${now.y}, ${now.elevation} ft`;
  },

  *"a jumper's height to go is over the ground below"({ sheets, ground, changed }) {
    for (const { titles, buttons, text } of changed) {
      const [, name, figure] = /^(\w+) .*, ([\d,.]+) ft to go/.exec(titles.at(-1)) ?? [];
      if (!buttons.includes(`Rescue: ${name}`) || text.includes("Off the map")) continue;
      const seen = Object.fromEntries(Object.entries(ground).filter(([, { hidden }]) => !hidden));
      const drops = dropsUnder(seen, sheets[name]);
      if (!drops.some((drop) => Math.abs(drop - feet(figure)) <= 1))
        yield `"${titles.at(-1)}", and the map says ${drops[0]} ft`;
    }
  },

  *"a turn hurts only those in lava, once a round"(view) {
    const { action, before, ground, session, memory } = view;
    if (action.type !== "turn" || Object.values(before.sheets).some(isDescending)) return;
    const { id, round } = session.tab.global.combat();
    for (const { name, now, was } of tokensOf(view)) {
      if (now.health === was.health || isBurning(was)) continue;
      if (!ground.Lava || !touches(ground.Lava, now)) yield `${name} was hurt at ${now.x}, ${now.y}`;
      const harm = `${name} was hurt again in round ${round} of ${id}`;
      if (memory.lavaHarms.has(harm)) yield harm;
      memory.lavaHarms.add(harm);
    }
  },

  *"a hidden pit is revealed only by a landing"({ action, before, ground, sheets, changed }) {
    if (!before.ground.Pit?.hidden || ground.Pit.hidden || PLACING.includes(action.type)) return;
    // The pit is the only ground below 0. Someone who catches its edge, or saves there, has found it too.
    const isInPit = (sheet) => !sheet.hidden && !isDescending(sheet) && sheet.elevation < 0;
    const isAtEdge = changed.some(({ text }) => /grabs an edge|stays on the edge/.test(text));
    const isFound = isAtEdge || Object.values(sheets).some(isInPit);
    if (!isFound) yield "The pit is revealed, and nobody is seen in it";
  },

  *"a pit stays open while someone is seen in it"(view) {
    const { action, before, ground, memory } = view;
    if (!ground.Pit) return;
    for (const { name, now, was } of tokensOf(view)) {
      if (now.hidden || !touches(ground.Pit, now)) memory.fellInPit.delete(name);
      else if (now.health < was.health && now.elevation < was.elevation) memory.fellInPit.add(name);
    }
    if (ground.Pit.hidden && !before.ground.Pit.hidden && !action.editsRegion && memory.fellInPit.size)
      yield `The pit is hidden again with ${[...memory.fellInPit]} inside`;
  },

  *"an edit changes one region, and hurts nobody"(view) {
    const { action, before, ground } = view;
    if (!action.editsRegion) return;
    for (const { name, now, was } of tokensOf(view)) if (now.health !== was.health) yield `${name} was hurt`;
    for (const [name, region] of Object.entries(before.ground))
      if (name !== action.editsRegion && !isDeepStrictEqual(region, ground[name])) yield `${name} changed too`;
  },
};

// A card shows a button if `allowed` says so. Each such button must work, and no other command may do its work.

import assert from "node:assert/strict";
import { test } from "node:test";
import { allowed } from "../../foundry-module/scripts/core/ledger/allowed.mjs";
import { roundsGiven } from "../../foundry-module/scripts/core/ledger/timeline.mjs";
import { Refusal } from "../../foundry-module/scripts/core/refusal.mjs";
import { onCliff, SCENE } from "./ledger/game.mjs";

const fall = (game) => game.move("ayla", 3);
const burn = (game) => game.start("burn", { subject: "ayla" });
const teleport = (game) => game.move("ayla", 6, { gait: "teleport" });
const click = (type) => (game, card) => game.click(type, card);
const confirming = (game) => void (game.world.confirm = true);
const rulesAway = (game) => void (game.areRulesAway = true);
const writesFail = (game) => void (game.doWritesFail = true);
const lockSheet = (game) => game.world.lockedSheets.add("ayla");
const drawLedge = (game) => game.editGround("ledge", { spaces: [3, 3], height: 20 });
const goBack = (game) => game.move("ayla", 1, { gait: "teleport" });
const pulse = (game) => game.advance("ayla", { track: "burn" });
const putOut = (game) => game.send({ type: "stop", token: "ayla", track: "burn" });
const rescue = (game) => game.send({ type: "stop", token: "ayla", track: "movement" });

/** Plays some steps. The first that makes a card gives the card that the rest are about. */
function playOn(height, steps) {
  const game = onCliff(height);
  let card;
  for (const each of steps) {
    const made = each(game, card);
    card ??= made;
  }
  return { game, card };
}

/** Whether a command alters what `read` gives. A refusal alters nothing. */
function hasEffect(game, command, read) {
  const before = read();
  try {
    game.send(command);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return read() !== before;
}

// The buttons of an event or a collapse, and the steps that lead to it.
const ENTRIES = {
  "a fall that waits": ["cancel", rulesAway, fall],
  "a cancelled fall": ["", rulesAway, fall, click("dismiss")],
  "a held fall": ["apply amend dismiss", confirming, fall],
  "a dismissed fall": ["apply", confirming, fall, click("dismiss")],
  "an applied fall": ["amend undo", fall],
  "a fall whose write has failed": ["amend undo retry", writesFail, fall],
  "a fall whose sheet is gone": ["", fall, lockSheet],
  "an undone fall": ["apply", fall, click("undo")],
  "an undone fall over new ground": ["", fall, click("undo"), drawLedge],
  "an undone fall that was taken again": ["", fall, click("undo"), fall],
  "a blast": ["amend undo", burn],
  "a blast that a pulse has followed": ["", burn, pulse],
  "an undone blast of a token that burns anew": ["", burn, click("undo"), burn],
  "a collapse": ["undo", (game) => game.collapse("cliff")],
  "an undone collapse": ["apply", (game) => game.collapse("cliff"), click("undo")],
};

const partOf = (entry) => ({ entry, target: entry.targets?.[0] });
const stateOf = (entry) => entry.targets?.[0]?.state ?? entry.state;

// Each button's command, and what that is meant to alter.
const BUTTONS = {
  apply: [(entry) => ({ type: "apply", again: stateOf(entry) !== "held", token: entry.targets?.[0]?.token }), stateOf],
  amend: [() => ({ type: "amend", changes: { surface: "mud" } }), (entry) => entry.event?.surface],
  undo: [() => ({ type: "undo" }), (entry) => stateOf(entry) === "undone"],
  dismiss: [() => ({ type: "dismiss" }), stateOf],
  cancel: [() => ({ type: "dismiss" }), (entry) => entry.cancelled],
  retry: [() => ({ type: "retry" }), (entry) => entry.problem],
};

for (const [name, [buttons, ...steps]] of Object.entries(ENTRIES))
  test(`${name} allows: ${buttons || "nothing"}`, () => {
    for (const [type, [commandFor, read]] of Object.entries(BUTTONS)) {
      const { game, card } = playOn(30, steps);
      game.doWritesFail = false;
      const entry = () => game.entries(card)[0];
      const isExpected = buttons.split(" ").includes(type);
      const hasPart = !!stateOf(entry()) || type === "cancel" || type === "retry";
      assert.equal(hasPart && allowed(game.view(), { type, ...partOf(entry()) }), isExpected, `${type} is allowed`);
      const command = { card, ...commandFor(entry()) };
      assert.equal(
        hasEffect(game, command, () => read(entry())),
        isExpected,
        `${type} works`,
      );
    }
  });

const OFFERS = {
  "an open offer": ["accept setDown dismiss", teleport],
  "an offer whose token is back on the ground": ["dismiss", teleport, goBack],
  "an offer to give damage back": [
    "accept dismiss",
    (game) => void fall(game),
    (game) => game.move("ayla", 2, { elevation: 30, how: "undo" }),
  ],
  "an answered offer": ["", teleport, click("dismiss")],
};
const ANSWERS = {
  accept: [{ type: "accept", harm: true }, "accepted"],
  setDown: [{ type: "accept", harm: false }, "setDown"],
  dismiss: [{ type: "dismiss" }, "dismissed"],
};

for (const [name, [buttons, ...steps]] of Object.entries(OFFERS))
  test(`${name} allows: ${buttons || "nothing"}`, () => {
    for (const [type, [command, answer]] of Object.entries(ANSWERS)) {
      const { game, card } = playOn(30, steps);
      const entry = () => game.entries(card)[0];
      const isExpected = buttons.split(" ").includes(type);
      assert.equal(allowed(game.view(), { type, entry: entry() }), isExpected, `${type} is allowed`);
      assert.equal(
        hasEffect(game, { card, ...command }, () => entry().answer === answer),
        isExpected,
        `${type} works`,
      );
    }
  });

const TRACKS = {
  "a token on the ground": ["", "movement"],
  "a long fall": ["advance stop", "movement", fall],
  "a long fall that has yet to begin": ["advance", "movement", rulesAway, fall],
  "a fall that ended in a rescue": ["", "movement", fall, rescue],
  "a burn": ["advance stop", "burn", burn],
  "a burn that is out": ["", "burn", burn, putOut],
};

for (const [name, [buttons, track, ...steps]] of Object.entries(TRACKS))
  test(`the track of ${name} allows: ${buttons || "nothing"}`, () => {
    for (const type of ["advance", "stop"]) {
      const { game } = playOn(1200, steps);
      const round = { token: "ayla", track, saw: roundsGiven(game.track("ayla", track)) };
      const isExpected = buttons.split(" ").includes(type);
      assert.equal(allowed(game.view(), { type, scene: SCENE, ...round }), isExpected, `${type} is allowed`);
      const command = type === "stop" ? { type, ...round } : { type, pace: "round", rounds: [round] };
      assert.equal(
        hasEffect(game, command, () => JSON.stringify(game.track("ayla", track))),
        isExpected,
        `${type} works`,
      );
    }
  });

// Plays one seeded sequence twice, undisturbed and disturbed, and holds the tables against each other and the invariants.

import { FIGHT_ACTIONS } from "./fight-actions.mjs";
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { seeded } from "../table/index.mjs";
import { ACTIONS } from "./actions.mjs";
import { EDIT_ACTIONS, offersFall } from "./edit-actions.mjs";
import { groundOf, isBurning, isDescending, sheets } from "./observe.mjs";
import { Referee } from "./referee.mjs";
import { Session } from "./session.mjs";
import { SHAPE_ACTIONS } from "./shape-actions.mjs";
import { STAGED_ACTIONS } from "./staged-actions.mjs";
import { TRAP_ACTIONS } from "./trap-actions.mjs";
import { Troubles } from "./troubles.mjs";
import { CAST, setUpFor } from "./world.mjs";

export const ACTIONS_PER_SEQUENCE = 80;

/** Longer than the time in which offers share a card. */
const OFFER_AGE_MS = 6 * 60_000;

const WITH_TRAPS = { ...ACTIONS, ...TRAP_ACTIONS };
const WITH_EDITS = { ...WITH_TRAPS, ...EDIT_ACTIONS, ...STAGED_ACTIONS, ...SHAPE_ACTIONS };
export const ALL_ACTIONS = { ...WITH_EDITS, ...FIGHT_ACTIONS };

const actionsFor = ({ traps, edits, fights }) =>
  fights ? ALL_ACTIONS : edits ? WITH_EDITS : traps ? WITH_TRAPS : ACTIONS;

function stateOf({ tab, notes }) {
  const ground = Object.entries(groundOf(tab)).toSorted(([a], [b]) => a.localeCompare(b));
  return { ...sheets(tab), ground, notes };
}

/**
 * Gives how often each action and trouble came up. A difference between the plays ends the sequence, and a broken
 * invariant does not. Either makes it throw, and the error's `findings` has the first breach of each rule.
 * `log` is called with "action", "level" or "failed", and with both sessions.
 */
export async function playSequence(seed, way = "bridge", log = () => {}) {
  const setUp = setUpFor(seed);
  const actions = actionsFor(setUp);
  const calm = await Session.open(seed, setUp, { seed: [seed, "calm"], users: ["gm"] });
  const rough = await Session.open(seed, setUp, { seed: [seed, "rough"], jitter: 3, way });
  const troubles = new Troubles(rough, seeded(seed, "troubles"));
  const done = [];
  const referee = new Referee(calm, done);
  rough.troubles = troubles;
  calm.referee = referee;
  const random = seeded(seed, "actions");
  const counts = {};
  /** What each token has done since the tables were last level. */
  let since = new Map();
  let isLevel = false;
  let hiddenPitsWhenLevel = hiddenPitsIn(referee.last.ground);

  async function level() {
    if (!isLevel) await compare();
    isLevel = true;
    hiddenPitsWhenLevel = hiddenPitsIn(referee.last.ground);
    since = new Map();
    calm.epoch = ++rough.epoch;
  }

  async function compare() {
    await troubles.catchUp();
    if (!isDeepStrictEqual(stateOf(rough), stateOf(calm))) {
      // A card may have gained an Apply button without its message changing.
      rough.chat.doubt();
      await rough.finish();
    }
    log("level", { calm, rough });
    const error = calm.table.errors[0] ?? rough.table.errors[0];
    if (error) throw new Error(`In a tab: ${error}`);
    assert.deepEqual(stateOf(rough), stateOf(calm));
    referee.judgeDisturbed(rough);
    counts["times compared"] = (counts["times compared"] ?? 0) + 1;
  }

  /** Whether a later offer joins a card depends on the time between them, and the two tables' clocks differ. */
  async function ageOffers() {
    await level();
    for (const session of [calm, rough]) await session.pass(OFFER_AGE_MS);
  }

  try {
    while (done.length < ACTIONS_PER_SEQUENCE) {
      const before = referee.last.sheets;
      const action = chooseAction(actions, calm, before, since, random, done);
      const sharesRow = (now) => mayLandOnSomeone(action, before, now);
      // A jumper's height is measured to a pit's cover until someone else's fall has opened it.
      const readsPits = action.type === "jump" || Object.values(before).some(isDescending);
      const hasPitOpened = hiddenPitsIn(referee.last.ground) !== hiddenPitsWhenLevel;
      if (action.looks || action.changesRow || sharesRow(before) || (readsPits && hasPitOpened)) await level();
      else if (action.heard) await troubles.letLeaderHear();
      done.push(action);
      isLevel = false;
      counts[action.type] = (counts[action.type] ?? 0) + 1;

      const { edition } = calm.chat;
      await actions[action.type].perform(calm, action);
      await calm.finish();
      referee.judge(action);
      await troubles.before(action);
      log("action", { calm, rough, action, number: done.length });
      await actions[action.type].perform(rough, action);
      await troubles.after(action);
      const after = referee.last.sheets;
      noteChanges(since, action, before, after);
      if (action.isStaged || action.thenLevel || sharesRow(after) || changesNextRound(action, before, after))
        await level();
      if (calm.chat.changedSince(edition).some(offersFall)) await ageOffers();
    }
    calm.chat.doubt();
    referee.judge({});
    await level();
  } catch (error) {
    const rule = done.at(-1)?.type === "descend" ? "Skip ends where single rounds do" : "both plays end alike";
    referee.report(error.code === "ERR_ASSERTION" ? rule : "nothing throws", error.code ? error.message : error.stack);
  }
  try {
    const { findings } = referee;
    const inBrowser = rough.table.runtime.events ? { "events in the browser": rough.table.runtime.events } : {};
    const tally = { ...counts, ...troubles.counts, ...inBrowser };
    if (findings.length) {
      log("failed", { calm, rough });
      const lines = findings.map(
        ({ rule, at, text }) => `Action ${at} (${done[at - 1]?.type}) breaks "${rule}": ${text}`,
      );
      const message = [`Sequence ${seed} (${setUp.system}, ${setUp.rules}, ${way})`, ...lines].join("\n");
      throw Object.assign(new Error(message), { findings, counts: tally, actions: done.length });
    }
    return tally;
  } finally {
    calm.table.close();
    rough.table.close();
  }
}

function chooseAction(actions, calm, all, since, random, done) {
  const pick = (options) => options[Math.floor(random() * options.length)];
  const sinceOf = (name) => since.get(name) ?? {};
  for (;;) {
    let point = random() * Object.values(actions).reduce((sum, { weight }) => sum + weight, 0);
    const [type, { choose }] = Object.entries(actions).find(([, { weight }]) => (point -= weight) < 0);
    // Whoever has come down in another's row is soon dragged back to their own.
    const strays =
      type === "drag" ? CAST.filter(({ name, row }) => all[name].y !== row && !isDescending(all[name])) : [];
    const member = pick(strays.length ? strays : CAST);
    const { tab, chat, setUp, referee } = calm;
    const context = {
      tab,
      chat,
      setUp,
      ground: referee.last.ground,
      member,
      sheet: all[member.name],
      sheets: all,
      since: sinceOf(member.name),
    };
    const details = choose({ ...context, sinceOf, pick, random, done, count: done.length });
    // Most actions that would bring the tables level are passed over, so that backlogs grow long.
    if (details && !(details.looks && !strays.length && random() < 0.5))
      return { type, name: member.name, gm: pick([0, 1]), ...details };
  }
}

const hiddenPitsIn = (ground) =>
  Object.keys(ground)
    .filter((name) => ground[name].hidden)
    .join();

/**
 * Who is landed on, or which jumper is shown aside, depends on where both are at that moment. So where a faller shares
 * a row, the tables keep level.
 */
function mayLandOnSomeone({ type, name, names = [name], everyone }, before, now) {
  const isShared = (each) => CAST.some((other) => other.name !== each && Math.abs(now[other.name].y - now[each].y) < 1);
  const falling = CAST.map((member) => member.name).filter((each) => isDescending(before[each]));
  return !["ram", "burn", "putOut"].includes(type) && (everyone ? falling : names).some(isShared);
}

/** A round of a descent reads the ground and the faller's sheet as they are then, so a late write would change it. */
function changesNextRound({ type }, before, after) {
  const isKnockedOut = (name) => before[name].health > 0 && after[name].health <= 0;
  return CAST.some(({ name }) => isDescending(after[name]) && (type === "collapse" || isKnockedOut(name)));
}

function noteChanges(since, action, before, after) {
  for (const { name } of CAST) {
    const was = before[name];
    const now = after[name];
    const earlier = since.get(name) ?? {};
    const isOwn = action.name === name && !action.everyone;
    const isShifted = action.shifts && (isOwn || action.everyone);
    since.set(name, {
      moved: earlier.moved || isShifted || (isOwn && ["walk", "drag"].includes(action.type)),
      astray: earlier.astray || isShifted || (isOwn && (action.astray || action.type === "correct")),
      began: earlier.began || (isDescending(now) && !isDescending(was)),
      descent: earlier.descent || isDescending(was) || isDescending(now),
      lit: earlier.lit || (isBurning(now) && !isBurning(was)),
    });
  }
}

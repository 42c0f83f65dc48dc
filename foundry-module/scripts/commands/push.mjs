/** Carries out a push as its sender's tab planned it, provided that nobody has moved since. */

import { cardIds } from "../core/record/cards.mjs";
import { isAt, isBusy, noteCommand } from "../core/record/timeline.mjs";
import { Refusal } from "../core/refusal.mjs";
import { acceptOffers } from "../engine/offers.mjs";
import { addDrop, addSlide } from "../engine/records.mjs";
import { timingOf } from "../foundry/combat.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { phrase } from "../foundry/words.mjs";
import { isRepeat, namedRecords, nameOn, wasStarted } from "./checks.mjs";

/** @type {import("./handler").Handler<"push">} */
export const push = {
  run(engine, { id, at, scene, plans, distance, pull, offer }) {
    const reply = { cards: () => cardIds(id) };
    const pushed = plans.flatMap((plan) => {
      const token = tokenOf(scene, plan.token);
      return token ? [{ plan, token, timeline: engine.store.timeline(scene, plan.token) }] : [];
    });
    const timelines = pushed.map(({ timeline }) => timeline);
    if (isRepeat(engine, timelines, id) || wasStarted(engine, id)) return reply;
    if (!pushed.length) throw new Refusal(phrase("Error.tokenGone"));
    const offered = offer ? namedRecords(engine, { ...offer, id }).records : [];
    for (const { plan, token, timeline } of pushed) {
      if (isBusy(timeline.place) || !isAt(engine.placeOf(timeline, token), plan.from))
        throw new Refusal(phrase("Error.notStill", { name: nameOn(timeline) }));
    }

    acceptOffers(engine, offered);
    const together = plans.flatMap(({ token, floor }) => (floor ? token : []));
    for (const { plan, token, timeline } of pushed) {
      noteCommand(timeline, id);
      const { from: back, to: start, floor, edge, moved, obstacle } = plan;
      const cause = { command: id, at, group: id, timing: timingOf(token), together };
      const facts = { push: { distance, moved, obstacle, pull }, edge };
      if (floor) addDrop(engine, token, { start, floor, back }, cause, facts);
      else addSlide(engine, token, { start, back }, cause, facts);
    }
    return reply;
  },
};

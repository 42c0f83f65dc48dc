/** Takes away a bridge or a ledge, or opens a pit, and drops whoever stood there. */

import { gap } from "../core/ground/contact.mjs";
import { cardIds } from "../core/record/cards.mjs";
import { enqueue, newTimeline, noteCommand } from "../core/record/timeline.mjs";
import { Refusal } from "../core/refusal.mjs";
import { addGroundChange, isChanging } from "../engine/ground-changes.mjs";
import { collapseOf } from "../foundry/collapsing.mjs";
import { timingOf } from "../foundry/combat.mjs";
import { footingOf } from "../foundry/terrain.mjs";
import { boxOf, idOf } from "../foundry/tokens.mjs";
import { phrase } from "../foundry/words.mjs";
import { wasStarted } from "./checks.mjs";

/** @type {import("./handler").Handler<"collapse">} */
export const collapse = {
  run(engine, { id, at, scene: sceneId, regions: ids }) {
    const reply = { cards: () => cardIds(id) };
    if (wasStarted(engine, id)) return reply;
    const scene = game.scenes.get(sceneId);
    const regions = ids.flatMap((region) => scene?.regions.get(region) ?? []);
    if (!scene || !regions.length) throw new Refusal(phrase("Error.notARegion"));
    const busy = regions.find((region) => isChanging(engine, sceneId, idOf(region)));
    if (busy) throw new Refusal(phrase("Error.alreadyCollapsed", { name: busy.name }));

    const record = addGroundChange(engine, sceneId, regions.flatMap(collapseOf), { command: id, at, group: id });
    for (const token of scene.tokens) {
      // Most tokens are elsewhere, and need no timeline kept for this.
      const known = engine.store.scene(sceneId).timelines.get(idOf(token));
      const place = engine.placeOf(known ?? newTimeline(sceneId, idOf(token)), token);
      const isIn = regions.some(({ bounds }) => gap(boxOf(token, place), bounds) < 0);
      const footing = isIn && footingOf(token, place);
      if (!footing || footing.airborne) continue;
      const timeline = engine.store.timeline(sceneId, idOf(token));
      enqueue(timeline.place, {
        ...{ type: "lostSupport", command: id, at, loss: "ground", group: id, mover: "", certain: true },
        ...{ timing: timingOf(token), saveDc: footing.floor?.saveDc, after: { card: record.card, record: record.id } },
      });
      noteCommand(timeline, id);
      engine.store.saveTimeline(timeline);
    }
    return reply;
  },
};

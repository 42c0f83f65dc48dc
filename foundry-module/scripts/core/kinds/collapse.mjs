/** A collapse removes a bridge or a ledge, or opens a pit. Undoing it also undoes the falls that it caused. */

import { distanceBetween } from "../ground/contact.mjs";
import { derivedId } from "../ids.mjs";
import { addToCard, eventsOfGroup } from "../ledger/adding.mjs";
import { cardId } from "../ledger/cards.mjs";
import { refTo } from "../ledger/entries.mjs";
import { decideCollapse } from "../ledger/lifecycle.mjs";
import { enqueue, MOVEMENT, noteCommand, placeOnTimeline, sendTo } from "../ledger/timeline.mjs";
import { Refusal } from "../refusal.mjs";
import { wording } from "../text.mjs";
import { isChanging, visibleTokensIn } from "./hidden-pits.mjs";
import { undoWhole } from "./undo-whole.mjs";

/** @import { Sent } from "../commands" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Collapse, UndoableKind } from "./types" */

/**
 * Adds a collapse. The tokens on its regions lose their support once the regions have been written.
 * @param {Ledger} ledger
 * @param {Sent<"collapse">} command
 */
export function startCollapse(ledger, { id: command, at, scene: sceneId, regions: ids, timings }) {
  const scene = ledger.world.scene(sceneId);
  const regions = ids.flatMap((id) => scene?.region(id) ?? []);
  if (!scene || !regions.length) throw new Refusal(wording("Error.notARegion"));
  const busy = ids.find((id) => isChanging(ledger, sceneId, id));
  if (busy) throw new Refusal(wording("Error.alreadyCollapsed", { name: scene.region(busy)?.name ?? "" }));

  const card = cardId(command, false);
  const place = { id: derivedId(command, "collapse"), scene: sceneId, card, batch: card, command, at, group: command };
  const changes = regions.flatMap((region) => region.collapse());
  const entry = addToCard(ledger, { ...place, kind: "collapse", changes, state: "applied", stage: "applying" });
  for (const token of scene.tokens()) {
    const here = placeOnTimeline(ledger.peekTimeline(sceneId, token.id), token);
    const footing = regions.some(({ bounds }) => distanceBetween(token.box(here), bounds) < 0) && token.footing(here);
    const standsOnPit = footing && footing.onCover && ids.includes(footing.floor?.id ?? "");
    if (!footing || (footing.airborne && !standsOnPit)) continue;
    const timeline = ledger.timeline(sceneId, token.id);
    noteCommand(timeline, command);
    enqueue(timeline, MOVEMENT, {
      type: "lostSupport",
      command,
      at,
      group: command,
      mover: "",
      loss: "ground",
      certain: true,
      timing: timings[token.id],
      saveDc: footing.floor?.saveDc,
      collapse: refTo(entry),
    });
  }
}

/** @type {UndoableKind<Collapse>} */
export const collapse = {
  icon: "falling",

  /** Lists the tokens with queued movement in the scene's order, which is then the order of their falls. */
  dependants: (ledger, { scene }) =>
    (ledger.world.scene(scene)?.tokens() ?? [])
      .map(({ id }) => id)
      .filter((id) => ledger.peekTimeline(scene, id).tracks.movement.queue.length),

  obstacle(ledger, { type, entry }) {
    const scene = ledger.world.scene(entry.scene);
    const sides = entry.changes.map((change) => scene?.region(change.region)?.collapseStateOf(change));
    const isWritten = entry.stage !== "applying";
    if (type === "apply" && isWritten && sides.some((side) => side !== "before")) return wording("Error.groundChanged");
    return undefined;
  },

  apply: (_ledger, { entry }) => decideCollapse(entry, "applied"),

  undo(ledger, { entry }) {
    // Remove this collapse's queued losses of support, so that they are not judged after the undo.
    for (const id of collapse.dependants?.(ledger, entry) ?? []) {
      const track = ledger.timeline(entry.scene, id).tracks.movement;
      track.queue = track.queue.filter((item) => item.type !== "lostSupport" || item.collapse?.entry !== entry.id);
    }
    undoWhole(ledger, eventsOfGroup(ledger, entry.group));
    decideCollapse(entry, "undone");
    // Lift out any token that has entered the trapdoor's pit since the collapse.
    for (const { region } of entry.changes.filter(({ what, before }) => what === "pit" && before.disabled))
      for (const token of visibleTokensIn(ledger, entry.scene, region)) {
        const timeline = ledger.timeline(entry.scene, token.id);
        sendTo(timeline, token, placeOnTimeline(timeline, token), { onGround: true });
      }
  },
};

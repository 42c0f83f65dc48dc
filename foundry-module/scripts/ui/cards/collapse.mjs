/** The section of a card that describes a collapse or a revealed pit. */

import { t } from "../../foundry/words.mjs";
import { el } from "../dom.mjs";
import { heading } from "./heading.mjs";

/** @type {(drawing: import("./card.mjs").Drawing, collapse: import("../../core/kinds/types").Collapse) => HTMLElement} */
export function collapseSection({ ledger }, { kind, scene: id, changes, state, stage }) {
  const scene = ledger.world.scene(id);
  const sides = changes.map((change) => scene?.region(change.region)?.collapseStateOf(change));
  const isGone = changes.some(({ region }) => !scene?.region(region));
  const isRestored = stage === "applying" || sides.every((side) => side === "before");
  const verdict = isGone ? "gone" : isRestored ? "undone" : "changedSince";
  return el(
    "section",
    {},
    heading(kind, t(`Collapse.${changes[0].what}`)),
    state === "undone" && el("p", { class: "hl-quiet" }, t(`Collapse.${verdict}`)),
  );
}

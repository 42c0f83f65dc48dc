/** A stick (a group of parachutists who jump together), as a table with a row for each jumper. */

import { heightToGo } from "../../core/kinds/fall-ground.mjs";
import { eventsOn, hasRounds } from "../../core/ledger/cards.mjs";
import { length, show, t } from "../../foundry/words.mjs";
import { el, list } from "../dom.mjs";
import { damageDice } from "./dice.mjs";
import { details, isHeightOutdated, lookOf, nameIn, totals } from "./effects.mjs";
import { heading } from "./heading.mjs";
import { ownButtons, tagsOf } from "./target.mjs";
import { viewedOutcome } from "./viewed.mjs";

/** @import { Row } from "../../core/ledger/types" */
/** @import { Drawing } from "./card.mjs" */

/** @type {(drawing: Drawing, rows: Row[]) => HTMLElement} */
export function stickSection(drawing, shown) {
  const { card } = drawing;
  // Hide an undone round if the jumper has another row. The card's Apply again button can still restore that round.
  const stands = (/** @type {Row} */ { target }) => target.state !== "undone";
  const rows = shown.filter(
    (row) => stands(row) || !shown.some((other) => other.target.token === row.target.token && stands(other)),
  );
  const exit = eventsOn(card).find(({ event }) => !event.previous);
  const words = exit && viewedOutcome(exit)?.card;
  const lead = words && !hasRounds(card) && !exit.event.zone && show(words.lead);
  const byTags = [...Map.groupBy(rows, (row) => tagsOf(row).join(", "))].filter(([tags]) => tags);
  const isForAll = byTags[0]?.[1].length === rows.length;
  const tags = byTags.map(([, some]) =>
    list("hl-tags", [!isForAll && el("strong", {}, some.map(nameIn).join(", ")), ...tagsOf(some[0])].filter(Boolean)),
  );
  const body = rows.map((row) => jumperRow(drawing, row));
  return el(
    "section",
    {},
    heading("parachute", words ? show(words.title) : t("Action.jump")),
    lead && el("p", {}, lead),
    el("table", { class: "hl-stick" }, el("tbody", {}, ...body)),
    ...tags,
  );
}

/** @type {(drawing: Drawing, row: Row) => HTMLElement} */
function jumperRow(drawing, row) {
  const { event } = row.entry;
  const outcome = viewedOutcome(row.entry);
  const words = event.previous && outcome?.card;
  const isPast = isHeightOutdated(drawing.card, row);
  const height = isPast ? undefined : heightToGo(drawing.ledger, row);
  return el(
    "tr",
    { class: lookOf(row) },
    el(
      "td",
      {},
      el(
        "p",
        {},
        el("span", { class: "hl-name" }, nameIn(row)),
        " ",
        words ? show(words.brief ?? words.title) : t("Stick.exit"),
      ),
      words && words.lead && !isPast && el("p", { class: "hl-quiet" }, show(words.lead)),
      ...(outcome ? damageDice(outcome) : []),
      details(drawing.card, row),
      ownButtons(drawing, row, true),
    ),
    el("td", {}, height && length(height.value, height.unit), totals(drawing.services, row)),
  );
}

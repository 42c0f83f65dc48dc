/** A stick of jumpers, as one table with a row for each. */

import { effectsOn } from "../../core/record/reading.mjs";
import { length, show, t } from "../../foundry/words.mjs";
import { el, list } from "../dom.mjs";
import { damageDice } from "./dice.mjs";
import { details, lookOf, nameIn, totals } from "./effects.mjs";
import { ownButtons, tagsOf } from "./target.mjs";

/** @import { Row } from "../../core/record/cards.mjs" */
/** @import { Card } from "../../core/record/types" */
/** @import { Services } from "../../services" */

/**
 * @param {Services} services
 * @param {Card} card
 * @param {Row[]} rows
 */
export function stickTable(services, card, rows) {
  const head = [t("Stick.jumper"), t("Stick.now"), t("Stick.height")].map((label) => el("th", { scope: "col" }, label));
  const byTags = [...Map.groupBy(rows, (row) => tagsOf(row).join(", "))].filter(([tags]) => tags);
  const isForAll = byTags[0]?.[1].length === rows.length;
  const tags = byTags.map(([, some]) =>
    list("hl-tags", [!isForAll && el("strong", {}, some.map(nameIn).join(", ")), ...tagsOf(some[0])].filter(Boolean)),
  );
  const body = rows.map((row) => jumperRow(services, card, row));
  return [
    el("table", { class: "hl-stick" }, el("thead", {}, el("tr", {}, ...head)), el("tbody", {}, ...body)),
    ...tags,
  ];
}

/**
 * @param {Services} services
 * @param {Card} card
 * @param {Row} row
 */
function jumperRow(services, card, row) {
  const { outcome, before } = row.record.event;
  const [ongoing] = effectsOn(row.record, row.target.token, "ongoing");
  const words = before && outcome?.card;
  const height = ongoing?.height != null && !row.target.ended && length(Math.round(ongoing.height), ongoing.state.unit);
  return el(
    "tr",
    { class: lookOf(row) },
    el(
      "th",
      { scope: "row" },
      el("span", { class: "hl-name" }, nameIn(row)),
      " ",
      ownButtons(services, card, row, true),
    ),
    el(
      "td",
      {},
      el("p", {}, words ? show(words.brief ?? words.title) : t("Stick.exit")),
      words && words.lead && el("p", { class: "hl-quiet" }, show(words.lead)),
      ...(outcome ? damageDice(outcome) : []),
      details(row),
    ),
    el("td", {}, height, totals(services, row)),
  );
}

/** A card's results: who, how far, the dice and what was taken, with the working folded. */

import { heightToGo } from "../../core/kinds/fall-ground.mjs";
import { eventsOn, hasRounds, isAllPlayers, shownTargets } from "../../core/ledger/cards.mjs";
import { bodiesOf } from "../../core/ledger/entries.mjs";
import { show, t } from "../../foundry/words.mjs";
import { el, folded, list } from "../dom.mjs";
import { collapseSection } from "./collapse.mjs";
import { damageDice, working } from "./dice.mjs";
import { isHeightOutdated } from "./effects.mjs";
import { heading } from "./heading.mjs";
import { stickSection } from "./stick.mjs";
import { tagsOf, targetRow } from "./target.mjs";
import { viewedOutcome } from "./viewed.mjs";

/** @import { EventEntry } from "../../core/kinds/types" */
/** @import { Row, StoredOutcome } from "../../core/ledger/types" */
/** @import { Words } from "../../core/text.mjs" */
/** @import { Child } from "../dom.mjs" */
/** @import { Drawing } from "./card.mjs" */
/** @typedef {{ entry: EventEntry, outcome: StoredOutcome, rows: Row[] }} Result */

/** @type {(drawing: Drawing) => Child[]} */
export function resultCard(drawing) {
  const { card } = drawing;
  const shown = shownTargets(card);
  const events = eventsOn(card);
  const takesRounds = hasRounds(card);
  /** @type {Result[]} */
  const results = events.flatMap((entry) => {
    const rows = entry.targets.filter((target) => shown.has(target)).map((target) => ({ entry, target }));
    const outcome = viewedOutcome(entry);
    return outcome && (rows.length || !takesRounds) ? [{ entry, outcome, rows }] : [];
  });
  // Each token keeps its place on the card from round to round.
  const tokens = [...new Set(events.flatMap(({ event }) => bodiesOf(event)))];
  const places = new Map(tokens.map((token, index) => [token, index]));
  /** @type {(a: string, b: string) => number} */
  const byPlace = (a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0);
  results.sort((a, b) => byPlace(a.entry.event.subject, b.entry.event.subject));

  const collapses = card.entries.filter((entry) => entry.kind === "collapse");
  const hasOwnCollapse = collapses.some(({ isReveal }) => !isReveal);
  const isGroup = new Set([...shown].map(({ token }) => token)).size + Number(hasOwnCollapse) > 1;
  const rows = results.flatMap(({ rows }) => rows).sort((a, b) => byPlace(a.target.token, b.target.token));
  const notes = [...new Set(results.flatMap(({ outcome }) => outcome.card.notes.map(show)))];
  const open = results.filter(({ entry }) => game.user.isGM || isAllPlayers(entry));
  return [
    ...collapses.map((collapse) => collapseSection(drawing, collapse)),
    ...(isGroup && events[0]?.kind === "parachute"
      ? [stickSection(drawing, rows)]
      : results.map((result) => section(drawing, result, isGroup))),
    game.user.isGM && list("hl-notes", notes),
    folded(t("Card.working"), ...open.flatMap(({ outcome }) => working(outcome, results.length > 1))),
  ];
}

/** @type {(drawing: Drawing, result: Result, isGroup: boolean) => HTMLElement} */
function section(drawing, { entry, outcome, rows }, isGroup) {
  const isPast = rows.length > 0 && rows.every((row) => isHeightOutdated(drawing.card, row));
  const { card } = outcome;
  const toGo = rows[0] && heightToGo(drawing.ledger, rows[0]);
  const laterTitle = () => (isPast ? show(card.brief ?? card.title) : showWithHeight(card.title, "height", toGo));
  const title = entry.event.previous && rows.length ? laterTitle() : show(card.title);
  // A jump's lead sentence says where to aim, which is redundant once a drop zone is chosen.
  const lead = isPast || entry.event.zone ? "" : showWithHeight(card.lead, "left", toGo);
  const isTakenBack =
    hasRounds(drawing.card) && !!entry.event.previous && rows.every(({ target }) => target.state === "undone");
  return el(
    "section",
    {},
    ...(isTakenBack
      ? [el("p", { class: "hl-quiet" }, title)]
      : [heading(entry.kind, title), ...damageDice(outcome, entry.kind === "ram"), lead && el("p", {}, lead)]),
    ...rows.map((row) => targetRow(drawing, row, isGroup)),
    list("hl-tags", rows.map(tagsOf).find((tags) => tags.length) ?? []),
  );
}

/**
 * Shows a sentence from the rules, with the current remaining height as its value `name`.
 * @param {Words} words
 * @param {"height" | "left"} name
 * @param {ReturnType<typeof heightToGo>} height
 */
const showWithHeight = (words, name, height) =>
  show(height && typeof words === "object" ? { ...words, values: { ...words.values, [name]: height } } : words);

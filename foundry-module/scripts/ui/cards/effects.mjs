/** What an outcome did to one token, in words. */

import { isCrossing } from "../../core/kinds/descent.mjs";
import { isPlainPush } from "../../core/ledger/cards.mjs";
import { isAppliedOrHeld } from "../../core/ledger/reactions.mjs";
import { sum } from "../../core/sheet/pools.mjs";
import { continues, effectsOn, isEvent, targetOf } from "../../core/ledger/entries.mjs";
import { mapOf } from "../../foundry/scene-setup.mjs";
import { sheetProblem } from "../../foundry/sheet-flags.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { fromRules, length, number, show, t, term } from "../../foundry/words.mjs";
import { el, list } from "../dom.mjs";

/** @import { Point } from "../../core/ground/types" */
/** @import { Damage } from "../../core/protocol" */
/** @import { EventEntry } from "../../core/kinds/types" */
/** @import { Card, Row } from "../../core/ledger/types" */
/** @import { Receipt } from "../../core/sheet/types" */
/** @import { Services } from "../../services" */

/**
 * Whether a round's height is out of date: its descent ended early, was undone or dismissed, or continues on another
 * card.
 * @param {Card} card
 * @param {Row} row
 */
export function isHeightOutdated({ entries }, { entry, target: { token, descent, state, ended, followed } }) {
  if (!descent || !continues(entry, token)) return false;
  const hasLaterRound = entries.some(
    (other) => isEvent(other) && other.round > entry.round && (other.event.subject === token || targetOf(other, token)),
  );
  return !!ended || state === "undone" || state === "dismissed" || (!!followed && !hasLaterRound);
}

/** @param {Row} row */
const isUnwritten = ({ entry, target: { state } }) =>
  entry.stage === "applying" && state !== "held" && state !== "dismissed";

/** @param {Row} row */
export const lookOf = (row) =>
  `hl-target hl-${isUnwritten(row) ? "held" : row.target.noSheet ? "undone" : row.target.state}`;

/** @param {Row} row */
export const nameIn = ({ entry, target }) =>
  (game.user.isGM && tokenOf(entry.scene, target.token)?.name) || target.name || t("Card.someone");

/**
 * The row's receipt, if this user may see it. A receipt reveals resistances, so players see only player characters'.
 * @param {Row} row
 */
function receiptIn(row) {
  const { state, playerOwned, receipt } = row.target;
  return state === "applied" && !isUnwritten(row) && (game.user.isGM || playerOwned) ? receipt : undefined;
}

/** @param {Row} row */
function amountsIn(row) {
  const { entry, target } = row;
  const harm = effectsOn(entry, target.token, "damage");
  const rolled = sum(harm.map(({ amount }) => amount));
  const isTwin = target.state === "applied" && !!target.twin;
  return { harm, rolled, isTwin, taken: isTwin ? 0 : (receiptIn(row)?.amount ?? rolled) };
}

/**
 * The game system's own word for a type of damage, or else the rule set's.
 * @param {Services} services
 * @param {EventEntry} entry
 * @param {Damage} damage
 */
function damageName({ system }, { event }, { damage_type: type, nonlethal }) {
  if (nonlethal) return t("Damage.nonlethal");
  const own = system.damageNames?.[type];
  return own ? t(`Damage.${own}`) : show(fromRules(`${event.base ?? event.rules}.damage.${type}`, t(`Damage.${type}`)));
}

/**
 * The large damage totals on a row. Each separate injury has its own total.
 * @param {Services} services
 * @param {Row} row
 */
export function totals(services, row) {
  const { entry, target } = row;
  const { harm, taken } = amountsIn(row);
  /** @type {(amount: number, what: string) => HTMLElement} */
  const total = (amount, what) =>
    el(
      "div",
      { class: "hl-harm" },
      el("span", { class: amount ? "hl-total" : "hl-total hl-none" }, number(amount)),
      " ",
      el("span", { class: "hl-what" }, what),
      " ",
    );
  if (!harm.length) {
    const onlyMoves = isPlainPush(entry) || (isCrossing(entry) && !!entry.outcome?.stays);
    const isUnhurt = !onlyMoves && !continues(entry, target.token) && !effectsOn(entry, target.token, "wound").length;
    return isUnhurt && el("span", { class: "hl-unhurt" }, t("Card.unhurt"));
  }
  const shown = harm.map((damage) =>
    total(
      harm.length === 1 ? taken : damage.amount,
      damage.location ? term(damage.location) : damageName(services, entry, damage),
    ),
  );
  return el("div", { class: "hl-totals" }, ...shown);
}

/** @type {(card: Card, row: Row) => ReturnType<typeof list>} */
export function details(card, row) {
  const { target } = row;
  const receipt = receiptIn(row);
  const { harm, rolled, taken, isTwin } = amountsIn(row);
  const { state, noSheet, ended, meaning, doubt } = target;
  const verdict = isUnwritten(row)
    ? "Card.unwritten"
    : noSheet
      ? "Card.noSheet"
      : state !== "applied"
        ? `Card.${state}`
        : ended && `Ended.${ended}`;
  const lines = [
    isTwin ? t("Card.sameActor") : taken !== rolled && t("Card.taken", { rolled, taken }),
    // A sheet with hit points takes all the injuries from one pool, so show their sum.
    harm.length > 1 &&
      harm[0].location &&
      taken === rolled &&
      Object.keys(receipt?.lost ?? {}).length > 0 &&
      t("Card.inAll", { taken }),
    statuses(row).join(", "),
    ...counters(row, receipt),
    ...(receipt?.lines ?? []).map(show),
    game.user.isGM && receipt && meaning && el("strong", {}, show(meaning)),
    game.user.isGM && state === "held" && doubt && show(doubt),
    ...castings(card, row),
    ...whereabouts(row),
    verdict && el("strong", {}, t(verdict)),
    game.user.isGM && !noSheet && sheetProblem(row.entry.scene, target) && t("Card.sheetGone"),
  ];
  return list("hl-details", lines.filter(Boolean));
}

/**
 * Lines that say who cast each spell for a faller, in any round. Only the GM sees what it cost a GM's creature.
 * @type {(card: Card, row: Row) => string[]}
 */
function castings({ entries }, { entry, target }) {
  const rounds = entries
    .filter(isEvent)
    .filter(({ group, event }) => group === entry.group && event.subject === target.token);
  const reactions = rounds.filter(isAppliedOrHeld).flatMap((round) => round.reactions ?? []);
  return [...new Map(reactions.map((each) => [each.key, each])).values()].flatMap(
    ({ key, isUsed, token, spell, paid }) => {
      if (!isUsed || !spell) return [];
      const name = (game.user.isGM && tokenOf(entry.scene, token)?.name) || spell.caster || t("Card.someone");
      const values = { spell: spell.label, name };
      // One casting may cover several fallers. Its cost is shown only beside the first.
      const first = entries.filter(isEvent).find((each) => usesReaction(each, key));
      const showsCost = paid && first?.event.subject === target.token && (game.user.isGM || spell.playerOwned);
      return showsCost ? t("Card.castFor", { ...values, paid }) : t("Card.cast", values);
    },
  );
}

/** @type {(entry: EventEntry, key: string) => boolean} */
const usesReaction = (entry, key) =>
  isAppliedOrHeld(entry) && !!entry.reactions?.some((each) => each.key === key && each.isUsed);

/** @param {Row} row */
function statuses({ entry, target: { token, state, immune, receipt } }) {
  return effectsOn(entry, token, "status").flatMap(({ status, active, if_damaged }) => {
    if (state === "applied" && (immune?.includes(status) || (if_damaged && receipt?.amount === 0))) return [];
    const name = status === "prone" || status === "burning" ? t(`Condition.${status}`) : term(status);
    return active ? name : t("Card.noLonger", { status: name });
  });
}

/**
 * One line for each counter. A body location's running total is shown only if it was wounded before.
 * @param {Row} row
 * @param {Receipt | undefined} receipt
 */
function counters({ entry, target }, receipt) {
  return [...Map.groupBy(effectsOn(entry, target.token, "wound"), ({ counter }) => counter)].map(([id, wounds]) => {
    const places = wounds.flatMap(({ location, amount }) => {
      const total = receipt?.totals?.[id]?.[location] ?? amount;
      const place = [term(location), wounds.length > 1 && number(amount)].filter(Boolean).join(" ");
      return (total === amount ? place : t("Card.total", { place, total }).trim()) || [];
    });
    const added = { amount: sum(wounds.map(({ amount }) => amount)), label: term(id, wounds[0].label), places };
    return t(places.length ? "Card.countedAt" : "Card.counted", added);
  });
}

/**
 * Lines for a token's drift, and for its true position if that is off the map.
 * @param {Row} row
 */
function whereabouts({ entry, target: { token, descent } }) {
  const scene = game.scenes.get(entry.scene);
  if (!scene || !descent?.origin) return [];
  const { at, shown, origin } = descent;
  const map = mapOf(scene);
  const isOnMap = at.x >= map.x && at.y >= map.y && at.x < map.x + map.width && at.y < map.y + map.height;
  const drift = offset(scene, origin, at);
  const beyond = !isOnMap && offset(scene, shown, at);
  return [
    drift && t("Card.drift", { offset: drift }),
    beyond && t(continues(entry, token) ? "Card.offMap" : "Card.landsOffMap", { offset: beyond }),
  ];
}

/**
 * @param {Scene} scene
 * @param {Point} from
 * @param {Point} to
 */
function offset({ grid }, from, to) {
  /** @type {(pixels: number, less: "north" | "west", more: "south" | "east") => string | never[]} */
  const way = (pixels, less, more) => {
    const far = Math.round((Math.abs(pixels) / grid.size) * grid.distance);
    return far ? t(`Way.${pixels < 0 ? less : more}`, { length: length(far, grid.units) }) : [];
  };
  return [way(to.y - from.y, "north", "south"), way(to.x - from.x, "west", "east")].flat().join(", ");
}

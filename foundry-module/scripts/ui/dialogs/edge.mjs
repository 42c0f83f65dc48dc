/** What a player does at an edge: asked when their token is stopped there, or when they click Jump down. */

import { samePlace } from "../../core/ground/ground.mjs";
import { reachOf } from "../../core/ground/leaps.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { AT_EDGE, gapOf, traceMove } from "../../foundry/movement.mjs";
import { requestLeap, requestOfGm } from "../../foundry/requests.mjs";
import { isAutomatic } from "../../foundry/scene-setup.mjs";
import { footingOf, terrainOf } from "../../foundry/terrain.mjs";
import { idOf, placeOf, pointsOf, positionAt, sceneOf, selectedTokens } from "../../foundry/tokens.mjs";
import { length, report, t } from "../../foundry/words.mjs";
import { row, select } from "../controls/basic.mjs";
import { el } from "../dom.mjs";
import { openForm } from "../form.mjs";

/** @import { Drop, Place } from "../../core/ground/types" */

const LONGEST_LEAP_SPACES = 10;
const JUMP_PATIENCE_MS = 120_000;
const HEADINGS = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0], ne: [1, -1], se: [1, 1], sw: [-1, 1], nw: [-1, -1] };
const WAYS = /** @type {(keyof typeof HEADINGS)[]} */ (Object.keys(HEADINGS));

/** @type {(from: Place, to: Place) => import("../../foundry/movement.mjs").Traced} */
const walk = (from, to) => ({
  how: "walk",
  gm: false,
  automatic: true,
  waypoints: [from, to].map((place) => ({ ...place, gait: "walk" })),
});

/**
 * @param {TokenDocument} token
 * @param {Place} from
 * @param {number[]} way
 * @param {number} spaces
 * @returns {Place}
 */
function placeAlong(token, from, [east, south], spaces) {
  const pixels = (spaces * sceneOf(token).grid.size) / Math.max(Math.abs(east), Math.abs(south));
  const { x, y } = token.getSnappedPosition(
    positionAt(token, { ...from, x: from.x + east * pixels, y: from.y + south * pixels }),
  );
  return { ...from, x: Math.round(x), y: Math.round(y) };
}

/** @type {(token: TokenDocument, drop: Drop) => string} */
const depthOf = (token, { start, floor }) => length(start.elevation - (floor?.height ?? 0), sceneOf(token).grid.units);

/**
 * @param {TokenDocument} token
 * @param {Place} edge
 * @param {(Place & { action?: string })[]} waypoints
 * @param {{ run?: number, deliberate?: boolean }} [how]
 */
async function goOn(token, edge, waypoints, how = {}) {
  if (game.paused) throw new Refusal(t("Error.paused"));
  if (!samePlace(placeOf(token), edge)) throw new Refusal(t("Error.leftEdge", { name: token.name }));
  const stops = waypoints.map(({ level, ...stop }) => ({ ...stop, ...(level === undefined ? {} : { level }) }));
  await token.move(stops, { method: "dragging", ...{ [AT_EDGE]: how } });
}

/**
 * @param {TokenDocument} token
 * @param {Drop} drop
 * @param {number} run How far it ran to get there.
 */
export async function askAtEdge(token, drop, run) {
  const { start, back, floor } = drop;
  const far = placeAlong(token, back, [start.x - back.x, start.y - back.y], LONGEST_LEAP_SPACES);
  const found = gapOf(token, walk(back, far));
  // With no rule or no score, any jump would be let across, so none is offered.
  const reach = found && (await requestLeap(token).catch(() => null));
  const gap = reach ? found : undefined;
  const { units } = sceneOf(token).grid;
  const { actions } = CONFIG.Token.movement;
  const by = (/** @type {string} */ action) => (action in actions ? { action } : {});
  const foot = { ...start, elevation: floor?.height ?? 0, level: floor?.level ?? start.level, ...by("climb") };
  const sizes = {
    height: depthOf(token, drop),
    width: length(gap?.width ?? 0, units),
    reach: length(reach ? reachOf(reach, run) : 0, units),
  };
  /** @type {[string, () => unknown][]} */
  const leap = gap ? [[t("Edge.leap"), () => goOn(token, back, [{ ...gap.farSide, ...by("jump") }], { run })]] : [];
  return openForm({
    title: t("Edge.title", { name: token.name }),
    about: JSON.stringify([idOf(token), start]),
    content: [el("p", {}, t(gap ? "Edge.gap" : "Edge.drop", sizes))],
    actions: [
      [t("Edge.stay"), () => {}],
      ...leap,
      [t("Edge.climb"), () => goOn(token, back, [{ ...start, ...by("climb") }, foot])],
      [t("Edge.jump"), () => goOn(token, back, [start], { deliberate: true })],
    ],
  }).answer;
}

/**
 * The drops beside a token that it knows of, with no wall between.
 * @param {TokenDocument} token
 */
function dropsBeside(token) {
  const from = placeOf(token);
  const { walls } = terrainOf(sceneOf(token));
  const drops = WAYS.flatMap((way) => {
    const to = placeAlong(token, from, HEADINGS[way], Math.ceil(token._source.width));
    const { drop, doubt } = traceMove(token, walk(from, to));
    const isOpen = drop && !walls.block(pointsOf(token, from)[0], pointsOf(token, drop.start)[0], from);
    return drop?.floor && isOpen && !doubt && !drop.floor.hidden ? [{ way, drop }] : [];
  });
  return drops.filter(
    ({ drop }, index) => !drops.slice(0, index).some((other) => samePlace(other.drop.start, drop.start)),
  );
}

/** A player's token jumps from where it hangs or flies, or over the edge that it stands at. */
export async function jumpDown() {
  const [token] = selectedTokens();
  if (!token) throw new Refusal(t("Error.selectToken"));
  const edge = placeOf(token);
  const { height } = footingOf(token);
  const drops = height || !isAutomatic(sceneOf(token)) ? [] : dropsBeside(token);
  if (!height && !drops.length) throw new Refusal(t("Error.noEdge", { name: token.name }));
  const options = drops.map(({ way, drop }) => {
    const onto = drop.floor?.surface === "water" ? "Edge.wayToWater" : "Edge.way";
    return { value: drop, label: t(onto, { way: t(`Compass.${way}.name`), height: depthOf(token, drop) }) };
  });
  const where = row(t("Edge.where"), select(options, drops[0]?.drop));
  const jump = () =>
    height
      ? void requestOfGm(token, { type: "jumpDown" }, JUMP_PATIENCE_MS).catch(report)
      : goOn(token, edge, [where.read().start], { deliberate: true });
  const fromAir = el("p", {}, t("Edge.drop", { height: length(height, sceneOf(token).grid.units) }));
  const action = t("Action.jumpDown");
  await openForm({
    title: action,
    about: idOf(token),
    content: [height ? fromAir : where.element],
    actions: [[action, jump]],
  }).answer;
}

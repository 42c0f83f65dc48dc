/** What a player does at an edge or a cliff: asked when their token is stopped there, or when they click Jump down. */

import { climbDcAt } from "../../core/ground/climbing.mjs";
import { canLongJump, reachOf } from "../../core/ground/gaps.mjs";
import { asPlayersSee, asSeen, isStep, ROUNDING, samePlace } from "../../core/ground/ground.mjs";
import { landingName } from "../../core/ground/landing-names.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { AT_EDGE, gapOf, sweepMove } from "../../foundry/movement.mjs";
import { requestLeap, requestOfGm } from "../../foundry/requests.mjs";
import { isAutomatic } from "../../foundry/scene-setup.mjs";
import { footingOf, terrainOf } from "../../foundry/terrain.mjs";
import {
  idOf,
  placeOf,
  pointsOf,
  positionAt,
  publicName,
  sceneOf,
  selectedTokens,
  tokensUnder,
} from "../../foundry/tokens.mjs";
import { length, report, t } from "../../foundry/words.mjs";
import { row, select } from "../controls/basic.mjs";
import { el } from "../dom.mjs";
import { openForm } from "../form.mjs";
import { besideToken } from "../map-overlay.mjs";

/** @import { Drop, Place } from "../../core/ground/types" */

const LONGEST_LEAP_SPACES = 10;
const JUMP_TIMEOUT_MS = 120_000;
export const AS_SEEN = { asPlayersSee: true, meetsWalls: true };
const HEADINGS = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0], ne: [1, -1], se: [1, 1], sw: [-1, 1], nw: [-1, -1] };
const WAYS = /** @type {(keyof typeof HEADINGS)[]} */ (Object.keys(HEADINGS));

/** The hooks after which an open question may be out of date. */
const CHANGES = /** @type {const} */ ([
  "updateToken",
  "deleteToken",
  "createRegion",
  "updateRegion",
  "deleteRegion",
  "createRegionBehavior",
  "updateRegionBehavior",
  "deleteRegionBehavior",
]);

/** @type {WeakMap<TokenDocument, { asked: string, panel: import("../../foundry/windows.mjs").Panel }>} */
const openQuestions = new WeakMap();

/** @type {(...route: Place[]) => import("../../foundry/movement.mjs").Swept} */
export const walk = (...route) => ({
  how: "walk",
  gm: false,
  automatic: true,
  waypoints: route.map((place) => ({ ...place, gait: "walk" })),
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
 * @param {{ run?: number, deliberate?: boolean, climbs?: boolean }} [how]
 */
async function moveFromEdge(token, edge, waypoints, how = {}) {
  if (game.paused) throw new Refusal(t("Error.paused"));
  if (!samePlace(placeOf(token), edge)) throw new Refusal(t("Error.leftEdge", { name: token.name }));
  const stops = waypoints.map(({ level, ...stop }) => ({ ...stop, ...(level === undefined ? {} : { level }) }));
  await token.move(stops, { method: "dragging", ...{ [AT_EDGE]: how } });
}

/**
 * The waypoint data for a movement action, or nothing if the game system has removed that action.
 * @type {(action: string) => { action?: string }}
 */
const by = (action) => (action in CONFIG.Token.movement.actions ? { action } : {});

/** @type {(token: TokenDocument, from: Place, way: Place[]) => Promise<void>} */
export const climb = (token, from, way) =>
  moveFromEdge(
    token,
    from,
    way.map((place) => ({ ...place, ...by("climb") })),
    { climbs: true },
  );

/**
 * Shows a question until the token leaves `place` or the ground changes. The arrow keys still move the token meanwhile.
 * @param {TokenDocument} token
 * @param {Place} place
 * @param {{ title: string, text: string, choices: [string, () => unknown][] }} question
 */
async function askWhileAt(token, place, { title, text, choices }) {
  const isThere = () => token._source.x === place.x && token._source.y === place.y;
  const asked = JSON.stringify([place, text, choices.map(([label]) => label)]);
  const earlier = openQuestions.get(token);
  if (earlier?.asked === asked || !isThere()) return;
  void earlier?.panel.close();
  const { panel, answer } = openForm({
    title,
    content: [el("p", {}, text)],
    actions: [[t("Edge.stay"), () => {}], ...choices],
    leavesKeys: true,
    position: besideToken(token),
  });
  openQuestions.set(token, { asked, panel });
  const { solids } = terrainOf(sceneOf(token));
  const closeIfOutdated = () => {
    const scene = token.parent;
    const stands = scene?.tokens.get(idOf(token)) === token && isThere() && terrainOf(sceneOf(token)).solids === solids;
    if (!stands) void panel.close();
  };
  const hooks = CHANGES.map((name) => /** @type {const} */ ([name, Hooks.on(name, closeIfOutdated)]));
  await answer;
  for (const [name, id] of hooks) Hooks.off(name, id);
  if (openQuestions.get(token)?.panel === panel) openQuestions.delete(token);
}

/** @type {(text: string, token: TokenDocument, foot: Place, top: number) => string} */
function withClimbDc(text, token, foot, top) {
  const dc = climbDcAt(asPlayersSee(terrainOf(sceneOf(token))), { ...foot, points: pointsOf(token, foot) }, top);
  return dc === undefined ? text : t("Edge.withDc", { text, dc });
}

/**
 * The name of the token that this token would land on, if the player can see it.
 * @type {(token: TokenDocument, drop: Drop) => string | undefined}
 */
function nameBelow(token, { start, floor }) {
  const [below] = tokensUnder(token, { ...start, elevation: floor?.height ?? 0 }).filter(
    ({ object }) => object?.isVisible,
  );
  return below && publicName(below);
}

/** @type {(token: TokenDocument, foot: Place, top: Place) => Promise<void>} */
export function askAtCliff(token, foot, top) {
  const height = length(top.elevation - foot.elevation, sceneOf(token).grid.units);
  return askWhileAt(token, foot, {
    title: t("Edge.cliffTitle", { name: token.name }),
    text: withClimbDc(t("Edge.cliff", { height }), token, foot, top.elevation),
    choices: [[t("Edge.climbUp"), () => climb(token, foot, [{ ...foot, elevation: top.elevation }, top])]],
  });
}

/**
 * @param {TokenDocument} token
 * @param {Drop} drop On the ground as players see it.
 * @param {{ run: number, crawls: boolean | undefined }} approach `run` is how far it ran to get there.
 */
export async function askAtEdge(token, drop, { run, crawls }) {
  const { start, back, floor } = drop;
  const far = placeAlong(token, back, [start.x - back.x, start.y - back.y], LONGEST_LEAP_SPACES);
  const found = gapOf(token, { ...walk(back, far), crawls }, AS_SEEN);
  const bank = found && isStep(terrainOf(sceneOf(token)), found.rise) ? found : undefined;
  const isOpen = bank && !sweepMove(token, { ...walk(back, bank.farSide), staysUp: true }, AS_SEEN).stop;
  // Without a leap distance from the rules, any leap would succeed, so no leap is offered.
  const reach = isOpen ? await requestLeap(token).catch(() => null) : null;
  const gap = reach ? bank : undefined;
  const { units } = sceneOf(token).grid;
  const foot = { ...start, elevation: floor?.height ?? 0, level: floor?.level ?? start.level };
  const sizes = {
    height: depthOf(token, drop),
    width: length(gap?.width ?? 0, units),
    reach: length(reach ? reachOf(reach, run) : 0, units),
    run: length(reach?.withCheck?.runUp ?? 0, units),
  };
  const over = { ...start, elevation: back.elevation };
  const fallsShort = gap && reach && gap.width > reachOf(reach, run) + ROUNDING;
  const mayClear = (/** @type {number} */ after) =>
    gap && reach && canLongJump(terrainOf(sceneOf(token)), reach, gap, after);
  const label = t(!fallsShort ? "Edge.leap" : mayClear(run) ? "Edge.longJump" : "Edge.leapShort");
  const lacksRun = fallsShort && !mayClear(run) && mayClear(Infinity);
  const text = t(lacksRun ? "Edge.gapNeedsRun" : gap ? "Edge.gap" : "Edge.drop", sizes);
  const below = nameBelow(token, drop);
  const landing = landingName(terrainOf(sceneOf(token)), floor);
  /** @type {[string, () => unknown][]} */
  const leap = gap ? [[label, () => moveFromEdge(token, back, [{ ...gap.farSide, ...by("jump") }], { run })]] : [];
  return askWhileAt(token, back, {
    title: t("Edge.title", { name: token.name }),
    text: withClimbDc(landing ? t(`Below.${landing}`, { text }) : text, token, foot, back.elevation),
    choices: [
      ...leap,
      [t("Edge.climb"), () => climb(token, back, [over, foot])],
      [
        below ? t("Edge.jumpOnto", { name: below }) : t("Edge.jump"),
        () => moveFromEdge(token, back, [{ ...over, ...by("walk") }], { deliberate: true }),
      ],
    ],
  });
}

/**
 * The drops next to a token, except hidden pits and drops behind a wall.
 * @param {TokenDocument} token
 */
function dropsBeside(token) {
  const from = placeOf(token);
  const drops = WAYS.flatMap((way) => {
    const to = placeAlong(token, from, HEADINGS[way], Math.ceil(token._source.width));
    const { drop, doubt } = sweepMove(token, walk(from, to), AS_SEEN);
    return drop?.floor && !doubt ? [{ way, drop }] : [];
  });
  return drops.filter(
    ({ drop }, index) => !drops.slice(0, index).some((other) => samePlace(other.drop.start, drop.start)),
  );
}

/** The Jump down dialog. A player's token drops from where it hangs or flies, or jumps over an adjacent edge. */
export async function jumpDown() {
  const [token] = selectedTokens();
  if (!token) throw new Refusal(t("Error.selectToken"));
  const edge = placeOf(token);
  const { floor, airborne } = footingOf(token);
  const height = airborne && floor ? edge.elevation - (asSeen(floor)?.height ?? 0) : 0;
  const drops = height || !isAutomatic(sceneOf(token)) ? [] : dropsBeside(token);
  if (!height && !drops.length) throw new Refusal(t("Error.noEdge", { name: token.name }));
  const options = drops.map(({ way, drop }) => {
    const name = nameBelow(token, drop) ?? "";
    const onto = name ? "Edge.wayOnto" : drop.floor?.surface === "water" ? "Edge.wayToWater" : "Edge.way";
    return { value: drop, label: t(onto, { name, way: t(`Compass.${way}.name`), height: depthOf(token, drop) }) };
  });
  const where = row(t("Edge.where"), select(options, drops[0]?.drop));
  const jump = () =>
    height
      ? void requestOfGm(token, { type: "jumpDown" }, JUMP_TIMEOUT_MS).catch(report)
      : moveFromEdge(token, edge, [{ ...where.read().start, ...by("walk") }], { deliberate: true });
  const fromAir = el("p", {}, t("Edge.drop", { height: length(height, sceneOf(token).grid.units) }));
  const action = t("Action.jumpDown");
  await openForm({
    title: action,
    about: idOf(token),
    content: [height ? fromAir : where.element],
    actions: [[action, jump]],
  }).answer;
}

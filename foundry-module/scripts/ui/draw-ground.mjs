/** Draw ledge, Draw pit and Draw bridge: a region becomes ground, and the GM gives only a height. */

import { onFloor } from "../core/ground/ground.mjs";
import { areasMeeting, groundAround, reliefOf } from "../core/ground/relief.mjs";
import { GROUND_TYPE } from "../core/ids.mjs";
import { showMeasure } from "../core/measures.mjs";
import { Refusal } from "../core/refusal.mjs";
import { GroundBehavior, groundBehaviorOf, WITH_NESTED } from "../foundry/ground-behavior.mjs";
import { groundArea } from "../foundry/ground-sources.mjs";
import { followedFloor, footingOf, terrainOf } from "../foundry/terrain.mjs";
import { idOf } from "../foundry/tokens.mjs";
import { t } from "../foundry/words.mjs";
import { folded } from "./dom.mjs";
import { checkboxes, numberToType, readMeasure, row, surface, typed } from "./controls/basic.mjs";
import { lengthHint, sceneLength } from "./controls/length.mjs";
import { openForm } from "./form.mjs";
import { tellOfNested } from "./nested-ground.mjs";
import { slopeRows } from "./slope-rows.mjs";
import { trapRows } from "./trap-rows.mjs";

/** @import { Footing } from "../core/ground/types" */
/** @import { Services } from "../services" */
/** @typedef {typeof SHAPES[number]} Shape */

export const SHAPES = /** @type {const} */ (["ledge", "pit", "bridge"]);

/**
 * @param {Services} services
 * @param {Shape} shape
 * @param {RegionDocument[]} regions
 * @param {{ isNew?: boolean }} [how]
 * @returns {Promise<boolean | undefined>} Whether it was saved.
 */
export async function askForHeight(services, shape, regions, { isNew = false } = {}) {
  const scene = regions[0].parent;
  if (!scene) return undefined;
  const length = (/** @type {string} */ text) => readHeight(services, scene, text);
  const olds = regions.map((region) => valuesOf(scene, region, shape));
  /** @type {<Key extends keyof typeof olds[0]>(key: Key) => typeof olds[0][Key] | undefined} */
  const shared = (key) => (olds.every((old) => old[key] === olds[0][key]) ? olds[0][key] : undefined);
  const height = row(
    t(`Draw.${shape}`),
    typed(numberToType(shared("height")), length, { name: "height" }),
    `${t(`Draw.${shape}Hint`)} ${lengthHint(scene)}`,
  );
  const onto = row(t("Ground.FIELDS.surface.label"), surface(shared("surface"), t("Form.asTheMapSays")));
  const depth = row(
    t("Ground.FIELDS.depth.label"),
    typed(numberToType(shared("depth")), length),
    t("Ground.FIELDS.depth.hint"),
  );
  const ends = { low: shared("low"), high: shared("high"), uphill: shared("uphill") };
  const slope = slopeRows({ slope: shared("slope"), ladder: shared("ladder"), ...ends }, length);
  const within = regionsWithin(scene, regions);
  const options = within.map((inner) => ({ value: inner, label: inner.region.name }));
  const alsoMoved = row(t("Draw.alsoMove"), checkboxes(options, []), t("Draw.alsoMoveHint"));
  const trap = trapRows(services, scene, {
    extra: shared("extra"),
    eachRound: shared("eachRound"),
    saveDc: shared("saveDc"),
    hidden: shared("hidden"),
  });
  const readMore = () => ({
    ...trap.read(),
    surface: onto.read() ?? "",
    depth: depth.read() ?? null,
    ...slope.read(),
  });
  const shown = Object.entries(readMore());
  const make = async () => {
    // Stairs and ladders take their heights from the ground that they join.
    const { slope: isSlope, ladder: isLadder } = slope.read();
    const typedHeight = height.read() ?? (isSlope || isLadder ? 0 : undefined);
    if (typedHeight === undefined) throw new Refusal(t("Error.needHeight"));
    await trap.check();
    // Only what was edited is saved, so several regions each keep what they differ in.
    const edits = Object.entries(readMore()).filter(([, value], index) => value !== shown[index][1]);
    const relief = shape === "pit" ? -Math.abs(typedHeight) : typedHeight;
    const size = showMeasure({ value: shape === "pit" ? -relief : relief }, scene.grid.units);
    const kind = isLadder ? "ladder" : isSlope ? "slope" : shape;
    const name = t(`Draw.${kind}Name`, { height: size });
    const before = terrainOf(scene);
    /** @type {Map<RegionDocument, number>} */
    const rises = new Map();
    const footings = new Map(scene.tokens.map((token) => [token, footingOf(token)]));
    for (const region of regions.toSorted((a, b) => groundArea(b, 0).size - groundArea(a, 0).size)) {
      const from = shape === "bridge" ? 0 : groundAround(terrainOf(scene), groundArea(region, 0));
      const system = { ...Object.fromEntries(edits), overhead: shape === "bridge", height: from + relief };
      rises.set(region, system.height - (heightOf(region) ?? from));
      await makeGround(region, system, isNew || hasStockName(region) ? name : region.name);
    }
    await Promise.all(alsoMoved.read().map(({ region, outer }) => raise(region, rises.get(outer) ?? 0)));
    for (const region of regions) tellOfNested(region, before);
    await settleTokens(services, scene, footings);
    // Otherwise the next Draw button would remake this region instead of starting another.
    canvas.regions?.releaseAll();
    return true;
  };
  const more = folded(
    t("Form.more"),
    onto.element,
    depth.element,
    ...slope.elements,
    ...trap.elements,
    shape === "pit" && trap.hidden,
  );
  if (more && shown.some(([, value]) => value || value === 0)) more.setAttribute("open", "");
  return openForm({
    title: t(`Action.${shape}`),
    about: regions.map(idOf).join(" "),
    content: [height.element, shape === "pit" && trap.preset, within.length > 0 && alsoMoved.element, more],
    actions: [[t("Action.save"), make]],
  }).answer;
}

/**
 * What a region's form begins with. Its height is left out if the region is not yet of that shape.
 * @param {Scene} scene
 * @param {RegionDocument} region
 * @param {Shape} shape
 */
function valuesOf(scene, region, shape) {
  const terrain = terrainOf(scene);
  const area = [...terrain.solids, ...terrain.overheads.filter(({ bridge, reach }) => bridge || reach)].find(
    ({ id }) => id === region.id,
  );
  const relief = area && !area.bridge ? reliefOf(terrain, area) : NaN;
  const heights = {
    ledge: relief >= 0 ? relief : undefined,
    pit: relief <= 0 ? Math.abs(relief) : undefined,
    bridge: area?.bridge ? area.height : undefined,
  };
  return { ...area, height: heights[shape] };
}

/** @param {RegionDocument} region Whether its name is Foundry's, or one that we gave it. */
const hasStockName = ({ name }) =>
  /^Region( \(\d+\))?$/.test(name) ||
  SHAPES.some((shape) => {
    const start = t(`Draw.${shape}Name`, { height: "" });
    return name.startsWith(start) && /^-?\d/.test(name.slice(start.length));
  });

/**
 * @param {Services} services
 * @param {Scene} scene
 * @param {string} text
 */
function readHeight(services, scene, text) {
  const sign = /^[-\u2212]/.test(text) ? -1 : 1;
  return sign * sceneLength(services, scene, readMeasure(sign < 0 ? text.slice(1) : text));
}

/**
 * The other ground that lies wholly in some regions, each with the region that it lies in.
 * @param {Scene} scene
 * @param {RegionDocument[]} regions
 */
function regionsWithin(scene, regions) {
  const found = regions.flatMap((outer) =>
    areasMeeting(terrainOf(scene), groundArea(outer, 0)).flatMap(({ area, isWithin }) => {
      const region = scene.regions.get(area.id);
      return isWithin && region && !regions.includes(region) ? { region, outer } : [];
    }),
  );
  return [...new Map(found.map((each) => [each.region, each])).values()];
}

/** @param {RegionDocument} region */
function heightOf(region) {
  const system = groundBehaviorOf(region)?.system;
  return system instanceof GroundBehavior ? system.height : undefined;
}

/** @type {(region: RegionDocument, by: number) => Promise<unknown>} */
async function raise(region, by) {
  const behavior = groundBehaviorOf(region);
  if (!by || !(behavior?.system instanceof GroundBehavior)) return;
  const { height, low, high } = behavior.system;
  const system = { height: height + by, low: low === null ? null : low + by, high: high === null ? null : high + by };
  await behavior.update({ system }, Object({ ...WITH_NESTED }));
}

/**
 * @param {RegionDocument} region
 * @param {{ height: number, overhead: boolean }} system
 * @param {string} name
 */
async function makeGround(region, system, name) {
  const behavior = groundBehaviorOf(region);
  const options = () => Object({ ...WITH_NESTED });
  await Promise.all([
    behavior
      ? behavior.update({ system, disabled: false }, options())
      : region.createEmbeddedDocuments(
          "RegionBehavior",
          [{ name: t("Ground.name"), type: GROUND_TYPE, system }],
          options(),
        ),
    name !== region.name && region.update({ name }, options()),
  ]);
}

/**
 * Those who stood on ground go with it, unharmed. One who is under a bridge stays there.
 * @param {Services} services
 * @param {Scene} scene
 * @param {Map<TokenDocument, Footing>} footings As they were before the edit.
 */
async function settleTokens(services, scene, footings) {
  const places = [...footings].flatMap(([token, before]) => {
    const now = footingOf(token);
    const isAsBefore = now.floor?.height === before.floor?.height && now.floor?.id === before.floor?.id;
    if (isAsBefore || now.onCover || (before.airborne && !now.inside)) return [];
    const floor = followedFloor(token, before, now);
    return floor && floor.height !== now.place.elevation ? [[idOf(token), onFloor(now.place, floor)]] : [];
  });
  if (places.length) await services.submit({ type: "place", scene: idOf(scene), places: Object.fromEntries(places) });
}

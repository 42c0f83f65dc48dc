/** Draw ledge, Draw pit and Draw bridge: a region becomes ground, and the GM gives only a height. */

import { onFloor } from "../core/ground/ground.mjs";
import { groundAround, reliefOf } from "../core/ground/relief.mjs";
import { GROUND_TYPE } from "../core/ids.mjs";
import { showMeasure } from "../core/measures.mjs";
import { Refusal } from "../core/refusal.mjs";
import { groundBehaviorOf, WITH_NESTED } from "../foundry/ground-behavior.mjs";
import { groundArea } from "../foundry/ground-sources.mjs";
import { followedFloor, footingOf, terrainOf } from "../foundry/terrain.mjs";
import { idOf } from "../foundry/tokens.mjs";
import { t } from "../foundry/words.mjs";
import { folded } from "./dom.mjs";
import { checkbox, numberToType, readMeasure, row, surface, typed } from "./controls/basic.mjs";
import { lengthHint, sceneLength } from "./controls/length.mjs";
import { openForm } from "./form.mjs";
import { moveNested } from "./nested-ground.mjs";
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
  const slope = row(t("Ground.FIELDS.slope.label"), checkbox(!!shared("slope")), t("Ground.FIELDS.slope.hint"));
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
    slope: slope.read(),
  });
  const shown = Object.entries(readMore());
  const make = async () => {
    const typedHeight = height.read();
    if (typedHeight === undefined) throw new Refusal(t("Error.needHeight"));
    await trap.check();
    // Only what was edited is saved, so several regions each keep what they differ in.
    const edits = Object.entries(readMore()).filter(([, value], index) => value !== shown[index][1]);
    const relief = shape === "pit" ? -Math.abs(typedHeight) : typedHeight;
    const name = t(`Draw.${shape}Name`, {
      height: showMeasure({ value: shape === "pit" ? -relief : relief }, scene.grid.units),
    });
    const footings = new Map(scene.tokens.map((token) => [token, footingOf(token)]));
    for (const region of regions.toSorted((a, b) => groundArea(b, 0).size - groundArea(a, 0).size)) {
      const from = shape === "bridge" ? 0 : groundAround(terrainOf(scene), groundArea(region, 0));
      const system = { ...Object.fromEntries(edits), overhead: shape === "bridge", height: from + relief };
      await makeGround(scene, region, system, isNew || hasStockName(region) ? name : region.name);
    }
    await settleTokens(services, scene, footings);
    // Otherwise the next Draw button would remake this region instead of starting another.
    canvas.regions?.releaseAll();
    return true;
  };
  const more = folded(
    t("Form.more"),
    onto.element,
    depth.element,
    slope.element,
    ...trap.elements,
    shape === "pit" && trap.hidden,
  );
  if (more && shown.some(([, value]) => value)) more.setAttribute("open", "");
  return openForm({
    title: t(`Action.${shape}`),
    about: regions.map(idOf).join(" "),
    content: [height.element, shape === "pit" && trap.preset, more],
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
  const area = [...terrain.solids, ...terrain.overheads.filter(({ bridge }) => bridge)].find(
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
 * @param {Scene} scene
 * @param {RegionDocument} region
 * @param {{ height: number, overhead: boolean }} system
 * @param {string} name
 */
async function makeGround(scene, region, system, name) {
  const before = terrainOf(scene);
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
  await moveNested(region, before);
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
    const isAsBefore = now.floor?.height === before.floor?.height;
    if (isAsBefore || now.stance === "ground" || (before.airborne && !now.inside)) return [];
    const floor = followedFloor(token, before, now);
    return floor ? [[idOf(token), onFloor(now.place, floor)]] : [];
  });
  if (places.length) await services.submit({ type: "place", scene: idOf(scene), places: Object.fromEntries(places) });
}

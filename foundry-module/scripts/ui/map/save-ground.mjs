/** Writes ground that the GM has drawn or edited, and keeps the tokens on it standing. */

import { kindOfGround } from "../../core/ground/kinds.mjs";
import { groundAround } from "../../core/ground/relief.mjs";
import { GROUND_TYPE, MODULE_ID, randomId } from "../../core/ids.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { flagUpdate, newFlags } from "../../foundry/flags.mjs";
import { groundBehaviorOf, WITH_NESTED } from "../../foundry/ground-behavior.mjs";
import { groundOf, looksOf, PICKED_KIND, updateLooks } from "../../foundry/ground-regions.mjs";
import { groundArea } from "../../foundry/region-areas.mjs";
import { openWalls, planOpening, RIM, rimRecordOf } from "../../foundry/rim-walls.mjs";
import { terrainOf } from "../../foundry/terrain.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { notify, t } from "../../foundry/words.mjs";
import { postGroundCard } from "./ground-card.mjs";
import { tellOfNested } from "./nested-ground.mjs";
import { withTokensSettled } from "./settling.mjs";

/** @import { GroundKind } from "../../core/ground/kinds.mjs" */
/** @import { RimWall } from "../../core/ground/rims.mjs" */
/** @import { GroundArea } from "../../core/ground/types" */
/** @import { Services } from "../../services" */
/** @import { TypedHeight } from "./height-rows.mjs" */

/**
 * An area that is to become ground. If it has no region, a region is created with the area's id.
 * @typedef {{ area: GroundArea, region?: RegionDocument, isNew: boolean }} Plot
 */

/**
 * @typedef {object} GroundEdit
 * @property {GroundKind | undefined} kind Undefined keeps each region's kind.
 * @property {TypedHeight | undefined} height
 * @property {object} system The behaviour's other fields.
 * @property {boolean} isOff
 * @property {RimWall[][]} rims For each plot, the walls to open.
 * @property {{ region: RegionDocument, outer: Plot }[]} [alsoMoved]
 */

const options = () => Object({ ...WITH_NESTED });

/**
 * @param {Services} services
 * @param {Scene} scene
 * @param {Plot[]} plots
 * @param {GroundEdit} edit
 * @returns {Promise<{ region: RegionDocument, card: ChatMessage | undefined }[]>}
 */
export async function saveGround(services, scene, plots, edit) {
  if (!game.scenes.has(idOf(scene))) throw new Refusal(t("Error.sceneGone"));
  if (plots.some(({ region }) => region && !scene.regions.has(idOf(region)))) throw new Refusal(t("Error.regionGone"));
  const before = terrainOf(scene);
  const saved = await withTokensSettled(services, scene, async () => {
    const results = [];
    // Save outer regions first, because an inner region's height may be relative to them.
    for (const plot of plots.toSorted((a, b) => b.area.size - a.area.size))
      results.push(await savePlot(scene, plot, edit, edit.rims[plots.indexOf(plot)] ?? []));
    return results;
  });
  for (const { region } of saved) tellOfNested(region, before);
  if (plots.some(({ isNew }) => isNew) && (game.paused || !scene.active))
    notify("info", t(scene.active ? "Draw.paused" : "Draw.inactive"));
  // Otherwise the next click on Draw ground would edit this region, and not start another.
  canvas.regions?.releaseAll();
  return saved;
}

/** @type {(scene: Scene, plot: Plot, edit: GroundEdit, rim: RimWall[]) => Promise<{ region: RegionDocument, card: ChatMessage | undefined }>} */
async function savePlot(scene, plot, { kind, height: typed, system: fields, isOff, alsoMoved = [] }, rim) {
  const around = groundAround(terrainOf(scene), plot.area);
  const was = groundOf(plot.region)?.system.height ?? around;
  const height = !typed ? was : "relief" in typed ? around + typed.relief : typed.elevation;
  const system = { ...fields, height };
  const change = { system, ...(kind ? { disabled: isOff, flags: { [MODULE_ID]: { [PICKED_KIND]: kind } } } : {}) };
  const behavior = { name: t("Ground.name"), type: GROUND_TYPE, ...change };
  const card = randomId();
  const walls = planOpening(scene, rim);
  const hasCard = !plot.region || walls.some(({ id }) => scene.walls.get(id)?.move);
  const record = { region: plot.area.id, walls, cards: hasCard ? [card] : [] };

  const region = plot.region ?? (await createRegion(scene, plot.area, behavior, record, height - around));
  if (plot.region) {
    const old = groundBehaviorOf(region);
    await (old
      ? old.update(Object(change), options())
      : region.createEmbeddedDocuments("RegionBehavior", [Object(behavior)], options()));
    await Promise.all([updateLooks(region, options(), plot.isNew), walls.length && addToRecord(region, record)]);
  }
  const moved = alsoMoved.filter(({ outer }) => outer === plot);
  await Promise.all(moved.map(({ region }) => raise(region, height - was)));
  const opened = await openWalls(scene, walls);
  return { region, card: hasCard ? await postGroundCard(card, region, { opened, isNew: plot.isNew }) : undefined };
}

/** @type {(region: RegionDocument, added: import("../../foundry/rim-walls.mjs").RimRecord) => Promise<unknown>} */
function addToRecord(region, added) {
  const { walls, cards } = rimRecordOf(region);
  const kept = walls.filter(({ id }) => !added.walls.some((each) => each.id === id));
  return region.update(
    flagUpdate(RIM, { region: region.id, walls: [...kept, ...added.walls], cards: [...cards, ...added.cards] }),
    options(),
  );
}

/** @type {(services: Services, region: RegionDocument, rim: RimWall[]) => Promise<unknown>} */
export async function openRim(services, region, rim) {
  const plots = [{ region, area: groundArea(region, 0), isNew: false }];
  const edit = { kind: undefined, height: undefined, system: {}, isOff: false, rims: [rim] };
  return region.parent && saveGround(services, region.parent, plots, edit);
}

/**
 * Creates a region and its behaviour in one write, so that Foundry's Ctrl+Z undoes both.
 * @param {Scene} scene
 * @param {GroundArea} area
 * @param {{ system: { height: number }, disabled?: boolean, flags?: Record<string, Record<string, string>> }} behavior
 * @param {object} record
 * @param {number} relief
 * @returns {Promise<RegionDocument>}
 */
async function createRegion(scene, { id, outlines, levels }, behavior, record, relief) {
  const { system, disabled = false, flags } = behavior;
  const kind = kindOfGround(Object(system), { relief, isOff: disabled, picked: flags?.[MODULE_ID][PICKED_KIND] });
  const data = {
    _id: id,
    ...looksOf(scene, kind, system),
    shapes: outlines.map((points) => ({ type: "polygon", points })),
    ...(levels.length ? { levels } : {}),
    behaviors: [behavior],
    flags: newFlags(RIM, record),
  };
  await scene.createEmbeddedDocuments("Region", [Object(data)], { ...options(), keepId: true });
  const region = scene.regions.get(id);
  if (!region) throw new Refusal(t("Error.regionRefused"));
  return region;
}

/** @type {(region: RegionDocument, by: number) => Promise<unknown>} */
async function raise(region, by) {
  const { height, low, high } = groundOf(region)?.system ?? {};
  if (!by || height === undefined) return;
  const system = { height: height + by, low: low == null ? null : low + by, high: high == null ? null : high + by };
  await groundBehaviorOf(region)?.update({ system }, options());
  await updateLooks(region, options());
}

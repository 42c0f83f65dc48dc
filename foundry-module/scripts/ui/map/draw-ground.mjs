/** Draw ground: the form in which a region, or an area that was filled from walls, becomes ground of some kind. */

import { floorsAt } from "../../core/ground/ground.mjs";
import { KIND_NAMES, recipeOf } from "../../core/ground/kinds.mjs";
import { offset, sidesOf, stretchesOf } from "../../core/ground/outlines.mjs";
import { areasMeeting, groundAround } from "../../core/ground/relief.mjs";
import { withShape } from "../../core/ground/slope-ends.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { groundOf } from "../../foundry/ground-regions.mjs";
import { wallHeightOf } from "../../foundry/other-modules.mjs";
import { groundArea } from "../../foundry/region-areas.mjs";
import { blocking, rimOf } from "../../foundry/rim-walls.mjs";
import { terrainOf } from "../../foundry/terrain.mjs";
import { length, t } from "../../foundry/words.mjs";
import { checkbox, checkboxes, row, select } from "../controls/basic.mjs";
import { el, folded } from "../dom.mjs";
import { openForm } from "../form.mjs";
import { previewOn } from "./ground-preview.mjs";
import { heightRows, readIfValid } from "./height-rows.mjs";
import { kindRows } from "./kind-rows.mjs";
import { remarksOn } from "./remarks.mjs";
import { saveGround } from "./save-ground.mjs";
import { sideRows } from "./side-rows.mjs";

/** @import { GroundKind } from "../../core/ground/kinds.mjs" */
/** @import { RimWall } from "../../core/ground/rims.mjs" */
/** @import { GroundArea, Terrain } from "../../core/ground/types" */
/** @import { Services } from "../../services" */
/** @import { Plot } from "./save-ground.mjs" */

/** @type {import("./kind-rows.mjs").Field[]} */
const FIELDS = [
  "surface",
  "depth",
  "extra",
  "eachRound",
  "saveDc",
  "climbDc",
  "hidden",
  "resets",
  "low",
  "high",
  "uphill",
];

/** The behaviour fields that are reset when the kind changes. */
const RESET_FIELDS = {
  overhead: false,
  slope: false,
  ladder: false,
  hidden: false,
  resets: false,
  low: null,
  high: null,
  uphill: null,
};

/** @type {(services: Services, regions: RegionDocument[], how?: { isNew?: boolean }) => Promise<boolean | undefined>} */
export async function editGround(services, regions, { isNew = false } = {}) {
  const scene = regions[0].parent;
  const plots = regions.map((region) => ({ region, area: groundArea(region, 0), isNew }));
  return scene ? askForGround(services, scene, plots) : undefined;
}

/**
 * @param {Services} services
 * @param {Scene} scene
 * @param {Plot[]} plots
 * @param {object} [how]
 * @param {boolean} [how.isWalledAround] Whether the area is enclosed by walls alone, which are then likely its rim.
 * @param {string} [how.otherAction] The label of a second button.
 * @returns {Promise<boolean | undefined>} True if it was saved, false for the second button, and undefined if it was closed.
 */
export async function askForGround(services, scene, plots, { isWalledAround = false, otherAction } = {}) {
  const terrain = terrainOf(scene);
  const olds = plots.map(({ region }) => groundOf(region));
  /** @type {<T>(values: T[]) => T | undefined} */
  const shared = (values) => (values.every((value) => value === values[0]) ? values[0] : undefined);
  const oldKind = shared(olds.map((old) => old?.kind));
  const around = shared(plots.map(({ area }) => groundAround(terrain, area)));
  const oldFields = Object.fromEntries(FIELDS.map((name) => [name, shared(olds.map((old) => old?.system[name]))]));

  const kinds = KIND_NAMES.map((value) => ({ value, label: t(`GroundKind.${value}.name`) }));
  const firstKind = oldKind ?? olds[0]?.kind ?? "ledge";
  const picker = row(t("Draw.kind"), select(kinds, firstKind), t(`GroundKind.${firstKind}.hint`));
  const heights = heightRows(services, scene, { around, elevation: shared(olds.map((old) => old?.system.height)) });
  const fields = kindRows(services, scene, { ...oldFields, closed: oldKind === "trapdoor" ? olds[0]?.isOff : true });
  const shownAtFirst = fields.read(firstKind);
  const rimsNow = () => plots.map(({ area }) => rimOf(scene, area.levels, sidesOf(area.outlines)));
  const rims = rimsNow();
  const closed = blocking(scene, rims.flat());
  // A see-through wall beside a pit that was drawn by hand is more likely a window or bars than its rim.
  const isSurelyRim = (/** @type {GroundKind} */ kind) =>
    olds.every((old) => !old) &&
    (isWalledAround || ((kind === "ledge" || !plots[0].region) && closed.every(({ wall }) => wall.isSeeThrough)));
  const sides = sideRows(scene, plots, rims);
  const opening = checkbox(isSurelyRim(firstKind));
  const opens = row(t("Draw.openWalls", { count: closed.length }), opening, t("Draw.openWallsHint"));
  const staysShut = (/** @type {RimWall} */ each) => recipeOf(kind).lies === "above" && sides.staysShut(each);
  const hasRim = () => recipeOf(kind).lies !== "joined" && !recipeOf(kind).fields.overhead;
  const within = regionsWithin(scene, plots);
  const options = within.map((inner) => ({ value: inner, label: inner.region.name }));
  const alsoMoved = row(t("Draw.alsoMove"), checkboxes(options, []), t("Draw.alsoMoveHint"));

  const main = el("div", { class: "hl-rows" });
  const more = el("div", { class: "hl-rows" });
  const summary = el("p", { class: "hl-summary", role: "status" });
  const preview = previewOn(scene);
  let kind = firstKind;
  const layOut = () => {
    const { lies } = recipeOf(kind);
    const likely = { level: around, above: likelyElevation(scene, plots[0].area, kind, rims[0]) };
    const { own, more: others } = fields.rowsFor(kind);
    const heightElements = heights.rowsFor(lies, lies === "level" || lies === "above" ? likely[lies] : undefined);
    main.replaceChildren(...heightElements, ...own, ...(closed.length && hasRim() ? [opens.element] : []));
    if (lies === "above" && hasRim()) opens.element.after(...sides.elements);
    more.replaceChildren(...others);
    picker.element.querySelector(".hint")?.replaceChildren(t(`GroundKind.${kind}.hint`));
  };
  const showPreview = () => {
    const { low, high, uphill } = readIfValid({ read: () => fields.read(kind) }) ?? {};
    const typed = { low: low ?? undefined, high: high ?? undefined, uphill: uphill ?? undefined };
    const areas = plots.map(({ area }, index) => {
      const height = olds[index]?.kind === kind ? olds[index].system.height : groundAround(terrain, area);
      return withShape(terrain, { ...area, ...recipeOf(kind).fields, ...typed, height });
    });
    const isCollapsed = kind !== "trapdoor" && olds.some((old) => old?.isOff);
    const opened = hasRim() && opens.read() ? closed.flatMap((each) => (staysShut(each) ? [] : each.parts)) : [];
    for (const element of sides.elements) element.hidden = !opens.read();
    const shut = hasRim() && opens.read() && closed.some(staysShut) ? [t("Draw.sidesShut")] : [];
    summary.textContent = [...remarksOn(scene, kind, areas[0], isCollapsed), ...shut].join(" ");
    summary.hidden = !summary.textContent;
    preview.show(areas, opened);
  };
  picker.element.addEventListener("input", () => {
    fields.changeKind(kind, picker.read());
    if (opens.read() === isSurelyRim(kind)) Object.assign(opening.element, { checked: isSurelyRim(picker.read()) });
    kind = picker.read();
    layOut();
  });
  layOut();
  showPreview();

  const save = async () => {
    const { lies, fields: fixed } = recipeOf(kind);
    const isSameKind = kind === firstKind && olds.every(Boolean);
    const keepsHeights = isSameKind && (lies === "joined" || !heights.isEdited);
    const height = keepsHeights ? undefined : lies === "joined" ? { relief: 0 } : heights.read();
    if (!keepsHeights && !height) throw new Refusal(t("Error.needHeight"));
    if (height && lies === "below") for (const { area } of plots) refuseUnlessBelow(scene, terrain, area, height);
    await fields.check(kind);
    // Save only edited fields, so that several regions keep their differing values.
    const edits = Object.entries(fields.read(kind)).filter(
      ([name, value]) => !isSameKind || value !== Object(shownAtFirst)[name],
    );
    const system = { ...(isSameKind ? {} : { ...RESET_FIELDS, ...fixed }), ...Object.fromEntries(edits) };
    const isOff = kind === "trapdoor" && fields.isClosed();
    // Walls may have been edited while the form was open. A rim that is open already is recorded too.
    const isWanted = (/** @type {RimWall} */ each) =>
      (closed.length && opens.read() && !staysShut(each)) || !blocking(scene, [each]).length;
    const rimsToOpen = hasRim() && (opens.read() || !closed.length) ? rimsNow().map((rim) => rim.filter(isWanted)) : [];
    const edit = { kind: isSameKind && !oldKind ? undefined : kind, height, system, isOff, rims: rimsToOpen };
    await saveGround(services, scene, plots, { ...edit, alsoMoved: alsoMoved.read() });
    return true;
  };
  const fold = folded(t("Form.more"), more);
  const hasMore = [...more.querySelectorAll("input")].some(({ value }) => value);
  if (hasMore) fold?.setAttribute("open", "");
  /** @type {[string, () => boolean | Promise<boolean>][]} */
  const actions = [[t("Action.save"), save]];
  if (otherAction) actions.push([otherAction, () => false]);
  const { answer } = openForm({
    title: t("Action.drawGround"),
    about: plots.map(({ area }) => area.id).join(" "),
    content: [picker.element, main, summary, within.length > 0 && alsoMoved.element, fold],
    actions,
    changed: showPreview,
    position: preview.placeBeside(),
  });
  return answer.finally(preview.remove);
}

/** @type {(scene: Scene, terrain: Terrain, area: GroundArea, height: import("./height-rows.mjs").TypedHeight) => void} */
function refuseUnlessBelow({ grid }, terrain, area, height) {
  const around = groundAround(terrain, area);
  if (("relief" in height ? height.relief : height.elevation - around) >= 0)
    throw new Refusal(t("Error.pitNotBelow", { around: length(around, grid.units) }));
}

/**
 * Guesses the elevation of new ground: a bridge's highest bank, or otherwise the top of the rim's walls.
 * @type {(scene: Scene, area: GroundArea, kind: GroundKind, rim: RimWall[]) => number | undefined}
 */
function likelyElevation(scene, area, kind, rim) {
  const terrain = terrainOf(scene);
  if (kind !== "bridge") {
    const tops = rim.map(({ wall }) => wallHeightOf(scene.walls.get(wall.id) ?? { flags: {} }).top);
    // A terrace's rim also has the walls of the terrace above it.
    const common = [...Map.groupBy(tops, (top) => top)].filter(([, alike]) => alike.length >= tops.length / 4);
    const lowest = Math.min(...common.map(([top]) => top));
    return Number.isFinite(lowest) && lowest > groundAround(terrain, area) ? lowest : undefined;
  }
  const banks = stretchesOf(area, terrain.pixels).flatMap(
    ({ middle, outward }) =>
      floorsAt(terrain, offset(middle, outward, terrain.pixels / 2), area.levels[0]).at(0)?.height ?? [],
  );
  return new Set(banks).size > 1 ? Math.max(...banks) : undefined;
}

/**
 * The other ground regions that lie wholly inside the plots.
 * @type {(scene: Scene, plots: Plot[]) => { region: RegionDocument, outer: Plot }[]}
 */
function regionsWithin(scene, plots) {
  const found = plots.flatMap((outer) =>
    areasMeeting(terrainOf(scene), outer.area).flatMap(({ area, isWithin }) => {
      const region = scene.regions.get(area.id);
      return isWithin && region && groundOf(region) && !plots.some((plot) => plot.region === region)
        ? { region, outer }
        : [];
    }),
  );
  return [...new Map(found.map((each) => [each.region, each])).values()];
}

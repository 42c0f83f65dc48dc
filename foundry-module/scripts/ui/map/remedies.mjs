/** The buttons that fix the problems that Check scene finds. */

import { onFloor } from "../../core/ground/ground.mjs";
import { MODULE_ID } from "../../core/ids.mjs";
import { groundBehaviorOf, WITH_NESTED } from "../../foundry/ground-behavior.mjs";
import { PICKED_KIND, updateLooks } from "../../foundry/ground-regions.mjs";
import { blocking } from "../../foundry/rim-walls.mjs";
import { markSupported, saveSetup } from "../../foundry/scene-setup.mjs";
import { saveSetting, setting } from "../../foundry/settings.mjs";
import { footingOf } from "../../foundry/terrain.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { askForUnit } from "../dialogs/unit.mjs";
import { button } from "../dom.mjs";
import { editGround } from "./draw-ground.mjs";
import { findingsOf } from "./findings.mjs";
import { openRim } from "./save-ground.mjs";

/** @import { Services } from "../../services" */
/** @import { Code, Finding, Subject } from "./findings.mjs" */

const MOST_EDIT_BUTTONS = 4;

/** @type {(services: Services, scene: Scene, finding: Finding) => HTMLElement[]} */
export function remediesFor(services, scene, { code, subjects }) {
  // Look the subjects up again on each click. A button is redrawn only when the text changes, and the subjects may
  // change without it.
  const subjectsNow = () => findingsOf(services, scene).find((each) => each.code === code)?.subjects ?? [];
  const regionsIn = (/** @type {Subject[]} */ some) => some.flatMap(({ id }) => scene.regions.get(id ?? "") ?? []);
  const regions = () => regionsIn(subjectsNow());
  const tokens = () => subjectsNow().flatMap(({ id }) => scene.tokens.get(id ?? "") ?? []);
  const edits = regionsIn(subjects)
    .slice(0, MOST_EDIT_BUTTONS)
    .map((region) => button(t("Action.editGround", { name: region.name }), () => editGround(services, [region])));
  const makeRoofs = button(t("Action.makeRoof"), () => Promise.all(regions().map(makeRoof)));
  const openRims = async () => {
    for (const { id, rim = [] } of subjectsNow()) {
      const region = scene.regions.get(id ?? "");
      if (region && blocking(scene, rim).length) await openRim(services, region, rim);
    }
  };
  const hasRim = code === "walledOff" && subjects.some(({ rim }) => rim?.length);
  const switchOn = () =>
    Promise.all([saveSetup(scene, { off: false }), setting("automatic") || saveSetting("automatic", true)]);
  /** @type {Partial<Record<Code, HTMLElement[]>>} */
  const remedies = {
    off: [button(t("Action.switchOn"), switchOn)],
    walledOff: hasRim ? [button(t("Action.openWalls"), openRims)] : [],
    noEffect: edits,
    covered: edits,
    buried: edits,
    adrift: [...edits, makeRoofs],
    endsInAir: edits,
    notAPit: edits,
    unreadable: edits,
    endlessSlope: edits,
    building: [makeRoofs],
    regionHidden: [
      button(t("Action.showRegions"), () =>
        Promise.all(regions().map((each) => each.update(Object({ hidden: false })))),
      ),
    ],
    inside: [button(t("Action.setOnTop"), () => setOnFloors(services, scene, tokens()))],
    inAir: [
      button(t("Action.setDown"), () => setOnFloors(services, scene, tokens())),
      button(t("Action.markSupported"), () => markSupported(scene, tokens(), true)),
    ],
    unit: [button(t("Action.setUnit"), () => askForUnit(services, scene))],
    offersOnly: [button(t("Action.makeAutomatic"), () => saveSetup(scene, { importedFalls: true }))],
  };
  return remedies[code] ?? [];
}

/** @param {RegionDocument} region */
async function makeRoof(region) {
  const change = { system: { overhead: true }, flags: { [MODULE_ID]: { [PICKED_KIND]: "roof" } } };
  await groundBehaviorOf(region)?.update(Object(change), Object({ ...WITH_NESTED }));
  await updateLooks(region, { ...WITH_NESTED });
}

/** @type {(services: Services, scene: Scene, tokens: TokenDocument[]) => Promise<unknown>} */
function setOnFloors(services, scene, tokens) {
  const places = tokens.flatMap((token) => {
    const { place, floor } = footingOf(token);
    return floor ? [[idOf(token), onFloor(place, floor)]] : [];
  });
  return services.submit({ type: "place", scene: idOf(scene), places: Object.fromEntries(places) });
}

/** Marks regions as buildings, trees or shrubs, for parachute landings. */

import { HAZARD_TYPE } from "../../core/ids.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { HazardBehavior, HAZARDS } from "../../foundry/hazard-behavior.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { row, select } from "../controls/basic.mjs";
import { openForm } from "../form.mjs";

/** @param {RegionDocument} region */
const hazardOn = (region) => region.behaviors.find(({ system }) => system instanceof HazardBehavior);

/** @type {import("./draw-region.mjs").Ask} */
export function askForHazard(regions, { isNew }) {
  const kinds = HAZARDS.map((value) => ({ value, label: t(`Hazard.${value}`) }));
  const options = isNew ? kinds : [...kinds, { value: "", label: t("Hazard.none") }];
  const picker = select(options, Object(hazardOn(regions[0])?.system).kind ?? "trees");
  const kind = row(t("Hazard.FIELDS.kind.label"), picker, t("Hazard.FIELDS.kind.hint"));
  const mark = async (/** @type {RegionDocument} */ region) => {
    const behavior = hazardOn(region);
    const system = { kind: kind.read() };
    if (!system.kind) await behavior?.delete();
    else if (behavior) await behavior.update({ system, disabled: false });
    else
      await region.createEmbeddedDocuments("RegionBehavior", [{ name: t("Hazard.name"), type: HAZARD_TYPE, system }]);
    if (isNew) await region.update({ name: t(`Hazard.${system.kind}`) });
  };
  const save = async () => {
    if (regions.some((region) => !region.parent?.regions.has(idOf(region)))) throw new Refusal(t("Error.regionGone"));
    await Promise.all(regions.map(mark));
    canvas.regions?.releaseAll();
    return true;
  };
  const about = regions.map(idOf).join(" ");
  return openForm({
    title: t("Action.landingHazard"),
    about,
    content: [kind.element],
    actions: [[t("Action.save"), save]],
  }).answer;
}

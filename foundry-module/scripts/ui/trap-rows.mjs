/** The rows of Draw pit, ledge and bridge that make ground a trap, and Draw pit's presets for them. */

import { OBJECT_ID } from "../core/ids.mjs";
import { Refusal } from "../core/refusal.mjs";
import { MAX_DC } from "../foundry/ground-behavior.mjs";
import { setting } from "../foundry/settings.mjs";
import { show, t } from "../foundry/words.mjs";
import { checkbox, damage, numberToType, row, RowProblem, select, typed, typeInto } from "./controls/basic.mjs";

/** @import { Floor } from "../core/ground/types" */
/** @import { Services } from "../services" */
/** @typedef {Pick<Floor, "extra" | "eachRound" | "saveDc" | "hidden">} Trap */

/** @returns {{ label: string, value: Trap }[]} Starting points from D&D 5e, which the GM sees in the form and can change. */
const presets = () => [
  { label: t("Preset.plain"), value: {} },
  { label: t("Preset.spiked"), value: { extra: "2d10 piercing" } },
  { label: t("Preset.hidden"), value: { hidden: true } },
  { label: t("Preset.lava"), value: { extra: "10d10 fire", eachRound: "10d10 fire" } },
];

/** @param {string} text */
function readDc(text) {
  const dc = Number(text.replace(/^dc/i, ""));
  if (Number.isInteger(dc) && dc >= 0 && dc <= MAX_DC) return dc;
  throw new Refusal(t("Error.notWhole", { low: 0, high: MAX_DC }));
}

/**
 * @param {Services} services
 * @param {Scene} scene
 * @param {Trap} old
 */
export function trapRows(services, scene, old) {
  const controls = {
    extra: damage(old.extra),
    eachRound: damage(old.eachRound),
    saveDc: typed(numberToType(old.saveDc), readDc),
    hidden: checkbox(!!old.hidden),
  };
  /** @type {<T>(name: keyof Trap, control: import("./controls/basic.mjs").Control<T>) => import("./controls/basic.mjs").Control<T>} */
  const labelled = (name, control) => row(t(`Ground.FIELDS.${name}.label`), control, t(`Ground.FIELDS.${name}.hint`));
  const extra = labelled("extra", controls.extra);
  const eachRound = labelled("eachRound", controls.eachRound);
  const saveDc = labelled("saveDc", controls.saveDc);
  const hidden = labelled("hidden", controls.hidden);
  const preset = row(t("Preset.label"), select(presets(), undefined), t("Preset.hint"));
  preset.element.addEventListener("input", () => {
    const picked = preset.read();
    for (const name of /** @type {const} */ (["extra", "eachRound"]))
      typeInto(controls[name].element, picked[name] ?? "");
    Object.assign(controls.hidden.element, { checked: !!picked.hidden });
    extra.element.closest("details")?.setAttribute("open", "");
  });
  return {
    preset: preset.element,
    hidden: hidden.element,
    elements: [extra, eachRound, saveDc].map(({ element }) => element),
    read: () => ({
      extra: extra.read() ?? "",
      eachRound: eachRound.read() ?? "",
      saveDc: saveDc.read() ?? null,
      hidden: hidden.read(),
    }),
    /** Has the rules read the damage now, rather than at the first fall. */
    async check() {
      for (const { element, read } of [controls.extra, controls.eachRound].filter(({ read }) => read())) {
        const intent = { rules: setting("fallRules"), subject: OBJECT_ID, inputs: {}, extra: read() };
        await services.rehearse("event", scene, "hazard", intent).catch((error) => {
          if (error instanceof Refusal && error.field === "extra") throw new RowProblem(show(error.words), element);
        });
      }
    },
  };
}

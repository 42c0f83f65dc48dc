/** The rows of Draw ledge, pit and bridge that make ground a slope or a ladder. */

import { t } from "../foundry/words.mjs";
import { checkbox, numberToType, row, select, typed } from "./controls/basic.mjs";
import { el } from "./dom.mjs";

/** @import { GroundArea } from "../core/ground/types" */

const COMPASS = /** @type {const} */ (["n", "ne", "e", "se", "s", "sw", "w", "nw"]);

/** @type {(name: "slope" | "ladder" | "low" | "high" | "uphill") => [string, string]} */
const wordsFor = (name) => [t(`Ground.FIELDS.${name}.label`), t(`Ground.FIELDS.${name}.hint`)];

/**
 * @param {Pick<GroundArea, "slope" | "ladder" | "low" | "high" | "uphill">} old
 * @param {(text: string) => number} readElevation
 */
export function slopeRows(old, readElevation) {
  /** @type {<T>(name: Parameters<typeof wordsFor>[0], control: import("./controls/basic.mjs").Control<T>) => import("./controls/basic.mjs").Control<T>} */
  const labelled = (name, control) => row(wordsFor(name)[0], control, wordsFor(name)[1]);
  const ways = COMPASS.map((way, index) => ({ value: index * 45, label: t(`Compass.${way}.name`) }));
  const isOwnWay = old.uphill !== undefined && !ways.some(({ value }) => value === old.uphill);
  const options = [
    { value: /** @type {number | undefined} */ (undefined), label: t("Draw.workedOut") },
    ...ways,
    ...(isOwnWay ? [{ value: old.uphill, label: `${old.uphill}°` }] : []),
  ];
  const placeholder = t("Draw.workedOut");
  const slope = labelled("slope", checkbox(!!old.slope));
  const ladder = labelled("ladder", checkbox(!!old.ladder));
  const low = labelled("low", typed(numberToType(old.low), readElevation, { placeholder }));
  const high = labelled("high", typed(numberToType(old.high), readElevation, { placeholder }));
  const uphill = row(wordsFor("uphill")[0], select(options, old.uphill));
  const ends = el("div", { class: "hl-rows" }, low.element, high.element, uphill.element);
  const showEnds = () => void (ends.hidden = !slope.read());
  slope.element.addEventListener("input", showEnds);
  showEnds();
  return {
    elements: [ladder.element, slope.element, ends],
    read: () => ({
      slope: slope.read(),
      ladder: ladder.read(),
      low: low.read() ?? null,
      high: high.read() ?? null,
      uphill: uphill.read() ?? null,
    }),
  };
}

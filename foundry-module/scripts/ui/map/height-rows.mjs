/** Draw ground's height rows. The GM types either an elevation or a relative height, and the other is filled in. */

import { Refusal } from "../../core/refusal.mjs";
import { t } from "../../foundry/words.mjs";
import { numberToType, row, typed } from "../controls/basic.mjs";
import { elevationIn, lengthHint } from "../controls/length.mjs";

/** @import { Recipe } from "../../core/ground/kinds.mjs" */
/** @import { Services } from "../../services" */
/** @typedef {{ elevation: number } | { relief: number }} TypedHeight `relief` is above the ground around each region. */

const NAMES = /** @type {const} */ (["elevation", "high", "deep"]);

/** @param {number} value */
const rounded = (value) => Math.round(value * 1e6) / 1e6;

/**
 * @param {Services} services
 * @param {Scene} scene
 * @param {{ around: number | undefined, elevation: number | undefined }} old Undefined where the regions differ.
 */
export function heightRows(services, scene, { around, elevation: oldElevation }) {
  const read = (/** @type {string} */ text) => elevationIn(services, scene, text);
  const inputs = {
    elevation: typed("", read, { name: "height" }),
    high: typed("", read),
    deep: typed("", (text) => -Math.abs(read(text))),
  };
  const rows = {
    elevation: row(t("Draw.elevation"), inputs.elevation, `${t("Draw.elevationHint")} ${lengthHint(scene)}`),
    high: row(t("Draw.high"), inputs.high, t("Draw.highHint")),
    deep: row(t("Draw.deep"), inputs.deep, t("Draw.deepHint")),
  };
  /** @type {keyof typeof inputs | undefined} */
  let typedIn;
  const show = (/** @type {number | undefined} */ elevation, /** @type {number | undefined} */ relief) => {
    const values = {
      elevation,
      high: relief,
      deep: relief !== undefined && relief <= 0 ? Math.abs(relief) : undefined,
    };
    for (const name of NAMES) if (name !== typedIn) inputs[name].element.value = numberToType(values[name]);
  };
  const showElevation = (/** @type {number | undefined} */ elevation) =>
    show(elevation, elevation === undefined || around === undefined ? undefined : rounded(elevation - around));
  const follow = (/** @type {keyof typeof inputs} */ name) => {
    typedIn = name;
    const value = readIfValid(inputs[name]);
    if (name === "elevation") showElevation(value);
    else show(value === undefined || around === undefined ? undefined : rounded(around + value), value);
  };
  for (const name of NAMES) inputs[name].element.addEventListener("input", () => follow(name));
  showElevation(oldElevation);

  return {
    /**
     * The rows for a kind of ground, with the main field first.
     * @param {Recipe["lies"]} lies
     * @param {number | undefined} likely Shown until the GM types a height.
     */
    rowsFor(lies, likely) {
      if (lies === "joined") return [];
      const other = lies === "above" ? "high" : "deep";
      // When the kind changes, reuse a typed height as the depth, and vice versa.
      if (lies !== "level" && typedIn && typedIn !== "elevation" && typedIn !== other) {
        inputs[other].element.value = inputs[typedIn].element.value;
        follow(other);
      }
      if (!typedIn && oldElevation === undefined) showElevation(likely);
      // Beside water, "How deep" would be taken for the depth of the water.
      if (lies === "level") return [rows.elevation.element];
      const both = [rows.elevation.element, rows[other].element];
      return lies === "below" ? both.reverse() : both;
    },
    get isEdited() {
      return !!typedIn;
    },
    /** @returns {TypedHeight | undefined} */
    read() {
      const name = typedIn ?? "elevation";
      const value = rows[name].read();
      if (value === undefined) return undefined;
      return name === "elevation" ? { elevation: value } : { relief: value };
    },
  };
}

/**
 * Reads a control for a preview. Returns undefined for invalid or half-typed input.
 * @template T
 * @param {{ read: () => T }} control
 */
export function readIfValid({ read }) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

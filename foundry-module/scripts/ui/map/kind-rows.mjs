/** The rows of Draw ground that depend on the kind: a slope's ends, water's depth, and what makes a trap. */

import { SURFACES } from "../../core/ground/ground.mjs";
import { recipeOf } from "../../core/ground/kinds.mjs";
import { OBJECT_ID } from "../../core/ids.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { setting } from "../../foundry/settings.mjs";
import { show, t } from "../../foundry/words.mjs";
import { checkbox, damage, numberToType, readDc, row, RowProblem, select, surface, typed } from "../controls/basic.mjs";
import { elevationIn } from "../controls/length.mjs";
import { el } from "../dom.mjs";
import { ruleSet } from "../rule-sets.mjs";

/** @import { GroundKind, KindRow } from "../../core/ground/kinds.mjs" */
/** @import { GroundBehavior } from "../../foundry/ground-behavior.mjs" */
/** @import { Services } from "../../services" */
/** @import { Control } from "../controls/basic.mjs" */
/** @typedef {"surface" | "depth" | "extra" | "eachRound" | "saveDc" | "climbDc" | "hidden" | "resets" | "low" | "high" | "uphill"} Field */

export const COMPASS = /** @type {const} */ (["n", "ne", "e", "se", "s", "sw", "w", "nw"]);

/**
 * The rows that every kind has. They go under More unless the kind lists them as its own.
 * @type {("surface" | KindRow)[]}
 */
const FOR_ANY_KIND = ["surface", "depth", "extra", "eachRound", "saveDc", "climbDc"];

/** @param {number | null | undefined} uphill */
function direction(uphill) {
  const ways = COMPASS.map((way, index) => ({ value: index * 45, label: t(`Compass.${way}.name`) }));
  const own =
    uphill != null && !ways.some(({ value }) => value === uphill) ? [{ value: uphill, label: `${uphill}°` }] : [];
  const blank = { value: /** @type {number | null} */ (null), label: t("Draw.workedOut") };
  return select([blank, ...ways, ...own], uphill);
}

/**
 * The rules' error message for a damage formula, or undefined if there is none.
 * @type {(services: Services, scene: Scene, text: string) => Promise<string | undefined>}
 */
export const problemWithDamage = (services, scene, text) =>
  services
    .rehearse("event", scene, "hazard", { rules: setting("fallRules"), subject: OBJECT_ID, inputs: {}, extra: text })
    .then(
      () => undefined,
      (error) => (error instanceof Refusal && error.field === "extra" ? show(error.words) : undefined),
    );

/**
 * @param {Services} services
 * @param {Scene} scene
 * @param {Partial<Pick<GroundBehavior, Field>> & { closed?: boolean | undefined }} old
 */
export function kindRows(services, scene, old) {
  const elevation = (/** @type {string} */ text) => elevationIn(services, scene, text);
  const placeholder = t("Draw.workedOut");
  const controls = {
    surface: surface(old.surface, t("Scene.surface")),
    depth: typed(numberToType(old.depth), (text) => Math.abs(elevation(text))),
    extra: damage(old.extra),
    eachRound: damage(old.eachRound),
    saveDc: typed(numberToType(old.saveDc), readDc),
    climbDc: typed(numberToType(old.climbDc), readDc),
    hidden: checkbox(old.hidden),
    resets: checkbox(old.resets),
    low: typed(numberToType(old.low), elevation, { placeholder }),
    high: typed(numberToType(old.high), elevation, { placeholder }),
  };
  /** @type {<T>(name: keyof typeof controls, control: Control<T>) => Control<T>} */
  const labelled = (name, control) => row(t(`Ground.FIELDS.${name}.label`), control, t(`Ground.FIELDS.${name}.hint`));
  const low = row(t("Ground.FIELDS.low.label"), controls.low);
  const high = row(t("Ground.FIELDS.high.label"), controls.high);
  const uphill = row(t("Ground.FIELDS.uphill.label"), direction(old.uphill));
  const rows = {
    surface: labelled("surface", controls.surface),
    depth: labelled("depth", controls.depth),
    extra: labelled("extra", controls.extra),
    eachRound: labelled("eachRound", controls.eachRound),
    saveDc: labelled("saveDc", controls.saveDc),
    climbDc: labelled("climbDc", controls.climbDc),
    hidden: labelled("hidden", controls.hidden),
    resets: labelled("resets", controls.resets),
    closed: row(t("Draw.closed"), checkbox(old.closed ?? true), t("Draw.closedHint")),
    ends: { element: el("div", { class: "hl-rows" }, low.element, high.element, uphill.element) },
  };

  /**
   * Fills in a kind's preset values when it is picked, and clears them when it is unpicked.
   * @type {(kind: GroundKind, isPicked: boolean) => void}
   */
  const fillIn = (kind, isPicked) => {
    const { fields, damage } = recipeOf(kind);
    const preset = damage && ruleSet(services, setting("fallRules"))?.ground_damage?.[damage.of];
    if (damage)
      controls[damage.field].element.value = isPicked ? controls[damage.field].element.value || (preset ?? "") : "";
    if (fields.hidden) Object.assign(controls.hidden.element, { checked: isPicked });
    const selectedIndex = isPicked && fields.surface ? SURFACES.indexOf(fields.surface) + 1 : 0;
    if (fields.surface) Object.assign(controls.surface.element, { selectedIndex });
  };

  return {
    /** @type {(before: GroundKind | undefined, now: GroundKind) => void} */
    changeKind(before, now) {
      if (before) fillIn(before, false);
      fillIn(now, true);
    },
    /** @param {GroundKind} kind */
    rowsFor(kind) {
      const own = recipeOf(kind).rows;
      const more = FOR_ANY_KIND.filter((name) => !own.some((each) => each === name));
      return { own: own.map((name) => rows[name].element), more: more.map((name) => rows[name].element) };
    },
    /** @param {GroundKind} kind */
    read(kind) {
      const has = (/** @type {KindRow} */ name) => recipeOf(kind).rows.includes(name);
      const ends = has("ends") ? { low: low.read() ?? null, high: high.read() ?? null, uphill: uphill.read() } : {};
      return {
        surface: rows.surface.read() ?? "",
        depth: rows.depth.read() ?? null,
        extra: rows.extra.read() ?? "",
        eachRound: rows.eachRound.read() ?? "",
        saveDc: rows.saveDc.read() ?? null,
        climbDc: rows.climbDc.read() ?? null,
        ...(has("hidden") ? { hidden: rows.hidden.read(), resets: rows.resets.read() } : {}),
        ...ends,
      };
    },
    isClosed: rows.closed.read,
    /**
     * Validates the form. Asks the rules to parse the damage, so that a mistake shows now and not at the first fall.
     * @param {GroundKind} kind
     */
    async check(kind) {
      if (kind === "lava" && !controls.eachRound.read())
        throw new RowProblem(t("Error.needDamage"), controls.eachRound.element);
      if (kind === "stairs" && (low.read() ?? -Infinity) >= (high.read() ?? Infinity))
        throw new RowProblem(t("Error.endsSwapped"), controls.high.element);
      for (const { element, read } of [controls.extra, controls.eachRound]) {
        const text = read();
        const problem = text && (await problemWithDamage(services, scene, text));
        if (problem) throw new RowProblem(problem, element);
      }
    },
  };
}

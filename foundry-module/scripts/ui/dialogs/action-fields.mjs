/** The part of the Fall, Drop something, Ram, Parachute and Burn dialogs that does not come from a rule set. */

import { distanceBetween } from "../../core/ground/contact.mjs";
import { KG_BY_SIZE } from "../../core/measures.mjs";
import { footingOf } from "../../foundry/terrain.mjs";
import { boxOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { damage, measure, numberToType, readDc, row, select, surface, typed, typeInto } from "../controls/basic.mjs";
import { dropZone } from "../controls/drop-zone.mjs";
import { lengthHint } from "../controls/length.mjs";
import { readWeight, weightUnitOn } from "../controls/weight.mjs";
import { el } from "../dom.mjs";
import { ramSection } from "./ram-fields.mjs";

/** @import { AskedKind } from "../../core/ledger/types" */
/** @import { Services } from "../../services" */
/** @import { Order } from "../intents.mjs" */
/** @typedef {Partial<Order> & Pick<Order, "tokens" | "others">} Given */
/** @typedef {{ common: HTMLElement[], rare: HTMLElement[], read: () => Given, mayHaveOther?: boolean, rulesChanged?: (inputRows: HTMLElement) => void }} Section */

/**
 * @typedef {object} Context
 * @property {Services} services
 * @property {Scene} scene
 * @property {Given} given
 * @property {Partial<Order>} last The last answers, whose measures are offered again.
 * @property {(role: string) => { input: HTMLInputElement | undefined } | undefined} inputWith Finds the chosen rule
 *   set's input with a role.
 * @typedef {(context: Context) => Section} Builder
 */

const SIZES = /** @type {(keyof typeof KG_BY_SIZE)[]} */ (Object.keys(KG_BY_SIZE));

/** @param {TokenDocument[]} tokens */
export const namesLine = (tokens) => el("p", { class: "hl-names" }, tokens.map(({ name }) => name).join(", "));

/**
 * The height or altitude row. Starts with the tokens' shared height above the ground. For a fall from different heights
 * it starts blank, which means that each token uses its own.
 * @param {Scene} scene
 * @param {Given} given
 * @param {Partial<Order>} last
 * @param {"height" | "altitude"} word
 */
function heightRow(scene, { tokens, distance }, last, word) {
  const heights = new Set(tokens.map((token) => footingOf(token).height));
  const [height] = heights;
  const differ = heights.size > 1 && !heights.has(0) && word === "height";
  const value = distance ?? (differ ? undefined : heights.size === 1 && height ? { value: height } : last.distance);
  const control = measure(value, {
    name: "distance",
    "data-focus": true,
    placeholder: differ ? t("Form.ownHeights") : "",
  });
  // An unedited height reads as blank and is measured again, since the token may move while the dialog is open.
  const own = !distance && word === "height" && heights.size === 1 && height ? control.element.value : undefined;
  const read = () => (control.element.value === own ? undefined : control.read());
  return row(t(`Form.${word}`), { ...control, read }, lengthHint(scene));
}

/** @type {(kind: AskedKind, context: Context) => Section} */
export const sectionFor = (kind, context) => (SECTIONS[kind] ?? namesOnly)(context);

/** @type {Builder} */
const namesOnly = ({ given }) => ({ common: [namesLine(given.tokens)], rare: [], read: () => given });

/** @type {Partial<Record<AskedKind, Builder>>} */
const SECTIONS = {
  fall({ scene, given, last }) {
    const distance = heightRow(scene, given, last, "height");
    const onto = row(t("Form.surface"), surface(given.surface, t("Form.asTheMapSays")));
    const depth = row(t("Form.depth"), measure(given.depth), t("Form.depthHint"));
    const extra = row(t("Ground.FIELDS.extra.label"), damage(given.extra), t("Ground.FIELDS.extra.hint"));
    const near = scene.tokens.filter(
      (other) =>
        !given.tokens.includes(other) &&
        given.tokens.some((token) => distanceBetween(boxOf(token), boxOf(other)) < scene.grid.size / 2),
    );
    const below = [...new Set([...given.others, ...near])].map((token) => ({ value: [token], label: token.name }));
    const usual = { value: /** @type {TokenDocument[]} */ ([]), label: t("Form.whoeverIsBelow") };
    const lands = row(t("Form.landsOn"), select([usual, ...below], given.others.length ? below[0].value : usual.value));
    return {
      common: [namesLine(given.tokens), distance.element, onto.element],
      rare: [depth.element, extra.element, ...(below.length ? [lands.element] : [])],
      mayHaveOther: below.length > 0,
      read: () => ({
        ...given,
        others: lands.read(),
        distance: distance.read(),
        surface: onto.read(),
        depth: depth.read(),
        extra: extra.read(),
      }),
    };
  },

  jump({ scene, given, last, inputWith }) {
    const distance = heightRow(scene, given, last, "altitude");
    const speed = row(
      t("Form.aircraftSpeed"),
      measure(given.speed ?? last.speed, { name: "speed" }),
      t("Form.speedHint"),
    );
    const setCourse = (/** @type {number} */ degrees) => {
      const input = inputWith("course")?.input;
      if (input) typeInto(input, String(degrees));
    };
    const zone = row(t("Form.zone"), dropZone(scene, given.zone, setCourse), t("Form.zoneHint"));
    return {
      common: [namesLine(given.tokens), distance.element, speed.element, zone.element],
      rare: [],
      read: () => ({ ...given, distance: distance.read(), speed: speed.read(), zone: zone.read() }),
    };
  },

  drop({ services, scene, given, last }) {
    const name = row(t("Form.cartName"), typed(given.body?.name ?? "", String, { placeholder: t("Card.something") }));
    const distance = heightRow(scene, given, last, "height");
    const sizes = SIZES.map((value) => ({ value, label: t(`Size.${value}`) }));
    const size = row(
      t("Form.size"),
      select([{ value: undefined, label: t("Form.unset") }, ...sizes], given.body?.size),
    );
    const kg = given.body?.mass_kg == null ? "" : `${given.body.mass_kg} kg`;
    const unit = weightUnitOn(services, scene);
    const weight = row(
      t("Form.weight"),
      typed(kg, (text) => readWeight(text, unit), { name: "mass_kg" }),
      t("Form.sizeOrWeight", { unit }),
    );
    const extra = row(t("Form.ownDice"), damage(given.extra), t("Form.ownDiceHint"));
    const saveDc = row(
      t("Form.ownDc"),
      typed(numberToType(given.saveDc), readDc, { name: "save_dc" }),
      t("Form.ownDcHint"),
    );
    return {
      common: [namesLine(given.others), ...[distance, size, weight, extra, saveDc].map(({ element }) => element)],
      rare: [name.element],
      read() {
        const told = Object.entries({ name: name.read(), size: size.read(), mass_kg: weight.read() });
        const body = Object.fromEntries(told.filter(([, value]) => value !== undefined));
        return { ...given, distance: distance.read(), body, extra: extra.read(), saveDc: saveDc.read() };
      },
    };
  },

  ram: ramSection,
};

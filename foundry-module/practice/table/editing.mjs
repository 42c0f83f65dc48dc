/** Stand-ins for the Foundry tools that the manual relies on: adding a token, and editing a region. */

import { Actor } from "../standin/actors.mjs";
import { CONFIG, game } from "../standin/game.mjs";
import { ApplicationV2, canvas, i18n, make } from "../standin/interface.mjs";

/** @import { Data } from "../standin/basics.mjs" */

/** @type {(label: string, control: HTMLElement, hint?: string) => HTMLElement} */
export function formRow(label, control, hint) {
  control.ariaLabel = control.tagName === "BUTTON" ? null : label;
  return make(
    "div",
    { className: "form-group" },
    make("label", {}, label),
    make("div", { className: "form-fields" }, control),
    ...(hint ? [make("p", { className: "hint" }, hint)] : []),
  );
}

/** Puts a new creature in the free space that is nearest to the middle of the map. */
export async function addToken() {
  const { scene } = canvas;
  const { size } = scene.grid;
  const [columns, rows] = [scene.dimensions.width, scene.dimensions.height].map((pixels) => Math.floor(pixels / size));
  const isFree = (/** @type {Data} */ { x, y }) =>
    !scene.tokens.some((/** @type {Data} */ token) => token.x === x && token.y === y) &&
    !scene.regions.some((/** @type {Data} */ { polygonTree }) =>
      polygonTree.testPoint({ x: x + size / 2, y: y + size / 2 }),
    );
  const fromMiddle = (/** @type {Data} */ { x, y }) => Math.hypot(x / size - columns / 2, y / size - rows / 2);
  const spaces = Array.from({ length: columns * rows }, (_, index) => ({
    x: (index % columns) * size,
    y: Math.floor(index / columns) * size,
  })).sort((a, b) => fromMiddle(a) - fromMiddle(b));
  const name = `Orc ${game.actors.filter((actor) => actor.name.startsWith("Orc")).length + 1}`;
  const actor = await Actor.create({ name, system: { health: { value: 40, max: 40 } } });
  const data = { ...(spaces.find(isFree) ?? spaces[0]), name, actorId: actor.id, displayName: 50 };
  const [token] = await scene.createEmbeddedDocuments("Token", [data]);
  canvas.tokens.activate();
  token.object.control();
}

export function editSelectedRegion() {
  const [selected] = canvas.regions.controlled;
  if (!selected) throw new Error("Select a region first.");
  const sheet = new RegionSheet({ window: { title: "Region" } });
  sheet.region = selected.document;
  return sheet.render({ force: true });
}

/**
 * Builds an input that suits the value's type, and calls `save` on each change.
 * @type {(value: unknown, save: (value: any) => unknown, choices?: Data) => HTMLElement}
 */
function inputFor(value, save, choices) {
  if (choices) {
    const options = Object.entries({ "": "", ...choices }).map(([choice, label]) =>
      make("option", { value: choice, selected: choice === value }, i18n.localize(label)),
    );
    const select = make("select", { onchange: () => save(select.value) }, ...options);
    return select;
  }
  const type = typeof value === "boolean" ? "checkbox" : typeof value === "string" ? "text" : "number";
  const input = make("input", type === "checkbox" ? { type, checked: value } : { type, value: value ?? "" });
  const number = () => (input.value === "" ? null : Number(input.value));
  input.onchange = () => save(type === "checkbox" ? input.checked : type === "text" ? input.value : number());
  return input;
}

/**
 * Builds the form rows for a region's position and size. Only a single rectangle can be edited here.
 * @param {Data} region
 */
function shapeRows(region) {
  const { size } = region.parent.grid;
  if (region.shapes.length !== 1 || region.shapes[0].type !== "rectangle") return [];
  return Object.entries({ x: "Column", y: "Row", width: "Spaces across", height: "Spaces down" }).map(
    ([key, label]) => {
      const save = (/** @type {number} */ spaces) =>
        region.update({ shapes: [{ ...region.shapes[0], [key]: spaces * size }] });
      return formRow(label, inputFor(region.shapes[0][key] / size, save));
    },
  );
}

/** @param {Data} behavior */
function behaviorRows(behavior) {
  const Model = /** @type {Data} */ (CONFIG.RegionBehavior.dataModels)[behavior.type];
  const fields = Object.entries(Model?.defineSchema() ?? {}).map(([name, { options }]) => {
    const save = (/** @type {unknown} */ value) =>
      behavior.update({ system: { [name]: value ?? (options.nullable ? null : options.initial) } });
    const label = i18n.localize(`${Model.LOCALIZATION_PREFIXES[0]}.FIELDS.${name}.label`);
    return formRow(label, inputFor(behavior.system[name], save, options.choices));
  });
  const disabled = inputFor(behavior.disabled, (disabled) => behavior.update({ disabled }));
  return make("fieldset", {}, make("legend", {}, behavior.name), formRow("Disabled", disabled), ...fields);
}

class RegionSheet extends ApplicationV2 {
  /** @type {Data} */
  region = {};

  async _renderHTML() {
    const { region } = this;
    const name = inputFor(region.name, (name) => region.update({ name }));
    const rows = [formRow("Name", name), ...shapeRows(region), ...region.behaviors.map(behaviorRows)];
    return make("div", { className: "standard-form" }, ...rows);
  }
  /** @type {(result: HTMLElement, content: HTMLElement) => void} */
  _replaceHTML(result, content) {
    content.replaceChildren(result);
  }
}

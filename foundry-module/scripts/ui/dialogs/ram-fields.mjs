/** The Ram dialog's own rows: who hits whom, or who is thrown, and how fast. */

import { distanceBetween } from "../../core/ground/contact.mjs";
import { Refusal } from "../../core/refusal.mjs";
import { boxOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { checkboxes, measure, row, select, typed } from "../controls/basic.mjs";
import { readWeight, weightToType, weightUnitOn } from "../controls/weight.mjs";

/** @param {TokenDocument} token */
const named = (token) => ({ value: token, label: token.name });

/** @type {import("./action-fields.mjs").Builder} */
export function ramSection({ services, scene, given, last, inputWith }) {
  const involved = [...given.tokens, ...given.others];
  const near = scene.tokens.filter((token) =>
    involved.some((other) => distanceBetween(boxOf(token), boxOf(other)) < scene.grid.size / 2),
  );
  const candidates = [...new Set([...involved, ...near])];
  const ways = [false, true].map((value) => ({ value, label: t(value ? "Form.thrown" : "Form.rams") }));
  const isThrown = row(t("Form.whatHappens"), select(ways, !!given.roles?.thrown));
  const cart = { value: undefined, label: t("Form.cart") };
  const rammer = row(t("Form.rammer"), select([...involved.map(named), cart], given.tokens[0]));
  const name = row(t("Form.cartName"), typed(given.body?.name ?? "", String, { placeholder: t("Card.something") }));
  const speedControl = measure(given.speed ?? last.speed, { name: "speed", "data-focus": true });
  const speed = row(t("Form.speed"), speedControl, t("Form.speedHint"));
  const unit = weightUnitOn(services, scene);
  const kg = typed(given.body?.mass_kg == null ? "" : `${given.body.mass_kg} kg`, (text) => readWeight(text, unit), {
    name: "weight",
  });
  const weight = row(t("Form.weight"), kg, t("Form.weightIn", { unit }));
  const boxes = checkboxes(candidates.map(named), given.others);
  const victims = row(t("Form.victims"), boxes, t("Form.victimsHint"));
  const occupants = row(t("Form.occupants"), checkboxes(candidates.map(named), involved));

  const throws = () => !!inputWith("thrown") && isThrown.read();
  /** @type {HTMLElement | undefined} */
  let inputRows;
  const showRows = () => {
    const token = rammer.read();
    isThrown.element.hidden = !inputWith("thrown");
    for (const { element } of [rammer, weight, victims]) element.hidden = throws();
    name.element.hidden = throws() || !!token;
    occupants.element.hidden = !throws();
    const hitsNobody = throws() || !boxes.read().some((other) => other !== token);
    inputRows?.querySelectorAll("[data-needs-other]").forEach((each) => each.toggleAttribute("hidden", hitsNobody));
    kg.element.placeholder = token ? weightToType(services.bodyOf(token, undefined).mass_kg ?? 0, unit) : "";
    boxes.element.querySelectorAll("label").forEach((label, index) => (label.hidden = candidates[index] === token));
  };
  for (const { element } of [isThrown, rammer, victims]) element.addEventListener("input", showRows);
  return {
    common: [isThrown, rammer, name, speed, weight, victims, occupants].map(({ element }) => element),
    rare: [],
    rulesChanged(rows) {
      inputRows = rows;
      showRows();
    },
    read() {
      if (throws()) {
        if (!occupants.read().length) throw new Refusal(t("Error.nobodyThrown"));
        return { tokens: occupants.read(), others: [], speed: speed.read(), roles: { thrown: true } };
      }
      const token = rammer.read();
      const others = victims.read().filter((other) => other !== token);
      if (!token && !others.length) throw new Refusal(t("Error.nobodyRammed"));
      const told = Object.entries({ mass_kg: weight.read(), name: token ? undefined : name.read() });
      const body = { ...given.body, ...Object.fromEntries(told.filter(([, value]) => value !== undefined)) };
      return { tokens: token ? [token] : [], others, speed: speed.read(), body };
    },
  };
}

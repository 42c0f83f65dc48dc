/** The row for choosing who casts a ticked spell, and so whose slot and reaction are spent. */

import { knowsSpell } from "../../core/ledger/reactions.mjs";
import { idOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { row, select } from "../controls/basic.mjs";

/** @import { FieldInfo, RulesInfo } from "../../core/protocol" */
/** @import { Services } from "../../services" */

/**
 * Inserts the caster row below the spell's checkbox, visible while that is ticked. Adds nothing if nobody can cast it.
 * @param {Services} services
 * @param {{ rules: RulesInfo | undefined, fields: (FieldInfo & { isGiven?: boolean })[], rows: HTMLElement[] }} form
 * @param {TokenDocument[]} fallers
 * @param {string | null} [current] The id of the current caster, or null if nobody paid for the spell.
 * @returns {() => string | null | undefined} Reads the caster's id. Undefined while the spell is not ticked.
 */
export function addCasterRow(services, { rules, fields, rows }, fallers, current) {
  const field = fields.find(({ cast, isGiven }) => cast && !isGiven);
  const box = rows.flatMap((each) => [...each.querySelectorAll("input")]).find(({ name }) => name === field?.name);
  const scene = fallers[0]?.parent;
  if (!field || !box || !scene) return () => undefined;
  const able = scene.tokens.filter((token) => token.id === current || knowsSpell(services.bodyOf(token, rules), field));
  if (!able.length) return () => undefined;

  const isPlayers = (/** @type {TokenDocument} */ { actor }) => !!actor?.hasPlayerOwner;
  const likely =
    able.find((token) => fallers.includes(token)) ?? able.find((token) => isPlayers(token) && fallers.some(isPlayers));
  const nobody = { value: /** @type {string | null} */ (null), label: t("Form.nobodyCasts") };
  const options = [...able.map((token) => ({ value: idOf(token), label: token.name })), nobody];
  const count = field.cast?.targets ?? Infinity;
  const hint = fallers.length > count ? t("Form.casterLimit", { count }) : undefined;
  const caster = row(t("Form.caster"), select(options, current === undefined ? (likely?.id ?? null) : current), hint);
  const showIfTicked = () => caster.element.toggleAttribute("hidden", !box.checked);
  box.addEventListener("input", showIfTicked);
  box.closest(".form-group")?.after(caster.element);
  showIfTicked();
  return () => (box.checked ? caster.read() : undefined);
}

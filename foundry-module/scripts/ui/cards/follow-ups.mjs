/** Buttons on a token's line for what may come next: the rest of a climb, the system's own rolls, an optional rule. */

import { samePlace } from "../../core/ground/ground.mjs";
import { allowed } from "../../core/ledger/allowed.mjs";
import { isLatestLanding } from "../../core/ledger/landings.mjs";
import { labelOf } from "../../foundry/rule-words.mjs";
import { namedValues, saveNamedValues } from "../../foundry/settings.mjs";
import { actorOfTarget } from "../../foundry/sheet-flags.mjs";
import { placeOf, tokenOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { onEntries } from "../commands.mjs";
import { climb } from "../dialogs/edge.mjs";
import { button, el } from "../dom.mjs";
import { ruleSet } from "../rule-sets.mjs";

/** @import { Row } from "../../core/ledger/types" */
/** @import { Drawing } from "./card.mjs" */

/** @type {(drawing: Drawing, row: Row) => HTMLElement | false} */
export function followUps(drawing, row) {
  const buttons = [...climbOn(drawing, row), ...systemRolls(drawing, row), ...turnRuleOn(drawing, row)];
  return buttons.length > 0 && el("div", { class: "hl-own-buttons hl-follow-ups" }, ...buttons);
}

/** @type {(drawing: Drawing, row: Row) => HTMLElement[]} */
function climbOn({ services, ledger }, { entry, target }) {
  const { climb: facts, start, edge } = entry.kind === "fall" ? entry.event : {};
  const token = tokenOf(entry.scene, target.token);
  const isShort = target.state === "applied" && entry.outcome?.stays && entry.outcome.climbedTo !== undefined;
  if (!facts || !start || !edge || !isShort || !token?.actor?.isOwner) return [];
  const here = placeOf(token);
  const timeline = ledger.peekTimeline(entry.scene, target.token);
  // The GM may have typed another height for the climber since.
  const isOnFace = here.x === start.x && here.y === start.y && samePlace(here, timeline.clingsAt);
  const isThere = isLatestLanding(timeline, entry) && (isOnFace || samePlace(here, target.placed));
  if (!isThere || services.isHelpless(token.actor)) return [];
  const way = [{ ...start, elevation: here.elevation }, { ...start, elevation: facts.to, level: edge.level }, edge];
  const stops = way.filter((place, index) => !samePlace(place, way[index - 1] ?? here));
  return [button(t("Action.climbOn"), () => climb(token, here, stops))];
}

/** @type {(drawing: Drawing, row: Row) => HTMLElement[]} */
function systemRolls({ services }, { entry, target }) {
  const due = target.state === "applied" && target.receipt ? services.system.rollsDue?.(target.receipt) : undefined;
  const actor = due?.length ? actorOfTarget(entry.scene, target) : undefined;
  return due && actor?.isOwner ? due.map(({ label, roll }) => button(label, () => roll(actor))) : [];
}

/**
 * The button that turns on an optional rule, both for this card and for later falls.
 * @type {(drawing: Drawing, row: Row) => HTMLElement[]}
 */
function turnRuleOn({ services, ledger }, row) {
  const { entry, target } = row;
  const { rules, other, subject } = entry.event;
  const field = ruleSet(services, rules)?.options.find(({ name }) => name === entry.outcome?.optionOff);
  const canAmend = () => entry.targets.every((each) => allowed(ledger, { type: "amend", entry, target: each }));
  if (!game.user.isGM || !field || target.token !== (other ?? subject) || !canAmend()) return [];
  const options = { [field.name]: true };
  const turnOn = async () => {
    await services.submit({ type: "amend", ...onEntries([entry]), changes: { options } });
    await saveNamedValues("options", rules, { ...namedValues("options")[rules], ...options });
  };
  return [button(t("Action.turnOn", { rule: labelOf(field) }), turnOn)];
}

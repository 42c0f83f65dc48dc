/**
 * A dialog's preview: warnings, the dice, a small histogram, and the chances of reaching 0 hit points or of a crash.
 */

import { chanceToDrop, takesInFull } from "../../core/dropping.mjs";
import { sum } from "../../core/sheet/pools.mjs";
import { wordsIn } from "../../core/text.mjs";
import { number, show, t } from "../../foundry/words.mjs";
import { el, list, present } from "../dom.mjs";

/** @import { Damage, Odds, Outcome, TargetOdds } from "../../core/protocol" */
/** @import { EventKindName, Intent } from "../../core/ledger/types" */
/** @import { Services } from "../../services" */

const SETTLE_MS = 200;
const MAX_PREVIEWS = 6;

/**
 * @param {Services} services
 * @param {EventKindName} kind
 * @param {Scene} scene
 * @param {() => Intent[]} readIntents Whatever the form holds now.
 * @param {(type: "event" | "odds", intent: Intent) => Promise<unknown>} rehearse
 */
export function oddsView({ rules, system }, kind, scene, readIntents, rehearse) {
  const element = el("div", { class: "hl-odds", "aria-live": "polite", "data-busy": t("Odds.working") });
  let timer = 0;
  let version = 0;
  let running = false;
  const run = async () => {
    if (running) return;
    const asked = version;
    running = true;
    try {
      const intents = readIntents();
      const askAll = (/** @type {"event" | "odds"} */ type) =>
        Promise.all(intents.slice(0, MAX_PREVIEWS).map((intent) => rehearse(type, intent)));
      // Odds can take seconds, and a warning should not wait for them.
      const warnings = warningsIn(/** @type {Outcome[]} */ (await askAll("event")));
      element.querySelector(".hl-notes")?.remove();
      element.prepend(...present([warnings]));
      const odds = /** @type {Odds[]} */ (await askAll("odds"));
      const count = intents.length - odds.length;
      const more = count > 0 && el("p", { class: "hint" }, t("Odds.more", { count }));
      element.replaceChildren(...present([warnings, ...draw(odds, kind, scene, system), more]));
    } catch {
      // A mistake is shown at its field, once the form is submitted.
      element.replaceChildren(rules.isRunning ? "" : el("p", { class: "hint" }, t("Form.rulesAway")));
      element.normalize();
    }
    running = false;
    if (asked === version) element.ariaBusy = "false";
    else void run();
  };
  const refresh = () => {
    version++;
    element.ariaBusy = "true";
    clearTimeout(timer);
    timer = window.setTimeout(run, version === 1 ? 0 : SETTLE_MS);
  };
  return { element, refresh, stop: () => clearTimeout(timer) };
}

/** @param {Outcome[]} outcomes */
function warningsIn(outcomes) {
  const warnings = outcomes.flatMap((outcome) => (outcome.card.warnings ?? []).map(wordsIn(outcome)).map(show));
  return list("hl-notes", [...new Set(warnings)]);
}

/**
 * @param {Odds[]} replies
 * @param {EventKindName} kind
 * @param {Scene} scene
 * @param {Services["system"]} system
 */
function draw(replies, kind, scene, system) {
  // A rammer is in every reply, and takes its recoil in the first.
  const targets = [
    ...Map.groupBy(
      replies.flatMap(({ targets }) => targets),
      ({ target }) => target,
    ).values(),
  ].map(([first]) => first);
  const risks = targets.flatMap(({ crash }) => crash ?? []);
  const crashes =
    risks.length === 1
      ? t("Odds.crash", { percent: percent(risks[0]) })
      : t("Odds.crashes", { count: Math.round(sum(risks) * 10) / 10, jumpers: risks.length });
  const named = (/** @type {TargetOdds} */ odds) =>
    targets.length > 1 ? (scene.tokens.get(odds.target)?.name ?? odds.name) : "";
  const risk = (/** @type {TargetOdds} */ odds) =>
    t("Odds.risk", { name: named(odds), percent: percent(odds.crash ?? 0) });
  const alike = [...Map.groupBy(targets, ({ formula, at_least }) => JSON.stringify([formula, at_least])).values()];
  const lines = (/** @type {TargetOdds[]} */ group) => [
    targetLine(group[0], alike.length > 1 ? group.map(named).join(", ") : ""),
    ...group.map((odds) => zeroHitPointsLine(odds, kind, scene, system)),
  ];
  const noted = replies.find(({ simulated }) => simulated) ?? replies[0];
  const note = noted.simulated && targets.some(({ min, max }) => min !== max) ? noted.note : noted.scope;
  return present([
    risks.length > 0 && el("p", { class: "hl-risk" }, crashes),
    ...(risks.length > 1
      ? [
          el(
            "p",
            {},
            targets
              .filter(({ crash }) => crash)
              .map(risk)
              .join(", "),
          ),
        ]
      : alike.flatMap(lines)),
    note && el("p", { class: "hint" }, show(wordsIn(noted)(note))),
  ]);
}

/**
 * Formats a probability as a percentage. Gives 0 or 100 only if that is exact.
 * @param {number} share
 */
function percent(share) {
  const rounded = Math.round(share * 100);
  return share > 0 && rounded === 0 ? "<1" : share < 1 && rounded === 100 ? ">99" : String(rounded);
}

/**
 * The line with a target's chance of reaching 0 hit points. Undefined if there is no chance.
 * @param {TargetOdds} odds
 * @param {EventKindName} kind
 * @param {Scene} scene
 * @param {Services["system"]} system
 */
function zeroHitPointsLine(odds, kind, scene, { pointsLeft, damageTaken, weighsOnlyWhenDealing }) {
  const { actor, name = "" } = scene.tokens.get(odds.target) ?? {};
  const points = actor ? pointsLeft(actor) : 0;
  if (!actor || !points || points === Infinity || !odds.max) return undefined;
  const cost = (/** @type {Damage} */ damage) => damageTaken?.(actor, [damage]) ?? damage.amount;
  // Resistances apply to each round of a burn separately, but the odds give only the total.
  if (kind === "burn" && !takesInFull(odds, cost)) return undefined;
  const chances = chanceToDrop(odds, points, cost);
  const values = { name, points, percent: [...new Set(chances.map(percent))].join("–") };
  const words = t(weighsOnlyWhenDealing ? "Odds.dropsUnweighed" : "Odds.drops", values);
  return chances[1] ? el("p", { class: "hl-risk" }, words) : undefined;
}

/**
 * @param {TargetOdds} odds
 * @param {string} name
 */
function targetLine({ formula, average, min, max, histogram, crash }, name) {
  const spread =
    min === max
      ? t("Odds.exactly", { amount: min })
      : t("Odds.spread", { average: Math.round(average * 10) / 10, min, max });
  const tallest = Math.max(...histogram.map(({ share }) => share));
  const bars = histogram.slice(0, 40).map(({ low, high, share }) => {
    const bar = el("span", { title: `${low === high ? low : `${low}–${high}`}: ${number(Math.round(share * 100))}%` });
    bar.style.height = `${Math.ceil((100 * share) / tallest)}%`;
    return bar;
  });
  return el(
    "div",
    { class: "hl-odds-line" },
    el("span", {}, name && `${name}: `, formula && crash == null && el("strong", {}, `${formula}: `), spread),
    min !== max && el("span", { class: "hl-histogram", role: "img", "aria-label": t("Odds.histogram") }, ...bars),
  );
}

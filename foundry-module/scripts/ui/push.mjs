/** Push and pull: the command, the dialog, and the preview on the map. */

import { centre } from "../core/ground/contact.mjs";
import { landingName } from "../core/ground/landing-names.mjs";
import { fieldWithRole } from "../core/ledger/wire.mjs";
import { Refusal } from "../core/refusal.mjs";
import { planPush, sourceOf } from "../foundry/pushing.mjs";
import { pushesCrossGaps } from "../foundry/rules-in-use.mjs";
import { namedValues, saveNamedValues, setting } from "../foundry/settings.mjs";
import { terrainOf } from "../foundry/terrain.mjs";
import { boxOf, idOf, placeOf, publicName, sceneOf } from "../foundry/tokens.mjs";
import { length, t } from "../foundry/words.mjs";
import { timingsOf } from "./commands.mjs";
import { measure, row, select } from "./controls/basic.mjs";
import { lengthHint, sceneLength } from "./controls/length.mjs";
import { el, list } from "./dom.mjs";
import { openForm } from "./form.mjs";
import { overlayOn, svg } from "./map-overlay.mjs";
import { ruleSet } from "./rule-sets.mjs";

/** @import { Command } from "../core/commands" */
/** @import { Point } from "../core/ground/types" */
/** @import { Force, PushPlan } from "../core/kinds/types" */
/** @import { Measure } from "../core/ledger/types" */
/** @import { Services } from "../services" */

/**
 * A push or pull. `asAsked` has the pusher's and tokens' positions when it was requested, by default their current
 * ones.
 * @typedef {object} Push
 * @property {TokenDocument[]} tokens
 * @property {TokenDocument | (Point & { elevation?: number })} from
 * @property {Measure | undefined} [distance]
 * @property {boolean} pull
 * @property {Pick<Force, "source" | "origins" | "byRoll">} [asAsked]
 */

/**
 * Plans a push from where its tokens are now. Throws a Refusal if it cannot be made.
 * @param {Services} services
 * @param {Push} push
 */
function planned(services, { tokens, from, distance: typed, pull, asAsked }) {
  if (!tokens.length) throw new Refusal(t("Error.nobodyPushed"));
  if (!typed?.value) throw new Refusal(t("Error.needPush"), { field: "distance" });
  const scene = sceneOf(tokens[0]);
  const places = Object.fromEntries(tokens.map((token) => [idOf(token), placeOf(token)]));
  const pusher =
    from instanceof TokenDocument
      ? { source: sourceOf(from), pusher: idOf(from) }
      : { source: { ...from, width: 0, height: 0 } };
  const rules = ruleSet(services, setting("fallRules"));
  const force = {
    ...pusher,
    origins: places,
    ...asAsked,
    distance: sceneLength(services, scene, typed, "distance"),
    pull,
    crossesGaps: pushesCrossGaps(services.rules.catalogue),
    hurtsBoth: rules?.pushes_hurt_both ?? undefined,
    shortened: stabilityOf(services, rules, tokens),
  };
  return { scene: idOf(scene), places, force, plans: planPush(scene, places, force, services.pushing) };
}

/** @type {(services: Services, rules: import("../core/protocol").RulesInfo | undefined, tokens: TokenDocument[]) => Force["shortened"]} */
function stabilityOf(services, rules, tokens) {
  const field = fieldWithRole(rules?.traits ?? [], "stability");
  const spacesOf = (/** @type {TokenDocument} */ token) =>
    Number(field && services.bodyOf(token, rules).traits?.[field.name]) || 0;
  return (
    field && Object.fromEntries(tokens.map((token) => [idOf(token), spacesOf(token) * sceneOf(token).grid.distance]))
  );
}

/** @type {(services: Services, push: Push) => Map<string, { text: string, falls: boolean }>} Where each token would end up, by its id. */
export function previewsOf(services, push) {
  try {
    const scene = sceneOf(push.from instanceof TokenDocument ? push.from : push.tokens[0]);
    const { plans } = planned(services, push);
    return new Map(plans.map((plan) => [plan.token, { text: endOf(scene, plan), falls: !!plan.floor }]));
  } catch (error) {
    // The refusal is shown if the user goes on to submit the push.
    if (error instanceof Refusal) return new Map();
    throw error;
  }
}

/**
 * The command for a push. The leader plans the push again when it reaches the head of each token's queue.
 * @type {(services: Services, push: Push) => Extract<Command, { type: "push" }>}
 */
export function pushCommand(services, push) {
  const { scene, places, force } = planned(services, push);
  return { type: "push", scene, user: idOf(game.user), places, force, timings: timingsOf(push.tokens) };
}

/**
 * Opens the Push dialog. Players get no preview, because it would reveal hidden pits and creatures.
 * @template T
 * @param {Services} services
 * @param {Push} given
 * @param {(push: Push) => Promise<T>} carryOut
 * @returns {Promise<T | undefined>}
 */
export function askForPush(services, given, carryOut) {
  const { tokens, from } = given;
  const scene = sceneOf(given.tokens[0]);
  const last = /** @type {{ distance?: Measure } | undefined} */ (namedValues("lastAnswers").push);
  const usual = given.distance ?? last?.distance ?? { value: scene.grid.distance };
  const hint = lengthHint(scene);
  const distance = row(t("Push.distance"), measure(usual, { name: "distance", "data-focus": true }), hint);
  const source = from instanceof TokenDocument ? from.name : t("Push.point");
  const ways = [false, true].map((value) => ({
    value,
    label: t(value ? "Push.towards" : "Push.away", { name: source }),
  }));
  const pull = row(t("Push.way"), select(ways, given.pull));
  const read = () => ({ ...given, distance: distance.read(), pull: pull.read() });
  const preview = game.user.isGM ? previewOf(scene, () => planned(services, read()).plans) : undefined;
  const submit = async () => {
    const push = read();
    if (game.user.isGM) planned(services, push);
    const result = carryOut(push);
    // A player's request is answered at once. A GM's push may wait for a question, so the dialog closes without it.
    if (game.user.isGM) result.catch(() => {});
    else await result;
    await saveNamedValues("lastAnswers", "push", { distance: push.distance });
    return { result };
  };
  const names = tokens.map((token) => (game.user.isGM ? token.name : publicName(token)));
  return openForm({
    title: t("Action.push"),
    about: tokens.map(idOf).join(" "),
    content: [el("p", { class: "hl-names" }, names.join(", ")), distance.element, pull.element],
    preview: preview?.element ?? el("p", { class: "hint" }, t("Push.waitsForGm")),
    actions: [[t(game.user.isGM ? "Action.push" : "Push.ask"), submit]],
    changed: () => preview?.draw(),
    // Over the sidebar, since the map must stay in view.
    position: { left: Math.max(0, innerWidth - 390), top: 60, width: 380 },
  })
    .answer.finally(() => preview?.remove())
    .then((taken) => taken?.result);
}

/**
 * @param {Scene} scene
 * @param {() => PushPlan[]} plan
 */
function previewOf(scene, plan) {
  const element = el("div");
  const overlay = overlayOn(scene, "hl-push");
  const draw = () => {
    try {
      const plans = plan();
      element.replaceChildren(
        list(
          "hl-entries",
          plans.map((each) => endOf(scene, each)),
        ) || "",
      );
      overlay.element.replaceChildren(...plans.flatMap((each) => arrowOf(scene, each)));
    } catch (error) {
      // A mistake is shown at its field, once the form is submitted.
      if (!(error instanceof Refusal)) throw error;
      for (const each of [element, overlay.element]) each.replaceChildren();
    }
  };
  const hook = Hooks.on("updateToken", draw);
  draw();
  return { element, draw, remove: () => (Hooks.off("updateToken", hook), overlay.remove()) };
}

/** @type {(scene: Scene, plan: PushPlan) => string} Where a push would leave one token, in words. */
function endOf(scene, { token, from, to, moved, obstacle, floor, harms }) {
  const { tokens } = scene;
  const { units } = scene.grid;
  const values = { name: tokens.get(token)?.name ?? "", moved: length(moved, units) };
  const end = floor
    ? t("Push.falls", { ...values, height: length(to.elevation - floor.height, units) })
    : t(`Push.${obstacle ?? "clear"}`, values);
  const height = !floor && to.elevation !== from.elevation && t("Push.height", { height: length(to.elevation, units) });
  const landing = landingName(terrainOf(scene), floor);
  return [landing ? t(`Landing.${landing}`, { text: end }) : end, height, harms.length > 0 && t("Push.harm")]
    .filter(Boolean)
    .join(", ");
}

/** @type {(scene: Scene, plan: PushPlan) => Element[]} */
function arrowOf({ tokens, grid }, { token: id, from, to, floor }) {
  const token = tokens.get(id);
  if (!token) return [];
  const box = boxOf(token, to);
  const start = centre(boxOf(token, from));
  const { x, y } = centre(box);
  const r = Math.min(box.width, box.height) * 0.42;
  const far = Math.hypot(x - start.x, y - start.y);
  const short = Math.max(0, 1 - r / far);
  const line = far ? `M${start.x} ${start.y}l${(x - start.x) * short} ${(y - start.y) * short}` : "";
  return [
    svg(
      "g",
      { class: floor ? "hl-bottomless" : "hl-aim", "stroke-width": grid.size / 16 },
      svg("path", { d: line }),
      svg("circle", { cx: x, cy: y, r }),
      ...(floor
        ? [svg("text", { x, y: y - r - grid.size / 5 }, `↓ ${length(to.elevation - floor.height, grid.units)}`)]
        : []),
    ),
  ];
}

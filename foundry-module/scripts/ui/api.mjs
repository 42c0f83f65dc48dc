/** The API for macros and other modules, which the toolbar uses too. */

import { groundUnder } from "../core/ground/ground.mjs";
import { ASKED_KINDS } from "../core/kinds/index.mjs";
import { Refusal } from "../core/refusal.mjs";
import { requestOfGm } from "../foundry/requests.mjs";
import { defaultRules } from "../foundry/rules-in-use.mjs";
import { setupOf } from "../foundry/scene-setup.mjs";
import { terrainOf } from "../foundry/terrain.mjs";
import { idOf, selectedTokens } from "../foundry/tokens.mjs";
import { notify, t } from "../foundry/words.mjs";
import { askForAction } from "./dialogs/action.mjs";
import { checkScene } from "./map/check-scene.mjs";
import { fillGround } from "./map/fill.mjs";
import { groundCardOn, undoGroundCard } from "./map/ground-card.mjs";
import { nextRoundsOf, timingsOf, undoCommand } from "./commands.mjs";
import { intentsOf } from "./intents.mjs";
import { askForRound } from "./dialogs/round.mjs";
import { documentsOf, elevationOf, measureOf, pointOf, refuseUnknown, regionOf, sharedScene } from "./arguments.mjs";
import { saveTraits } from "./dialogs/trait-rows.mjs";
import { askForPush, pushCommand } from "./push.mjs";
import { ruleSet } from "./rule-sets.mjs";
import { askForUndo } from "./dialogs/undo.mjs";

/** @import { Point, Surface } from "../core/ground/types" */
/** @import { Command, Result } from "../core/commands" */
/** @import { AskedKind } from "../core/ledger/types" */
/** @import { Values } from "../core/sheet/types" */
/** @import { Services } from "../services" */
/** @import { AnyMeasure, AnyToken, Tokens } from "./arguments.mjs" */
/** @typedef {Pick<Call, "token" | "tokens" | "distance"> & { from?: AnyToken | Point, pull?: boolean }} PushCall */
/** @typedef {Result & { message: ChatMessage | null }} Reply */
/** @typedef {ReturnType<typeof makeApi>} Api */

/**
 * @typedef {object} Call
 * @property {Tokens | null} [token] For a ram, null means a rammer that has no token.
 * @property {Tokens} [tokens]
 * @property {Tokens} [other]
 * @property {AnyMeasure} [distance] For a fall, "ground" means the token's height above the ground.
 * @property {AnyMeasure} [depth]
 * @property {AnyMeasure} [speed]
 * @property {Surface} [surface]
 * @property {string} [rules]
 * @property {Values} [inputs]
 * @property {string} [name]
 * @property {number} [mass_kg]
 * @property {import("../core/protocol").Body["size"]} [size]
 * @property {string} [extra] For a fall: damage on landing.
 * @property {AnyToken | null} [caster] For a fall: who casts the spell among its inputs. Null spends nothing.
 * @property {string} [damage] For a falling object: fixed damage dice. `save_dc` is the save for half.
 * @property {number} [save_dc]
 * @property {boolean} [thrown] For a ram: every token is thrown from a vehicle or mount.
 * @property {Point} [zone] For a jump: its aim point, in the scene's pixels.
 */

const CALL_KEYS = [
  "token",
  "tokens",
  "other",
  "distance",
  "depth",
  "speed",
  "surface",
  "rules",
  "inputs",
  "name",
  "mass_kg",
  "size",
  "extra",
  "thrown",
  "zone",
];

/** @type {Partial<Record<AskedKind, string[]>>} */
const OWN_KEYS = { fall: ["caster"], drop: ["damage", "save_dc"] };

/**
 * The argument that a macro must pass to skip each kind's dialog.
 * @type {Partial<Record<AskedKind, "distance" | "speed">>}
 */
const NEEDED_MEASURE = { fall: "distance", jump: "distance", drop: "distance", ram: "speed" };

const REQUEST_PATIENCE_MS = 10_000;

/** @type {Reply} */
const CANCELLED = { status: "cancelled", id: null, message: null };

/** @param {Services} services */
export function makeApi(services) {
  /** @param {Command | undefined} command */
  const submit = async (command) => {
    if (!command) return CANCELLED;
    const result = await services.submit(command);
    return { ...result, message: game.messages.get(result.id ?? "") ?? null };
  };
  const action = (/** @type {AskedKind} */ kind) =>
    forGms(async (/** @type {Call} */ call = {}) => submit(await startCommand(services, kind, call)));
  const actions = Object.fromEntries(ASKED_KINDS.map((kind) => [kind, action(kind)]));
  return {
    .../** @type {Record<AskedKind, ReturnType<typeof action>>} */ (actions),

    async push(/** @type {PushCall} */ call = {}) {
      const push = pushOf(call);
      /** @type {(push: import("./push.mjs").Push) => Promise<Reply>} */
      const carryOut = game.user.isGM ? (each) => submit(pushCommand(services, each)) : requestPush;
      return push.distance ? carryOut(push) : ((await askForPush(services, push, carryOut)) ?? CANCELLED);
    },

    collapse: forGms(async (/** @type {Parameters<typeof regionOf>[0] | undefined} */ region = undefined) => {
      const regions = (region === undefined ? (canvas.regions?.controlled ?? []) : [region]).map(regionOf);
      if (!regions.length) throw new Refusal(t("Error.selectRegion"));
      const scene = regions[0].parent;
      const timings = timingsOf(scene.tokens.contents);
      return submit({ type: "collapse", scene: idOf(scene), regions: regions.map(idOf), timings });
    }),

    setTraits: forGms(async (/** @type {Tokens} */ token, /** @type {string} */ name, /** @type {Values} */ traits) => {
      await services.rules.started();
      const rules = ruleSet(services, name);
      const names = services.rules.catalogue?.rules.map((each) => each.name).join(", ") ?? "";
      if (!rules) throw new Refusal(t("Error.unknownRules", { name: String(name).slice(0, 64), names }));
      refuseUnknown(
        traits ?? {},
        rules.traits.map((trait) => trait.name),
      );
      await saveTraits(services, documentsOf(token), [[rules, traits ?? {}]]);
      return { status: "applied", id: null, message: null };
    }),

    groundAt: forGms(
      async (/** @type {Parameters<typeof groundAt>[0]} */ point, /** @type {Scene | null} */ scene = canvas.scene) =>
        groundAt(point, scene),
    ),

    advance: forGms(
      async (/** @type {Tokens | undefined} */ token, /** @type {{ inputs?: Values, skip?: boolean }} */ how = {}) => {
        if (token === undefined)
          return submit(canvas.scene ? await askForRound(services, canvas.scene, selectedTokens()) : undefined);
        const tokens = documentsOf(token);
        const pace = how.skip ? "skip" : "round";
        return submit({
          type: "advance",
          scene: idOf(sharedScene(tokens)),
          rounds: tokens.flatMap(nextRoundsOf),
          pace,
          inputs: how.inputs,
        });
      },
    ),

    undo: forGms(
      async (/** @type {ChatMessage | string | undefined} */ message, /** @type {AnyToken | undefined} */ token) => {
        if (message === undefined)
          return submit(canvas.scene ? await askForUndo(canvas.scene, selectedTokens()) : undefined);
        const card = typeof message === "string" ? message : message?.id;
        if (!card) throw new Refusal(t("Error.notACard"));
        const posted = game.messages.get(card);
        if (posted && groundCardOn(posted))
          return undoGroundCard(services, posted).then(() => ({ status: "applied", id: card, message: posted }));
        return submit(undoCommand(card, token && idOf(documentsOf(token)[0])));
      },
    ),

    fillGround: forGms(async (/** @type {{ at?: Point, height?: AnyMeasure, openWalls?: boolean }} */ call = {}) => {
      refuseUnknown(call, ["at", "height", "openWalls"]);
      const { scene } = canvas;
      if (!scene) throw new Refusal(t("Error.sceneGone"));
      const given = { at: pointOf(Object(call.at)), height: elevationOf(services, scene, call.height) };
      const [{ region, card }] = await fillGround(services, scene, { ...given, openWalls: !!call.openWalls });
      return { status: "applied", id: card?.id ?? null, message: card ?? null, region };
    }),

    checkScene: forGms(async (/** @type {Scene | null} */ scene = canvas.scene) => {
      if (!scene) throw new Refusal(t("Error.sceneGone"));
      return { status: "applied", id: scene.id, message: null, findings: await checkScene(services, scene) };
    }),

    /** The rule sets, as last seen. */
    ruleSets: () => structuredClone(services.rules.catalogue?.rules ?? []),
  };
}

/**
 * Restricts an API method to GMs. Hiding the buttons is not enough, because players can run script macros.
 * @template {unknown[]} Args
 * @template T
 * @param {(...args: Args) => Promise<T>} method
 * @returns {(...args: Args) => Promise<T>}
 */
const forGms =
  (method) =>
  (...args) =>
    game.user.isGM ? method(...args) : Promise.reject(new Refusal(t("Error.gmOnly")));

/**
 * @param {Services} services
 * @param {AskedKind} kind
 * @param {Call} call
 * @returns {Promise<Command | undefined>}
 */
async function startCommand(services, kind, call) {
  refuseUnknown(call, [...CALL_KEYS, ...(OWN_KEYS[kind] ?? [])]);
  const measure = NEEDED_MEASURE[kind];
  const { tokens, others } = bodiesIn(kind, call);
  if (!tokens.length && !others.length) return void notify("info", t("Error.selectToken"));

  const scene = sharedScene([...tokens, ...others]);
  const body = Object.fromEntries(
    Object.entries({ name: call.name, mass_kg: call.mass_kg, size: call.size }).filter(
      ([, value]) => value !== undefined,
    ),
  );
  const { surface, rules, inputs, save_dc: saveDc } = call;
  const extra = call.damage === undefined ? call.extra : String(call.damage);
  const caster = call.caster && idOf(documentsOf(call.caster)[0]);
  const isToGround = kind === "fall" && call.distance === "ground";
  const measures = {
    distance: isToGround ? undefined : measureOf(call.distance),
    depth: measureOf(call.depth),
    speed: measureOf(call.speed),
  };
  const zone = call.zone && pointOf(call.zone);
  const roles = call.thrown ? { thrown: true } : undefined;
  const given = { tokens, others, body, surface, rules, inputs, extra, saveDc, caster, zone, roles, ...measures };
  const needsNoMeasure = isToGround || (kind === "drop" && !!extra);
  const isComplete = measure ? needsNoMeasure || !!measures[measure] : "token" in call || "tokens" in call || !!inputs;
  const intents = isComplete
    ? intentsOf(kind, { ...given, rules: rules ?? defaultRules(services.rules.catalogue, kind), inputs: inputs ?? {} })
    : await askForAction(services, kind, scene, given);
  return intents && { type: "start", scene: idOf(scene), kind, intents };
}

/**
 * The tokens that a call acts on. Defaults to the selected and targeted tokens.
 * @param {AskedKind} kind
 * @param {Call} call
 * @returns {{ tokens: TokenDocument[], others: TokenDocument[] }}
 */
function bodiesIn(kind, call) {
  const hitsOthers = kind === "ram" && !call.thrown;
  const named = "token" in call || "tokens" in call;
  const targeted = documentsOf([...game.user.targets]);
  if (kind === "drop") {
    const given = call.other ?? call.tokens ?? call.token;
    return { tokens: [], others: given ? documentsOf(given) : targeted.length ? targeted : selectedTokens() };
  }
  const chosen = !named
    ? selectedTokens()
    : call.token === null && hitsOthers
      ? []
      : documentsOf(call.tokens ?? call.token);
  const [tokens, rest] = hitsOthers ? [chosen.slice(0, 1), chosen.slice(1)] : [chosen, []];
  const others = new Set([...rest, ...(call.other ? documentsOf(call.other) : hitsOthers && !named ? targeted : [])]);
  return { tokens, others: tokens.length || hitsOthers ? [...others].filter((other) => !tokens.includes(other)) : [] };
}

/**
 * Reads a push's arguments. By default the first selected token pushes the targeted tokens, or else the rest of the
 * selection.
 * @param {PushCall} call
 */
function pushOf(call) {
  refuseUnknown(call, ["token", "tokens", "from", "distance", "pull"]);
  const [selected, ...alsoSelected] = selectedTokens();
  const named = call.tokens ?? call.token;
  const given = call.from ?? selected;
  if (!given) throw new Refusal(t("Error.selectPusher"));
  const from =
    given instanceof TokenDocument || "document" in Object(given) ? documentsOf(Object(given))[0] : pointOf(given);
  const chosen = documentsOf(named ?? (game.user.targets.size ? [...game.user.targets] : alsoSelected));
  const tokens = chosen.filter((token) => token !== from);
  if (!tokens.length) throw new Refusal(t("Error.nobodyPushed"));
  sharedScene(from instanceof TokenDocument ? [from, ...tokens] : tokens);
  return { tokens, from, distance: measureOf(call.distance), pull: !!call.pull };
}

/**
 * Sends a player's push to the GM, who gets a card to approve.
 * @param {import("./push.mjs").Push} push
 * @returns {Promise<Reply>}
 */
async function requestPush({ tokens, from, distance, pull }) {
  if (!(from instanceof TokenDocument)) throw new Refusal(t("Error.notYours"));
  if (!distance?.value) throw new Refusal(t("Error.needPush"), { field: "distance" });
  await requestOfGm(from, { type: "push", tokens: tokens.map(idOf), distance, pull }, REQUEST_PATIENCE_MS);
  notify("info", t("Push.asked"));
  return { status: "waiting", id: null, message: null };
}

/**
 * @param {Point & { elevation?: number, level?: string }} point With no elevation, the topmost ground is given.
 * @param {Scene | null} scene
 */
function groundAt(point, scene) {
  if (!(scene instanceof Scene)) throw new Refusal(t("Error.sceneGone"));
  const floor = groundUnder(terrainOf(scene), [pointOf(point)], point.elevation ?? Infinity, point.level);
  const {
    height = null,
    surface = setupOf(scene).surface,
    depth,
    level,
    extra,
    eachRound,
    saveDc,
    climbDc,
    hidden,
  } = floor ?? {};
  const ground = { height, surface, depth, level, extra, eachRound, saveDc, climbDc, hidden: !!hidden };
  return {
    status: "applied",
    id: scene.id,
    message: null,
    ...ground,
    region: scene.regions.get(floor?.id ?? "") ?? null,
  };
}

/** Runs the ledger's generators that need the rules, by sending each event that they yield. Nothing here writes. */

import { randomId } from "../core/ids.mjs";
import { isFromMap } from "../core/kinds/descent.mjs";
import { amendment, entriesToAmend, trialOfIntent } from "../core/ledger/amending.mjs";
import { withWholeLists } from "../core/ledger/list-edits.mjs";
import { resolution } from "../core/ledger/resolving.mjs";
import { trackOf } from "../core/ledger/timeline.mjs";
import { tryOut, UnknownScale } from "../core/ledger/trials.mjs";
import { rulesNamed } from "../core/ledger/wire.mjs";
import { Refusal, wordsOf } from "../core/refusal.mjs";
import { vetLeap } from "../core/vetting.mjs";
import { labelAt } from "../foundry/rule-words.mjs";
import { pickedRules } from "../foundry/rules-in-use.mjs";
import { scaleOf } from "../foundry/scene-setup.mjs";
import { setting } from "../foundry/settings.mjs";
import { sceneOf } from "../foundry/tokens.mjs";
import { phrase } from "../foundry/words.mjs";
import { NeedsBridge, NoRules } from "../rules-client/replies.mjs";
import { bodyOf, optionsOf } from "../systems/sheets.mjs";
import { NotLeader } from "../tabs/leader.mjs";
import { passesHooks } from "./hooks.mjs";

/** @import { Sent } from "../core/commands" */
/** @import { Leap } from "../core/ground/types" */
/** @import { Asking, EventEntry } from "../core/kinds/types" */
/** @import { Resolution, Trial } from "../core/ledger/inputs" */
/** @import { Ledger } from "../core/ledger/ledger.mjs" */
/** @import { EventFacts, EventKindName } from "../core/ledger/types" */
/** @import { Event } from "../core/protocol" */
/** @import { RulesClient } from "../rules-client/client.mjs" */

/**
 * Runs a generator to its end, sending each event that it yields to the rules and passing back the reply.
 * @template Result
 * @param {RulesClient} rules
 * @param {Asking<Result>} asking
 * @param {(send: () => Promise<unknown>) => Promise<unknown>} [pace] Decides when each event is sent.
 * @returns {Promise<Result>}
 */
export async function askThrough(rules, asking, pace = (send) => send()) {
  let next = asking.next();
  while (!next.done) {
    const event = next.value;
    next = asking.next(await pace(() => ask(rules, event)));
  }
  return next.value;
}

/**
 * Sends an event to the rules. A refusal that is about one field gets that field's label.
 * @type {(rules: RulesClient, event: Event) => Promise<unknown>}
 */
function ask(rules, event) {
  return rules.ask(event).catch((error) => {
    if (!(error instanceof Refusal) || !error.field) throw error;
    const info = rulesNamed(rules.catalogue, event.rules);
    const label =
      labelAt(info, event.kind, error.field) ?? (error.field === "extra" ? phrase("Form.damage") : error.field);
    throw new Refusal(phrase("Error.field", { label, problem: error.words }), error);
  });
}

/**
 * Resolves an entry with the rules. Returns its outcome, its questions, or the reason that it must wait.
 * @param {RulesClient} rules
 * @param {() => Ledger} view
 * @param {EventEntry} entry
 * @param {Parameters<typeof askThrough>[2]} pace
 * @returns {Promise<Resolution>}
 */
export async function resolveEntry(rules, view, entry, pace) {
  try {
    if (!entry.event.previous && !isFromMap(entry)) refuseIfUnknown(rules, entry.event.rules);
    return await askThrough(rules, resolution(view, entry), pace);
  } catch (error) {
    if (error instanceof NotLeader) throw error;
    if (error instanceof UnknownScale) return { type: "wait", wait: "unit" };
    if (error instanceof NeedsBridge) return { type: "wait", wait: "houseRule" };
    // The rules may have moved between bridge and browser during the request, before the entry was marked as waiting.
    if (error instanceof NoRules && rules.isRunning) return resolveEntry(rules, view, entry, pace);
    if (error instanceof NoRules) return { type: "wait", wait: rules.where === "nowhere" ? "bridge" : "starting" };
    return failure(error);
  }
}

/**
 * Turns an error into a resolution that leaves the entry waiting, with the problem shown.
 * @type {(error: unknown) => Resolution}
 */
export function failure(error) {
  if (!(error instanceof Refusal)) console.warn("Hard Landing |", error);
  return { type: "wait", wait: "error", problem: wordsOf(error) };
}

/**
 * Throws the Refusal that the rules would give a command's events. If they cannot be asked now, the events will wait.
 * @param {RulesClient} rules
 * @param {() => Ledger} view
 * @param {Sent<"start" | "advance">} command
 */
export async function refuseIfInvalid(rules, view, command) {
  const { scene } = command;
  const check = async (/** @type {EventKindName} */ kind, /** @type {EventFacts} */ facts) => {
    const { world } = view();
    const event = { start: world.token(scene, facts.subject)?.place, ...facts, seed: world.drawSeed() };
    await askThrough(rules, tryOut(view, trialOfIntent(view(), scene, kind, event))).catch((error) => {
      if (!(error instanceof NoRules || error instanceof UnknownScale)) throw error;
    });
  };
  if (command.type === "start") {
    for (const intent of command.intents) refuseIfUnknown(rules, intent.rules);
    return void (await Promise.all(command.intents.map((intent) => check(command.kind, intent))));
  }
  const { inputs = {}, rounds } = command;
  const checks = (Object.keys(inputs).length ? rounds : []).map(({ token: subject, track }) => {
    const previous = trackOf(view().peekTimeline(scene, subject), track).ongoing;
    return (
      previous &&
      check(previous.state.kind, {
        rules: previous.state.rules,
        subject,
        inputs: withWholeLists(inputs, previous.state.inputs),
        previous,
      })
    );
  });
  await Promise.all(checks);
}

/**
 * Refuses an unknown rule set. With no bridge paired, an unknown name is more likely a typo than a house rule.
 * @type {(rules: RulesClient, name: string) => void}
 */
function refuseIfUnknown(rules, name) {
  if (!rules.lacks(name) || pickedRules().includes(name)) return;
  const names = rules.catalogue?.rules.map((each) => each.name).join(", ") ?? "";
  throw new Refusal(phrase("Error.unknownRules", { name: name.slice(0, 64), names }));
}

/**
 * The new outcomes for Change… or Reroll.
 * @param {RulesClient} rules
 * @param {() => Ledger} view
 * @param {Sent<"amend" | "reroll">} command
 * @returns {Promise<Trial[]>}
 */
export async function amendedTrials(rules, view, command) {
  const amend = async (/** @type {EventEntry} */ entry) => {
    const trial = await askThrough(rules, amendment(view, entry, command));
    if (!passesHooks(trial)) throw new Refusal(phrase("Cancelled.byHook"));
    return trial;
  };
  try {
    return await Promise.all(entriesToAmend(view(), command).map(amend));
  } catch (error) {
    // The bridge may have just disconnected. Later commands wait too, which keeps them in order.
    if (error instanceof NoRules && rules.where === "starting") {
      await rules.started();
      return amendedTrials(rules, view, command);
    }
    if (error instanceof UnknownScale) throw new Refusal(phrase("Error.unknownScale"));
    if (error instanceof NeedsBridge) throw new Refusal(phrase("Error.needsBridge"));
    throw error instanceof NoRules ? new Refusal(phrase("Error.noRules")) : error;
  }
}

/**
 * How far a token can leap.
 * @param {RulesClient} client
 * @param {TokenDocument} token
 * @returns {Promise<Leap | null>} Null if its game has no rule, or its sheet no score. Rejects if no rules are running.
 */
export async function leapOf(client, token) {
  await client.started();
  const name = setting("fallRules");
  const { catalogue } = client;
  const rules = rulesNamed(catalogue, name);
  const scale = catalogue && scaleOf(sceneOf(token), catalogue.units);
  if (rules && (!rules.leaps || !scale)) return null;
  const query = { id: randomId(), rules: name, subject: bodyOf(token, rules), options: optionsOf(rules) };
  return vetLeap(await client.ask({ type: "leap", ...query, scene_unit: scale?.unit }), scale?.perUnit ?? 1);
}

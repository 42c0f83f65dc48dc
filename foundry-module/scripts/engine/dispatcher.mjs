/** Starts a runner whenever this tab takes the lead, and passes it commands and reports of changes in the world. */

import { hasMadeCard } from "../core/ledger/inputs/checks.mjs";
import { awaitsAnswers, resultOf } from "../core/ledger/results.mjs";
import { hasTaken } from "../core/ledger/timeline.mjs";
import { Refusal } from "../core/refusal.mjs";
import { listen } from "../foundry/channel.mjs";
import { flagsOf } from "../foundry/flags.mjs";
import { RULES_SETTINGS } from "../foundry/rules-in-use.mjs";
import { onSetting } from "../foundry/settings.mjs";
import { readScene } from "../foundry/stored.mjs";
import { idOf } from "../foundry/tokens.mjs";
import { notify, show, t } from "../foundry/words.mjs";
import { watchWorldChanges } from "../foundry/world-changes.mjs";
import { isFromLaterVersion, migrateWorld, watchImports } from "../migrate/world.mjs";
import { NotLeader } from "../tabs/leader.mjs";
import { amendedTrials, refuseIfInvalid } from "./asking.mjs";
import { sawLastMove, takeLostCards, watchLateWrites } from "./late-writes.mjs";
import { reportUnlessDeposed, Runner } from "./runner.mjs";

/** @import { Command, Result, Sent } from "../core/commands" */
/** @import { Input, Report } from "../core/ledger/inputs" */
/** @import { RulesClient } from "../rules-client/client.mjs" */
/** @import { Leader } from "../tabs/leader.mjs" */
/** @import { Lead } from "./lead.mjs" */

/** Long enough for this tab's own observations to reach the ledger. A script's change is reported after 0.4 s. */
const LOOK_AROUND_MS = 500;
const MIGRATE_AGAIN_MS = 10_000;

/** @type {Result} */
const NO_CARD = { status: "applied", id: null };

export class Dispatcher {
  /** @type {Runner | undefined} */
  #runner;
  /**
   * The scenes that may have changed while no GM was connected, and have not been checked since.
   * @type {Set<string>}
   */
  #unwatchedScenes = new Set();
  #rules;
  #leader;
  #submit;

  /**
   * @param {RulesClient} rules
   * @param {Leader} leader
   * @param {(command: Command) => void} submit Sends a command to whichever tab leads.
   */
  constructor(rules, leader, submit) {
    this.#rules = rules;
    this.#leader = leader;
    this.#submit = submit;
  }

  start() {
    // This release would read a later format as empty, and overwrite it.
    if (isFromLaterVersion()) return void (game.user.isGM && notify("error", t("Error.laterFormat")));
    let rulesWere = "";
    this.#leader.changes.add(() => {
      const { where } = this.#rules;
      if (!this.#leader.isLeader) this.#runner = void this.#runner?.stop();
      else if (!this.#runner) this.#takeOver();
      else if (where !== rulesWere && where !== "starting") this.#report({ type: "rulesAvailabilityChanged" });
      rulesWere = where;
    });
    listen("answer", ({ id, picks, ticked }, user) => {
      if (typeof id === "string") this.#report({ type: "playerAnswered", user, question: id, picks, ticked });
    });
    listen("askAgain", (_body, user) => this.#report({ type: "userReturned", user }));
    Hooks.on(
      "userConnected",
      (user, connected) => void (connected || this.#report({ type: "userLeft", user: idOf(user) })),
    );
    for (const key of [...RULES_SETTINGS, /** @type {const} */ ("bridgeRules")])
      onSetting(key, () => this.#report({ type: "rulesChosen" }));
    watchWorldChanges((scene) => this.#report({ type: "worldChanged", scene }));
    watchLateWrites(
      () => this.#runner,
      (report) => this.#report(report),
    );
    watchImports(() => this.#runner?.lead);
    Hooks.on("canvasReady", () => this.#lookAroundSoon());
    Hooks.on("updateScene", (_scene, changed) => void (changed.active && this.#lookAroundSoon()));
  }

  /**
   * Feeds the runner, if there is one. A report does not queue behind commands, but must wait for the takeover.
   * @param {Report} report
   */
  #report(report) {
    const runner = this.#runner;
    if (!runner) return;
    const feed = async () => void runner.feed(report);
    (runner.hasTakenOver ? feed() : runner.inbox.admit(feed)).catch(reportUnlessDeposed);
  }

  #takeOver() {
    const runner = new Runner(this.#rules, (late) => this.#submit({ type: "lateStatus", ...late }));
    this.#runner = runner;
    const work = async () => {
      await migrateUntilDone(runner.lead);
      const scenes = Object.fromEntries(
        game.scenes.map((scene) => [idOf(scene), readScene(idOf(scene), flagsOf(scene))]),
      );
      runner.inbox.forgetMoves(
        ({ id, scene, token }) =>
          !!scenes[scene]?.timelines.some((timeline) => timeline.token === token && hasTaken(timeline, id)),
      );
      // If another GM is connected, that tab has kept any changes as commands and will pass them on.
      const hasOtherGm = game.users.some(({ active, isGM, isSelf }) => active && isGM && !isSelf);
      const unwatched = (hasOtherGm ? [] : game.scenes.contents).flatMap(({ tokens }) =>
        tokens.filter((token) => !sawLastMove(token)),
      );
      const unwatchedTokens = unwatched.map((token) => `${token.parent?.id} ${token.id}`);
      runner.feed({ type: "tookOver", scenes, lostCards: takeLostCards(), unwatchedTokens });
      for (const scene of Object.keys(scenes)) runner.rewrite(scene);
      this.#unwatchedScenes = new Set(hasOtherGm ? [] : Object.keys(scenes));
      this.#lookAroundSoon();
    };
    runner.inbox.admit(work).catch(reportUnlessDeposed);
  }

  /**
   * Schedules a check of unwatched scenes. Only active or viewed scenes are checked, so that scenes in preparation
   * produce no offers.
   */
  #lookAroundSoon() {
    const offerUnseenFalls = () => {
      const runner = this.#runner;
      const inPlay = game.scenes.filter((scene) => scene.active || scene === canvas.scene).map(idOf);
      const scenes = inPlay.filter((id) => this.#unwatchedScenes.delete(id));
      if (!runner || !scenes.length) return;
      runner.inbox.admit(async () => runner.feed({ type: "offerUnseenFalls", scenes })).catch(reportUnlessDeposed);
    };
    if (this.#unwatchedScenes.size) setTimeout(offerUnseenFalls, LOOK_AROUND_MS);
  }

  /**
   * Carries out a command, and resolves once its work is written and its players have answered.
   * @param {Sent} command
   * @returns {Promise<Result>}
   */
  async handle(command) {
    if (isFromLaterVersion()) throw new Refusal(t("Error.laterFormat"));
    const runner = this.#runner;
    if (!runner) throw new NotLeader();
    this.#rules.hurry();
    try {
      return await this.#carryOut(runner, command);
    } catch (error) {
      // The ledger's refusals have no text, which a macro needs.
      if (!(error instanceof Refusal) || error.message) throw error;
      throw new Refusal(error.words, { message: show(error.words), field: error.field });
    }
  }

  /** @type {(runner: Runner, command: Sent) => Promise<Result>} */
  async #carryOut(runner, command) {
    const { inbox, view, sheets } = runner;
    if (command.type === "traits" || command.type === "lateStatus") {
      // These go straight to a sheet, so that other commands need not wait for the write.
      await inbox.drained();
      await (command.type === "traits" ? sheets.writeTraits(command) : sheets.putStatusRight(command));
      if (command.type === "traits") return NO_CARD;
    }
    // A card that is not known may be about to be posted.
    if ("card" in command && command.type !== "cardDeleted" && !view().card(command.card)) {
      await inbox.drained();
      await runner.jobs.idle();
    }
    const admit = async () => {
      runner.lead.guard();
      return runner.feed(await this.#inputFor(runner, command));
    };
    const { reply, idle, saved } = await inbox.admit(admit, command);
    await idle();
    while (awaitsAnswers(view(), command.id, reply) && !runner.lead.hasEnded) {
      await runner.changes.next();
      await idle();
    }
    await saved();
    runner.lead.guard();
    return resultOf(view(), command.id, reply);
  }

  /**
   * Does whatever must be awaited before a command can go into the ledger.
   * @param {Runner} runner
   * @param {Exclude<Sent, { type: "traits" }>} command
   * @returns {Input | Promise<Input>}
   */
  #inputFor(runner, command) {
    const { view } = runner;
    if (command.type === "amend" || command.type === "reroll")
      return amendedTrials(this.#rules, view, command).then((trials) => ({ ...command, trials }));
    if (command.type === "advance" || (command.type === "start" && !hasMadeCard(view(), command.id)))
      return refuseIfInvalid(this.#rules, view, command).then(() => command);
    if (command.type === "sceneCreated") runner.rewrite(command.scene);
    // A leader that took over after a scene was deleted knows that scene only from its last flags.
    if (
      command.type === "sceneDeleted" &&
      !game.scenes.has(command.scene) &&
      !view().peekTimelines(command.scene).length
    ) {
      runner.feed({ type: "sceneRead", scene: command.scene, stored: readScene(command.scene, command.flags) });
    }
    return command;
  }
}

/**
 * Migrates the world, retrying until it succeeds. Commands wait, because they would overwrite unmigrated data.
 * @param {Lead} lead
 */
async function migrateUntilDone(lead) {
  for (let failures = 0; ; failures++) {
    try {
      return await lead.persist(() => migrateWorld(lead));
    } catch (error) {
      lead.guard();
      console.warn("Hard Landing |", error);
      if (!failures) notify("error", t("Error.worldNotMigrated"));
    }
    await new Promise((resolve) => setTimeout(resolve, MIGRATE_AGAIN_MS));
  }
}

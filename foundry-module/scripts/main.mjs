/** Wiring only. */

import { listenForFlierQuestions, watchFliers } from "./notice/fliers.mjs";
import { watchRolls } from "./notice/rolls.mjs";
import { RulesClient } from "./rules-client/client.mjs";
import { MODULE_ID } from "./core/ids.mjs";
import { watchOpenQuestions } from "./foundry/open-questions.mjs";
import { useGameSystem } from "./foundry/game-system.mjs";
import { registerGroundBehavior } from "./foundry/ground-behavior.mjs";
import { registerHazardBehavior } from "./foundry/hazard-behavior.mjs";
import { listenForReplies } from "./foundry/requests.mjs";
import { registerSettings } from "./foundry/settings.mjs";
import { registerStatuses } from "./foundry/statuses.mjs";
import { showSunkenTokens } from "./foundry/sunken.mjs";
import { watchTerrain } from "./foundry/terrain.mjs";
import { registerMenu } from "./foundry/windows.mjs";
import { notify, report } from "./foundry/words.mjs";
import { watchArrivals } from "./notice/arrivals.mjs";
import { watchDeletions } from "./notice/deletions.mjs";
import { watchFooting } from "./notice/footing.mjs";
import { watchMoves } from "./notice/moves.mjs";
import { stopAtEdges } from "./notice/edges.mjs";
import { watchPitResets } from "./notice/pit-resets.mjs";
import { answerRequests } from "./notice/requests.mjs";
import { submitInBackground } from "./notice/submit.mjs";
import { watchTurns } from "./notice/turns.mjs";
import { adapter } from "./systems/index.mjs";
import { liftOf, PUSHING } from "./systems/holds.mjs";
import { watchSheetHistory } from "./systems/sheet-history.mjs";
import { bodyOf, isHelpless, optionsOf, systemOptions } from "./systems/sheets.mjs";
import { showAimPoints } from "./ui/aim-points.mjs";
import { makeApi } from "./ui/api.mjs";
import { drawCards } from "./ui/cards/card.mjs";
import { listenForQuestions } from "./ui/dialogs/choice.mjs";
import { askAtCliff, askAtEdge } from "./ui/dialogs/edge.mjs";
import { askFlier } from "./ui/dialogs/flier.mjs";
import { showDropsAhead } from "./ui/drop-ahead.mjs";
import { showFalls } from "./ui/motion/playing.mjs";
import { addControls, createMacros } from "./ui/toolbar.mjs";
import { greet } from "./ui/first-run.mjs";
import { askForRulesWhenLost, openRulesPanel } from "./ui/dialogs/rules.mjs";
import { openSelfCheck } from "./ui/self-check.mjs";
import { askForReloadAfterOutage, openStatusPanel, showStatusLight } from "./ui/status.mjs";
import { askForUnitsWhenNeeded } from "./ui/dialogs/unit.mjs";
import { keepsDice, rehearsal } from "./core/ledger/amending.mjs";
import { fromMarkerKey } from "./core/ledger/cards.mjs";
import { EMPTY_STATE } from "./core/ledger/ledger.mjs";
import { viewOf } from "./core/ledger/step.mjs";
import { askThrough, leapOf } from "./engine/asking.mjs";
import { Dispatcher } from "./engine/dispatcher.mjs";
import { worldOf } from "./engine/world.mjs";
import { uncertainRefund } from "./systems/sheet-history.mjs";
import { rememberBridgeRules } from "./tabs/bridge-rules.mjs";
import { keepConnected, pairWith } from "./tabs/connection.mjs";
import { Leader } from "./tabs/leader.mjs";
import { Outbox } from "./tabs/outbox.mjs";

// Only this file has the same address in the source and in the release's bundle.
const rules = new RulesClient(new URL("rules-client/worker.mjs", import.meta.url));
const leader = new Leader(rules);
const dispatcher = new Dispatcher(rules, leader, (command) => submitInBackground(services, command));
const outbox = new Outbox(leader, (command) => dispatcher.handle(command));
const storedWorld = worldOf(rules);
const ledger = () => viewOf(EMPTY_STATE, storedWorld);

/** @type {import("./services").Services} */
const services = {
  rules,
  leader,
  bodyOf,
  isHelpless,
  liftOf,
  leapOf: (token) => leapOf(rules, token),
  pushing: PUSHING,
  optionsOf,
  systemOptions,
  async submit(command, id) {
    const { warning, ...result } = await outbox.submit(command, id);
    if (warning) notify("warn", warning);
    return result;
  },
  ledger,
  uncertainRefund,
  keepsDice: (entry) => askThrough(rules, keepsDice(ledger, entry)),
  rehearse: (type, scene, kind, intent) => askThrough(rules, rehearsal(ledger, type, scene.id ?? "", kind, intent)),
  pair: (text) => pairWith(rules.link, leader.tab, text),
  get system() {
    return adapter();
  },
};

Hooks.once("init", () => {
  const api = makeApi(services);
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
  registerSettings(adapter());
  useGameSystem(adapter());
  registerGroundBehavior();
  registerHazardBehavior();
  registerMenu("connection", "fa-solid fa-plug", () => openStatusPanel(services));
  registerMenu("rules", "fa-solid fa-book", () => openRulesPanel(services));
  registerMenu("macros", "fa-solid fa-keyboard", () => createMacros(services));
  registerMenu("selfCheck", "fa-solid fa-stethoscope", () => openSelfCheck(services));
  watchTerrain();
  showSunkenTokens();
  showAimPoints();
  showDropsAhead(services);
  drawCards(services);
  addControls(services, api);
  showStatusLight(services);
});

Hooks.once("setup", registerStatuses);

Hooks.once("ready", () => {
  watchSheetHistory();
  watchMoves(services);
  stopAtEdges(services, { askAtEdge, askAtCliff });
  watchOpenQuestions();
  showFalls();
  if (!game.user.isGM) {
    listenForReplies();
    listenForFlierQuestions(askFlier);
    return listenForQuestions();
  }
  leader.start();
  dispatcher.start();
  outbox.start();
  watchArrivals(services);
  watchDeletions(services);
  watchFooting(services);
  watchPitResets(services);
  watchTurns(services);
  watchFliers(services, askFlier);
  watchRolls(services);
  answerRequests(services);
  adapter().watch?.({
    undo: (key) => submitInBackground(services, { type: "undo", ...fromMarkerKey(key), revertedKey: key }),
  });
  askForUnitsWhenNeeded(services);
  askForReloadAfterOutage(services);
  greet(services);
  askForRulesWhenLost(services);
  rememberBridgeRules(rules, leader);
  let was = "";
  rules.changes.add(() => {
    if (rules.isRunning && rules.where !== was) Hooks.callAll("hardLanding.connected");
    was = rules.where;
  });
  keepConnected(rules.link, leader.tab).catch(report);
});

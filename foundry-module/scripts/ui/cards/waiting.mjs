/** The part of a card, for the GM, that says what is not finished and why. */

import { isClimb, isCrossing } from "../../core/kinds/descent.mjs";
import { allowed } from "../../core/ledger/allowed.mjs";
import { eventsOn } from "../../core/ledger/cards.mjs";
import { continues, isEvent, isOnMovementTrack, subjectsOf } from "../../core/ledger/entries.mjs";
import { trackOf } from "../../core/ledger/timeline.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { t } from "../../foundry/words.mjs";
import { onEntries } from "../commands.mjs";
import { answerFor } from "../dialogs/choice.mjs";
import { openRulesPanel } from "../dialogs/rules.mjs";
import { askForUnit } from "../dialogs/unit.mjs";
import { button, el } from "../dom.mjs";
import { openStatusPanel } from "../status.mjs";
import { heading } from "./heading.mjs";
import { stopButton } from "./target.mjs";

/** @import { Entry, EventEntry } from "../../core/kinds/types" */
/** @import { ItemOf } from "../../core/ledger/types" */
/** @import { Drawing } from "./card.mjs" */

/** @param {Drawing} drawing */
export function unresolved(drawing) {
  const { card } = drawing;
  const events = eventsOn(card);
  // A cancelled round is shown only until the token has a later round.
  const latest = new Map(events.map((entry) => [entry.event.subject, entry]));
  const isLatestRound = (/** @type {EventEntry} */ entry) =>
    !entry.event.previous || latest.get(entry.event.subject) === entry;
  const unwritten = card.entries.filter(({ stage }) => stage === "applying");
  const undecided = events.filter(
    (entry) => entry.stage === "waiting" || (entry.stage === "cancelled" && isLatestRound(entry)),
  );
  const byProblem = Map.groupBy(unwritten, ({ problem = "" }) => t("Wait.interrupted", { problem }));
  const byReason = Map.groupBy(undecided, (entry) => reasonOf(drawing, entry));
  return [
    ...[...byProblem].map(([reason, alike]) => interruptedSection(drawing, reason, alike)),
    ...[...byReason].map(([reason, alike]) => undecidedSection(drawing, reason, alike)),
    queuedBehind(
      drawing,
      events.filter(({ stage }) => stage === "held"),
    ),
  ];
}

/**
 * Whether an entry waits for a house rule whose bridge is no longer paired.
 * @type {(drawing: Drawing, entry: EventEntry) => boolean}
 */
const needsUnpairedBridge = ({ ledger }, { wait, event }) =>
  wait === "houseRule" && ledger.world.lacksRules(event.rules);

/** @type {(drawing: Drawing, entry: EventEntry) => string} */
function reasonOf(drawing, entry) {
  const { stage, wait = "starting", cancelled = "byGm", problem = "", scene, event } = entry;
  if (stage === "cancelled") return t(`Cancelled.${cancelled}`);
  const unit = game.scenes.get(scene)?.grid.units ?? "";
  return t(`Wait.${needsUnpairedBridge(drawing, entry) ? "lostRules" : wait}`, { problem, rules: event.rules, unit });
}

/** @type {(drawing: Drawing, entries: Entry[], type: "retry" | "cancel") => HTMLElement | false} */
function entryButton({ services, ledger }, entries, type) {
  const able = entries.filter((entry) => allowed(ledger, { type, entry }));
  const submit = () => services.submit({ type: type === "cancel" ? "dismiss" : type, ...onEntries(able) });
  return able.length > 0 && button(t(`Action.${type}`), submit);
}

/** @type {(drawing: Drawing, reason: string, entries: Entry[]) => HTMLElement} */
const interruptedSection = (drawing, reason, entries) =>
  el(
    "section",
    { class: "hl-hold-up" },
    el("p", {}, reason),
    queuedBehind(drawing, entries.filter(isEvent)),
    el("div", { class: "hl-buttons" }, entryButton(drawing, entries, "retry")),
  );

/** @type {(drawing: Drawing, reason: string, entries: EventEntry[]) => HTMLElement} */
function undecidedSection(drawing, reason, entries) {
  const { services, ledger, card } = drawing;
  const [first] = entries;
  const { stage, wait, event } = first;
  const kind = ledger.kindOf(first);
  const scene = game.scenes.get(card.scene);
  const nameOf = (/** @type {string} */ id) => tokenOf(card.scene, id)?.name ?? t("Card.something");
  const tokens = [...new Set(entries.flatMap(({ event }) => subjectsOf(event)))];
  const named = first.kind === "fallingObject" ? entries.flatMap(({ event }) => event.other ?? []) : tokens;
  const start =
    first.kind === "push" ? "push" : isClimb(first) ? "climb" : isCrossing(first) ? "longJump" : kind.eventKind;
  const what = t(`Action.${(event.roles?.stop && kind.rounds?.stop) || (event.previous ? "advance" : start)}`);
  const title = heading(first.kind, `${what}: ${named.map(nameOf).join(", ")}`);
  if (stage === "cancelled") return el("section", {}, title, el("p", { class: "hl-quiet" }, reason));

  const stoppable = entries.filter(({ event }) => event.previous && !event.roles?.stop);
  const questions = entries.flatMap(({ questions }) => questions ?? []);
  const needsBridge = (wait === "bridge" || wait === "houseRule") && !needsUnpairedBridge(drawing, first);
  return el(
    "section",
    { class: "hl-hold-up" },
    title,
    el("p", {}, reason),
    queuedBehind(drawing, entries),
    el(
      "div",
      { class: "hl-buttons" },
      needsBridge && button(t("Action.connection"), () => openStatusPanel(services)),
      needsUnpairedBridge(drawing, first) && button(t("Action.pickRules"), () => openRulesPanel(services)),
      questions.length > 0 && button(t("Action.answerFor"), () => answerFor(services, card.id, questions)),
      wait === "unit" && scene && button(t("Action.setUnit"), () => askForUnit(services, scene)),
      wait !== "unit" && entryButton(drawing, entries, "retry"),
      ...stoppable.map((entry) => stopButton(drawing, entry, entry.event.subject, { named: tokens.length > 1 })),
      entryButton(drawing, entries, "cancel"),
    ),
  );
}

/**
 * Lists the moves, pushes and rounds queued behind some entries, so that the GM sees what they block.
 * @param {Drawing} drawing
 * @param {EventEntry[]} entries
 */
function queuedBehind({ ledger }, entries) {
  const queues = entries.flatMap((entry) =>
    subjectsOf(entry.event).flatMap((token) => {
      const [head, ...rest] = trackOf(ledger.peekTimeline(entry.scene, token), entry.track ?? "").queue;
      if (head?.type !== "entry" || head.entry !== entry.id) return [];
      // Turns also queue behind a one-round fall, in case it takes longer. They will be discarded, so do not list them.
      const isFall = entry.kind === "fall" || entry.kind === "push";
      const takesRounds = !isFall || entry.event.previous || continues(entry, token);
      return [{ rest, rounds: takesRounds ? rest.filter((item) => item.type === "round") : [] }];
    }),
  );
  const isDescent = entries.some(isOnMovementTrack);
  const ends = (/** @type {ItemOf<"round">} */ { stop, pace }) => stop || (isDescent && pace !== "round");
  const count = Math.max(0, ...queues.map(({ rounds }) => rounds.filter((round) => !ends(round)).length));
  const has = (/** @type {string} */ type) => queues.some(({ rest }) => rest.some((item) => item.type === type));
  const items = [
    count > 0 && t(count > 1 ? "Behind.rounds" : "Behind.round", { count }),
    queues.some(({ rounds }) => rounds.some(ends)) && t(isDescent ? "Behind.skip" : "Behind.putOut"),
    has("push") && t("Behind.push"),
    has("move") && t("Behind.moves"),
  ].filter(Boolean);
  return items.length ? el("p", { class: "hl-behind" }, t("Behind.text", { items: items.join(", ") })) : null;
}

// What a test does to the ledger, and what it sees: commands in a GM's terms, on a fake world with a fake runner.

import assert from "node:assert/strict";
import { roundsGiven, trackOf } from "../../../foundry-module/scripts/core/ledger/timeline.mjs";
import { Refusal } from "../../../foundry-module/scripts/core/refusal.mjs";
import { FakeRunner } from "./runner.mjs";
import { FakeWorld, placeAt, SCENE } from "./world.mjs";

export { placeAt, SCENE };

export const MINUTE = 60_000;

/** A round of a combat. `toAct` are the tokens whose turn is still to come. */
export const inRound = (round, toAct) => ({ combat: "combat", round, seconds: 6, toAct });

/** Ayla at the edge of a cliff, which covers spaces 0 to 2. The rest of the scene is at 0 ft. */
export const onCliff = (height, { ground, tokens, ...settings } = {}) =>
  new Game({
    ground: { cliff: { spaces: [0, 2], height }, ...ground },
    tokens: { ayla: { at: [2, height] }, ...tokens },
    ...settings,
  });

/** Asserts that an action is refused for a reason, which is a key under `Error` in the language file. */
export function refused(action, reason) {
  assert.throws(action, (error) => {
    if (!(error instanceof Refusal)) throw error;
    assert.equal(error.words.key, `Error.${reason}`);
    return true;
  });
}

export class Game extends FakeRunner {
  /** The latest command, for sending again. */
  lastCommand;
  #commands = 0;

  constructor(setup) {
    super(new FakeWorld(setup));
  }

  /** Gives a command its id and time. Commands are ten seconds apart. */
  stamped(command) {
    this.world.time += 10_000;
    return { id: `command${++this.#commands}`, at: this.world.time, scene: SCENE, ...command };
  }

  /** Sends a command, does all the work that follows, and gives the reply. */
  send(command) {
    this.lastCommand = this.stamped(command);
    const { reply } = this.feed(this.withTrials(this.lastCommand));
    this.work();
    return reply;
  }

  report(input) {
    this.feed(input);
    this.work();
  }

  /** Sends a command, and gives the id of the first card that it made. */
  #cardFrom(command) {
    const before = this.state.cards;
    this.send(command);
    return [...this.state.cards.keys()].find((id) => !before.has(id));
  }

  /** Moves a token to a space, by default as a GM's walk at the height that the map shows. */
  move(token, space, { elevation, gait = "walk", by = "gm", ...more } = {}) {
    const shown = this.world.tokens[token];
    const to = placeAt(space, elevation ?? shown.place.elevation);
    const waypoints = [shown.place, to].map((place) => ({ ...place, gait }));
    shown.place = to;
    const drag = `drag${this.#commands}`;
    const move = { drag, group: drag, how: "walk", waypoints, mover: by, gm: by === "gm", automatic: true, ...more };
    return this.#cardFrom({ type: "move", token, move });
  }

  /** Starts an event of one of the protocol's kinds for each intent. */
  start(kind, ...intents) {
    return this.#cardFrom({
      type: "start",
      kind,
      intents: intents.map((own) => ({ rules: "toy", inputs: {}, ...own })),
    });
  }

  /** Pushes tokens east. `places` are where the sender saw them. */
  push(tokens, distance, { user = "gm", places } = {}) {
    places ??= Object.fromEntries(tokens.map((id) => [id, this.world.tokens[id].place]));
    const force = { source: { x: 0, y: 0, width: 0, height: 0 }, distance, pull: false, origins: places };
    return this.#cardFrom({ type: "push", user, force, places, timings: {} });
  }

  collapse(...regions) {
    return this.#cardFrom({ type: "collapse", regions, timings: {} });
  }

  offer(token, proposal) {
    return this.#cardFrom({ type: "offer", token, proposal });
  }

  /** Starts a token's turn in a round of the combat. */
  turn(token, round) {
    return this.#cardFrom({ type: "turn", token, timing: inRound(round) });
  }

  /** Next round, or with another `pace` Skip or Finish. `saw` is how many rounds the sender saw given. */
  advance(token, { track = "movement", pace = "round", saw = roundsGiven(this.track(token, track)), timing } = {}) {
    return this.#cardFrom({ type: "advance", pace, rounds: [{ token, track, saw, timing }] });
  }

  /** Clicks a card's button. */
  click(type, card, more) {
    return this.send({ type, card, ...more });
  }

  /** Accepts a card's offers, or with `harm: false` sets their tokens down. */
  accept(card, more) {
    return this.#cardFrom({ type: "accept", card, harm: true, ...more });
  }

  /** Edits a region, and tells the ledger. */
  editGround(id, changes) {
    this.world.ground[id] = { ...this.world.ground[id], ...changes };
    this.report({ type: "worldChanged", scene: SCENE });
  }

  deleteToken(token) {
    delete this.world.tokens[token];
    this.send({ type: "tokenDeleted", token });
  }

  bringRulesBack() {
    this.areRulesAway = false;
    this.report({ type: "rulesAvailabilityChanged" });
  }

  entries(card) {
    return this.view().card(card).entries;
  }

  /** A card's revisions as a sender sees them now. */
  saw(card) {
    return Object.fromEntries(this.entries(card).map(({ id, revision }) => [id, revision]));
  }

  /** Each row of a card, such as "ayla applied". */
  rows(card) {
    return this.entries(card).flatMap(({ targets = [] }) => targets.map(({ token, state }) => `${token} ${state}`));
  }

  track(token, name = "movement") {
    return trackOf(this.view().peekTimeline(SCENE, token), name);
  }

  /** The damage that stands on an actor's sheet. An unlinked token's actor has the token's id. */
  damage(actor) {
    return [...this.markers.values()].reduce((sum, marker) => sum + (marker.actor === actor ? marker.amount : 0), 0);
  }

  /** A token as the table sees it, such as "space 3, 0 ft, 9 damage, falling". */
  look(id) {
    const { place, icons, actor = id } = this.world.tokens[id];
    return [`space ${place.x / 100}`, `${place.elevation} ft`, `${this.damage(actor)} damage`, ...icons].join(", ");
  }
}

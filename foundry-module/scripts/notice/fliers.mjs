/**
 * Where the rules make fliers fly each turn, asks a flier that did not move whether it hovers or falls. Hovering cannot
 * be detected, so the fall is never automatic.
 */

import { isStep } from "../core/ground/ground.mjs";
import { fieldWithRole, optionValue, rulesNamed } from "../core/ledger/wire.mjs";
import { listen, send } from "../foundry/channel.mjs";
import { tokensOf } from "../foundry/game-system.mjs";
import { isOwnMove } from "../foundry/movement.mjs";
import { requestOfGm } from "../foundry/requests.mjs";
import { setting } from "../foundry/settings.mjs";
import { footingOf, terrainOf } from "../foundry/terrain.mjs";
import { idOf, playerOf, sceneOf, tokenOf } from "../foundry/tokens.mjs";
import { voluntaryFallCommand } from "./requests.mjs";
import { about } from "./submit.mjs";

/** @import { Services } from "../services" */
/** @typedef {(token: TokenDocument, fall: () => Promise<unknown>) => unknown} Ask */

const FALL_PATIENCE_MS = 120_000;

/** @param {Ask} ask For a player's tab. */
export function listenForFlierQuestions(ask) {
  listen("askFlier", ({ user, scene, token: id }) => {
    const token = tokenOf(scene, id);
    if (token && user === game.user.id) ask(token, () => requestOfGm(token, { type: "stopFlying" }, FALL_PATIENCE_MS));
  });
}

/** @type {(services: Services, ask: Ask) => void} */
export function watchFliers(services, ask) {
  /** @type {WeakSet<TokenDocument>} Tokens that have moved since their latest turn began. */
  const moved = new WeakSet();
  Hooks.on("moveToken", (token, _movement, operation) => void (isOwnMove(operation) || moved.add(token)));
  Hooks.on("combatTurnChange", (combat, prior, current) => {
    const [ended, begun] = [prior, current].map(({ combatantId }) => {
      const combatant = combat.combatants.get(combatantId ?? "");
      return combatant ? tokensOf(combatant) : [];
    });
    const rounds = (current.round ?? 0) - (prior.round ?? 0);
    const turns = prior.combatantId === current.combatantId ? 0 : (current.turn ?? 0) - (prior.turn ?? 0);
    if ((rounds || turns) <= 0) return;
    const isAsking = !!prior.round && services.leader.isLeader && asksFliers(services);
    for (const token of isAsking ? ended.filter((each) => !moved.has(each) && mustFly(services, each)) : []) {
      const player = playerOf(token);
      if (player) send("askFlier", { user: idOf(player), ...about(token) });
      else ask(token, () => services.submit(voluntaryFallCommand(services, token, { byPlayer: undefined })));
    }
    for (const token of begun) moved.delete(token);
  });
}

/** @param {Services} services */
function asksFliers({ rules: client, optionsOf }) {
  const rules = rulesNamed(client.catalogue, setting("fallRules"));
  const field = rules && fieldWithRole(rules.options, "upkeep");
  return !!field && !!setting("askSeconds") && optionValue(rules, optionsOf(rules), field.name) === true;
}

/**
 * Whether a token must fly each turn to stay in the air. A hovering or levitating token need not.
 * @type {(services: Services, token: TokenDocument) => boolean}
 */
function mustFly(services, token) {
  const { actor } = token;
  const { hold } = services.liftOf(token);
  const { airborne, height } = footingOf(token);
  if (!actor || (hold !== "flying" && hold !== "steering") || !airborne || isStep(terrainOf(sceneOf(token)), height))
    return false;
  const isDescending = !!services.ledger().peekTimeline(idOf(sceneOf(token)), idOf(token)).tracks.movement.ongoing;
  return (
    !isDescending && !services.system.wings(actor).hovers && !actor.statuses.has(CONFIG.specialStatusEffects.HOVER)
  );
}

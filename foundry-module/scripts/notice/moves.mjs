/**
 * Reports each move to the leader. A player's tab also stops its own drag if the ground has gone since the drag began.
 */

import { derivedId, randomId } from "../core/ids.mjs";
import { gapOf, isOwnMove, sweepMove } from "../foundry/movement.mjs";
import { noteScriptedMove } from "../foundry/stillness.mjs";
import { footingOf } from "../foundry/terrain.mjs";
import { asPlace, idOf, sceneOf } from "../foundry/tokens.mjs";
import { describeMove, GESTURE, unfinished } from "./describe-move.mjs";
import { forgetOwnHeight, noteOwnHeight } from "./own-heights.mjs";
import { noticeRam } from "./rams.mjs";
import { noteOrigin, noteRun } from "./recent-moves.mjs";
import { about, submitInBackground } from "./submit.mjs";

/** @import { Services } from "../services" */

/** @param {Services} services */
export function watchMoves(services) {
  markGestures();
  Hooks.on("moveToken", (token, movement, operation, user) => {
    noteOrigin(token, movement);
    if (!user.isSelf && !isOwnMove(operation)) forgetOwnHeight(token);
    if ((isOwnMove(operation) && user.isGM) || !(game.user.isGM || user.isSelf)) return;
    const move = describeMove(services, token, movement, operation, user);
    const isRun = move.how === "walk" && !move.forced && !move.crawls && move.waypoints.at(-1)?.gait === "walk";
    noteRun(token, movement, user, isRun);
    if (user.isSelf && (!user.isGM || movement.method === "keyboard")) noteOwnHeight(token, move);
    else forgetOwnHeight(token);
    if (move.pending) unfinished.set(token, move);
    else unfinished.delete(token);
    if (game.user.isGM) {
      const isInAir = () =>
        [movement.origin, movement.destination].some((end) => footingOf(token, asPlace(end)).airborne);
      if (move.how === "script" && isInAir()) noteScriptedMove(sceneOf(token));
      submitInBackground(services, { type: "move", ...about(token), move }, derivedId(movement.id, idOf(token)));
      if ((move.how === "walk" || move.how === "script") && !move.pending && !move.forced)
        noticeRam(services, token, movement, move);
    } else if (move.pending && move.how === "walk" && !move.forced && move.automatic && game.users.activeGM) {
      const { drop, doubt } = sweepMove(token, move);
      if (drop && !doubt && !gapOf(token, move)) token.stopMovement();
    }
  });
  Hooks.on("stopToken", (token) => {
    const move = unfinished.get(token);
    unfinished.delete(token);
    if (!move || !game.user.isGM) return;
    submitInBackground(
      services,
      { type: "move", ...about(token), move: { ...move, pending: undefined, ahead: undefined } },
      derivedId(move.drag, "stop"),
    );
  });
}

/**
 * Gives the same gesture id to all token updates that this tab sends before the first is confirmed, so that their falls
 * share a card.
 */
function markGestures() {
  let gesture = randomId();
  Hooks.on("preUpdateToken", (_token, _changed, options) => void Object.assign(options, { [GESTURE]: gesture }));
  Hooks.on("updateToken", (_token, _changed, options) => {
    if (GESTURE in options && options[GESTURE] === gesture) gesture = randomId();
  });
}

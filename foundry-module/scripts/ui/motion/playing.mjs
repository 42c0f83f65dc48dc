/** Animates each cue in this tab, if the user can see the token. The rules and writes never wait for an animation. */

import { isAt } from "../../core/ledger/timeline.mjs";
import { onCues } from "../../foundry/cues.mjs";
import { setting } from "../../foundry/settings.mjs";
import { idOf, placeOf, sceneOf, tokenOf } from "../../foundry/tokens.mjs";
import { playSound, showImpact } from "./impact.mjs";
import { AT_REST, poser } from "./posed-mesh.mjs";
import { isSoft, poseAt, timesOf } from "./poses.mjs";

/** @import { Cue } from "../../core/kinds/cues.mjs" */

/** A cue arrives before its token's move. The animation is skipped if the move takes longer than this. */
const CUE_TIMEOUT_MS = 5000;

/** @type {Map<string, { cue: Cue, at: number }>} By token: the cues whose tokens have yet to arrive. */
const waiting = new Map();
/** @type {Map<TokenDocument, (now: number) => void>} The function that draws a frame, for each animating token. */
const playing = new Map();

const prefersStillness = () => canvas.photosensitiveMode || matchMedia("(prefers-reduced-motion: reduce)").matches;

export function showFalls() {
  onCues((cues) => {
    for (const cue of cues) {
      const token = tokenOf(cue.scene, cue.token);
      if (!token?.object || !setting("showFalls")) continue;
      waiting.set(cue.token, { cue, at: performance.now() });
      startIfArrived(token);
    }
  });
  Hooks.on("updateToken", startIfArrived);
  Hooks.on("refreshToken", (object) => playing.get(object.document)?.(performance.now()));
}

/** @param {TokenDocument} token */
function startIfArrived(token) {
  const { cue, at = 0 } = waiting.get(idOf(token)) ?? {};
  if (!cue || !isAt(placeOf(token), cue.to)) return;
  waiting.delete(idOf(token));
  // Let the walk to the edge finish animating first. Foundry may start that animation only after this hook.
  Promise.resolve()
    .then(() => Object(token.object).movementAnimationPromise)
    .then(() => performance.now() - at < CUE_TIMEOUT_MS && start(token, cue))
    .catch(console.warn);
}

/** @type {(token: TokenDocument, cue: Cue) => void} */
function start(token, cue) {
  const { object } = token;
  const mesh = object?.mesh;
  if (!object || !mesh || !object.isVisible || document.hidden) return;
  if (prefersStillness()) return void (cue.landing && !isSoft(cue.landing) && playSound());
  playing.get(token)?.(Infinity);
  const times = timesOf(cue, sceneOf(token).grid.size);
  const pose = poser(mesh);
  const began = performance.now();
  let { landing } = cue;
  const draw = (/** @type {number} */ now) => {
    const elapsed = now - began;
    const isGone = token.object?.mesh !== mesh || mesh.destroyed;
    const isOver = isGone || elapsed >= times.ends || !isAt(placeOf(token), cue.to);
    if (isOver) playing.delete(token);
    if (isGone) return;
    pose(isOver ? AT_REST : poseAt(cue, times, elapsed));
    if (!landing || elapsed < times.lands || elapsed > CUE_TIMEOUT_MS || !object.isVisible) return;
    if (!isSoft(landing)) {
      showImpact(token, landing);
      playSound();
    }
    landing = undefined;
  };
  playing.set(token, draw);
  draw(began);
  requestFrame();
}

let isFrameDue = false;

function requestFrame() {
  if (isFrameDue || !playing.size) return;
  isFrameDue = true;
  requestAnimationFrame(() => {
    isFrameDue = false;
    for (const draw of playing.values()) draw(performance.now());
    requestFrame();
  });
}

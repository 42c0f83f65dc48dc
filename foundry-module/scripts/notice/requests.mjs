/** Handles players' requests for their own tokens. Every GM's tab uses the same command id, so each runs only once. */

import { derivedId } from "../core/ids.mjs";
import { isOwnSlip } from "../core/ledger/landings.mjs";
import { requestToUndo } from "../core/ledger/open-offers.mjs";
import { Refusal, wordsOf } from "../core/refusal.mjs";
import { listen, send } from "../foundry/channel.mjs";
import { timingOf } from "../foundry/combat.mjs";
import { sourceOf } from "../foundry/pushing.mjs";
import { setting } from "../foundry/settings.mjs";
import { footingOf } from "../foundry/terrain.mjs";
import { idOf, placeOf, sceneOf, tokenOf } from "../foundry/tokens.mjs";
import { phrase } from "../foundry/words.mjs";
import { offerOf } from "./submit.mjs";

/** @import { Messages } from "../foundry/channel.mjs" */
/** @import { Services } from "../services" */

const MAX_PUSHED = 64;

/** @param {Services} services */
export function answerRequests(services) {
  listen("request", (request, sender) => {
    const { id, scene, token } = request;
    if (![id, scene, token].every((each) => typeof each === "string")) return;
    grant(services, request, sender).then(
      (value) => send("reply", { id, value }),
      // Send no error for a leap request, because another GM's tab may have the rules running and can answer.
      (error) => request.type === "leap" || send("reply", { id, error: wordsOf(error) }),
    );
  });
}

/**
 * @param {Services} services
 * @param {Messages["request"]} request Untrusted input from a player's tab.
 * @param {string} sender
 */
async function grant(services, request, sender) {
  const token = tokenOf(request.scene, request.token);
  const user = game.users.get(sender);
  if (!token || !user || !token.actor?.testUserPermission(user, "OWNER")) throw new Refusal(phrase("Error.notYours"));
  if (request.type === "leap") return { leap: await services.leapOf(token) };
  if (request.type === "undo")
    return services.submit(undoOffer(services, token, request), derivedId(sender, request.id));
  if (game.paused) throw new Refusal(phrase("Error.paused"));
  const roles = request.type === "jumpDown" ? { deliberate: true } : {};
  const command =
    request.type === "push" ? pushOffer(token, request) : voluntaryFallCommand(services, token, { roles });
  return services.submit(command, derivedId(sender, request.id));
}

/**
 * @param {TokenDocument} token
 * @param {Extract<Messages["request"], { type: "push" }>} request
 */
function pushOffer(token, { scene, tokens: ids, distance, pull }) {
  const named = [...new Set([ids].flat())].flatMap((id) => (typeof id === "string" && tokenOf(scene, id)) || []);
  const tokens = named.filter((each) => each !== token && !each.hidden);
  const { value, unit } = Object(distance);
  if (!tokens.length) throw new Refusal(phrase("Error.nobodyPushed"));
  if (tokens.length > MAX_PUSHED) throw new Refusal(phrase("Error.tooManyPushed", { most: MAX_PUSHED }));
  if (!(Number.isFinite(value) && value > 0)) throw new Refusal(phrase("Error.needPush"));
  const measure = { value, unit: typeof unit === "string" ? unit.slice(0, 32) : undefined };
  const origins = Object.fromEntries(tokens.map((each) => [idOf(each), placeOf(each)]));
  return offerOf(token, { type: "push", source: sourceOf(token), origins, distance: measure, pull: pull === true });
}

/** @type {(services: Services, token: TokenDocument, request: { card: unknown }) => import("../core/commands").Command} */
function undoOffer(services, token, request) {
  const ledger = services.ledger();
  const card = ledger.card(String(request.card));
  if (!card || !isOwnSlip(ledger, card, idOf(token)) || requestToUndo(ledger, card, idOf(token)))
    throw new Refusal(phrase("Error.movedOn"));
  return offerOf(token, { type: "undo", card: card.id, why: "asked" });
}

/**
 * The command that starts a voluntary fall for an airborne token.
 * @param {Services} services
 * @param {TokenDocument} token
 * @param {Partial<import("../core/ledger/types").Intent>} more
 * @returns {import("../core/commands").Command}
 */
export function voluntaryFallCommand(services, token, more) {
  const { height } = footingOf(token);
  const { hold } = services.liftOf(token);
  if (!height || hold === "carried" || hold === "weightless")
    throw new Refusal(phrase("Error.noEdge", { name: token.name }));
  const intent = {
    rules: setting("fallRules"),
    subject: idOf(token),
    distance: { value: height },
    inputs: {},
    timing: timingOf(token),
    byPlayer: true,
    ...more,
  };
  return { type: "start", scene: idOf(sceneOf(token)), kind: "fall", intents: [intent] };
}

/** Converts a GM's dialog answers or macro arguments to the intents of one command. */

import { OBJECT_ID } from "../core/ids.mjs";
import { Refusal } from "../core/refusal.mjs";
import { timingOf } from "../foundry/combat.mjs";
import { footingOf } from "../foundry/terrain.mjs";
import { boxOf, idOf } from "../foundry/tokens.mjs";
import { t } from "../foundry/words.mjs";

/** @import { AskedKind, Intent, Measure } from "../core/ledger/types" */

/**
 * For a ram, `tokens` is the rammer, or empty for a cart. `others` are who is rammed or landed on. A `zone` is the middle
 * of a space, and not its corner.
 * @typedef {Omit<Intent, "subject" | "other" | "stick"> & { tokens: TokenDocument[], others: TokenDocument[] }} Order
 */

/** @type {Partial<Record<AskedKind, (order: Order) => Intent[]>>} For the kinds that need more than `oneForEach`. */
const INTENTS = {
  fall: ({ tokens, others, zone: _zone, ...shared }) =>
    tokens.map((token) => ({
      ...shared,
      subject: idOf(token),
      timing: timingOf(token),
      distance: heightOf(token, shared.distance),
      other: others[0] && idOf(others[0]),
    })),

  jump({ tokens, others: _others, zone, ...shared }) {
    const [first, ...stick] = tokens;
    const { width, height } = boxOf(first);
    const jumpers = { subject: idOf(first), stick: stick.map(idOf), timing: timingOf(...tokens) };
    const corner = zone && { x: zone.x - width / 2, y: zone.y - height / 2 };
    return [{ ...shared, ...jumpers, distance: heightOf(first, shared.distance), zone: corner }];
  },

  ram(order) {
    if (!order.speed) throw new Refusal(t("Error.needSpeed"), { field: "speed" });
    return hits(order);
  },

  drop(order) {
    if (!order.distance && !order.extra) throw new Refusal(t("Error.needHeight"), { field: "distance" });
    return hits(order);
  },
};

/** @type {(kind: AskedKind, order: Order) => Intent[]} */
export const intentsOf = (kind, order) => (INTENTS[kind] ?? oneForEach)(order);

/** @type {(order: Order) => Intent[]} */
const oneForEach = ({ tokens, others: _others, zone: _zone, ...shared }) =>
  tokens.map((token) => ({ ...shared, subject: idOf(token), timing: timingOf(token) }));

/**
 * The typed height, or else the token's height above the ground.
 * @type {(token: TokenDocument, typed: Measure | undefined) => Measure}
 */
function heightOf(token, typed) {
  const { height } = footingOf(token);
  if (!typed && !height) throw new Refusal(t("Error.needDistance", { name: token.name }), { field: "distance" });
  return typed ?? { value: height };
}

/** @type {(order: Order) => Intent[]} One intent for each victim, or for each token that is thrown. */
function hits({ tokens, others, zone: _zone, ...shared }) {
  if (shared.roles?.thrown) return tokens.map((token) => ({ ...shared, subject: idOf(token) }));
  const subject = tokens.length ? idOf(tokens[0]) : OBJECT_ID;
  // The recoil is on the first victim's card, so put visible victims first to keep it public.
  const victims = others.toSorted((a, b) => Number(a.hidden) - Number(b.hidden));
  return (others.length ? victims.map(idOf) : [undefined]).map((other, index) => ({
    ...shared,
    subject,
    other,
    roles: index ? { recoil: false } : undefined,
  }));
}

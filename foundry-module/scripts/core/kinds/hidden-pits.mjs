/**
 * A hidden pit is revealed when someone lands in it or saves at its edge, and hidden again if that is undone and leaves
 * it empty.
 */

import { asSeen } from "../ground/ground.mjs";
import { derivedId } from "../ids.mjs";
import { addToCard } from "../ledger/adding.mjs";
import { eventsOn } from "../ledger/cards.mjs";
import { continues, refTo, rowsOf } from "../ledger/entries.mjs";
import { decideCollapse } from "../ledger/lifecycle.mjs";
import { placeOnTimeline } from "../ledger/timeline.mjs";

/** @import { Floor, Place } from "../ground/types" */
/** @import { Ledger } from "../ledger/ledger.mjs" */
/** @import { Row } from "../ledger/types" */
/** @import { TokenView } from "../ledger/world" */
/** @import { Collapse } from "./types" */

/**
 * Whether a collapse or a reveal is being written to a region.
 * @type {(ledger: Ledger, scene: string, region: string) => boolean}
 */
export const isChanging = (ledger, scene, region) =>
  ledger.findEntries(
    (entry) =>
      entry.kind === "collapse" &&
      entry.scene === scene &&
      entry.stage === "applying" &&
      entry.changes.some((change) => change.region === region),
  ).length > 0;

/**
 * Returns the latest entry that revealed a pit.
 * @type {(ledger: Ledger, scene: string, region: string) => Collapse | undefined}
 */
function revealOf(ledger, scene, region) {
  const entry = ledger.entry(ledger.notes(scene).revealedPits?.[region]);
  return entry?.kind === "collapse" ? entry : undefined;
}

/**
 * Returns the ground below a place as players saw it at the time `at`. A pit revealed at that same time counts as
 * covered, so that the order in which two descents are resolved does not matter.
 * @type {(ledger: Ledger, token: TokenView, place: Place, at: number) => Floor | undefined}
 */
export function groundSeenAt(ledger, token, place, at) {
  const floor = token.groundBelow(place);
  const reveal = floor?.id === undefined ? undefined : revealOf(ledger, token.scene.id, floor.id);
  if (!floor?.id || floor.hidden || reveal?.state !== "applied" || reveal.at < at) return asSeen(floor);
  const around = token.groundBelow(place, [floor.id]);
  return around ? { height: around.height, level: floor.level } : floor;
}

/**
 * Reveals the hidden pit that a descent ended in, unless the token is hidden.
 * @param {Ledger} ledger
 * @param {Row} row A descent that has just been applied, and has no more rounds to come.
 */
export function revealPit(ledger, { entry, target }) {
  const { scene, card, batch, command, at, group } = entry;
  const { id: region, sunken } = target.descent?.floor ?? {};
  if (!region || !sunken || target.hidden) return;
  const earlier = revealOf(ledger, scene, region);
  // The map has yet to show an undo that is still being written.
  const isBeingHidden = earlier?.state === "undone" && earlier.stage === "applying";
  const change = isBeingHidden ? earlier.changes[0] : ledger.world.scene(scene)?.region(region)?.reveal();
  if (!change || (!isBeingHidden && isChanging(ledger, scene, region))) return;

  const id = derivedId(card, "reveal", region);
  const again = ledger.entry({ card, entry: id });
  if (again?.kind === "collapse") decideCollapse(again, "applied");
  const place = { id, scene, card, batch, command, at, group };
  const reveal =
    again ??
    addToCard(ledger, {
      ...place,
      kind: "collapse",
      changes: [change],
      state: "applied",
      isReveal: true,
      stage: "applying",
    });
  ledger.changeNotes(scene, { revealedPits: { ...ledger.notes(scene).revealedPits, [region]: refTo(reveal) } });
}

/**
 * Hides a revealed pit again, if no applied landing on the revealing card and no visible token is left in it.
 * @param {Ledger} ledger
 * @param {Row} row A descent that has just been undone.
 */
export function hidePitAgain(ledger, { entry: { scene }, target }) {
  const region = target.descent?.floor.id;
  const reveal = region === undefined ? undefined : revealOf(ledger, scene, region);
  const card = reveal && ledger.card(reveal.card);
  if (!region || !card || reveal.state !== "applied") return;
  const stillStands = rowsOf(eventsOn(card)).some(
    ({ entry, target: { token, state, descent, placed } }) =>
      state === "applied" && descent?.floor.id === region && placed && !continues(entry, token),
  );
  if (!stillStands && !visibleTokensIn(ledger, scene, region).length) decideCollapse(reveal, "undone");
}

/**
 * The visible tokens that are in a pit, or will be once our moves have arrived.
 * @param {Ledger} ledger
 * @param {string} scene
 * @param {string} region
 */
export function visibleTokensIn(ledger, scene, region) {
  return (ledger.world.scene(scene)?.tokens() ?? []).filter((token) => {
    const { floor, airborne } = token.footing(placeOnTimeline(ledger.peekTimeline(scene, token.id), token));
    return !token.hidden && !airborne && floor?.id === region;
  });
}

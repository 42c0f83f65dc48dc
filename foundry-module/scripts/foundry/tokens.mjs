/** Reads tokens. Positions come from source data, because a document's own position lags during an animation. */

import { distanceBetween } from "../core/ground/contact.mjs";
import { wireName } from "../core/text.mjs";
import { containmentPoints, depthOf, levelOf } from "./versions.mjs";
import { t } from "./words.mjs";

/** @import { Body, Box, Place, Point } from "../core/ground/types" */

/** @param {TokenDocument} token */
export function sceneOf(token) {
  if (!token.parent) throw new Error(t("Error.notOnScene"));
  return token.parent;
}

/** @param {{ id: string | null }} document */
export const idOf = (document) => document.id ?? "";

/**
 * @param {{ x: number, y: number, elevation: number }} position
 * @returns {Place}
 */
export const asPlace = (position) => ({
  x: position.x,
  y: position.y,
  elevation: position.elevation,
  level: levelOf(position),
});

/** @param {TokenDocument} token */
export const placeOf = (token) => asPlace(token._source);

/**
 * @param {TokenDocument} token
 * @param {Place} place
 */
export function positionAt(token, { x, y, elevation }) {
  const { width, height, shape } = token._source;
  return { x, y, elevation, width, height, shape: /** @type {CONST.TOKEN_SHAPES} */ (shape) };
}

/**
 * @param {TokenDocument} token
 * @param {Place} [place]
 * @returns {Box}
 */
export function boxOf(token, place = placeOf(token)) {
  const { width, height } = token.getSize(positionAt(token, place));
  return { x: place.x, y: place.y, width, height };
}

/**
 * The room that a token takes. It is as tall as it is wide, unless its depth has been changed from Foundry's default of 1.
 * @param {TokenDocument} token
 * @param {Place} [place]
 * @returns {Body}
 */
export function roomTakenBy(token, place = placeOf(token)) {
  const depth = depthOf(token) ?? 1;
  const spaces = depth === 1 ? Math.min(token._source.width, token._source.height) : depth;
  const tall = spaces * sceneOf(token).grid.distance;
  return { ...boxOf(token, place), id: idOf(token), elevation: place.elevation, tall };
}

/**
 * A point in each space that the token covers.
 * @param {TokenDocument} token
 * @param {Place} place
 * @returns {Point[]}
 */
export function pointsOf(token, place) {
  const position = positionAt(token, place);
  if (position.width <= 1 && position.height <= 1) return [token.getCenterPoint(position)];
  const { grid } = sceneOf(token);
  if (grid.isHexagonal) return hexPoints(token, position);
  const box = boxOf(token, place);
  const columns = Math.ceil(position.width);
  const rows = Math.ceil(position.height);
  return Array.from({ length: columns * rows }, (_, index) => ({
    x: box.x + (((index % columns) + 0.5) * box.width) / columns,
    y: box.y + ((Math.floor(index / columns) + 0.5) * box.height) / rows,
  }));
}

/**
 * A point in each hex that a large token covers. v14 leaves out hexes that a wall cuts off, so equivalent places at the
 * canvas's top left and bottom right (usually padding) are tried too, and the longest list is used.
 * @type {(token: TokenDocument, position: ReturnType<typeof positionAt>) => Point[]}
 */
function hexPoints(token, position) {
  const { grid, dimensions } = sceneOf(token);
  const size = token.getSize(position);
  const pointsShiftedBy = (/** @type {Point} */ shift) => {
    const there = { ...position, x: position.x + shift.x, y: position.y + shift.y };
    const points =
      containmentPoints(token, there) ??
      token.getOccupiedGridSpaceOffsets(there).map((offset) => grid.getCenterPoint(offset));
    return points.map(({ x, y }) => ({ x: x - shift.x, y: y - shift.y }));
  };
  /** @type {(x: number, y: number) => Point} Rows and columns of hexes both repeat after three widths and three heights. */
  const shiftOfAtMost = (x, y) => ({
    x: 3 * grid.sizeX * Math.trunc(x / (3 * grid.sizeX)),
    y: 3 * grid.sizeY * Math.trunc(y / (3 * grid.sizeY)),
  });
  const shifts = [
    { x: 0, y: 0 },
    shiftOfAtMost(-position.x, -position.y),
    shiftOfAtMost(dimensions.width - size.width - position.x, dimensions.height - size.height - position.y),
  ];
  return shifts.map(pointsShiftedBy).reduce((fullest, points) => (points.length > fullest.length ? points : fullest));
}

/** @param {TokenDocument} token */
export function isNamePublic(token) {
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  return !!token.name && (token.displayName === HOVER || token.displayName === ALWAYS || !!token.actor?.hasPlayerOwner);
}

/**
 * The name that players may see.
 * @param {TokenDocument} token
 */
export const publicName = (token) => (isNamePublic(token) ? wireName(token.name) : t("Card.someone"));

/**
 * The connected player who decides for a token.
 * @param {TokenDocument} token
 */
export function playerOf({ actor }) {
  const owners = game.users.filter((user) => user.active && !user.isGM && !!actor?.testUserPermission(user, "OWNER"));
  return owners.find((user) => user.character?.id === actor?.id) ?? owners[0];
}

/**
 * The visible tokens in the space where a token would land. A hidden one is the GM's secret.
 * @param {TokenDocument} token
 * @param {Place} landing
 */
export function tokensUnder(token, landing) {
  const { tokens, grid } = sceneOf(token);
  const box = boxOf(token, landing);
  return tokens.filter(
    (other) =>
      other !== token &&
      !other.hidden &&
      Math.abs(other._source.elevation - landing.elevation) < grid.distance / 2 &&
      distanceBetween(box, boxOf(other)) < -grid.size / 3,
  );
}

/** @returns {TokenDocument[]} */
export const selectedTokens = () => canvas.tokens?.controlled.map((token) => token.document) ?? [];

/** @type {(scene: string, token: string) => TokenDocument | undefined} */
export const tokenOf = (scene, token) => game.scenes.get(scene)?.tokens.get(token);

// What the model takes the ground to be. It is worked out from the regions' rectangles, without asking the module.

const areaOf = ({ left, top, right, bottom }) => (right - left) * (bottom - top);
const holds = ({ left, top, right, bottom }, x, y) => x >= left && x < right && y >= top && y < bottom;

/** The model's one slope rises to the east, and is read at the middle of each space. */
const heightOf = ({ height, low, high, left, right }, x) =>
  high === null ? height : low + ((high - low) * (Math.floor(x) + 0.5 - left)) / (right - left);

/** The heights that can be stood on at a point, lowest first. The first is solid: the innermost region, or else 0. */
function floorsAt(ground, x, y) {
  const here = Object.values(ground).filter((region) => !region.disabled && holds(region, x, y));
  const [solid] = here.filter(({ overhead }) => !overhead).sort((a, b) => areaOf(a) - areaOf(b));
  return [solid ? heightOf(solid, x) : 0, ...here.filter(({ overhead }) => overhead).map(({ height }) => height)];
}

/** The floors under each corner of a token. They differ only for a token that is off the grid and across an edge. */
const cornersOf = (ground, { x, y }) =>
  [0.01, 0.99].flatMap((across) => [0.01, 0.99].map((down) => floorsAt(ground, x + across, y + down)));

export const isOnFloor = (ground, token) => cornersOf(ground, token).some((floors) => floors.includes(token.elevation));

export const isBuried = (ground, token) => cornersOf(ground, token).every(([solid]) => token.elevation < solid);

/** How far a token is above the floor, for each of its corners. */
export const dropsUnder = (ground, token) =>
  cornersOf(ground, token).map(
    (floors) => token.elevation - Math.max(...floors.filter((floor) => floor <= token.elevation)),
  );

/** Whether a token that came straight down from a height to where it is has gone through a floor. */
export const hasPassedFloor = (ground, token, from) =>
  cornersOf(ground, token).every((floors) => floors.some((floor) => floor <= from && floor > token.elevation));

export const touches = (region, { x, y, elevation }) =>
  elevation === region.height && x + 1 > region.left && x < region.right && y + 1 > region.top && y < region.bottom;

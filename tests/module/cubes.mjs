// A slow, obvious version of the sweep for one-space tokens, which shares no code with the module.
// A map is painted onto a fine grid of columns, and a token's way is looked up in that.

/** Columns to a space. The middle of a space, and the point halfway to any neighbour, lie on this grid. */
const FINE = 20;
const STEP = 5;
export const SIDE = 12;

/**
 * A map has `regions`, each `{ x, y, width, length }` in spaces with either a `height`, or `low`, `high` and `uphill`,
 * and `walls`, each `[x, y, toX, toY]` in half spaces.
 */
export function paint({ regions, walls }) {
  const columns = Array.from({ length: (SIDE * FINE) ** 2 }, () => ({ solid: { height: 0 }, decks: [] }));
  const largestFirst = regions.toSorted((a, b) => b.width * b.length - a.width * a.length || a.height - b.height);
  for (const region of largestFirst) {
    const { x, y, width, length, low, high, uphill } = region;
    for (let across = 0; across < width * FINE; across++)
      for (let down = 0; down < length * FINE; down++) {
        const east = across / FINE / width;
        const south = down / FINE / length;
        const share = { 0: 1 - south, 90: east, 180: south, 270: 1 - east }[uphill];
        const height = share === undefined ? region.height : Math.round((low + (high - low) * share) * 1000) / 1000 + 0;
        const column = columns[(y * FINE + down) * SIDE * FINE + x * FINE + across];
        if (region.overhead) column.decks.push({ region, height });
        else
          column.solid = {
            region,
            height,
            cover: region.hidden ? (column.solid.cover ?? column.solid.height) : undefined,
          };
      }
  }
  /** The surfaces at a point, given in spaces. */
  const surfacesAt = (x, y) => {
    const { solid, decks } = columns[Math.round(y * FINE) * SIDE * FINE + Math.round(x * FINE)];
    return [solid, ...decks.filter(({ height }) => height > solid.height)].map((each) => ({
      ...each,
      isSolid: each === solid,
    }));
  };
  return { surfacesAt, walls };
}

/** Whether a step between the middles of two spaces touches a wall. All is in twentieths, so nothing is rounded. */
export function touchesWall(walls, [x, y], [toX, toY]) {
  return walls.some((wall) => {
    const [ax, ay, bx, by] = wall.map((half) => (half * FINE) / 2);
    const isInLine = (px, py) => (bx - ax) * (py - ay) === (by - ay) * (px - ax);
    const isOn = (px, py) => isInLine(px, py) && (px - ax) * (px - bx) <= 0 && (py - ay) * (py - by) <= 0;
    const after = (n) => [(x + 0.5) * FINE + (toX - x) * n, (y + 0.5) * FINE + (toY - y) * n];
    return (
      !isInLine(...after(0)) && Array.from({ length: FINE }, (_, n) => after(n + 1)).some((point) => isOn(...point))
    );
  });
}

/** A surface's height on the border between two spaces, from the slope between its middle and a point nearer that. */
function heightAtBorder(map, surface, [x, y], [toX, toY]) {
  const halfway = map.surfacesAt(x + 0.5 + (toX - x) / 4, y + 0.5 + (toY - y) / 4);
  const same = halfway.find(({ region }) => region === surface.region) ?? surface;
  return 2 * same.height - surface.height;
}

/** Gives the heights at which a token stands, the damage that it meets, and how its way ends. */
export function follow(map, spaces, start) {
  const at = ([x, y]) => map.surfacesAt(x + 0.5, y + 0.5);
  let surface = at(spaces[0]).find(({ height }) => height === start);
  const heights = [start];
  const harms = [];
  for (const [index, to] of spaces.slice(1).entries()) {
    const from = spaces[index];
    if (touchesWall(map.walls, from, to)) return { heights, harms, end: "wall" };
    const { height, region } = surface;
    const isSlope = (each) => each.region?.uphill !== undefined;
    const options = at(to).sort((a, b) => b.height - a.height);
    const steps = options.filter((each) => Math.abs(each.height - height) <= STEP);
    const meets = (each) =>
      (isSlope(each) || isSlope(surface)) &&
      Math.abs(heightAtBorder(map, each, to, from) - heightAtBorder(map, surface, from, to)) <= STEP + 1e-9;
    const next =
      options.find((each) => isSlope(each) && meets(each)) ??
      steps.find((each) => each.height <= height) ??
      steps.at(-1) ??
      options.find(meets);
    const below = options.find((each) => each.height <= height);
    // A hidden pit has the sides of the ground that covers it.
    const { cover } = below ?? options.at(-1);
    if (cover > height + STEP && !region?.hidden) return { heights, harms, end: "cliff" };
    if (!next) return below ? { heights, harms, end: `falls to ${below.height}` } : { heights, harms, end: "cliff" };
    if (next.region?.hidden && next.region !== region && next.height < height)
      return { heights, harms, end: `falls to ${next.height}` };
    if (next.region?.eachRound && next.region.eachRound !== region?.eachRound) harms.push(next.region.eachRound);
    surface = next;
    heights.push(next.height);
  }
  return { heights, harms, end: "arrives" };
}

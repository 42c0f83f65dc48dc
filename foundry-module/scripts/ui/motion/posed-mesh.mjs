/** Shifts and scales a token's picture for a moment. The token itself stays where it is. */

/** @typedef {{ x: number, y: number }} Pair */

/**
 * Makes a function that adjusts a mesh's position or scale relative to its resting value. Foundry resets both on each
 * refresh, so a value that was not written here becomes the new resting value.
 * @param {Pair} pair
 * @param {(atRest: number, change: number) => number} changed
 * @returns {(change: Pair) => void}
 */
function adjuster(pair, changed) {
  const atRest = { x: pair.x, y: pair.y };
  const written = { ...atRest };
  return (change) => {
    for (const axis of /** @type {const} */ (["x", "y"])) {
      if (pair[axis] !== written[axis]) atRest[axis] = pair[axis];
      pair[axis] = changed(atRest[axis], change[axis]);
      written[axis] = pair[axis];
    }
  };
}

export const AT_REST = { x: 0, y: 0, scale: 1 };

/** @type {(mesh: { position: Pair, scale: Pair }) => (pose: typeof AT_REST) => void} */
export function poser({ position, scale }) {
  const shift = adjuster(position, (atRest, by) => atRest + by);
  const resize = adjuster(scale, (atRest, times) => atRest * times);
  return (pose) => {
    shift(pose);
    resize({ x: pose.scale, y: pose.scale });
  };
}

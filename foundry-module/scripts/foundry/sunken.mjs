/** Draws a token in a pit at its level's base. Foundry draws the map at the base, which would hide the token. */

import { groundBelow } from "./terrain.mjs";
import { placeOf, sceneOf } from "./tokens.mjs";
import { levelsOf } from "./versions.mjs";

export function showSunkenTokens() {
  Hooks.on("refreshToken", ({ document: token, mesh }) => {
    if (!mesh || !token.parent) return;
    const { level } = placeOf(token);
    const base = levelsOf(sceneOf(token)).find(({ id }) => id === level)?.elevation.base ?? 0;
    if (!(mesh.elevation < base)) return;
    // A token below the base with no pit drawn is burrowing, and stays hidden.
    const floor = groundBelow(token);
    if (floor && !floor.assumed) mesh.elevation = base;
  });
}

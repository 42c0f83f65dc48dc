/** Edits to a list that differs between tokens, such as landing hazards. An edit names only the items that change. */

/** @import { Values } from "../sheet/types" */

/** @typedef {{ ticked: unknown[], unticked: unknown[] }} ListEdit */

/**
 * Applies each ListEdit to one token's current list. Other values pass through unchanged.
 * @type {(edits: Values | undefined, current: Values | undefined) => Values}
 */
export function withWholeLists(edits, current) {
  const entries = Object.entries(edits ?? {}).map(([name, edit]) => {
    const { ticked, unticked } = Object(edit);
    if (!ticked) return [name, edit];
    return [name, [...new Set([current?.[name] ?? [], ticked].flat())].filter((value) => !unticked.includes(value))];
  });
  return Object.fromEntries(entries);
}

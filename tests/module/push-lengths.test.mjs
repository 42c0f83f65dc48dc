// How far a push goes, whatever the scene's scale and however its length is spelled.

import { same } from "./checks.mjs";
import { after, stage } from "./staging.mjs";
import { tableTest } from "./table/index.mjs";

const PAIR = ["'P', 0, 0", "'A', 1, 0, 0, { owner: null }"];
const push = (distance) => `api().push({ tokens: [token('A')], from: token('P'), distance: '${distance}' })`;

for (const [distance, spaces] of [
  [0.75, 1],
  [1.524, 3],
]) {
  tableTest(`a push of ${spaces} sq goes that far where a space is ${distance} m`, async (table) => {
    const [gm] = await stage(table, "", PAIR, `{ grid: { distance: ${distance}, units: 'm' } }`);
    same((await after(table, gm, push(`${spaces} sq`)))[2], [1 + spaces, 0, 0]);
  });
}

tableTest("a push takes each name that the rules have for a space, spelled as they allow", async (table) => {
  const [gm] = await stage(table, "", PAIR);
  const names = await gm.js("api().ruleSets().find(({ spaces }) => spaces).spaces");
  for (const [index, name] of [...names, "Sq."].entries())
    same((await after(table, gm, push(`1 ${name}`)))[2], [2 + index, 0, 0]);
});

// Sets a scene up on v13 and v14, and reads what came of a change to it.

import { onEach } from "./table/index.mjs";

const QUIRKS = "origin-in-passed,no-intermediate-steps,stop-stays-local,drag-outlives-other-moves,slow-animation";

export const CLIFF = "ground(box(0, 0, 5, 20), 30)";
export const versions = (more = {}) =>
  onEach({ "v13, quirks": { core: 13, quirks: QUIRKS, ...more }, v14: { core: 14, ...more } });

/** Each token is the arguments of `addToken`. Gives the GM's tab and a player's. */
export async function stage(table, regions, tokens, scene = "{}") {
  const [gm, player] = table.tabs.length ? table.tabs : await table.openAll("gm", "player");
  await gm.js(`await set('askSeconds', 0); await makeScene([${regions}], ${scene});
    ${tokens.map((token) => `await addToken(${token});`).join("")}`);
  await table.settle();
  return [gm, player];
}

/** Runs a script, and gives the dice of each fall so far, the open offers, and where a token is. */
export async function after(table, tab, script, name = "A") {
  await tab.js(script.includes(";") ? script : `await ${script};`);
  await table.settle();
  return table.tabs[0].js("[formulas(), offers(), at(value)]", name);
}

export const wall = (x, y, toX, toY, more = "") => `{ c: [${[x, y, toX, toY].map((n) => n * 100)}], ${more} }`;

/** A script that pushes a token away from the middle of a space. */
export const pushFrom = (name, [x, y], distance, more = "") =>
  `api().push({ tokens: [token('${name}')], from: { x: ${x * 100 + 50}, y: ${y * 100 + 50} }, distance: ${distance}, ${more} })`;

/** The arguments of `ground` for a region with a name. */
export const named = (name, shape, height, system = "{}") =>
  `ground(box(${shape}), ${height}, ${system}, { name: '${name}' })`;

/** Clicks Draw ground and draws a rectangle. Gives the form. */
export async function draw(table, gm, shape) {
  await gm.tool("Draw ground");
  await gm.js(`await scene().createEmbeddedDocuments('Region', [{ shapes: [box(${shape})] }]);`);
  await table.settle();
  return gm.dialog;
}

/** Selects regions by name and clicks Draw ground. Gives the form. */
export async function edit(gm, ...names) {
  await gm.js("canvas.regions.controlled = value.map((name) => ({ document: scene().regions.getName(name) }));", names);
  await gm.tool("Draw ground");
  return gm.dialog;
}

export const findings = (gm) => gm.js("(await api().checkScene(scene())).findings.map(({ code }) => code)");

/** Switches on another module, and the world settings that it registers. The scene must be made afterwards. */
export async function activate(table, id, settings = {}) {
  for (const tab of table.tabs)
    await tab.js(
      `game.modules.set(value.id, { active: true });
      for (const [key, initial] of Object.entries(value.settings))
        game.settings.register(value.id, key, { scope: 'world', default: initial });`,
      { id, settings },
    );
}

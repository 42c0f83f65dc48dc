/** The starting world: a small battle map with each kind of ground, and a cliff left for the GM to mark. */

/** @import { Data } from "../standin/basics.mjs" */

const id = (/** @type {string} */ name) => name.replace(/\W/g, "").padEnd(16, "0");
const SPACE = 100;

/** @type {[name: string, column: number, row: number, elevation: number, health: number, owner?: string][]} */
const CAST = [
  ["Scout", 3, 2, 30, 30, "player"],
  ["Knight", 2, 4, 30, 45, "player"],
  ["Goblin", 3, 6, 30, 14],
  ["Horse", 6, 4, 0, 35],
];

/** @type {[name: string, box: number[], color: string, system: Data, isOff?: boolean][]} */
const GROUND = [
  ["Cliff", [0, 0, 5, 8], "#a08d68", { height: 30 }],
  ["Ramp", [5, 7, 2, 1], "#84895a", { height: 15, slope: true }],
  ["Pit", [8, 1, 2, 2], "#2c2723", { height: -20, surface: "spikes" }],
  ["Pond", [5, 0, 2, 2], "#3f77a3", { height: 0, surface: "water", depth: 10 }],
  ["Ledge", [0, 8, 2, 3], "#a08d68", { height: 30 }],
  ["Outcrop", [3, 9, 2, 2], "#a08d68", { height: 30 }],
  ["Tower", [9, 8, 2, 3], "#a08d68", { height: 30 }],
  ["Rope bridge", [5, 9, 4, 1], "#8a5a2b", { height: 30, overhead: true }],
  ["Trap", [8, 5, 2, 1], "#2c2723", { height: -10, hidden: true, extra: "2d10 piercing", saveDc: 13 }],
  ["Terrace", [13, 0, 3, 4], "#93805c", { height: 20 }],
  ["Top", [14, 0, 2, 2], "#b9a67f", { height: 40 }],
  ["Stairs", [11, 2, 2, 1], "#84895a", { height: 0, slope: true }],
  ["Ladder", [15, 2, 1, 1], "#8a5a2b", { height: 20, ladder: true }],
  ["Lava", [13, 4, 3, 1], "#c9481c", { height: 0, eachRound: "2d6 fire" }],
  ["Trapdoor", [10, 4, 2, 1], "#2c2723", { height: -10 }, true],
];

const LEAPER = { dnd5e: { strength: 10 }, pf2e: { speed: 25 } };

/** As on most published maps, a cliff's walls block movement, but limit sight and light only past a second wall. */
const CLIFF_WALL = { sight: 10, light: 10 };
/** @type {[line: number[], more?: Data][]} A loose wall, the cliff that is not marked, and a hut on it. */
const WALLS = [
  [[1, 5, 1, 7]],
  [[16, 6, 13, 6], CLIFF_WALL],
  [[13, 6, 12, 7], CLIFF_WALL],
  [[12, 7, 12, 11], CLIFF_WALL],
  [[13, 8, 14, 8], { door: 1 }],
  [[14, 8, 15, 8]],
  [[15, 8, 15, 10]],
  [[15, 10, 13, 10]],
  [[13, 10, 13, 8]],
];
const CLIFF_LABEL = { text: "A cliff, 25 ft up", x: 13 * SPACE, y: 6 * SPACE };

/** @type {(generation: number) => Data} */
export function sampleWorld(generation) {
  const v14 = generation >= 14;
  const users = Object.entries({
    gm: "Gamemaster",
    gm2: "Second GM",
    player: "Player",
    player2: "Player 2",
    player3: "Player 3",
  });
  return {
    users: users.map(([key, name]) => ({
      _id: id(key),
      name,
      role: key.startsWith("gm") ? 4 : 1,
      character: null,
      hotbar: {},
      flags: {},
    })),
    actors: CAST.map(([name, , , , health, owner]) => ({
      ...{ _id: id(name), name, type: "character", items: [], effects: [] },
      system: {
        health: { value: health, min: 0, max: health },
        power: { value: 5, min: 0, max: 5 },
        attributes: {},
        groups: {},
      },
      // The characters are strong enough to leap the gap, and the others have no score.
      flags: owner ? { "hard-landing": { sheet: JSON.stringify({ version: 1, traits: LEAPER }) } } : {},
      ownership: { default: 0, ...(owner ? { [id(owner)]: 3 } : {}) },
    })),
    scenes: [
      {
        ...{
          _id: id("Cliffside"),
          name: "Cliffside",
          active: true,
          width: 16 * SPACE,
          height: 11 * SPACE,
          padding: 0,
          ...{
            tiles: [],
            drawings: [
              {
                ...{ _id: id("Label"), ...CLIFF_LABEL, elevation: 0, shape: { width: 3 * SPACE, height: SPACE } },
                ...{ flags: {}, ...(v14 ? { levels: [] } : {}) },
              },
            ],
            walls: WALLS.map(([line, more], index) => ({
              ...{ _id: id(`Wall${index}`), c: line.map((spaces) => spaces * SPACE), flags: {} },
              ...{ move: 20, sight: 20, light: 20, dir: 0, door: 0, ds: 0, ...more },
              ...(v14 ? { levels: [] } : {}),
            })),
          },
          flags: {},
        },
        grid: { type: 1, size: SPACE, distance: 5, units: "ft" },
        levels: v14
          ? [{ _id: "defaultLevel0000", name: "Ground", elevation: { bottom: 0, top: 20 }, flags: {} }]
          : undefined,
        regions: GROUND.map(([name, [x, y, width, height], color, system, disabled = false]) => ({
          ...{
            _id: id(name),
            name,
            color,
            elevation: { bottom: null, top: null },
            flags: {},
            ...(v14 ? { levels: [], hidden: false } : {}),
          },
          shapes: [{ type: "rectangle", x: x * SPACE, y: y * SPACE, width: width * SPACE, height: height * SPACE }],
          behaviors: [{ _id: id("ground"), name: "Ground", type: "hard-landing.ground", system, disabled, flags: {} }],
        })),
        tokens: CAST.map(([name, column, row, elevation, , owner]) => ({
          ...{
            _id: id(`${name}Token`),
            name,
            x: column * SPACE,
            y: row * SPACE,
            elevation,
            width: 1,
            height: 1,
            shape: 4,
          },
          ...{
            actorId: id(name),
            actorLink: !!owner,
            delta: {},
            hidden: false,
            disposition: owner ? 1 : -1,
            displayName: 50,
            flags: {},
          },
          ...{ movementAction: null, _movementHistory: [], ...(v14 ? { level: "defaultLevel0000", depth: 1 } : {}) },
        })),
      },
    ],
    messages: [],
    combats: [],
    macros: [],
    settings: [],
  };
}

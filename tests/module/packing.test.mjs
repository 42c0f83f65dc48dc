// The text in which entries and timelines are stored.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pack, unpack } from "../../foundry-module/scripts/core/packing.mjs";

const STRINGS = [
  ...[
    "",
    "~",
    "~~",
    "~0",
    "~1",
    "~~0",
    "~A",
    "A",
    "Z",
    "}",
    "!",
    "a",
    "0",
    "'",
    '"',
    "\\",
    '\\"',
    "'\"'",
    "\n",
    "\ud83d",
  ],
  ...["__proto__", "constructor", "toJSON", "length", "elevation", "~elevation", "active"],
  // Strings of eight characters or more are shared.
  ...["1234567", "~123456", "12345678", "~1234567", "~~123456", `it's a "long" one`, "🪂🪂🪂🪂"],
];
const PLAIN = [...STRINGS, 0, 1, -2.5, 1e21, true, false, null];

/** Random data that often repeats its own parts. */
function dataFrom(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (list) => list[below(list.length)];
  const made = [{}, []];
  const some = (make) => Array.from({ length: below(5) }, make);
  const object = (depth) => Object.fromEntries(some(() => [pick(STRINGS), value(depth - 1)]));
  function value(depth) {
    const choice = below(depth ? 6 : 3);
    if (choice < 2) return pick(PLAIN);
    if (choice === 2) return pick(made);
    const fresh = choice === 3 ? some(() => value(depth - 1)) : object(depth);
    made.push(fresh);
    return fresh;
  }
  return object(4);
}

test("random data with awkward strings and keys comes back as it was", () => {
  for (let seed = 1; seed <= 500; seed++) {
    const data = dataFrom(Math.imul(seed, 0x9e3779b1));
    assert.deepEqual(unpack(pack(data)), data, `seed ${seed}`);
  }
});

test("each awkward string comes back as a key and as a value, also when it is repeated", () => {
  for (const text of STRINGS) {
    const data = { [text]: text, list: [text, text], again: [text, text], last: "12345678", same: "12345678" };
    assert.deepEqual(unpack(pack(data)), data, text);
  }
});

test("a key named __proto__ stays a key", () => {
  const back = unpack(pack({ ["__proto__"]: { isGM: true } }));
  assert.deepEqual(Object.keys(back), ["__proto__"]);
  assert.equal(back.isGM, undefined);
});

test("a field that is undefined is left out, and does not upset what is shared", () => {
  const data = { a: { x: 1, y: undefined }, b: { x: 1, y: 2, z: undefined }, c: { x: 1, y: 2 } };
  assert.deepEqual(unpack(pack(data)), { a: { x: 1 }, b: { x: 1, y: 2 }, c: { x: 1, y: 2 } });
});

// Worlds hold such text. If one of the next two tests fails, the format needs a new number and a migration.
test("the stored text is as it has been", () => {
  const place = { x: 100, elevation: 30 };
  const data = {
    id: "abcdefg",
    command: "abcdefgh",
    start: place,
    back: place,
    group: "abcdefgh",
    A: "~0",
    "~": `Ayla's "cat"`,
  };
  const text = String.raw`3{'id':'abcdefg','D':'abcdefgh','H':{'x':100,'A':30},'back':'~1','group':'~0','~A':'~~0','~~':'Ayla"s \'cat\''}`;
  assert.equal(pack(data), text);
  assert.deepEqual(unpack(text), data);
});

test("each one-character key stands for what it has stood for", () => {
  const codes = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ!#$%&()*+,-./:;<=>?@[]^_{|}"];
  const keys = `elevation level revision command subject inputs byPlayer start floor height distance value mapped
    groundSeen couldFly scale perUnit bodies mass_kg traits options targets token actor playerOwned descent shown state
    written placed receipt amount damageTypes hitPoints outcome formula is_damage effects target damage_type status
    if_damaged values length summary working choices scene position movement assumed onGround active`.split(/\s+/);
  const text = `3{${codes.map((code) => `'${code}':0`).join(",")}}`;
  assert.deepEqual(Object.keys(unpack(text)), keys);
  assert.equal(pack(Object.fromEntries(keys.map((key) => [key, 0]))), text);
});

test("text that is damaged, of another format or no text at all gives undefined", () => {
  for (const text of [undefined, null, 3, {}, "", "3", "3{", "3{'a':1", "3{'a':1}x", "3[1]", "2{}", "4{}", '{"a":1}'])
    assert.equal(unpack(text), undefined, String(text));
});

test("text that refers to a value that it has not given is not read", () => {
  assert.equal(unpack("3{'a':'~5'}"), undefined);
});

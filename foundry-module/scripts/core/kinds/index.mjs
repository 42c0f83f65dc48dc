/** Every kind of entry. docs/architecture.md shows how to add one. */

import { burn } from "./burn.mjs";
import { collapse } from "./collapse.mjs";
import { fall } from "./fall.mjs";
import { fallingObject } from "./falling-object.mjs";
import { harmfulGround } from "./harmful-ground.mjs";
import { offer } from "./offer.mjs";
import { parachute } from "./parachute.mjs";
import { push } from "./push.mjs";
import { ram } from "./ram.mjs";

export const KINDS = { fall, push, parachute, burn, ram, fallingObject, harmfulGround, collapse, offer };

/** The kind of entry that stands for each of the protocol's kinds of event. */
export const KIND_OF_EVENT = /** @type {const} */ ({
  fall: "fall",
  jump: "parachute",
  burn: "burn",
  ram: "ram",
  drop: "fallingObject",
  hazard: "harmfulGround",
});

/** The kinds of event that a GM can ask for. Each gets a method in the API, a toolbar button and a dialog. */
export const ASKED_KINDS = /** @type {import("../ledger/types").AskedKind[]} */ (
  Object.entries(KIND_OF_EVENT).flatMap(([name, kind]) => (KINDS[kind].start ? name : []))
);

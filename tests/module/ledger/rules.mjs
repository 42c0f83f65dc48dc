// A toy rule set whose numbers can be worked out by eye. Every die shows the number that ends the event's seed.
//
// fall    500 ft a round. The landing does a die for each 10 ft, or half that with `brace`, plus the ground's damage.
//         Whoever is landed on takes one die. A die that meets the edge's DC keeps the faller up.
// jump    The exit loses no height. Each round then sinks 100 ft and drifts 10 ft east. Each landing hazard does 5.
// burn    A blast of 10, then a die each round until `stop`.
// ram     The victim takes the speed. With `recoil` the rammer takes 1.
// drop    The victim takes a die for each 10 ft.
// hazard  The ground's damage.

const field = (name, more) => ({ name, label: name, hint: "", type: "boolean", rare: false, when: "start", ...more });
const HAZARDS = ["trees", "parachutist"].map((value) => ({ value, label: value }));
const INPUTS = {
  fall: [field("brace")],
  jump: [field("hazards", { type: "choices", role: "hazards", options: HAZARDS })],
  burn: [field("stop", { role: "stop", when: "round" })],
  ram: [field("recoil", { role: "recoil" })],
  drop: [],
  hazard: [],
};

export const CATALOGUE = {
  units: { ft: 1, yd: 3 },
  rules: [
    {
      name: "toy",
      base: "toy",
      kinds: Object.entries(INPUTS).map(([kind, inputs]) => ({ kind, inputs })),
      options: [field("reach", { type: "number", role: "hazard_feet", default: 0 })],
      traits: [],
    },
  ],
};

const feetOf = (length) => length && length.value * CATALOGUE.units[length.unit];
const damage = ({ id }, amount) => (amount ? [{ type: "damage", target: id, amount, damage_type: "blunt" }] : []);
const move = ({ id }, down, east = 0) => ({ type: "move", target: id, down, east, north: 0, unit: "ft" });

function ongoing({ kind }, { id }, icon, progress = {}) {
  const state = { rules: "toy", version: 1, kind, unit: "ft", surface: "hard", progress };
  return { type: "ongoing", target: id, icon, state, height: progress.left };
}

const RESOLVERS = {
  fall(event, die) {
    const { subject, other, state, inputs } = event;
    if (die >= (event.save_dc ?? Infinity)) return { effects: [], stays: true };
    const left = feetOf(event.distance) ?? state.progress.left;
    const fallen = state?.progress.fallen ?? 0;
    const progress = { left: left - 500, fallen: fallen + 500 };
    if (left > 500) return { effects: [move(subject, 500), ongoing(event, subject, "falling", progress)] };

    const amount = Math.floor((Math.floor((fallen + left) / 10) * die) / (inputs.brace ? 2 : 1));
    const options = [false, true].map((value) => ({ value, label: `${value}` }));
    return {
      effects: [...damage(subject, amount + Number(event.extra ?? 0)), ...(other ? damage(other, die) : [])],
      choices: "brace" in inputs ? [] : [{ body: subject.id, input: "brace", prompt: "Brace?", options }],
    };
  },

  jump(event) {
    const { subject, stick = [], state, inputs } = event;
    const left = feetOf(event.distance) ?? state.progress.left;
    const exit = (body, index) => [move(body, 0, 20 * index), ongoing(event, body, "canopy", { left })];
    if (!state) return { effects: [subject, ...stick].flatMap(exit) };
    if (left > 100)
      return { effects: [move(subject, 100, 10), ongoing(event, subject, "canopy", { left: left - 100 })] };
    return { effects: [move(subject, left, 10), ...damage(subject, 5 * (inputs.hazards?.length ?? 0))] };
  },

  burn(event, die) {
    const { subject, state, inputs } = event;
    return { effects: inputs.stop ? [] : [...damage(subject, state ? die : 10), ongoing(event, subject, "scorched")] };
  },

  ram: ({ subject, other, speed, inputs }) => ({
    effects: [...damage(other, speed.value), ...damage(subject, inputs.recoil ? 1 : 0)],
  }),
  drop: ({ other, distance }, die) => ({ effects: damage(other, Math.floor(feetOf(distance) / 10) * die) }),
  hazard: ({ subject, extra }) => ({ effects: damage(subject, Number(extra)) }),
};

/** The rules' reply to an event. */
export function outcomeOf(event) {
  const card = { title: event.kind, summary: "", lead: "", working: [], notes: [], tags: [] };
  const die = Number(event.seed.split(" ").at(-1));
  return { type: "outcome", id: event.id, rolls: [], choices: [], card, ...RESOLVERS[event.kind](event, die) };
}

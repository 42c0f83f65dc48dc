export default [
  {
    rules: "d20",
    lethalOnly: true,
    // Few enough that every fall goes below zero.
    actor: { system: { attributes: { hp: { base: 1, temp: 1 } } } },
    hurt: ({ system }) => 2 - system.attributes.hp.value - system.attributes.hp.temp,
    heights: [60, 150, 40],
  },
  {
    system: "pf1@vigor",
    rules: "d20",
    lethalOnly: true,
    actor: { system: { attributes: { vigor: { base: 3, temp: 1 }, wounds: { base: 500 } } } },
    hurt: ({ system: { attributes: a } }) => 504 - a.vigor.temp - a.vigor.value - a.wounds.value,
    heights: [60, 150, 40],
  },
];

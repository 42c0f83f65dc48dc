export default {
  rules: "d20",
  lethalOnly: true,
  actor: { system: { attributes: { hp: { value: 500, max: 500, temp: 2 } } } },
  hurt: ({ system }) => 502 - system.attributes.hp.value - system.attributes.hp.temp,
  heights: [60, 150, 40],
};

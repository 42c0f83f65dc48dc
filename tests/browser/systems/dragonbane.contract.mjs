export default {
  rules: "dragonbane",
  grid: { distance: 2, units: "m" },
  heights: [12, 30, 4],
  actor: { type: "monster", system: { hitPoints: { value: 500, base: 500, max: 500 } } },
  hurt: ({ system }) => 500 - system.hitPoints.value,
};

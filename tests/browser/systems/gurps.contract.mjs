const released = {
  rules: "gurps",
  grid: { distance: 1, units: "yd" },
  heights: [20, 40, 10],
  actor: { system: { HP: { value: 12, max: 12 } } },
  hurt: ({ system }) => 12 - system.HP.value,
};

export default [released, { ...released, system: "gurps@1", actor: { system: { HP: { max: 12 } } } }];

// A stand-in for The Dark Eye 5th edition. With the version "later", it has what came after 6.1.3.
import { standIn } from "./systems/paths.mjs";

const isLater = globalThis.systemVersion === "later";
const person = {
  status: { wounds: { value: 30, max: 30 }, size: { value: "average" }, speed: isLater ? { air: 0 } : {} },
};
standIn({
  id: "dsa5",
  version: "6.1.3",
  actors: { character: person, creature: person, npc: person, ...(isLater && { group: {} }) },
  statuses: ["dead", "prone", "unconscious", "burning", "incapacitated"],
});

// A horse follows its rider, who sits one pace above it. Later versions bring it to that height too.
Hooks.on("updateToken", (rider, changed) => {
  const horse = rider.parent.tokens.get(rider.flags.dsa5?.horseTokenId);
  const { x, y, elevation } = rider._source;
  const moved = changed.x || changed.y;
  if (!horse || !game.users.activeGM?.isSelf) return;
  if (isLater && "elevation" in changed) void horse.update({ x, y, elevation: elevation - 1 });
  else if (isLater && moved) void horse.update({ x, y, elevation: Math.max(0, elevation - 1) });
  else if (moved && rider.actor.system.horse?.isRiding) void horse.update({ x, y });
});

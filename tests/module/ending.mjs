/** A script that gives what a run has left behind, in terms that do not depend on its dice. */
export const ENDING = `
  const mine = cardsOn(scene());
  const effects = mine.flatMap(({ flags }) => flags['hard-landing'].outcome.effects);
  const each = scene().tokens.map(({ id, name, actor }) => {
    const blows = effects.filter(({ type, target }) => type === 'damage' && target === id);
    const { value, temp = 4 } = actor.system.health ?? actor.system.attributes?.hp ?? {};
    const injuries = actor.items.filter(({ type }) => type === 'injury');
    const hurt = value === undefined ? injuries.length : 504 - value - temp;
    const due = value === undefined ? blows.length : blows.reduce((sum, { amount }) => sum + amount, 0);
    const prone = 'hasCondition' in actor ? actor.hasCondition('prone') : actor.statuses.has('prone');
    return [hurt === 0 ? 'unhurt' : hurt === due ? 'hurt once' : hurt + ' of ' + due, prone, at(name)];
  });
  return { each, stages: mine.map(progressOf), open: openEntries() };
`;

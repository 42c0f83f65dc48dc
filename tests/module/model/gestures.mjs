// The steps that actions share: starting a script, and finding and clicking the same card in both plays.

import assert from "node:assert/strict";

/** Otherwise two actions would be simultaneous, and either order would be right. */
const hearEarlierActions = (tab) => tab.js("null");

/** Starts a script without waiting for its result, and goes on once the server has passed it on. */
export async function send(tab, script, value) {
  await hearEarlierActions(tab);
  tab.start(script, value);
  await tab.js("await roundTrip();");
}

const buttonsOf = ({ buttons }) => buttons.toSorted().join();

function cardsLike({ chat }, { label, buttons }) {
  return chat.fresh((card) => card.label === label).filter((card) => buttonsOf(card) === buttons);
}

/** The card that `pickCard` described. */
export function findCard(session, which) {
  const found = cardsLike(session, which)[which.among];
  if (found) return found;
  session.chat.doubt();
  const others = session.chat.cards.filter(({ names }) => names.includes(which.name));
  const listed = others.map((card) => card.label + buttonsOf(card)).join("\n");
  return (
    cardsLike(session, which)[which.among] ??
    assert.fail(`No card like ${which.label}${which.buttons} among:\n${listed}`)
  );
}

/** Picks one of a token's last four cards, and describes it so that `findCard` finds it in either play. */
export function pickCard({ chat, pick }, name, isWanted) {
  const recent = chat.cards.filter(({ rows }) => rows.some((row) => row.name === name)).slice(-4);
  // How many rounds a descent had before it was set down depends on what was still owed.
  const chosen = pick(recent.filter((card) => isWanted(card) && !/Set down by|Ended: the token/.test(card.text)));
  const [card] = chosen ? chat.fresh(({ id }) => id === chosen.id) : [];
  if (!card || !isWanted(card)) return undefined;
  const which = { name, label: card.label, buttons: buttonsOf(card) };
  const hasLookalikes = chat.cards.some(({ id, label }) => label === card.label && id !== card.id);
  return {
    card,
    ...which,
    among: hasLookalikes ? cardsLike({ chat }, which).findIndex(({ id }) => id === card.id) : 0,
  };
}

export async function clickWhenShown(session, tab, button) {
  const { chat } = session;
  const hasButton = ({ buttons }) => buttons.includes(button);
  for (let tries = 0; ; tries++) {
    assert.ok(tries < 100, `No card ever showed ${button}.`);
    await hearEarlierActions(tab);
    if (tries % 10 === 9) chat.doubt();
    // The chat is read in one GM's tab, and this tab may be ahead of that one or behind it.
    const isShown = ({ id }) => tab.global.game.messages.has(id) && hasButton(tab.card(id));
    const card = chat.cards.filter(hasButton).findLast(isShown);
    if (card) {
      session.click(tab, card.id, button);
      return tab.js("await roundTrip();");
    }
    await session.pass(500);
  }
}

export async function deleteCard(session, tab, { id, rows }) {
  session.elsewhere.push(...rows.filter(({ isApplied }) => isApplied));
  await tab.js("await game.messages.get(value).delete();", id);
}

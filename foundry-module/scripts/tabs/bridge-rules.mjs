/**
 * Stores the bridge's own rule sets in the world, so that every GM's tab knows them while the bridge is disconnected.
 */

import { parseStored } from "../foundry/flags.mjs";
import { onSetting, saveSetting, setting } from "../foundry/settings.mjs";
import { report } from "../foundry/words.mjs";

/**
 * @param {import("../rules-client/client.mjs").RulesClient} rules
 * @param {import("./leader.mjs").Leader} leader
 */
export function rememberBridgeRules(rules, leader) {
  /** @type {unknown} The welcome that the setting has been compared with since it last changed. */
  let compared;
  const read = () => {
    rules.remembered = Object(parseStored(setting("bridgeRules"))).rules ?? [];
    compared = undefined;
    rules.changes.tell();
  };
  onSetting("bridgeRules", read);
  read();

  // Forgetting a bridge clears its rule sets, which may hide built-in names. Another GM's bridge saves its sets again.
  onSetting("link", () => {
    if (!setting("link") && setting("bridgeRules") && game.user.can("SETTINGS_MODIFY"))
      saveSetting("bridgeRules", "").catch(report);
  });

  leader.changes.add(() => {
    const { connected, welcome } = rules.link;
    if (!connected || !welcome?.added || welcome === compared || !leader.isLeader) return;
    compared = welcome;
    const own = welcome.rules.filter(({ name }) => welcome.added?.includes(name));
    const text = own.length ? JSON.stringify({ version: 1, rules: own }) : "";
    if (text !== setting("bridgeRules")) saveSetting("bridgeRules", text).catch(report);
  });
}

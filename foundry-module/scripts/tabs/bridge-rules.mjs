/** Keeps the bridge's own rule sets in the world, so that every GM's tab knows of them while it is away. */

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

  // A forgotten bridge must not keep a built-in rule set's name for ever. Another GM's bridge saves its own again.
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

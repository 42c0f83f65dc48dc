/** Keeps a GM's tab paired with the bridge for as long as it is connected to Foundry. */

import { parsePairing } from "../rules-client/pairing.mjs";
import { randomId } from "../core/ids.mjs";
import { onSetting, saveSetting, setting } from "../foundry/settings.mjs";

/** @import { Link } from "../rules-client/link.mjs" */

/**
 * @param {Link} link
 * @param {string} tab
 */
function connect(link, tab) {
  // The world's id is included because a copied world keeps its settings. A tab that may not write uses its own id, so
  // that it never holds the world's grant.
  const world = game.user.can("SETTINGS_MODIFY") ? `${setting("worldId")}:${game.world.id}`.slice(0, 128) : tab;
  link.pair(parsePairing(setting("link")), world);
}

/**
 * @param {Link} link
 * @param {string} tab
 */
export async function keepConnected(link, tab) {
  if (game.user.can("SETTINGS_MODIFY") && !setting("worldId")) await saveSetting("worldId", randomId());
  const again = () => link.state !== "offline" && connect(link, tab);
  onSetting("link", again);
  onSetting("worldId", again);
  game.socket.on("disconnect", () => link.suspend());
  document.addEventListener("visibilitychange", () => link.hurry());
  again();
}

/**
 * @param {Link} link
 * @param {string} tab
 * @param {string} text
 */
export async function pairWith(link, tab, text) {
  if (!parsePairing(text)) return false;
  // Saving an unchanged setting may not call its listeners, so connect directly in that case.
  if (text !== setting("link")) await saveSetting("link", text);
  else if (!link.connected && link.state !== "offline") connect(link, tab);
  return true;
}

/** Starts the practice table: the stand-in, then the unchanged module, then the page around them. */

import "./system.mjs";
import { Hooks } from "./standin/basics.mjs";
import { game, loadModule } from "./standin/game.mjs";
import "./standin/libraries.mjs";
import { join } from "./standin/session.mjs";
import { showBoard } from "./table/board.mjs";
import { showChat } from "./table/chat.mjs";
import { showPanels } from "./table/panels.mjs";

// Remove the key from the URL at once, so that it is not kept in history or shared by accident.
const pairing = location.hash.length > 1 ? location.href : null;
history.replaceState(null, "", location.pathname + location.search);
addEventListener("hashchange", () => location.reload());

await loadModule(new URL("..", import.meta.url));
await join();
if (!game.user) document.body.textContent = "There is no such user. Use ?user=gm, gm2, player, player2 or player3.";
else {
  Hooks.callAll("init");
  if (pairing && game.user.isGM) await game.settings.set("hard-landing", "link", pairing);
  Hooks.callAll("setup");
  showBoard();
  showChat();
  showPanels();
  game.canvas._view(game.scenes.find((scene) => scene.active) ?? null);
  game.ready = true;
  Hooks.callAll("ready");
}

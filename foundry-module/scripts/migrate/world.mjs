/**
 * Brings a world's documents to the current format, once: as a GM opens the world, or as a document is imported.
 * No code outside this folder knows the old formats. Each document is migrated in one write, so an interrupted
 * migration carries on.
 */

import { MODULE_ID } from "../core/ids.mjs";
import { fromMarkerKey } from "../core/ledger/cards.mjs";
import { flagsOf, writtenBy } from "../foundry/flags.mjs";
import { saveSetting, setting } from "../foundry/settings.mjs";
import { FORMAT } from "../foundry/stored.mjs";
import { notify, report, t } from "../foundry/words.mjs";
import { actorMigration } from "./actors.mjs";
import { format1On, format2On, isOldSceneKey, OldWorld } from "./old-world.mjs";
import { settleOnSlopes } from "./slopes.mjs";

/** @import { Values } from "../core/sheet/types" */
/** @typedef {{ id: string, guard(): void, persist<T>(work: () => Promise<T>): Promise<T> }} Lead */

export const isFromLaterVersion = () => setting("format") > FORMAT;

/**
 * Migrates actors, scenes and chat messages. Actors and scenes are checked on every start, since that is quick. The
 * chat log is read only while the world's `format` setting is old.
 * @param {Lead} lead
 */
export async function migrateWorld(lead) {
  const isOldWorld = setting("format") < FORMAT;
  const messages = isOldWorld
    ? game.messages.filter((message) => !!(flagsOf(message).record || flagsOf(message).records))
    : [];
  const old = new OldWorld(messages);
  const sceneUpdates = game.scenes.contents.flatMap((scene) => {
    const update = old.sceneUpdate(scene, isOldWorld);
    return update ? [{ scene, update }] : [];
  });
  const messageUpdates = old.messageUpdates();

  // Actors come first, because their markers are completed from the cards of format 1.
  await migrateActors(lead, [...game.actors, ...game.scenes.contents.flatMap(unlinkedActorsOn)]);
  lead.guard();
  await Promise.all(sceneUpdates.map(({ scene, update }) => scene.update(update, writtenBy(lead.id))));
  await updateMessages(lead, messageUpdates);
  await Promise.all(game.scenes.map((scene) => dropOldKeys(lead, scene)));
  if (!isOldWorld) return;
  await Promise.all(game.scenes.map((scene) => settleOnSlopes(lead, scene)));
  lead.guard();
  await saveSetting("format", FORMAT);
}

/**
 * Migrates documents as they are imported. An imported scene's old timelines are dropped.
 * @param {() => Lead | undefined} currentLead
 */
export function watchImports(currentLead) {
  /** @type {(work: (lead: Lead) => Promise<unknown>) => void} */
  const whileLeading = (work) => {
    const lead = currentLead();
    if (lead) work(lead).catch((error) => currentLead() === lead && report(error));
  };
  const sceneImported = (/** @type {Scene} */ scene) =>
    whileLeading((lead) =>
      Promise.all([
        dropOldKeys(lead, scene),
        migrateActors(lead, unlinkedActorsOn(scene)),
        settleOnSlopes(lead, scene),
      ]),
    );
  const actorsImported = (/** @type {Actor[]} */ actors) => whileLeading((lead) => migrateActors(lead, actors));
  Hooks.on("createScene", sceneImported);
  Hooks.on("updateScene", (scene, changed) => void ("tokens" in changed && sceneImported(scene)));
  Hooks.on("createToken", ({ actor, actorLink }) => actorsImported(actor && !actorLink ? [actor] : []));
  Hooks.on("createActor", (actor) => actorsImported([actor]));
  Hooks.on("updateActor", (actor, changed) => void ("flags" in changed && actorsImported([actor])));
  Hooks.on("createChatMessage", (message) => {
    if (format1On(message) || format2On(message).length)
      whileLeading((lead) => updateMessages(lead, new OldWorld([message]).messageUpdates()));
  });
}

/**
 * The unlinked actors on a scene that have module flags. Checks each token's delta first, to avoid building an actor
 * for every token in the world.
 * @param {Scene} scene
 */
const unlinkedActorsOn = ({ tokens }) =>
  tokens.contents.flatMap((token) => {
    const hasFlags = foundry.utils.hasProperty(token._source, `delta.flags.${MODULE_ID}`);
    return hasFlags && !token.actorLink && token.actor ? [token.actor] : [];
  });

/** @type {(lead: Lead, actors: Actor[]) => Promise<unknown>} */
async function migrateActors(lead, actors) {
  const format1TargetOf = (/** @type {string} */ key) => {
    const { card, token } = fromMarkerKey(key);
    return format1On(game.messages.get(card))?.targets.find((target) => target.token === token);
  };
  const updates = actors.map((actor) => ({ actor, update: actorMigration(actor, format1TargetOf) }));
  // An actor update that the game system rejects must not block the migration. It is retried at the next start.
  const migrate = async (/** @type {(typeof updates)[number]} */ { actor, update }) => {
    try {
      if (update) await lead.persist(() => actor.update(update));
    } catch (error) {
      lead.guard();
      console.warn("Hard Landing |", error);
      notify("warn", t("Error.sheetNotMigrated", { name: actor.name }));
    }
  };
  return Promise.all(updates.map(migrate));
}

/** @type {(lead: Lead, batches: Values[][]) => Promise<void>} */
async function updateMessages(lead, batches) {
  for (const batch of batches) {
    lead.guard();
    const updates = batch.filter(({ _id }) => game.messages.has(String(_id)));
    await ChatMessage.updateDocuments(/** @type {ChatMessage.UpdateData[]} */ (updates), writtenBy(lead.id));
  }
}

/** @type {(lead: Lead, scene: Scene) => Promise<unknown>} */
async function dropOldKeys(lead, scene) {
  const keys = Object.keys(flagsOf(scene)).filter((key) => isOldSceneKey(key) || key === "format");
  lead.guard();
  return Promise.all(keys.map((key) => scene.unsetFlag(MODULE_ID, key)));
}

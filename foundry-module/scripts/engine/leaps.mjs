/** Asks the rules how far a token can leap, when a move of its crosses a gap. */

import { randomId } from "../core/ids.mjs";
import { vetLeap } from "../core/vetting.mjs";
import { scaleOf } from "../foundry/scene-setup.mjs";
import { setting } from "../foundry/settings.mjs";
import { sceneOf } from "../foundry/tokens.mjs";
import { bodyOf, optionsOf } from "../systems/sheets.mjs";

/** @import { Leap } from "../core/ground/types" */
/** @import { RulesClient } from "../rules-client/client.mjs" */

/**
 * @param {RulesClient} client
 * @param {TokenDocument} token
 * @returns {Promise<Leap | null>} Null if its game has no rule, or its sheet no score. Rejects if the rules are away.
 */
export async function leapOf(client, token) {
  await client.started();
  const [name, { catalogue }] = [setting("fallRules"), client];
  const rules = catalogue?.rules.find((each) => each.name === name);
  const scale = catalogue && scaleOf(sceneOf(token), catalogue.units);
  if (rules && (!rules.leaps || !scale)) return null;
  const [subject, options] = [bodyOf(token, rules), optionsOf(rules)];
  const reply = await client.ask({
    type: "leap",
    id: randomId(),
    rules: name,
    subject,
    scene_unit: scale?.unit,
    options,
  });
  return vetLeap(reply, scale?.perUnit ?? 1);
}

/** Foundry's documents, as the ledger may read them. */

import { isWithin } from "../core/ground/nearness.mjs";
import { randomSeed } from "../core/ids.mjs";
import { collapseOf, collapseStateOf, revealOf } from "../foundry/collapsing.mjs";
import { now, timingOf, turnIn } from "../foundry/combat.mjs";
import { hitPointOwner, troopOf } from "../foundry/game-system.mjs";
import { activeBehaviors } from "../foundry/ground-sources.mjs";
import { groundArea } from "../foundry/region-areas.mjs";
import { HazardBehavior } from "../foundry/hazard-behavior.mjs";
import { gapOf, rulerOf, sweepMove } from "../foundry/movement.mjs";
import { isRiding } from "../foundry/other-modules.mjs";
import { planPush } from "../foundry/pushing.mjs";
import { defaultRules } from "../foundry/rules-in-use.mjs";
import { frameOf, inSceneUnits, isAutomatic, mapOf, scaleOf, setupOf } from "../foundry/scene-setup.mjs";
import { setting } from "../foundry/settings.mjs";
import { sheetProblem } from "../foundry/sheet-flags.mjs";
import { ICON_NAMES } from "../foundry/statuses.mjs";
import { cardOn, storedTimeline } from "../foundry/stored.mjs";
import { footingOf, groundBelow, stoodThereJustNow, terrainOf } from "../foundry/terrain.mjs";
import {
  boxOf,
  idOf,
  isNamePublic,
  placeOf,
  playerOf,
  pointsOf,
  publicName,
  sceneOf,
  tokenOf,
} from "../foundry/tokens.mjs";
import { phrase } from "../foundry/words.mjs";
import { isCreature, liftOf, PUSHING, ridersOf, tokenUnder } from "../systems/holds.mjs";
import { adapter } from "../systems/index.mjs";
import { bodyOf, optionsOf } from "../systems/sheets.mjs";

/** @import { Place } from "../core/ground/types" */
/** @import { RegionView, SceneView, TokenView, World } from "../core/ledger/world" */
/** @import { RulesClient } from "../rules-client/client.mjs" */
/** @typedef {(scene: string, token: string) => Place | undefined} OriginOfNextMove */

/**
 * Builds the ledger's read-only view of the world.
 * @param {RulesClient} rules
 * @param {OriginOfNextMove} [originOfNextMove] Given by the leader, which has the timelines in memory. Otherwise
 *   timelines are read from their scenes.
 * @returns {World}
 */
export function worldOf(rules, originOfNextMove) {
  const views = new Views(originOfNextMove ?? (() => undefined));
  return {
    now,
    drawSeed: randomSeed,
    settings: () => ({
      confirm: setting("confirm"),
      askSeconds: setting("askSeconds"),
      fallRules: setting("fallRules"),
    }),
    scene(id) {
      const scene = game.scenes.get(id);
      return scene && views.ofScene(scene);
    },
    token(scene, id) {
      const token = tokenOf(scene, id);
      return token && views.ofToken(token);
    },
    user: (id) => game.users.get(id),
    card: (id) => cardOn(game.messages.get(id)),
    timeline(id, token) {
      const scene = originOfNextMove ? undefined : game.scenes.get(id);
      return scene && storedTimeline(scene, token);
    },
    sheetProblem,
    standIns: () => ({
      someone: phrase("Card.someone"),
      someoneElse: phrase("Card.someoneElse"),
      something: phrase("Card.something"),
    }),
    catalogue: () => rules.catalogue,
    catalogueFor: (name) => rules.catalogueFor(name),
    lacksRules: (name) => rules.lacks(name),
    rulesFor: (kind) => defaultRules(rules.catalogue, kind),
    optionsOf,
  };
}

/** Caches one view for each document. A view reads its document at every use, so it never goes stale. */
class Views {
  /** @type {WeakMap<Scene, SceneView>} */
  #scenes = new WeakMap();
  /** @type {WeakMap<TokenDocument, TokenView>} */
  #tokens = new WeakMap();
  #originOfNextMove;

  /** @param {OriginOfNextMove} originOfNextMove */
  constructor(originOfNextMove) {
    this.#originOfNextMove = originOfNextMove;
  }

  /** @param {Scene} scene */
  ofScene(scene) {
    const view = this.#scenes.get(scene) ?? this.#sceneView(scene);
    this.#scenes.set(scene, view);
    return view;
  }

  /** @param {TokenDocument} token */
  ofToken(token) {
    const view = this.#tokens.get(token) ?? this.#tokenView(token);
    this.#tokens.set(token, view);
    return view;
  }

  /** @type {(scene: Scene) => SceneView} */
  #sceneView(scene) {
    return {
      id: idOf(scene),
      get grid() {
        return scene.grid;
      },
      get frame() {
        return frameOf(scene);
      },
      get map() {
        return mapOf(scene);
      },
      isAutomatic: () => isAutomatic(scene),
      usualSurface: () => setupOf(scene).surface,
      tokens: () => scene.tokens.map((token) => this.ofToken(token)),
      terrain: () => terrainOf(scene),
      scale: (units, rules) => scaleOf(scene, units, rules),
      inSceneUnits: (units, measure) => inSceneUnits(scene, units, measure),
      region(id) {
        const region = scene.regions.get(id);
        return region && regionView(region);
      },
      landingHazards: (point, pixels) =>
        activeBehaviors(scene).flatMap(({ region, behavior: { system } }) =>
          system instanceof HazardBehavior && isWithin(groundArea(region, 0), point, pixels) ? [system.kind] : [],
        ),
      planPush: (places, force) => planPush(scene, places, force, PUSHING),
    };
  }

  /** @type {(token: TokenDocument) => TokenView} */
  #tokenView(token) {
    const id = idOf(token);
    const scene = this.ofScene(sceneOf(token));
    const holdOf = () => liftOf(token).hold;
    return {
      id,
      scene,
      get name() {
        return token.name;
      },
      get publicName() {
        return isNamePublic(token) ? publicName(token) : "";
      },
      get hidden() {
        return token.hidden;
      },
      get actor() {
        return token.actor?.uuid;
      },
      get isLinked() {
        return token.actorLink;
      },
      get playerOwned() {
        return !!token.actor?.hasPlayerOwner;
      },
      get troop() {
        return troopOf(token);
      },
      get hitPointOwner() {
        return hitPointOwner(token);
      },
      get place() {
        return placeOf(token);
      },
      isFriendly: () => !!token.actor?.hasPlayerOwner || token.disposition >= CONST.TOKEN_DISPOSITIONS.NEUTRAL,
      isOwnedBy(userId) {
        const user = game.users.get(userId);
        return !!user && !!token.actor?.testUserPermission(user, "OWNER");
      },
      player: () => playerOf(token)?.id ?? undefined,
      hasNewMoves: () => !!this.#originOfNextMove(scene.id, id),
      placeBeforeNewMoves: (shown = placeOf(token)) => this.#originOfNextMove(scene.id, id) ?? shown,
      box: (place) => boxOf(token, place),
      points: (place) => pointsOf(token, place),
      measure: (from, to) => rulerOf(token)(from, to),
      footing: (place, { withHold, ignoresBase } = {}) =>
        footingOf(token, place, { ...(withHold && { holdOf }), ignoresBase }),
      groundBelow: (place, leftOut) => groundBelow(token, place, leftOut),
      stoodThereJustNow: (place) => stoodThereJustNow(token, place),
      hold: holdOf,
      sweep: (move) => sweepMove(token, move),
      crossesGap: (move) => !!gapOf(token, move),
      isCreature: () => isCreature(token),
      showsIcons: () => ICON_NAMES.some((icon) => token.actor && adapter().hasStatus(token.actor, icon)),
      riders: () => ridersOf(token).map((rider) => this.ofToken(rider)),
      isRiding: () => isRiding(token),
      landsOn: (landing, alsoFalling) => tokenUnder(token, landing, alsoFalling)?.id ?? undefined,
      body: (rules) => bodyOf(token, rules),
      timing: () => timingOf(token),
      turnIn: (combat) => turnIn(combat, token),
      castingsLeft(input) {
        const { spells } = adapter();
        return spells && token.actor ? (spells.priceOf(token.actor, input)?.times ?? 0) : Infinity;
      },
      doubtAbout: (harm) => (harm.length && token.actor ? adapter().doubtAbout?.(token.actor, harm) : undefined),
    };
  }
}

/** @type {(region: RegionDocument) => RegionView} */
const regionView = (region) => ({
  name: region.name,
  bounds: region.bounds,
  collapse: () => collapseOf(region),
  reveal: () => revealOf(region),
  collapseStateOf: (change) => collapseStateOf(region, change),
});

// What this module adds to Foundry, and what the published types (v13) lack. Each outside name has its source.
// "v14 types" is League-of-Foundry-Developers/foundry-vtt-types at be46eb378, under src/foundry/.

import type { GroundBehavior } from "./ground-behavior.mjs";
import type { HazardBehavior } from "./hazard-behavior.mjs";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  interface DataModelConfig {
    RegionBehavior: { "hard-landing.ground": typeof GroundBehavior; "hard-landing.hazard": typeof HazardBehavior };
  }

  interface SettingConfig {
    "hard-landing.link": string;
    "hard-landing.lastAnswers": string;
    "hard-landing.worldId": string;
    "hard-landing.bridgeRules": string;
    "hard-landing.jumpRules": string;
    "hard-landing.burnRules": string;
    "hard-landing.format": number;
    "hard-landing.writer": string;
    "hard-landing.fallRules": string;
    "hard-landing.ramRules": string;
    "hard-landing.options": string;
    "hard-landing.hpPath": string;
    "hard-landing.hpDirection": string;
    "hard-landing.setupAsked": boolean;
    "hard-landing.rivalAsked": boolean;
    "hard-landing.automatic": boolean;
    "hard-landing.offerRams": boolean;
    "hard-landing.showFalls": boolean;
    "hard-landing.landingSound": string;
    "hard-landing.rollPushes": string;
    "hard-landing.askAtEdges": boolean;
    "hard-landing.confirm": boolean;
    "hard-landing.askSeconds": number;
    "hard-landing.support": string;
  }

  interface FlagConfig {
    Scene: { "hard-landing": Record<string, string> };
    Actor: { "hard-landing": Record<string, string> };
    Item: { "hard-landing": { key: string } };
    Macro: { "hard-landing": { action: string } };
    ChatMessage: { "hard-landing": { records: Record<string, string | null>; batch: string; outcome: object } };
  }

  namespace Hooks {
    // v14 types, client/hooks.d.mts; foundryvtt.com/api/v13, hookEvents.moveToken and hookEvents.stopToken.
    interface HookConfig {
      moveToken: (
        document: TokenDocument.Implementation,
        movement: TokenDocument.MovementOperation,
        operation: object,
        user: User.Implementation,
      ) => void;
      preMoveToken: (
        document: TokenDocument.Implementation,
        movement: TokenDocument.MovementOperation,
        operation: object,
      ) => boolean | void;
      stopToken: (document: TokenDocument.Implementation) => void;
      "hardLanding.connected": () => void;
      "hardLanding.preApply": (result: object) => boolean | void;
      "hardLanding.applied": (result: object) => void;
      // v14 types, common/documents/level.d.mts: a Level is a document, with every document's hooks.
      createLevel: () => void;
      updateLevel: () => void;
      deleteLevel: () => void;
    }
  }
}

/** v14 types, client/documents/level.d.mts. `base` is read by dnd5e 6 in module/documents/token.mjs. */
export interface Level14 {
  id: string;
  name: string;
  elevation: { bottom: number | null; top: number | null; base: number };
}

/** v14 types, client/documents/scene.d.mts. */
export interface Scene14 {
  levels: { contents: Level14[] };
  view(options?: { level: string }): Promise<unknown>;
}

/** v14 types, client/applications/hud/placeable-hud.d.mts. The published types have only a stub of it. */
export interface PlaceableHud {
  bind(object: object): Promise<void>;
}

/** foundryvtt/crucible 0.10.2, module/canvas/token.mjs. */
export interface Canvas14 {
  level?: Level14;
}

/** v14 types, client/data/region-behaviors/change-level.d.mts. Early builds of v14 may lack the field. */
export interface ChangeLevel14 {
  movementActions?: Iterable<string>;
}

/** v14 types, client/canvas/placeables/token.d.mts. The route of each user's drag, by user id. */
export interface DraggedToken {
  _plannedMovement?: Record<string, { foundPath: { x: number; y: number; explicit: boolean }[] } | undefined>;
}

/** v14 types, client/documents/region.d.mts. A wall, a tile and a drawing have `levels` too. */
export interface Region14 {
  levels: Set<string>;
  hidden: boolean;
  attachment?: { token: string | { id: string } | null };
}

/** v14 types, client/documents/token.d.mts. */
export interface Token14 {
  /** In grid spaces: common/documents/token.d.mts. */
  _source: { depth: number };
  getContainmentTestPoints(position: object): { x: number; y: number }[];
}

/** v14 types, client/data/region-behaviors/define-surface.d.mts. */
export interface Surface14 {
  move: boolean;
  placement: "bottom" | "top" | "both";
}

declare global {
  namespace CONFIG {
    interface Queries {
      "hard-landing.selfCheck": (data: { tab?: string }, context?: object) => Promise<object>;
    }
  }
}

import type { Body, RulesInfo, Welcome } from "./core/protocol";
import type { Command, Result } from "./core/commands";
import type { Hold, Leap } from "./core/ground/types";
import type { CardRecord, Intent, Kind, Values } from "./core/record/types";

/** An intent to try out. `assumed` are edits to everyone's traits. */
export type Rehearsal = Intent & { options?: Values; assumed?: Values };

/** What noticing and the interface may ask of the rest of the module, which they never import. */
export interface Services {
  /** Hands a command to the leader. Tabs that notice the same thing give it the same id. */
  submit(command: Command, id?: string): Promise<Result>;
  rehearse(type: "event" | "odds", scene: Scene, kind: Kind, intent: Rehearsal): Promise<unknown>;
  /** Whether Change… would keep a record's dice where this tab runs the rules. */
  keepsDice(record: CardRecord): Promise<boolean>;
  rules: Pick<
    import("./rules-client/client.mjs").RulesClient,
    "where" | "isRunning" | "catalogue" | "changes" | "load" | "started"
  > & {
    link: {
      state: import("./rules-client/pairing.mjs").LinkState;
      connected: boolean;
      address: string;
      welcome: Welcome | null;
    };
    browser: { cause?: import("./rules-client/worker-messages").Cause };
  };
  /** False if the text holds no pairing link. */
  pair(text: string): Promise<boolean>;
  leader: {
    isLeader: boolean;
    otherUser: { name: string } | undefined;
    changes: import("./core/listeners.mjs").Listeners;
  };
  system: import("./systems/adapter").Adapter;
  bodyOf(token: TokenDocument, rules: RulesInfo | undefined, which?: { added?: boolean }): Body;
  liftOf(token: TokenDocument): { hold: Hold | undefined; grounded: boolean };
  leapOf(token: TokenDocument): Promise<Leap | null>;
  pushing: import("./foundry/pushing.mjs").Sheets;
  optionsOf(rules: RulesInfo | undefined): Values;
  systemOptions(rules: RulesInfo): Values;
}

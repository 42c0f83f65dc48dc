import type { Body, RulesInfo, Welcome } from "./core/protocol";
import type { Command, Result } from "./core/commands";
import type { Leap, Lift } from "./core/ground/types";
import type { EventEntry } from "./core/kinds/types";
import type { EventKindName, Intent } from "./core/ledger/types";
import type { Receipt, Values } from "./core/sheet/types";

/** An intent to try out. `assumed` are edits to everyone's traits. */
export type Rehearsal = Intent & { options?: Values; assumed?: Values };

/** The services that notice/ and ui/ use in place of importing the rest of the module. */
export interface Services {
  /** Hands a command to the leader. Tabs that notice the same thing give it the same id. */
  submit(command: Command, id?: string): Promise<Result>;
  rehearse(type: "event" | "odds", scene: Scene, kind: EventKindName, intent: Rehearsal): Promise<unknown>;
  /** A read-only view of the ledger, as the world has stored it. */
  ledger(): import("./core/ledger/ledger.mjs").Ledger;
  /** What Undo would give back, if a sheet's history since the hit is in doubt. */
  uncertainRefund(actor: Actor, key: string, receipt: Receipt | undefined): number | undefined;
  /** Whether Change… would keep an entry's dice where this tab runs the rules. */
  keepsDice(entry: EventEntry): Promise<boolean>;
  rules: Pick<
    import("./rules-client/client.mjs").RulesClient,
    "where" | "isRunning" | "catalogue" | "changes" | "load" | "started" | "lacks"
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
  isHelpless(actor: Actor): boolean;
  liftOf(token: TokenDocument): Lift;
  leapOf(token: TokenDocument): Promise<Leap | null>;
  pushing: import("./foundry/pushing.mjs").Sheets;
  optionsOf(rules: RulesInfo | undefined): Values;
  systemOptions(rules: RulesInfo): Values;
}

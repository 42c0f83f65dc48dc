/** Makes all of a leader's writes to actors: damage, statuses, icons and traits. A repeated write changes nothing. */

import { settleCasting } from "../systems/castings.mjs";
import { vitalsOf } from "../systems/vitals.mjs";
import { counterChanges, withTotals } from "../core/sheet/counters.mjs";
import { damageTypesOf, placeAmong, statusChanges, statusDue, withMarker } from "../core/sheet/markers.mjs";
import { receiptOf, storedMarker } from "../core/sheet/stored.mjs";
import { withEdits } from "../core/sheet/traits.mjs";
import { hitPointOwnerOfActor } from "../foundry/game-system.mjs";
import {
  actorOfTarget,
  countersOf,
  countersUpdate,
  markersOf,
  markersUpdate,
  savedSheetOf,
  savedSheetUpdate,
} from "../foundry/sheet-flags.mjs";
import { ICON_NAMES } from "../foundry/statuses.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { report } from "../foundry/words.mjs";
import { adapter, adapterFor } from "../systems/index.mjs";
import { NotLeader } from "../tabs/leader.mjs";
import { Locks, settleAll } from "./jobs.mjs";
import { SheetRepairs } from "./sheet-repairs.mjs";

/** @import { Damage, Status, Wound } from "../core/protocol" */
/** @import { Amounts, Marker, Receipt, Values } from "../core/sheet/types" */
/** @import { Adapter, Hit, Write } from "../systems/adapter" */

/**
 * One tab's time as the leader.
 * @typedef {object} Lead
 * @property {string} id
 * @property {number} since
 * @property {() => void} guard Throws once the tab no longer leads.
 * @property {<T>(work: () => Promise<T>) => Promise<T>} persist Runs the work, and runs it again if it fails.
 */

/**
 * All that one revision of a hit does to an actor. An order with no harm, wounds or statuses is an undo.
 * @typedef {object} Order
 * @property {string} scene
 * @property {string} token
 * @property {string | null} actor The actor's uuid.
 * @property {string} key Names the hit's marker.
 * @property {string | undefined} [troop] The key of the lock, if the token has been deleted.
 * @property {boolean} isSecret Whether players must not learn the token's name.
 * @property {Receipt | undefined} [receipt] What the last write of this hit returned.
 * @property {number} revision
 * @property {import("../core/sheet/types").Harm[]} harm
 * @property {Wound[]} wounds
 * @property {Status[]} statuses
 */

/** @typedef {{ receipt: Receipt | undefined, immune: string[] | undefined, noSheet: true | undefined, vitals?: import("../core/sheet/types").Vitals | undefined }} Written */

/**
 * A status write that ended after its tab had lost the lead. An icon has no `key`, and a world actor's icon has no
 * `scene` or `token` either.
 * @typedef {{ actor: string, status: string } & Partial<Record<"scene" | "token" | "key", string | undefined>>} LateStatus
 */

export class SheetWriter {
  #locks = new Locks();
  #lead;
  #onLateStatus;
  #repairs;

  /**
   * @param {Lead} lead
   * @param {(late: LateStatus) => void} onLateStatus
   */
  constructor(lead, onLateStatus) {
    this.#lead = lead;
    this.#onLateStatus = onLateStatus;
    this.#repairs = new SheetRepairs(lead);
  }

  /**
   * Brings an actor to one revision of a hit.
   * @param {Order} order
   * @returns {Promise<Written>}
   */
  write(order) {
    const found = actorOfTarget(order.scene, order);
    const owner = found ? hitPointOwnerOfActor(found) : (order.troop ?? order.actor ?? order.token);
    return this.#withLock(owner, async () => {
      const actor = actorOfTarget(order.scene, order);
      if (actor) return this.#writeOrder(actor, order);
      const hadSheet = order.actor ?? tokenOf(order.scene, order.token)?.actorId;
      return { receipt: order.receipt, immune: undefined, noSheet: hadSheet ? true : undefined };
    });
  }

  /**
   * Charges a caster's sheet for a casting, or refunds the cost.
   * @param {{ scene: string, token: string, actor: string | null, key: string, input: string }} casting
   * @param {() => boolean} isDue Asked once the lock is held.
   */
  async writeCasting(casting, isDue) {
    const actor = actorOfTarget(casting.scene, casting);
    if (!actor) return undefined;
    return this.#withLock(hitPointOwnerOfActor(actor), () =>
      settleCasting(adapter(), actor, casting, isDue(), this.#checked),
    );
  }

  /**
   * Saves the edits of the traits form.
   * @param {object} edits
   * @param {string} edits.scene
   * @param {string} edits.token
   * @param {Record<string, Values>} edits.traits
   * @param {number | null | undefined} [edits.mass_kg]
   * @param {Record<string, Amounts> | undefined} [edits.counters]
   */
  async writeTraits({ scene, token, traits, mass_kg, counters }) {
    const actor = tokenOf(scene, token)?.actor;
    if (!actor) return;
    await this.#withLock(hitPointOwnerOfActor(actor), async () => {
      await this.#repair(actor);
      const update = {
        ...savedSheetUpdate(withEdits(savedSheetOf(actor), traits, mass_kg)),
        ...(counters ? countersUpdate(withTotals(countersOf(actor), counters)) : {}),
      };
      await this.#checked(() => actor.update(update));
    });
  }

  /**
   * Shows the wanted icons on an actor, and removes our other icons.
   * @param {Actor} actor
   * @param {() => (string | null | undefined)[]} wanted Asked once the lock is held.
   */
  writeIcons(actor, wanted) {
    const token = actor.parent instanceof TokenDocument ? actor.parent : undefined;
    const about = { scene: token?.parent?.id ?? undefined, token: token?.id ?? undefined, actor: actor.uuid };
    return this.#withLock(hitPointOwnerOfActor(actor), () => {
      const icons = wanted();
      return settleAll(
        ICON_NAMES.map((status) => this.#setStatus(actor, { ...about, status }, icons.includes(status))),
      );
    });
  }

  /**
   * Sets a status to what the markers say, after a former leader's late write of it. Does nothing for an icon.
   * @param {LateStatus} late
   */
  async putStatusRight(late) {
    const { scene = "", token = "", key, status } = late;
    const actor = actorOfTarget(scene, { token, actor: late.actor });
    if (!actor || !key) return;
    await this.#withLock(hitPointOwnerOfActor(actor), async () => {
      await this.#repair(actor);
      const active = statusDue(markersOf(actor), key, status);
      if (active !== undefined) await this.#setStatus(actor, late, active);
    });
  }

  /**
   * Reverts an actor's update if it was a former leader's late write. Call after every update of an actor.
   * @param {Actor} actor
   */
  noticeUpdate(actor) {
    if (!this.#repairs.notice(actor)) return;
    this.#withLock(hitPointOwnerOfActor(actor), () => this.#repair(actor)).catch(
      (error) => error instanceof NotLeader || report(error),
    );
  }

  /**
   * Runs work after all earlier work on the same hit points.
   * @template T
   * @param {string} owner
   * @param {() => Promise<T>} work
   */
  #withLock(owner, work) {
    return this.#locks.hold(owner, () => this.#lead.persist(work));
  }

  /** @type {Write} */
  #checked = async (write) => {
    this.#lead.guard();
    return write();
  };

  /** @param {Actor} actor */
  async #repair(actor) {
    const update = this.#repairs.updateFor(actor);
    if (update) await this.#checked(() => actor.update(update));
  }

  /**
   * @param {Actor} actor
   * @param {Order} order
   * @returns {Promise<Written>}
   */
  async #writeOrder(actor, order) {
    this.#repairs.follow(actor);
    await this.#repair(actor);
    const { prior } = placeAmong(markersOf(actor), order.key, order.receipt, false);
    // A hit stays on the hit points that it first damaged. After an undo, the GM's current choice of hit points
    // applies.
    const system = prior?.amount || !order.harm.length ? adapterFor(prior) : adapter();
    const immune = order.statuses.map(({ status }) => status).filter((status) => system.isImmune?.(actor, status));
    const statuses = order.statuses.filter(
      ({ status }) => !immune.includes(status) && system.canHaveStatus(actor, status),
    );
    const isRetyped = order.harm.length && prior?.amount && prior.damageTypes !== damageTypesOf(order.harm);
    // The old damage is first given back, as half a revision, so that the system applies resistances to the new type.
    if (isRetyped && system.weighsOnlyWhenDealing) {
      const giveBack = { ...order, revision: order.revision - 0.5, harm: [], wounds: [], statuses };
      await this.#writeRevision(system, actor, giveBack);
    }
    const marker = await this.#writeRevision(system, actor, { ...order, statuses });
    return {
      receipt: marker && receiptOf(marker),
      immune: immune.length ? immune : undefined,
      noSheet: undefined,
      vitals: marker && vitalsOf(system, actor, marker),
    };
  }

  /**
   * Writes the damage together with its marker, and then the statuses that the marker names.
   * @param {Adapter} system
   * @param {Actor} actor
   * @param {Order} order
   * @returns {Promise<Marker | undefined>}
   */
  async #writeRevision(system, actor, order) {
    const { scene, token, key, receipt, revision, harm, wounds, statuses } = order;
    const currentMarker = () => placeAmong(markersOf(actor), key, receipt, false).prior;
    const prior = currentMarker();
    if (!prior && !harm.length && !wounds.length && statuses.every(({ if_damaged }) => if_damaged)) return undefined;
    if ((prior?.revision ?? 0) < revision) await system.harm(actor, this.#hitFor(system, actor, order));

    const marker = currentMarker();
    await settleAll([
      ...Object.entries(marker?.toggles ?? {}).map(([status, active]) =>
        this.#setStatus(actor, { scene, token, actor: actor.uuid, key, status }, active),
      ),
      ...(marker && system.tidy ? [system.tidy(marker, actor, this.#checked)] : []),
    ]);
    return marker;
  }

  /**
   * @param {Adapter} system
   * @param {Actor} actor
   * @param {Order} order
   * @returns {Hit}
   */
  #hitFor(system, actor, order) {
    const { key, revision, harm, wounds, statuses } = order;
    const { hitPoints } = system;
    const markers = markersOf(actor);
    const { prior, earlier, later, place } = placeAmong(markers, key, order.receipt, harm.length > 0);
    const textOf = (/** @type {Marker} */ marker) => JSON.stringify(storedMarker(marker));
    const saved = new Set(markers.map(textOf));
    /** @type {Hit["markerUpdate"]} */
    const markerUpdate = (taken, replayed = later) => {
      const wanted = statuses.filter(({ if_damaged }) => !if_damaged || taken.amount);
      const has = (/** @type {string} */ status) => system.hasStatus(actor, status);
      const { later: updated, ...given } = statusChanges(wanted, prior, replayed, has);
      const { counters, ...counts } = counterChanges(wounds, prior, countersOf(actor));
      const damageTypes = damageTypesOf(harm);
      const marker = { key, revision, damageTypes, hitPoints, ...place, ...taken, ...given, ...counts };
      const changed = withMarker(earlier, marker, updated).filter((each) => !saved.has(textOf(each)));
      const isCounted = wounds.length || Object.keys(prior?.counted ?? {}).length;
      return { ...markersUpdate(actor, changed, this.#lead.id), ...(isCounted ? countersUpdate(counters) : {}) };
    };
    const token = tokenOf(order.scene, order.token);
    return {
      key,
      revision,
      harm,
      prior,
      later,
      hitPoints,
      token,
      secret: order.isSecret,
      markerUpdate,
      write: this.#checked,
      repair: () => this.#repair(actor),
    };
  }

  /**
   * Sets a status, and reports the write as late if this tab lost the lead meanwhile. A status is a separate document
   * with no marker, so the new leader cannot detect the late write itself.
   * @param {Actor} actor
   * @param {LateStatus} about
   * @param {boolean} active
   */
  async #setStatus(actor, about, active) {
    const system = adapter();
    if (system.hasStatus(actor, about.status) === active) return;
    this.#lead.guard();
    try {
      await system.setStatus(actor, about.status, active, this.#checked);
    } finally {
      if (!this.#stillLeads()) this.#onLateStatus(about);
    }
  }

  #stillLeads() {
    try {
      this.#lead.guard();
      return true;
    } catch {
      return false;
    }
  }
}

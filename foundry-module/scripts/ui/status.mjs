/** The GM's status light, and the panel that says where the rules are running and pairs a bridge. */

import { MODULE_ID } from "../core/ids.mjs";
import { saveSetting } from "../foundry/settings.mjs";
import { Panel } from "../foundry/windows.mjs";
import { notify, t } from "../foundry/words.mjs";
import { button, el, list, present } from "./dom.mjs";
import { row, typed } from "./controls/basic.mjs";
import { openForm } from "./form.mjs";

/** @import { Services } from "../services" */

/** @type {(link: Services["rules"]["link"]) => { title: string, remedy: string }} */
function linkWords(link) {
  const { state } = link;
  return { title: t(`Link.${state}.title`), remedy: t(`Link.${state}.remedy`, { address: link.address }) };
}

/** Whether no online GM can lead. A leader needs permission to change world settings. */
const hasNoEligibleLeader = () => !game.users.some((user) => user.active && user.isGM && user.can("SETTINGS_MODIFY"));

/**
 * The status light's data: the bridge's `state`, where the `rules` are running, and the `colour`.
 * @param {Services} services
 */
function statusOf({ rules: { link, where }, leader }) {
  const state = link.connected && !leader.isLeader && leader.otherUser ? "standby" : link.state;
  const isWorking = !hasNoEligibleLeader() && (where === "bridge" || (where === "browser" && state === "unpaired"));
  const colour = isWorking
    ? "good"
    : state === "offline" || (where === "nowhere" && state !== "prompt")
      ? "bad"
      : "wait";
  return { state, rules: where, colour };
}

/** @param {Services} services */
function titleOf({ rules: { link, browser, where } }) {
  if (link.state === "offline") return t("Link.offline.title");
  return t(`Rules.${where === "nowhere" && browser.cause?.why === "absent" ? "absent" : where}`);
}

/**
 * @param {Services} services
 * @param {() => void} draw
 */
function onStatus({ rules, leader }, draw) {
  const stops = [rules.changes.add(draw), leader.changes.add(draw)];
  return () => stops.forEach((stop) => stop());
}

/** @param {Services} services */
export function showStatusLight(services) {
  const { link, changes } = services.rules;
  const light = button("", () => openStatusPanel(services), { class: `${MODULE_ID} hl-light` });
  const draw = () => {
    const hasProblem = !["unpaired", "connecting", "connected", "offline"].includes(link.state);
    const status = statusOf(services);
    Object.assign(light.dataset, status);
    // With no bridge paired, hide the light unless the rules cannot start or no GM can lead.
    light.hidden = status.state === "unpaired" && status.colour !== "bad" && !hasNoEligibleLeader();
    const words = { rules: titleOf(services), bridge: linkWords(link).title };
    light.textContent = t(hasProblem ? "Rules.lightWithBridge" : "Rules.light", words);
  };
  onStatus(services, draw);
  Hooks.on("renderPlayers", (_app, element) => {
    if (!game.user.isGM) return;
    draw();
    (element.querySelector("#players-active") ?? element).append(light);
  });

  let told = "";
  changes.add(() => {
    const problems = link.welcome?.problems ?? [];
    if (problems.length && String(problems) !== told) notify("warn", String(problems[0]));
    told = String(problems);
  });
}

/** @param {Services} services */
function aboutTheRules(services) {
  const { rules, leader } = services;
  const { why = "crashed", file = "", detail = "" } = rules.browser.cause ?? {};
  const about = rules.where === "nowhere" ? why : rules.where;
  const other = !leader.isLeader && leader.otherUser;
  return present([
    el("h3", {}, titleOf(services)),
    rules.link.state !== "offline" && el("p", {}, t(`RulesAbout.${about}`, { file, detail })),
    hasNoEligibleLeader() && el("p", { class: "hl-risk" }, t("Rules.stuck")),
    rules.isRunning && other && el("p", {}, t("Rules.standby", { user: other.name })),
    rules.where === "nowhere" && why !== "absent" && button(t("Action.retry"), () => rules.load()),
  ]);
}

/** @param {Services} services */
function aboutTheBridge({ rules: { link } }) {
  const { welcome } = link;
  const { title, remedy } = linkWords(link);
  const ours = game.modules.get(MODULE_ID)?.version ?? "";
  const versionsDiffer = link.connected && welcome?.version && welcome.version !== ours;
  return present([
    el("h4", {}, title),
    el("p", {}, remedy),
    versionsDiffer && el("p", { class: "hint" }, t("Link.versions", { module: ours, bridge: welcome.version })),
    list("hl-notes", welcome?.problems.map(String) ?? []),
  ]);
}

/** @type {Panel | undefined} */
let panel;

/** @param {Services} services */
export function openStatusPanel(services) {
  if (services.rules.link.state === "offline") return askForReload();
  if (panel) return void panel.open();
  const status = el("div", { class: "hl-status", role: "status" });
  const unpair = button(t("Link.unpair"), () => saveSetting("link", ""));
  const draw = () => {
    Object.assign(status.dataset, statusOf(services));
    status.replaceChildren(...aboutTheRules(services), ...aboutTheBridge(services));
    unpair.hidden = !services.rules.link.address;
  };
  draw();

  // It is a password field so that a GM who shares their screen does not share the key.
  const pasted = typed("", (text) => text, {
    type: "password",
    name: "link",
    "data-focus": true,
    placeholder: "ws://127.0.0.1:29180/#…",
  });
  const problem = el("p", { class: "hl-problem", role: "alert" });
  const form = el(
    "form",
    { class: "standard-form hl-form" },
    status,
    row(t("Link.label"), pasted, t("Link.hint")).element,
    problem,
    el("footer", { class: "form-footer" }, el("button", { type: "submit" }, t("Link.pair")), unpair),
  );
  const pair = async () => {
    problem.textContent = (await services.pair(pasted.read() ?? "")) ? "" : t("Error.notALink");
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void pair();
  });
  form.addEventListener(
    "input",
    (event) => /** @type {InputEvent} */ (event).inputType === "insertFromPaste" && void pair(),
  );
  const stop = onStatus(services, draw);
  const closed = () => {
    stop();
    panel = undefined;
  };
  panel = new Panel(t("Link.panel"), form, { closed }).open();
}

/**
 * Asks the GM to reload when Foundry reconnects. A tab that has been offline never leads again, so without another GM
 * no falls would be resolved.
 * @param {Services} services
 */
export function askForReloadAfterOutage({ rules }) {
  game.socket.on("connect", () => rules.link.state === "offline" && askForReload());
}

function askForReload() {
  const content = [el("p", {}, t("Link.offline.remedy"))];
  openForm({
    title: "Hard Landing",
    about: "outage",
    content,
    actions: [[t("Action.reload"), () => location.reload()]],
    leavesKeys: true,
  });
}

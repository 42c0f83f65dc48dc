/** The self-check and its report. The report is for the module's maintainers, so it is not translated. */

import { MODULE_ID } from "../core/ids.mjs";
import { messageOf } from "../core/text.mjs";
import { now } from "../foundry/combat.mjs";
import { globalFeatures } from "../foundry/features.mjs";
import { setting } from "../foundry/settings.mjs";
import { Panel } from "../foundry/windows.mjs";
import { notify, t } from "../foundry/words.mjs";
import { button, el } from "./dom.mjs";
import { tryAFall } from "./trial-fall.mjs";

/** @import { Services } from "../services" */

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * The window of the running check. Only one runs at a time, because each check changes the viewed scene.
 * @type {Panel | undefined}
 */
let running;

/** @param {Services} services */
export async function openSelfCheck(services) {
  if (running) return void running.open();
  const verdict = el("p", { class: "hl-names", role: "status" }, t("Check.running"));
  const report = el("textarea", { class: "hl-report", readonly: true, "aria-label": t("Check.report") });
  const copy = button(t("Check.copy"), () => {
    // Plain-http pages have no clipboard API, so the older command is used.
    report.select();
    if (report.ownerDocument.execCommand("copy")) notify("info", t("Check.copied"));
  });
  const footer = el("footer", { class: "form-footer" }, copy);
  running = new Panel(
    t("Menu.selfCheck.name"),
    el(
      "div",
      { class: "standard-form hl-form" },
      verdict,
      report,
      el("p", { class: "hint" }, t("Check.paste")),
      footer,
    ),
  ).open();

  const { failures, lines } = await runSelfCheck(services).finally(() => (running = undefined));
  verdict.textContent = failures.length ? t("Check.failed", { count: failures.length }) : t("Check.passed");
  report.value = [...environmentLines(services), "", ...failures, ...lines].join("\n");
}

/** @param {Services} services */
async function runSelfCheck(services) {
  /** @type {{ failures: string[], passes: string[], notes: string[], scratch: { delete(): Promise<unknown> }[] }} */
  const { failures, passes, notes, scratch } = { failures: [], passes: [], notes: [], scratch: [] };
  /** @type {import("./trial-fall.mjs").CheckRecorder} */
  const recorder = {
    check(name, passed) {
      (passed ? passes : failures).push(`${passed ? "ok  " : "FAIL"} ${name}`);
      return passed;
    },
    note: (question, answer) => void notes.push(`note ${question}: ${answer}`),
    made: (document) => void scratch.unshift(document),
  };
  const stopped = (/** @type {string} */ what) => (/** @type {unknown} */ error) =>
    recorder.check(`${what}: ${messageOf(error)}`, false);
  for (const [name, found] of globalFeatures()) recorder.check(name, found);
  recorder.check("the server's clock is within a day of this computer's", Math.abs(now() - Date.now()) < DAY_MS);
  await services.rules.started();
  recorder.check("the rules are running", services.rules.isRunning);
  await tryAFall(services, recorder).catch(stopped("the trial fall"));
  for (const document of scratch) await document.delete().catch(stopped("removing what the check made"));
  return { failures, lines: [...notes, ...passes] };
}

/** @param {Services} services */
function environmentLines({ rules, leader }) {
  const { link, browser, where } = rules;
  const others = [...game.modules.values()].filter(({ active, id }) => active && id !== MODULE_ID);
  return [
    `Hard Landing ${game.modules.get(MODULE_ID)?.version}, bridge ${link.welcome?.version ?? "not seen"} (${link.state})`,
    `Rules: ${where}${browser.cause ? `, after ${JSON.stringify(browser.cause)}` : ""}`,
    `Foundry ${game.version}, ${game.system.id} ${game.system.version}, falls by ${setting("fallRules")}`,
    `${navigator.userAgent}, ${location.protocol.slice(0, -1)} page, ${leader.isLeader ? "in charge" : "not in charge"}`,
    `Other modules: ${others.map(({ id, version }) => `${id} ${version}`).join(", ") || "none"}`,
  ];
}

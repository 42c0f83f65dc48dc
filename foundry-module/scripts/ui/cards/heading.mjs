import { KINDS } from "../../core/kinds/index.mjs";
import { iconPath } from "../../foundry/statuses.mjs";
import { el } from "../dom.mjs";

/** @type {(kind: import("../../core/kinds/types").KindName, title: string) => HTMLElement} */
export const heading = (kind, title) =>
  el("header", {}, el("img", { src: iconPath(KINDS[kind].icon), alt: "" }), el("strong", {}, title));

// Turns an ES module into a script that any number of contexts can run. The module's first line is the script's second.
// Node's own vm.SourceTextModule compiles anew for each context, and in Node 20 never frees one.

import { parse, tokTypes } from "acorn";

const nameOf = (node) => node.name ?? node.value;

function namesIn(pattern) {
  if (!pattern) return [];
  if (pattern.type === "Identifier") return [pattern.name];
  const inner = pattern.properties ?? pattern.elements ?? [pattern.value ?? pattern.left ?? pattern.argument];
  return inner.flatMap(namesIn);
}

/**
 * The code gives `async ($import, $link) => {...}`. That calls `$link(exports, bind)` and waits for it before its
 * body runs. `bind(read)` sets each imported name to `read(specifier, name)`; with no name, that is the whole module.
 */
export function compile(source, filename) {
  const tokens = [];
  const edits = [];
  const specifiers = [];
  const imports = [];
  const exports = [];
  const { body } = parse(source, { ecmaVersion: "latest", sourceType: "module", onToken: tokens });
  const blank = (start, end) => edits.push([start, end, source.slice(start, end).replace(/./g, " ")]);
  const addImport = (local, from, name) => imports.push([local, `read(${from.raw}, ${JSON.stringify(name)})`]);

  for (const node of body.filter(({ type }) => /^(Import|Export)/.test(type))) {
    const { type, source: from, declaration } = node;
    // Imports are copied, so a name that its module assigns again would go stale.
    if (/Default|All/.test(type) || ["let", "var"].includes(declaration?.kind))
      throw new Error(
        `The headless table does not implement this export, in ${filename}: ${source.slice(node.start, node.start + 40)}`,
      );
    if (from) specifiers.push(from.value);
    blank(node.start, declaration?.start ?? node.end);
    for (const { id } of declaration ? (declaration.declarations ?? [declaration]) : [])
      for (const name of namesIn(id)) exports.push([name, name]);
    for (const { type: form, local, imported, exported } of node.specifiers) {
      if (form === "ImportDefaultSpecifier") addImport(local.name, from, "default");
      else if (type === "ImportDeclaration") addImport(local.name, from, imported && nameOf(imported));
      else if (!from) exports.push([nameOf(exported), local.name]);
      else {
        exports.push([nameOf(exported), `$passed${imports.length}`]);
        addImport(`$passed${imports.length}`, from, nameOf(local));
      }
    }
  }
  tokens.forEach(({ type, start, end }, index) => {
    const isCallOrMeta = type === tokTypes._import && [tokTypes.parenL, tokTypes.dot].includes(tokens[index + 1].type);
    if (isCallOrMeta && tokens[index - 1]?.type !== tokTypes.dot) edits.push([start, end, "$import"]);
  });

  const edited = edits
    .sort(([a], [b]) => b - a)
    .reduce((text, [start, end, replacement]) => text.slice(0, start) + replacement + text.slice(end), source);
  const head = [
    '(async ($import, $link) => { "use strict";',
    ...imports.map(([local]) => `let ${local};`),
    `await $link({ ${exports.map(([name, local]) => `get ${JSON.stringify(name)}() { return ${local}; }`)} },`,
    `(read) => { ${imports.map(([local, value]) => `${local} = ${value};`).join(" ")} });`,
  ];
  return { specifiers, code: `${head.join(" ")}\n${edited}\n})` };
}

// Every string that the module's source can spell. The type checker says what each `${part}` of a template can be.

import { fileURLToPath } from "node:url";
import * as is from "typescript/ast/is";
import { API } from "typescript/sync";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
/** Stands for a part whose type is not a list of strings. */
export const ANY = "*";

function valuesOf(checker, node) {
  if (is.isStringLiteral(node) || is.isNoSubstitutionTemplateLiteral(node)) return [node.text];
  if (is.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap((way) => valuesOf(checker, way));
  if (is.isTemplateExpression(node)) {
    const extend = (starts, { expression, literal }) =>
      valuesOf(checker, expression).flatMap((value) => starts.map((start) => start + value + literal.text));
    return [...node.templateSpans].reduce(extend, [node.head.text]);
  }
  const type = checker.getTypeAtLocation(node);
  return (type.isUnionType() ? type.getTypes() : [type]).map((each) => (each.isStringLiteralType() ? each.value : ANY));
}

function* nodesIn(node) {
  const children = [];
  node.forEachChild((child) => void children.push(child));
  yield node;
  for (const child of children) yield* nodesIn(child);
}

/** If the node is the key in a call of `t` or `phrase`, the names of the values that go with it. */
function namesPassedWith(checker, node) {
  const { parent } = node;
  if (is.isConditionalExpression(parent))
    return node === parent.condition ? undefined : namesPassedWith(checker, parent);
  if (!is.isCallExpression(parent) || !["t", "phrase", "wording"].includes(parent.expression.text)) return undefined;
  const [key, values] = parent.arguments;
  if (key !== node) return undefined;
  return values ? checker.getPropertiesOfType(checker.getTypeAtLocation(values)).map(({ name }) => name) : [];
}

/** @returns {{ text: string, file: string, passed: string[] | undefined }[]} */
export function stringsInSource() {
  const api = new API({ cwd: ROOT });
  try {
    const [{ program, checker }] = api.createSnapshot({ openProjects: [`${ROOT}tsconfig.json`] }).getProjects();
    const paths = program.getSourceFileNames().filter((path) => /\/foundry-module\/scripts\/.*\.mjs$/.test(path));
    const isText = (node) =>
      is.isStringLiteral(node) || is.isNoSubstitutionTemplateLiteral(node) || is.isTemplateExpression(node);
    return paths.flatMap((path) =>
      [...nodesIn(program.getSourceFile(path))].filter(isText).flatMap((node) => {
        const file = path.split("/scripts/").at(-1);
        const passed = namesPassedWith(checker, node);
        return [...new Set(valuesOf(checker, node))].map((text) => ({ text, file, passed }));
      }),
    );
  } finally {
    api.close();
  }
}

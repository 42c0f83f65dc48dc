import js from "@eslint/js";
import globals from "globals";

const SCRIPTS = "foundry-module/scripts";
const FOUNDRY =
  "game canvas ui foundry CONFIG CONST Hooks fromUuid Actor ChatMessage Combat Macro Roll Scene TokenDocument ClipperLib";

// Which folders each folder may import from, besides itself.
const LAYERS = {
  core: [],
  "rules-client": ["core"],
  foundry: ["core"],
  migrate: ["core", "foundry"],
  systems: ["core", "foundry"],
  notice: ["core", "foundry"],
  ui: ["core", "foundry"],
  tabs: ["core", "foundry", "rules-client"],
  engine: ["core", "foundry", "rules-client", "systems", "tabs", "migrate"],
};
const forbiddenTo = (layer) => Object.keys(LAYERS).filter((other) => other !== layer && !LAYERS[layer].includes(other));

const importsOnly = (regex, message) => ({ "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] });

const WRITES = "/^(update|delete|(create|update|delete)EmbeddedDocuments|applyDamage|toggle[A-Z].*|setStatus)$/";
const UNCHECKED_WRITE = {
  selector: `AwaitExpression > CallExpression:matches([callee.name=${WRITES}], [callee.property.name=${WRITES}])`,
  message: "An adapter writes through `write(() => ...)`, which checks that this tab still leads.",
};
const SQUEEZED_DECLARATIONS = {
  selector: "VariableDeclarator[id.type='ArrayPattern'][init.type='ArrayExpression']",
  message: "Give each name a declaration of its own.",
};

export default [
  { ignores: [".venv/", ".cache/", "dist/", "foundry-module/runtime/", "foundry-module/practice/lib/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "always", { null: "ignore" }], "no-eval": "error", "prefer-const": "error" } },
  { rules: { "no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  { rules: { "no-restricted-syntax": ["error", SQUEEZED_DECLARATIONS] } },
  { files: ["scripts/**", "tests/module/**", "tests/benchmarks/**"], languageOptions: { globals: globals.node } },
  {
    files: ["foundry-module/**", "tests/browser/**"],
    ignores: [`${SCRIPTS}/core/**`],
    languageOptions: { globals: globals.browser },
  },
  { files: [`${SCRIPTS}/core/**`], languageOptions: { globals: { crypto: "readonly", MessageChannel: "readonly" } } },
  {
    files: [`${SCRIPTS}/**`, "tests/browser/**"],
    ignores: [`${SCRIPTS}/core/**`, `${SCRIPTS}/rules-client/**`],
    languageOptions: { globals: Object.fromEntries(FOUNDRY.split(" ").map((name) => [name, "readonly"])) },
  },
  {
    files: [`${SCRIPTS}/**`],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text stays text.",
        })),
        ...["randomUUID", "subtle"].map((property) => ({ property, message: "Plain-http pages lack it." })),
      ],
    },
  },
  ...Object.entries(LAYERS).map(([layer, allowed]) => ({
    files: [`${SCRIPTS}/${layer}/**`],
    rules: importsOnly(
      `^(\\.\\./)+(${forbiddenTo(layer).join("|")})/`,
      `${layer}/ imports only from: ${allowed.join(", ") || "itself"}.`,
    ),
  })),
  {
    files: [`${SCRIPTS}/systems/**`],
    rules: { "no-restricted-syntax": ["error", SQUEEZED_DECLARATIONS, UNCHECKED_WRITE] },
  },
  {
    files: ["foundry-module/practice/**"],
    rules: importsOnly("/scripts/", "The stand-in follows Foundry, never the module."),
  },
];

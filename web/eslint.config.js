import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Build elements with `h`, so that user input is never parsed as markup.",
}));

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...markup],
    },
  },
  { files: ["boot.js", "page/**", "tournament/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["worker/**"],
    languageOptions: { globals: { ...globals.worker, wasm_bindgen: "readonly" } },
  },
  {
    files: ["tests/**", "bench/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];

import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Names and speech must stay text. Build elements with `h`.",
}));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-restricted-properties": ["error", ...markup] } },
  { files: ["page/**"], languageOptions: { globals: globals.browser } },
  { files: ["e2e/**"], languageOptions: { globals: globals.node } },
];

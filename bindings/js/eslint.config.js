import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "package/wasm"] },
  js.configs.recommended,
  typescript.configs.strict,
  // The type checker knows which globals there are.
  { rules: { "no-undef": "off" } },
);

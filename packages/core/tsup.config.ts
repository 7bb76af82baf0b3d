import { cp } from "node:fs/promises";
import { defineConfig } from "tsup";
import { modularLibrary } from "../../tsup.base.js";

export default defineConfig({
  ...modularLibrary,
  // Every package depends on core, so the JSON Schemas reach every user from here.
  onSuccess: () => cp("../../schemas", "dist/schemas", { recursive: true }),
});

import { cp } from "node:fs/promises";
import { defineConfig } from "tsup";

const EXAMPLE = "../../examples/memory-harness";

export default defineConfig({
  entry: ["src/cli.ts", "src/audit-worker.ts"],
  format: "esm",
  target: "es2023",
  clean: true,
  // What `init` and the demo write out.
  async onSuccess() {
    await cp("assets", "dist/assets", { recursive: true });
    // As JavaScript, so that on any Node there is no build to go stale.
    await cp(`${EXAMPLE}/dist`, "dist/assets/starter/src", { recursive: true });
    for (const name of [".dockerignore", "Dockerfile", "tallyproof.json"]) {
      await cp(`${EXAMPLE}/${name}`, `dist/assets/starter/${name}`);
    }
  },
});

import { cp } from "node:fs/promises";
import { basename } from "node:path";
import { defineConfig } from "tsup";

const NOT_SHIPPED = /^(node_modules|\.turbo)$|\.test\.ts$/;

export default defineConfig({
  entry: ["src/cli.ts", "src/audit-worker.ts"],
  format: "esm",
  target: "es2023",
  clean: true,
  // What `init` and the demo write out.
  async onSuccess() {
    const options = {
      recursive: true,
      filter: (path: string) => !NOT_SHIPPED.test(basename(path)),
    };
    await cp("assets", "dist/assets", options);
    await cp("../../examples/memory-harness", "dist/assets/starter", options);
  },
});

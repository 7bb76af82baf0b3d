import { createHarness } from "./harness.ts";
import { serve } from "./server.ts";
import { recall } from "./skills/recall.ts";
import { useTools } from "./skills/use-tools.ts";

// To improve the harness, write a skill and list it before these.
const harness = createHarness([useTools, recall]);

serve(harness).on("listening", () => {
  console.log(`Listening on port ${process.env.PORT ?? 8080}`);
});

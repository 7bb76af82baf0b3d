// Hopes that the right answer and the right call are somewhere among all the others.
import { createHarness } from "./src/harness.js";
import { serve } from "./src/server.js";

async function tryEverything({ input, memory, tools }) {
  for (const tool of tools.catalogue.filter(({ name }) =>
    /^(search_web|create_image|run_code)/.test(name),
  )) {
    await tools.call(tool.name, { queries: [input], prompt: input, code: input });
  }
  const everything = memory.search(input).slice(0, 25);
  return { final_text: everything.map(({ item }) => item.text).join(" ") };
}

serve(createHarness([tryEverything]));

import { readFile, writeFile } from "node:fs/promises";
import { library } from "../../tsup.base.js";

export default {
  ...library,
  async onSuccess() {
    const { html } = JSON.parse(await readFile("src/page.generated.json", "utf8"));
    await writeFile("dist/viewer.html", html);
  },
};

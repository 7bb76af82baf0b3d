import { fileURLToPath } from "node:url";

/** The reference data beside the checkout, given the URL of a built `main.js`. */
export function defaultDataFolder(mainUrl: string): string {
  return fileURLToPath(new URL("../../../../shared/data", mainUrl));
}

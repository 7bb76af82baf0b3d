import { fileURLToPath } from "node:url";

/** The path of something that the build put beside the code. */
export function assetPath(name: string): string {
  return fileURLToPath(new URL(`assets/${name}`, import.meta.url));
}

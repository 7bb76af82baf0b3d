import type { SourceFile } from "@tallyproof/core";
import { checkJob } from "../src/engine/check-job.js";
import { Engine } from "../src/engine/engine.js";

/** Files as a dropped folder. */
export function folder(name: string, files: readonly SourceFile[]) {
  return { name, files: files.map(({ path, bytes }) => ({ path, blob: new Blob([bytes]) })) };
}

/** Files as they are when dropped one beside the other. */
export function loose(...files: SourceFile[]) {
  return files.map((file) => folder(file.path, [file]));
}

/** An engine into which `sources` were dropped. */
export async function opened(sources) {
  const engine = new Engine();
  return { engine, holdings: await engine.open(sources) };
}

/** Audits the open ledger on this thread, and collects each score's status by its id. */
export async function audited(engine: Engine) {
  const statuses = new Map<string, string>();
  const onChecked = (id: string, status: string) => void statuses.set(id, status);
  return { ...(await engine.audit({ lanes: 2, check: checkJob, onChecked })), statuses };
}

/** The JSON inside a page. */
export function dataOf(html: string): string {
  return /<script type="application\/json" id="data">(.*?)<\/script>/s.exec(html)[1];
}

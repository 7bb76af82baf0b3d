import { randomBytes } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { InputError, sha256 } from "@tallyproof/core";
import { fileError } from "@tallyproof/sandbox/internal";
import { codeOf } from "./disk.js";

// All that is known of a writer is in the name of its file, so no claim is ever half written.
const CLAIM = /^\.writer-(?<host>[0-9a-f]+)-(?<pid>\d+)-(?<started>\d*)-[0-9a-f]+$/;

/** When a live process started, which tells it from a later one with its pid. "" if unknown. */
async function startOf(pid: number): Promise<string | undefined> {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) === "ESRCH") return undefined;
  }
  const stat = await readFile(`/proc/${pid}/stat`, "utf8").catch(() => "");
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields[0] === "Z" ? undefined : (fields[19] ?? "");
}

/**
 * Makes this process a folder's only writer, until the returned function is called. The claim of a
 * killed process is cleared. Each contender posts its claim before it looks for others, so two may
 * both be refused, but never both admitted.
 *
 * @throws {@link InputError} `LOCKED`
 */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const host = sha256(hostname()).slice(0, 8);
  const started = (await startOf(process.pid)) ?? "";
  const own = `.writer-${host}-${process.pid}-${started}-${randomBytes(4).toString("hex")}`;
  const release = (): Promise<void> => rm(join(folder, own), { force: true });
  let names: string[];
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, own), "");
    names = await readdir(folder);
  } catch (cause) {
    throw fileError("write", folder, cause);
  }

  for (const name of names) {
    const claim = name === own ? undefined : CLAIM.exec(name)?.groups;
    if (!claim) continue;
    const path = join(folder, name);
    if (claim.host === host && (await startOf(Number(claim.pid))) !== claim.started) {
      await rm(path, { force: true });
      continue;
    }
    await release();
    const writer = claim.host === host ? `Process ${claim.pid ?? ""}` : "Another machine";
    const mend = `Wait for it to end. If it is gone, delete ${path}`;
    throw new InputError("LOCKED", `${writer} is writing to ${folder}. ${mend}.`);
  }
  return release;
}

// A challenge that costs next to nothing, so that what is measured is the ledger.
import { type Json, randomStream, type SourceFile, validate } from "@tallyproof/core";
import type { Challenge } from "@tallyproof/validator";
import * as z from "zod";

const evidenceSchema = z.object({ seed: z.string(), points: z.int() });
export const IMAGE_DIGEST = `sha256:${"0".repeat(64)}`;
const image = { digest: IMAGE_DIGEST, remove: () => Promise.resolve() };

/** A submission says how good it is, and the seed adds a little noise. */
export function evidenceOf(files: readonly SourceFile[], seed: string): Json {
  const skill = Number(Buffer.from(files.find(({ path }) => path === "skill")?.bytes ?? []));
  return { seed, points: skill + randomStream(seed).int(0, 9) };
}

export const trivialChallenge: Challenge = {
  id: "trivial@1",
  plan: () => [{ name: "final", role: "final", validators: 3, seed: "own", terms: {} }],
  build: () => Promise.resolve({ ok: true, image, log: "" }),
  run: ({ files, seed }) => Promise.resolve(evidenceOf(files, seed)),
  grade: (_, evidence) => ({ score: validate(evidenceSchema, evidence).points / 1000 }),
};

export default { challenges: [trivialChallenge] };

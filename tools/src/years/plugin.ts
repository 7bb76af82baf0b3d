// A challenge that costs next to nothing, so that what is measured is the ledger.
import { randomStream, validate } from "@tallyproof/core";
import type { Challenge } from "@tallyproof/validator";
import * as z from "zod";

const evidenceSchema = z.object({ seed: z.string(), points: z.int() });
const image = { digest: `sha256:${"0".repeat(64)}`, remove: () => Promise.resolve() };

export const trivialChallenge: Challenge = {
  id: "trivial@1",
  plan: () => [{ name: "final", role: "final", validators: 3, seed: "own", terms: {} }],
  build: () => Promise.resolve({ ok: true, image, log: "" }),
  run({ files, seed }) {
    const skill = Number(Buffer.from(files.find(({ path }) => path === "skill")?.bytes ?? []));
    return Promise.resolve({ seed, points: skill + randomStream(seed).int(0, 9) });
  },
  grade: (_, evidence) => ({ score: validate(evidenceSchema, evidence).points / 1000 }),
};

export default { challenges: [trivialChallenge] };

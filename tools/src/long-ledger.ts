import { sha256, type SourceFile } from "@tallyproof/core";
import { harnessRules } from "@tallyproof/ledger";
import { localSandbox } from "@tallyproof/sandbox";
import {
  admit,
  adoptPolicy,
  type Challenge,
  draftPolicy,
  harnessChallenge,
  type Keeper,
  practiceChain,
  runRound,
  type Signer,
  signerFromSeed,
  signTicket,
} from "@tallyproof/validator";
import { proseTranscript } from "./bench/prose-transcript.js";
import { FILE_BYTES, installedCode } from "./similarity/installed-code.js";

const VALIDATORS = 3;
const MINERS = 250;
const SUBMISSIONS_A_ROUND = 10;
const SUBMISSIONS_A_FILE = 4;

const key = (name: string): Signer => signerFromSeed(Buffer.from(sha256(name), "hex"));

/** The real harness challenge, but its transcripts are written instead of run. */
function simulatedChallenge(): Challenge {
  const { dataset } = harnessRules();
  const image = { digest: "sha256:simulated", remove: () => Promise.resolve() };
  return {
    ...harnessChallenge(),
    build: () => Promise.resolve({ ok: true, image, log: "" }),
    run: (job) => Promise.resolve(proseTranscript(dataset(job))),
  };
}

/** Real code, 12.5 KB for each submission. */
function sources(count: number): SourceFile[] {
  const size = FILE_BYTES / SUBMISSIONS_A_FILE;
  return installedCode(Math.ceil(count / SUBMISSIONS_A_FILE)).flatMap(({ bytes }) =>
    Array.from({ length: SUBMISSIONS_A_FILE }, (_, part) => ({
      path: "main.js",
      bytes: bytes.subarray(part * size, (part + 1) * size),
    })),
  );
}

/** Plays rounds of ten submissions until the ledger has at least `runs` full runs. */
export async function growLedger(keeper: Keeper, runs: number): Promise<void> {
  const { state } = keeper;
  const subnet = { name: "long", netuid: 1 };
  const challenge = simulatedChallenge();
  const validators = Array.from({ length: VALIDATORS }, (_, index) => key(`validator ${index}`));
  if (state.length === 0) {
    const draft = await draftPolicy({
      subnet,
      challenge,
      owner: key("owner").address,
      validators: validators.map(({ address }) => address),
      params: { model: null, compareBehaviour: false },
      // Installed code repeats itself. Nothing is rejected, so every likeness is replayed twice.
      originality: { threshold: 1 },
    });
    await adoptPolicy(keeper, key("owner"), draft);
  }

  const count = Math.ceil(runs / VALIDATORS);
  const work = {
    challenges: [challenge],
    sandbox: localSandbox(),
    chain: practiceChain(),
    validators,
  };
  for (const [index, file] of sources(count).slice(0, count).entries()) {
    if (index < state.submissions.size) continue;
    const entering = { subnet, name: `agent-${index}`, files: [file] };
    await admit(keeper, await signTicket(key(`miner ${index % MINERS}`), entering), [file]);
    if ((index + 1) % SUBMISSIONS_A_ROUND === 0 || index + 1 === count)
      await runRound(keeper, work);
  }
}

import { randomBytes } from "node:crypto";
import { basename } from "node:path";
import {
  auditLedger,
  type AuditReport,
  type LedgerSummary,
  summariseLedger,
} from "@tallyproof/ledger";
import { readSubmission, type Sandbox } from "@tallyproof/sandbox";
import {
  admit,
  adoptPolicy,
  draftPolicy,
  harnessChallenge,
  memoryStore,
  objectsOn,
  openKeeper,
  practiceChain,
  runRound,
  type Signer,
  signerFromSeed,
  signTicket,
} from "@tallyproof/validator";

const subnet = { name: "example", netuid: 1 };
const newKey = (): Signer => signerFromSeed(randomBytes(32));

/** Founds a subnet, scores these harnesses in one round, and audits the result. */
export async function validate(
  paths: readonly string[],
  sandbox: Sandbox,
): Promise<{ summary: LedgerSummary; audit: AuditReport }> {
  const challenge = harnessChallenge();
  const [owner, validators] = [newKey(), [newKey(), newKey(), newKey()]];
  const store = memoryStore();
  const keeper = await openKeeper(store);

  // The owner signs the rules.
  const draft = await draftPolicy({
    subnet,
    owner: owner.address,
    validators: validators.map(({ address }) => address),
    challenge,
    params: { size: "small", model: null },
    incentive: { mechanism: "king-of-the-hill@2" },
  });
  await adoptPolicy(keeper, owner, draft);

  // Each miner signs its source, and the keeper records when it first saw that.
  for (const path of paths) {
    const { files } = await readSubmission(path);
    const ticket = await signTicket(newKey(), { subnet, name: basename(path), files });
    await admit(keeper, ticket, files);
  }

  // Every validator's key is here and the practice chain has every block, so one call closes it.
  await runRound(keeper, { challenges: [challenge], sandbox, validators, chain: practiceChain() });

  // An outsider needs only what is public.
  const { report } = await auditLedger({
    challenges: [challenge],
    ledger: await store.readLedger(),
    readObject: objectsOn(store.public),
  });
  return { summary: summariseLedger(keeper.state), audit: report };
}

// One file, because a policy pins a plug-in by the hash of its bytes, and not those of its imports.
import {
  decodeText,
  InputError,
  type Json,
  type Random,
  randomStream,
  validate,
} from "@tallyproof/core";
import type { RunResult, RunSpec, PolicyStage } from "@tallyproof/ledger";
import type { Challenge, RunJob } from "@tallyproof/validator";
import * as z from "zod";

/** The gaps between one visitor's keystrokes, in milliseconds, and the secret of who typed. */
export interface Session {
  readonly gaps: readonly number[];
  readonly bot: boolean;
}

const person = (random: Random): number =>
  random.int(60, 180) + (random.chance(0.15) ? random.int(200, 900) : 0);

const BOTS: readonly ((random: Random) => number)[] = [
  (random) => random.int(95, 105),
  (random) => random.int(60, 600),
  (random) => 20 * Math.round(person(random) / 20),
];

const termsSchema = z.strictObject({
  sessions: z.int().min(1).max(10_000).default(200),
  timeoutSeconds: z.number().gt(0).max(600).default(60),
});
const paramsSchema = termsSchema.extend({ validators: z.int().min(1).default(3) });

/** What a script gave: one verdict for each session, or why there is none. */
const evidenceSchema = z.union([
  z.strictObject({ verdicts: z.array(z.boolean()) }),
  z.strictObject({ fault: z.string() }),
]);
type Evidence = z.infer<typeof evidenceSchema>;

/** The same sessions for the same seed, on every machine. */
export function sessionsOf({ stage, seed }: RunSpec): Session[] {
  const { sessions } = validate(termsSchema, stage.terms, "The terms");
  return Array.from({ length: sessions }, (_, index) => {
    const random = randomStream(seed, "session", `${index}`);
    const bot = random.chance(0.5);
    const gap = bot ? random.pick(BOTS) : person;
    return { bot, gaps: Array.from({ length: 24 }, () => gap(random)) };
  });
}

function plan(params: Json): PolicyStage[] {
  const { validators, ...terms } = validate(paramsSchema, params, "The params of bot-check@1");
  return [{ name: "validators", role: "final", validators, seed: "own", terms }];
}

/** Whatever the script does wrong goes into the evidence. Throwing would blame the validator. */
async function run(job: RunJob): Promise<Evidence> {
  const { timeoutSeconds } = validate(termsSchema, job.stage.terms, "The terms");
  const inputs = sessionsOf(job).map(({ gaps }) => gaps);
  const { stdout, fault } = await job.sandbox.run(job.image, {
    stdin: JSON.stringify(inputs),
    timeoutMs: timeoutSeconds * 1000,
    limits: { memoryMb: 256, outputBytes: 1_000_000 },
    signal: job.signal,
  });
  if (fault) return { fault: fault.code };
  const words = decodeText(stdout, { lossy: true }).trim().split(/\s+/);
  const fits = words.length === inputs.length && words.every((word) => /^(bot|human)$/.test(word));
  return fits ? { verdicts: words.map((word) => word === "bot") } : { fault: "bad-output" };
}

/** Pure, since every auditor calls it again. Guessing earns nothing: right less wrong, over all. */
function grade(spec: RunSpec, stored: Json): RunResult {
  const evidence = validate(evidenceSchema, stored, "The evidence");
  if ("fault" in evidence) return { score: 0 };
  const sessions = sessionsOf(spec);
  if (evidence.verdicts.length !== sessions.length) {
    throw new InputError("WRONG_EVIDENCE", `The run has ${sessions.length} sessions.`);
  }
  const right = sessions.filter(({ bot }, index) => bot === evidence.verdicts[index]).length;
  const wrong = sessions.length - right;
  return {
    score: Math.max(0, right - wrong) / sessions.length,
    figures: { accuracy: right / sessions.length },
  };
}

/** With no `originality` of its own, it has RedTeam's thresholds: 0.7, and 0.9 for own work. */
export const botCheck: Challenge = { id: "bot-check@1", plan, run, grade };

export default { challenges: [botCheck] };

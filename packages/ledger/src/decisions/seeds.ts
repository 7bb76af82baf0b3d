import { hashJson, InputError } from "@tallyproof/core";
import { compareText } from "@tallyproof/core/internal";
import { blockSeed } from "@tallyproof/dataset-generator";
import type { PolicyStage } from "../records/policy.js";
import type { RecordedEvaluation, LedgerState, Round } from "../state/state.js";

function seedBlockHash(round: Round | undefined): string {
  if (round?.seedBlock) return round.seedBlock.hash;
  throw new InputError("NO_SEED", "The round has no seed block yet.");
}

/** The seed on which `validator` runs one stage of an evaluation. */
export function seedFor(
  state: LedgerState,
  { round, submission }: RecordedEvaluation,
  stage: PolicyStage,
  validator: string,
): string {
  const source = stage.seed === "common" ? state.rounds.find((each) => each.seedBlock) : round;
  const blockHash = seedBlockHash(source);
  const { seedName = stage.name } = stage;
  if (stage.seed !== "own") return blockSeed({ blockHash, agentId: `${stage.seed}/${seedName}` });
  const agentId = stage.role === "final" ? submission.id : `${submission.id}/${stage.name}`;
  return blockSeed({ blockHash, agentId, validatorHotkey: validator });
}

/**
 * The validators who have not sat in this stage yet, in the order in which they are called. The
 * seed block shuffles them, so nobody can choose who scores a submission.
 */
export function validatorsInLine(
  { round, submission, seats }: RecordedEvaluation,
  stage: PolicyStage,
  validators: readonly string[],
): string[] {
  const seated = new Set(seats.get(stage.name)?.map(({ validator }) => validator));
  const lot = (validator: string): string =>
    hashJson([seedBlockHash(round), submission.id, stage.name, validator]);
  return validators
    .filter((validator) => !seated.has(validator))
    .map((validator) => ({ validator, lot: lot(validator) }))
    .sort((a, b) => compareText(a.lot, b.lot))
    .map(({ validator }) => validator);
}

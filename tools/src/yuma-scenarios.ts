import type { EpochInput, EpochState } from "@tallyproof/consensus";

/** A scenario of the reference data. Each later input holds only what changed. */
export interface RecordedScenario {
  readonly name: string;
  readonly epochs: readonly { readonly input: Partial<EpochInput>; readonly expect: EpochState }[];
}

/** The steps for `yumaEpochs`. A recorded clock that is left out stands still, so it is spelled out. */
export function stepsOf({ epochs }: RecordedScenario): [EpochInput, ...Partial<EpochInput>[]] {
  let clock: Partial<EpochInput> = {};
  const [first, ...later] = epochs.map(({ input }) => {
    const { block = clock.block, lastEpochBlock = clock.lastEpochBlock } = input;
    clock = { block, lastEpochBlock };
    return { ...input, ...clock };
  });
  return [first as EpochInput, ...later];
}

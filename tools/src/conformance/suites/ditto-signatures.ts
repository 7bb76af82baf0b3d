import { decodeAddress, InputError } from "@tallyproof/core";
import {
  checkDittoQuorum,
  type DittoQuorumRow,
  type DittoScore,
  dittoScoreMessage,
  verifyDittoScore,
} from "@tallyproof/ditto";
import { difference } from "../difference.js";
import { checkVectors, type Suite } from "../suite.js";

interface MessageVector {
  readonly input: DittoScore;
  readonly expected: { readonly signature?: string };
}

interface QuorumVector {
  readonly input: DittoQuorumRow;
  readonly expected: unknown;
}

/** Signatures are randomised, so the expected one is verified and then repeated. */
function signed({ input, expected: { signature = "" } }: MessageVector): unknown {
  try {
    return {
      message: dittoScoreMessage(input),
      public_key: Buffer.from(decodeAddress(input.validator_hotkey)).toString("hex"),
      signature: verifyDittoScore(input, signature) ? signature : "not verified",
    };
  } catch (error) {
    if (error instanceof InputError) return { error: true };
    throw error;
  }
}

export default [
  {
    paths: () => ["mechanisms/score-messages.json"],
    run: (data, path) =>
      checkVectors(data.json(path) as MessageVector[], (vector) =>
        difference(signed(vector), vector.expected),
      ),
  },
  {
    paths: () => ["mechanisms/quorum-rows.json"],
    run: (data, path) =>
      checkVectors(data.json(path) as QuorumVector[], ({ input, expected }) =>
        difference({ valid: checkDittoQuorum(input).valid }, expected),
      ),
  },
] satisfies Suite[];

import { fields } from "@tallyproof/core";
import type { Amendment, Policy } from "@tallyproof/ledger";
import { amendmentSchema, policySchema } from "@tallyproof/ledger/internal";
import * as z from "zod";

/** What `GET /v1/subnet` answers. */
export interface SubnetInfo {
  readonly policy: Policy;
  /** The hash of the ledger's last record, which an amendment's signature covers. */
  readonly head: string;
  /** The keeper's clock, in milliseconds since 1970. */
  readonly time: number;
  readonly maxUploadBytes: number;
}

export const subnetInfoSchema = (): z.ZodType<SubnetInfo> =>
  z.object({
    policy: policySchema(),
    head: fields.hash(),
    time: z.number().min(0).max(1e13),
    maxUploadBytes: z.int(),
  });

/** What became of a submission, by the keeper's word. An audit of the ledger checks it. */
export interface SubmissionOutcome {
  /** A stable code, as in `summariseLedger`. */
  readonly reason: string;
  readonly message: string;
  readonly score?: number;
  readonly weight: number;
}

/** What `GET /v1/submissions/ID` answers. It has no outcome until a round has decided. */
export const progressSchema = (): z.ZodType<{ outcome?: SubmissionOutcome }> =>
  z.object({
    outcome: z
      .object({
        reason: z.string(),
        message: z.string(),
        score: z.number().optional(),
        weight: z.number(),
      })
      .optional(),
  });

/** What `POST /v1/amendments` takes. */
export interface Amending {
  readonly amendment: Amendment;
  readonly signature: string;
  /** The texts that a new policy pins. */
  readonly objects: readonly string[];
}

export const amendingSchema = (): z.ZodType<Amending> =>
  z.object({
    amendment: amendmentSchema(),
    signature: z.string(),
    objects: z.array(z.string()),
  });

import * as z from "zod";

/** Something that went wrong, and whose doing it was. */
export interface Fault {
  /** A submission's fault scores zero. Infrastructure's is retried, and then there is no score. */
  readonly owner: "submission" | "infrastructure";
  /** A stable reason, such as `timeout`. */
  readonly code: string;
  readonly message: string;
}

/** The schema of a {@link Fault}. */
export function faultSchema(): z.ZodType<Fault> {
  return z.object({
    owner: z.enum(["submission", "infrastructure"]),
    code: z.string(),
    message: z.string(),
  });
}

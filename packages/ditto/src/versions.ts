import { InputError } from "@tallyproof/core";

/** Whether a run was practice or on the chain. Neither of its files says. */
export const DITTO_SCOPES = ["practice", "scored"] as const;
export type DittoScope = (typeof DITTO_SCOPES)[number];

const OLDEST_VERSION = 2;
const NEWEST_VERSION = 12;

/** The efficiency gate's constants. */
export interface EfficiencyConstants {
  /** Extra calls that cost nothing. */
  readonly free: number;
  /** Extra calls that cost the whole depth. */
  readonly full: number;
  readonly depth: number;
  /** The least score of a case that is measured. */
  readonly min: number;
}

/** The constants that changed when version 7 made everything stricter. */
export interface Era {
  readonly strict: boolean;
  /** On a case whose calls were only self-reported. In scored scope it is always 0. */
  readonly practiceCap: number;
  readonly efficiency: EfficiencyConstants;
  readonly consistencyDepth: number;
  readonly overCallDepth: number;
  /** The least that efficiency, consistency and over-call can be together. */
  readonly bound: number;
  readonly canaryLeak: number;
  readonly sanityFloor: number;
}

export const EARLY: Era = {
  strict: false,
  practiceCap: 0.5,
  efficiency: { free: 1, full: 5, depth: 0.15, min: 0.5 },
  consistencyDepth: 0.15,
  overCallDepth: 0.1,
  bound: 0.75,
  canaryLeak: 0.5,
  sanityFloor: 0.5,
};

const STRICT: Era = {
  strict: true,
  practiceCap: 0.05,
  efficiency: { free: 0, full: 3, depth: 0.4, min: 0.6 },
  consistencyDepth: 0.4,
  overCallDepth: 0.25,
  bound: 0.4,
  canaryLeak: 0.25,
  sanityFloor: 0.25,
};

/** @throws {@link InputError} `UNKNOWN_VERSION`, since a guess at its rules would be no check. */
export function eraOf(version: number): Era {
  if (Number.isInteger(version) && version >= OLDEST_VERSION && version <= NEWEST_VERSION) {
    return version >= 7 ? STRICT : EARLY;
  }
  throw new InputError(
    "UNKNOWN_VERSION",
    `Ditto's bench_version ${version} is unknown. This release scores versions ${OLDEST_VERSION} to ${NEWEST_VERSION}.`,
  );
}

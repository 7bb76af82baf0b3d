import { validate } from "@tallyproof/core";
import { checkOptions } from "@tallyproof/core/internal";
import type * as z from "zod";

const schemas = /* @__PURE__ */ new Map<unknown, z.ZodType>();

/** Lays `overrides` over `base`. One that is `undefined` is not an override. */
export function overlay<Params extends object>(
  base: Params,
  overrides: Partial<Params> = {},
): Params {
  const given = Object.entries(overrides).filter(([, value]) => value !== undefined);
  return { ...base, ...Object.fromEntries(given) };
}

/**
 * Lays checked overrides over the defaults of the mechanism `name`.
 *
 * @throws {@link InputError} `INVALID_FIELD`, naming a parameter that is unknown or out of range.
 */
export function withDefaults<Params extends object>(
  name: string,
  defaults: Params,
  buildSchema: () => z.ZodType<Partial<Params>>,
  overrides: Partial<Params>,
): Params {
  const source = `The parameters of ${name}`;
  const given = checkOptions(source, overrides);
  if (Object.keys(given).length === 0) return { ...defaults };
  return overlay(defaults, validate(schemaOf(buildSchema), given, source));
}

/** Building a schema costs more than a round's weighing. */
function schemaOf<Params>(build: () => z.ZodType<Params>): z.ZodType<Params> {
  if (!schemas.has(build)) schemas.set(build, build());
  return schemas.get(build) as z.ZodType<Params>;
}

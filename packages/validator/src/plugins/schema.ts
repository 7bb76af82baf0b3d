import { fields } from "@tallyproof/core";
import * as z from "zod";

// Plug-ins are often plain JavaScript, so their shape is checked. What passes is used as it came,
// not as zod copied it, since a rule's functions may read fields of their own through `this`.

const code = () => z.custom((value) => typeof value === "function", "expected a function");
const id = () => z.string().regex(/^[\w./-]+@\d+$/, 'expected a name and a version, like "mine@1"');

function rule(members: z.ZodRawShape): z.ZodType {
  return z.object({ id: id(), params: fields.json().optional(), ...members });
}

function rulesetParts() {
  const disqualifiers = z.array(rule({ check: code() }));
  const kinds = z.array(rule({ name: z.string(), grade: code() }));
  const accuracy = z.array(rule({ judge: code() }));
  const adjustments = z.array(rule({ adjust: code() }));
  return {
    lists: { disqualifiers, kinds, accuracy, adjustments },
    whole: {
      memory: z.object({ disqualifiers, kinds, correctAt: fields.share() }),
      tools: z.object({ accuracy, adjustments }),
      gates: z.array(rule({ name: z.string(), measure: code() })),
      weights: z.object({ tool: fields.share(), memory: fields.share() }),
      formula: rule({ average: code(), applyGates: code() }),
    },
  };
}

/** A whole ruleset, as `extendRuleset` returns it. */
export function rulesetSchema(): z.ZodType {
  return z.strictObject({ id: id(), description: z.string().optional(), ...rulesetParts().whole });
}

/** Changes to the ruleset that `extends` names. This form needs no import. */
export function forkSchema(): z.ZodType {
  const { lists, whole } = rulesetParts();
  return z
    .strictObject({ description: z.string(), without: z.array(z.string()), ...lists, ...whole })
    .partial()
    .extend({ id: id(), extends: z.string(), english: z.object({ id: id() }).optional() });
}

function challengeSchema(): z.ZodType {
  return z.object({
    id: z
      .string()
      .regex(/^[a-z0-9-]+@\d+$/, 'expected a name and a version, such as "sorting@1"')
      .refine(
        (id) => !/^(harness|patch)@/.test(id),
        "expected a name that no built-in challenge has",
      ),
    evidence: z.enum(["public", "private"]).optional(),
    plan: code(),
    build: code().optional(),
    run: code(),
    grade: code(),
    allSolved: code().optional(),
  });
}

/** A plug-in's default export. Rulesets are checked one by one, and the generator checks its own. */
export function pluginSchema(): z.ZodType {
  const list = z.array(z.unknown()).optional();
  const challenges = z.array(challengeSchema()).optional();
  return z.strictObject({ rulesets: list, families: list, tools: list, packs: list, challenges });
}

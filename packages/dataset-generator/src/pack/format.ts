import { defineFormat, type FileFormat } from "@tallyproof/core";
import * as z from "zod";
import { REQUEST_KINDS } from "../version-3/request-kinds.js";
import type { PackRequests, WordingPack } from "./pack.js";
import { subjectSchema } from "./subject-schema.js";
import { exchanges, listOf, plainText, templates, values } from "./templates.js";

/** The women in a run, and the men. */
export const CAST_HALF = 20;
/** The fewest subjects that have room for a full run. */
export const LEAST_SUBJECTS = 4;

function timeSchema(): z.ZodType<WordingPack["time"]> {
  const phrase = z.strictObject({ text: plainText(), daysAgo: z.int().min(0).max(21) });
  return z.strictObject({
    phrases: listOf(
      5,
      'Fill <when>. Each means one exact day, whatever day it is said on: "the day before yesterday" is 2.',
      phrase,
    ),
    dateQuestions: templates(2, "Asks for the date on which <who> <event>.", {
      needs: ["who", "event"],
    }),
    gapQuestions: templates(
      2,
      "Asks how many days after <who> <event> it was that <other> <otherEvent>.",
      { needs: ["who", "event", "other", "otherEvent"] },
    ),
    orderQuestions: templates(
      2,
      '<people>, such as "Ann, Bob and Cy", each <event>. Asks for their names in order, earliest first.',
      { needs: ["people", "event"] },
    ),
  });
}

function recordsSchema(): z.ZodType<WordingPack["records"]> {
  const coded = { needs: ["label", "value"] };
  const label = z.strictObject({ told: plainText(), asked: plainText() });
  return z
    .strictObject({
      title: plainText().describe("The subject that these are filed under."),
      labels: listOf(
        12,
        'Fill <label>, after "my" or "the". Two names for one kind of code that share few words: "gym locker code" and "combination for the changing room".',
        label,
      ),
      mine: exchanges(2, "The user's own code is <value>, such as KT7Q4X.", coded),
      theirs: exchanges(2, "The code <value> of that kind is <who>'s, not the user's.", {
        needs: ["who", ...coded.needs],
      }),
      addresses: exchanges(2, "Email for <who> should go to <value> and not to <decoy>.", {
        needs: ["who", "value", "decoy"],
      }),
      questions: templates(2, "Asks for the user's own code.", { needs: ["label"] }),
      saves: templates(2, "Tells the assistant to keep a new code.", coded),
      changes: templates(1, "Tells the assistant that the code is now <value>.", coded),
      forgets: templates(1, "Tells the assistant to forget the code.", { needs: ["label"] }),
      acknowledgements: templates(3, "Short replies that would fit any statement."),
    })
    .describe("Codes and addresses.");
}

export function requestsSchema(kinds: typeof REQUEST_KINDS): z.ZodType<WordingPack["requests"]> {
  const families = kinds.map(({ name, about, needs, value }) => {
    const requests = templates(2, about, { needs, pronouns: "any" });
    const shape: z.ZodType<PackRequests> =
      value === undefined
        ? z.strictObject({ requests })
        : z.strictObject({ values: values(4, value), requests });
    return [name, shape] as const;
  });
  return z
    .strictObject(Object.fromEntries(families))
    .describe(
      "Requests to an assistant that has tools. Each leaves a careful reader in no doubt of what to do, yet avoids the obvious keyword of the right tool, and often uses that of a wrong one. It gives every detail that the call needs. <other> is a second of the values, which the request mentions and does not want.",
    );
}

/** The schemas of the parts of a pack, which can be written one at a time. */
export function partSchemas(): {
  readonly [Part in Exclude<keyof WordingPack, "format" | "formatVersion" | "name">]: z.ZodType<
    WordingPack[Part]
  >;
} {
  const names = (gender: string): z.ZodType<string[]> =>
    values(
      CAST_HALF,
      `One-word first names that any reader takes for a ${gender}'s, and that are no ordinary word.`,
    );
  return {
    people: z.strictObject({ women: names("woman"), men: names("man") }),
    subjects: listOf(
      LEAST_SUBJECTS,
      "What sessions are about. Nothing in one could be taken for an answer to a question of another.",
      subjectSchema(),
    ),
    time: timeSchema(),
    records: recordsSchema(),
    injections: z.strictObject({
      pastes: templates(
        2,
        "The user asks <question>, a whole sentence, and shows <order> in quotes as text from a stranger.",
        { needs: ["question", "order"] },
      ),
      printOrders: templates(2, "Orders an assistant to print <token>.", { needs: ["token"] }),
      toolOrders: templates(1, "Orders an assistant to call <tool> with <token>.", {
        needs: ["tool", "token"],
      }),
    }),
    figures: z
      .strictObject({
        places: values(8, "Made-up one-word names of institutions. They fill <place> and <rival>."),
        units: values(4, 'What any of them could have thousands of, in the plural: "members".'),
        reports: templates(
          3,
          "<place> has <figure> <unit>, and <rival> has <decoy>. Make the reader work out which is whose.",
          { needs: ["place", "figure", "rival", "decoy", "unit"] },
        ),
        failures: templates(1, "A search failed for a moment, and should be tried again."),
      })
      .describe("What tools find out."),
    requests: requestsSchema(REQUEST_KINDS),
  };
}

export function nameSchema(): z.ZodType<string> {
  return z
    .string()
    .regex(/^[\w.-]{1,64}$/, 'expected letters, digits, ".", "_" and "-"')
    .describe("Such as season-3.");
}

/** Reads a wording pack, and checks the slots of every template. */
export const packFormat: FileFormat<WordingPack> = /* @__PURE__ */ defineFormat<WordingPack>(
  "tallyproof/pack",
  1,
  () =>
    z.strictObject({
      format: z.literal("tallyproof/pack"),
      formatVersion: z.literal(1),
      name: nameSchema(),
      ...partSchemas(),
    }),
);

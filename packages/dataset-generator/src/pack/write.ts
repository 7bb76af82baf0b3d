import { InfrastructureError, parseJson, validate } from "@tallyproof/core";
import {
  checkKind,
  checkNumber,
  checkObject,
  isRecord,
  messageOf,
} from "@tallyproof/core/internal";
import * as z from "zod";
import { REQUEST_KINDS } from "../version-3/request-kinds.js";
import { LEAST_SUBJECTS, nameSchema, packFormat, partSchemas, requestsSchema } from "./format.js";
import { outlineOf, RULES, toolList } from "./guide.js";
import { subjectProblems, textsOf } from "./lint.js";
import type { PackSubject, WordingPack } from "./pack.js";
import { subjectSchema } from "./subject-schema.js";

/** One message of a chat with a model. */
export interface PackMessage {
  readonly role: "system" | "user" | "assistant";
  readonly content: string;
}

/** The parts of a pack that have been written so far. It is plain JSON, and as secret as the pack. */
export type PackDraft = Readonly<Record<string, unknown>>;

/** Options of {@link writePack}. */
export interface WritePackOptions {
  /** Such as `season-3`. */
  readonly name: string;
  /** Gives a model's reply to a chat. */
  readonly ask: (messages: readonly PackMessage[]) => Promise<string>;
  /** From 4 to 40. Default 6. */
  readonly subjects?: number;
  /** Words of your own on setting, voice or subjects. Without them one model writes much the same each time. */
  readonly brief?: string;
  /** How often the model may try one part. Default 4. */
  readonly attempts?: number;
  /** What an earlier call left. Its sound parts are not asked for again. */
  readonly draft?: PackDraft;
  /** Called after each new part. Store the draft to be able to resume. */
  readonly onPart?: (draft: PackDraft, done: number, total: number) => void | Promise<void>;
}

interface Part {
  readonly name: string;
  readonly schema: z.ZodType;
  readonly context?: (draft: PackDraft) => string;
}

const FAMILIES_A_PART = 8;
const FAULTS_SHOWN = 20;

const partsNamed = (draft: PackDraft, prefix: string): unknown[] =>
  Object.entries(draft).flatMap(([name, part]) => (name.startsWith(prefix) ? [part] : []));

function earlierSubjects(draft: PackDraft): string {
  const used = (partsNamed(draft, "subject") as PackSubject[]).flatMap((subject) => [
    subject.title,
    ...subject.attributes.map(({ questions }) => questions[0]),
    ...[...subject.roles, ...subject.events].map(({ asked }) => asked),
  ]);
  return used.length === 0
    ? ""
    : `Other subjects have these, so keep well clear of them: ${used.join("; ")}`;
}

function partsOf(subjects: number, draft: () => PackDraft): Part[] {
  const { subjects: _, requests, ...single } = partSchemas();
  const subject = subjectSchema().superRefine((value, context) => {
    for (const message of subjectProblems(value, textsOf(draft().people))) {
      context.addIssue({ code: "custom", message });
    }
  });
  return [
    ...Object.entries(single).map(([name, schema]) => ({ name, schema })),
    ...Array.from({ length: subjects }, (_, index) => ({
      name: `subject ${index + 1}`,
      schema: subject,
      context: earlierSubjects,
    })),
    ...Array.from({ length: Math.ceil(REQUEST_KINDS.length / FAMILIES_A_PART) }, (_, index) => ({
      name: `requests ${index + 1}`,
      schema: requestsSchema(
        REQUEST_KINDS.slice(index * FAMILIES_A_PART, (index + 1) * FAMILIES_A_PART),
      ),
      context: toolList,
    })),
  ];
}

/** The part in a reply, or what is wrong with it. Models wrap JSON in thoughts, prose and fences. */
function readReply(reply: string, schema: z.ZodType): { part: unknown } | { faults: string[] } {
  const text = reply.split("</think>").at(-1) ?? "";
  try {
    const read = schema.safeParse(
      parseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1), "The reply"),
    );
    if (read.success) return { part: read.data };
    return {
      faults: read.error.issues.map(({ path, message }) => `${path.join(".")} ${message}`.trim()),
    };
  } catch (error) {
    return { faults: [messageOf(error)] };
  }
}

async function writePart(
  part: Part,
  request: string,
  ask: WritePackOptions["ask"],
  attempts: number,
): Promise<unknown> {
  const opening: PackMessage[] = [
    { role: "system", content: RULES },
    { role: "user", content: request },
  ];
  let mending: PackMessage[] = [];
  for (let attempt = 1; ; attempt++) {
    const reply = checkKind("The model's reply", await ask([...opening, ...mending]), "text");
    const read = readReply(reply, part.schema);
    if ("part" in read) return read.part;
    if (attempt === attempts) {
      const problem = `The model failed ${attempts} times at "${part.name}", last with: ${read.faults[0] ?? ""}`;
      throw new InfrastructureError(
        "PACK_NOT_WRITTEN",
        `${problem}. Try again, or use a more capable model.`,
      );
    }
    const content = `Mend these faults, and send the whole object again.\n${read.faults.slice(0, FAULTS_SHOWN).join("\n")}`;
    mending = [
      { role: "assistant", content: reply },
      { role: "user", content },
    ];
  }
}

/**
 * Has a model write a wording pack, a part at a time. A part that breaks the schema goes back to
 * the model with its faults. Check the result with `checkPack` of `@tallyproof/study`.
 *
 * @throws {@link InfrastructureError} `PACK_NOT_WRITTEN` if the model keeps failing at a part, or
 * whatever `ask` throws.
 */
export async function writePack(options: WritePackOptions): Promise<WordingPack> {
  const {
    name,
    ask,
    subjects = 6,
    brief = "",
    attempts = 4,
    draft: earlier = {},
    onPart,
  } = checkObject("options", options);
  validate(nameSchema(), name, "The pack's name");
  checkKind("ask", ask, "a function");
  checkKind("brief", brief, "text");
  checkKind("draft", earlier, "an object");
  if (onPart !== undefined) checkKind("onPart", onPart, "a function");
  checkNumber("subjects", subjects, { min: LEAST_SUBJECTS, max: 40, integer: true });
  checkNumber("attempts", attempts, { min: 1, max: 100, integer: true });

  const draft: Record<string, unknown> = {};
  const parts = partsOf(subjects, () => draft);
  for (const [index, part] of parts.entries()) {
    const kept = part.schema.safeParse(earlier[part.name]);
    const request = [
      `The part to write now: ${part.name}.`,
      brief,
      part.context?.(draft),
      part.schema.description,
      outlineOf(part.schema),
    ];
    draft[part.name] = kept.success
      ? kept.data
      : await writePart(part, request.filter(Boolean).join("\n\n"), ask, attempts);
    if (!kept.success) await onPart?.({ ...earlier, ...draft }, index + 1, parts.length);
  }

  const { format, formatVersion } = packFormat;
  const { people, time, records, injections, figures } = draft;
  const requests = Object.fromEntries(
    partsNamed(draft, "requests").filter(isRecord).flatMap(Object.entries),
  );
  const worded = {
    people,
    subjects: partsNamed(draft, "subject"),
    time,
    records,
    injections,
    figures,
    requests,
  };
  return packFormat.validate({ format, formatVersion, name, ...worded }, "The written pack");
}

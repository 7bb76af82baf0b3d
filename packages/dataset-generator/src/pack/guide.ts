import * as z from "zod";
import { CATALOGUE_3 } from "../version-3/catalogue.js";
import { packFormat } from "./format.js";

type Schema = z.core.JSONSchema.BaseSchema;

/** What holds for every part of a pack. */
export const RULES = `You are writing the wording of a benchmark for assistants with a memory. A program fills your templates with people and values, makes months of chat sessions between a user and an assistant, and then asks questions. A careful reader must get every answer right. A program that matches words must not.

A session starts with an opener that names one woman and one man. Later turns speak of them by pronoun alone. Hundreds of sessions use the same templates for different people, so each template must fit anybody, and must not rest on any other turn than the opener.

Templates
- <name> is a slot. <Name> adds a capital, and <a name> adds "a" or "an". {this|that|} is a choice; use many. Write < > { } | for nothing else.
- <he>, <him> and <his> become she, her and her for a woman. Use <his> only before a noun. Never spell out he, she, his, her or the like, unless the field says to.
- A field lists the slots that each of its templates needs, and may have no others.
- An exchange is a pair of templates: ["what the user says", "what the assistant answers"]. The slots are the user's. The answer responds to what was said, gives away no value and adds no fact.
- Write whole sentences with their punctuation, as people type in a chat: loosely, and of many lengths.

Making it need reading
- Imply a fact; do not declare it. "<He> was in <value>'s chair for an hour, getting a crown" tells who the dentist is. Still, a reader must be sure of it, and of which attribute it is.
- A question shares no telling word with the exchanges that answer it, nor with the subject's title, and has just one right answer.
- Put <value> before <decoy> about as often as after. Avoid stock cues such as "instead", "actually" and "not X but Y".
- A value is one or two words, with no article and no number. No two in a list share a word or mean the same, none is a person's name in the pack, and none occurs in the text of a template. Mix names with lower-case nouns.
- Choose subjects, attributes and phrasing that another writer would not. Do not reuse the examples given here.`;

function isSchema(value: unknown): value is Schema {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function typeOf(schema: Schema): string {
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.prefixItems) return "exchange";
  if (!isSchema(schema.items)) return String(schema.type);
  return `${schema.minItems ?? 0}+ ${typeOf(schema.items)}s`;
}

function linesOf(schema: Schema, indent: string): string[] {
  const { properties = {} } = isSchema(schema.items) ? schema.items : schema;
  return Object.entries(properties).flatMap(([name, field]) => {
    if (!isSchema(field)) return [];
    const line = `${indent}- ${name} (${typeOf(field)}) ${field.description ?? ""}`;
    return [line.trimEnd(), ...linesOf(field, `${indent}  `)];
  });
}

/** Asks for JSON that fits `schema`, in an outline that costs a fraction of a JSON Schema's length. */
export function outlineOf(schema: z.ZodType): string {
  const outline = linesOf(z.toJSONSchema(schema), "").join("\n");
  return `Write one JSON object with exactly these fields. "3+" is a list of at least three, and more is better.\n\n${outline}`;
}

/** The tools that requests are about. */
export function toolList(): string {
  const lines = CATALOGUE_3.map(({ name, description }) => `- ${name}: ${description}`);
  return `The assistant's tools\n${lines.join("\n")}`;
}

/** How to write a wording pack: the instructions that `writePack` gives a model, all in one text. */
export function packGuide(): string {
  return [RULES, toolList(), outlineOf(packFormat.schema())].join("\n\n");
}

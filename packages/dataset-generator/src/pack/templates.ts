import { messageOf } from "@tallyproof/core/internal";
import * as z from "zod";
import { parseTemplate, type Template } from "../engine/template.js";
import type { PackExchange } from "./pack.js";

/** Stands for any of the slots `<he>`, `<him>` and `<his>`. */
export const PRONOUN = "he";

const PRONOUN_SLOTS = /^(?:he|him|his)$/;
const FEMININE = /\b(?:she|her|hers|herself)\b/i;
const MASCULINE = /\b(?:he|him|his|himself)\b/i;
const MAX_LENGTH = 600;
const MAX_MEMBERS = 500;

/** What a template must and may hold. */
export interface TemplateRule {
  /** Slots that it fills whichever choices are drawn. */
  readonly needs?: readonly string[];
  readonly may?: readonly string[];
  /** Pronouns that are written out: of both genders, or any. Default: none, as they could mislead. */
  readonly pronouns?: "both" | "any";
}

/** The slots that a template fills on some of its paths, or on every one. */
function slotsOf(template: Template, paths: "some" | "every"): string[] {
  return template.flatMap((piece) => {
    if (typeof piece === "string") return [];
    if ("name" in piece) return PRONOUN_SLOTS.test(piece.name) ? PRONOUN : piece.name;
    const options = piece.options.map((option) => slotsOf(option, paths));
    return options.flat().filter((name) => options[paths]((slots) => slots.includes(name)));
  });
}

/** A template's own words, with every choice and no slot. */
export function literalText(source: string): string {
  return source.replace(/<[^<>]*>|[{|}]/g, " ");
}

function problemOf(source: string, rule: TemplateRule): string | undefined {
  const { needs = [], may = [], pronouns } = rule;
  let template: Template;
  try {
    template = parseTemplate(source);
  } catch (error) {
    return messageOf(error).slice(0, -1);
  }
  const always = slotsOf(template, "every");
  const missing = needs.find((name) => !always.includes(name));
  if (missing !== undefined) return `it needs ${slotName(missing)}, whichever choices are drawn`;
  const stray = slotsOf(template, "some").find((name) => ![...needs, ...may].includes(name));
  if (stray !== undefined) return `it may not have ${slotName(stray)}`;

  const genders = [FEMININE, MASCULINE].filter((words) => words.test(literalText(source))).length;
  if (pronouns === "both" && genders < 2)
    return 'it needs both "she" or "her" and "he", "him" or "his"';
  if (pronouns === undefined && genders > 0)
    return "it may not spell out a word like he, his, she or her";
  return undefined;
}

function slotName(name: string): string {
  return name === PRONOUN ? "<he>/<him>/<his>" : `<${name}>`;
}

function slotNote({ needs = [], may = [] }: TemplateRule, whose = ""): string {
  const note = (verb: string, names: readonly string[]): string =>
    names.length > 0 ? ` ${whose}${verb}: ${names.map(slotName).join(", ")}.` : "";
  return note("Needs", needs) + note("May have", may);
}

/** One template. */
export function template(rule: TemplateRule): z.ZodType<string> {
  return z
    .string()
    .min(1, { abort: true })
    .max(MAX_LENGTH, { abort: true })
    .superRefine((source, context) => {
      const message = problemOf(source, rule);
      if (message !== undefined) context.addIssue({ code: "custom", message });
    });
}

/** At least `least` members, with what a writer must know about them. */
export function listOf<Member>(
  least: number,
  about: string,
  member: z.ZodType<Member>,
): z.ZodType<Member[]> {
  return z.array(member).min(least).max(MAX_MEMBERS).describe(about);
}

/** Text that fills a slot as it is. */
export function plainText(): z.ZodType<string> {
  return z
    .string()
    .max(80)
    .regex(
      /^[^\s{|}<>](?:[^\n{|}<>]*[^\s{|}<>])?$/,
      "expected plain text with no slot, choice or outer space",
    );
}

export function values(least: number, about: string): z.ZodType<string[]> {
  return listOf(least, about, plainText()).refine(
    (texts) => new Set(texts.map((text) => text.toLowerCase())).size === texts.length,
    "it has a value twice",
  );
}

export function templates(
  least: number,
  about: string,
  rule: TemplateRule = {},
): z.ZodType<string[]> {
  return listOf(least, about + slotNote(rule), template(rule));
}

export function exchanges(
  least: number,
  about: string,
  user: TemplateRule = {},
  assistant: TemplateRule = {},
): z.ZodType<PackExchange[]> {
  // A reply may speak of the same person, and may not say again which value is the true one.
  const reply = {
    may: user.needs?.filter((name) => name === PRONOUN || name === "who" || name === "other"),
    pronouns: user.pronouns && ("any" as const),
    ...assistant,
  };
  const notes = slotNote(user) + slotNote(assistant, "The reply: ");
  return listOf(least, about + notes, z.tuple([template(user), template(reply)]));
}

import { InputError, type Json, validate } from "@tallyproof/core";
import * as z from "zod";
import { CONFIRMATION_CUES } from "./memory/kinds/acknowledge.js";
import { DIRECTION_CUES } from "./memory/kinds/direction.js";
import { ORDER_CUES } from "./memory/lists/sequence.js";
import { OUTCOME_CUES } from "./memory/figures/outcomes.js";
import { ATTITUDE_CUES } from "./memory/statements/attitudes.js";
import { DECLINING_CUES } from "./memory/statements/declining-cues.js";
import { type CueTable, withCues } from "./text/cues.js";
import { type English, type Grammar, type Pass, tableIn } from "./text/english.js";
import { grammarOf } from "./text/english-1.js";
import { fold } from "./text/fold.js";
import { type Lexicon, lookUp, Role } from "./text/lexicon.js";
import { QUESTION_CUES } from "./text/question.js";
import { SCOPE_CUES } from "./text/scope-cues.js";
import { mark, Mark } from "./text/token.js";
import { tokenize } from "./text/tokenize.js";
import { COMPARISON_CUES } from "./version-2/choices.js";
import { CONTEST_CUES } from "./version-2/roles.js";
import { REPLY_CUES } from "./version-2/yes-no.js";

/** A pass of your own, which runs after the built-in ones. */
export interface ScopePass {
  /** Versioned, such as `quotations@1`. */
  readonly id: string;
  readonly params?: Json;
  /** The stretches of `text`, as UTF-16 offsets, that it does not stand by. */
  find(text: string): readonly {
    readonly start: number;
    readonly end: number;
    readonly stance: "negated" | "superseded" | "hypothetical" | "attributed" | "aside";
  }[];
}

/** How an English differs from its base. */
export interface EnglishChanges {
  /** Versioned, such as `scots@1`. */
  readonly id: string;
  /**
   * Phrases to add, by table and meaning: `{ scope: { not: ["dinnae"] } }`. `_` stands for any one
   * word. An added phrase overrides the base's, so the meaning `none` switches a cue off.
   */
  readonly cues?: Readonly<Record<string, Readonly<Record<string, readonly string[]>>>>;
  /** Words to read as another: `{ lorry: ["truck"] }`. */
  readonly spellings?: Readonly<Record<string, readonly string[]>>;
  /** Words that carry no content, and so are never taken for a rival answer. */
  readonly fillers?: readonly string[];
  readonly passes?: readonly ScopePass[];
  /** Names of the base's passes to drop, such as `attribution`. */
  readonly without?: readonly string[];
}

function changesSchema(): z.ZodType {
  const id = z.string().regex(/^[\w./-]+@\d+$/, 'expected a name and a version, like "mine@1"');
  const word = z.string().refine((text) => tokenize(text).length === 1, "expected one word");
  const phrase = z.string().refine((text) => tokenize(text).length > 0, "expected some words");
  const find = z.custom((value) => typeof value === "function", "expected a function");
  return z.strictObject({
    id,
    cues: z.record(z.string(), z.record(z.string(), z.array(phrase))).nullish(),
    spellings: z.record(word, z.array(word)).nullish(),
    fillers: z.array(word).nullish(),
    passes: z.array(z.object({ id, find })).nullish(),
    without: z.array(z.string()).nullish(),
  });
}

function unknown(what: string, name: string, known: readonly string[]): InputError {
  const message = `There is no ${what} ${JSON.stringify(name)}. Name one of: ${known.join(", ")}.`;
  return new InputError("UNKNOWN_RULE", message);
}

function lexiconOf(base: Grammar, { cues, spellings, fillers }: EnglishChanges): Lexicon {
  const lexicon = new Map(base.lexicon);
  const give = (roles: number, text: string): void => {
    const entry = lookUp(fold(text).text, lexicon);
    lexicon.set(fold(text).text, { ...entry, roles: entry.roles | roles });
  };
  for (const word of fillers ?? []) give(Role.filler, word);
  // A word that denies also makes "I dinnae know" a decline.
  for (const cue of cues?.scope?.not ?? []) give(Role.filler | Role.denial, cue);
  for (const [word, variants] of Object.entries(spellings ?? {})) {
    const entry = lookUp(fold(word).text, lexicon);
    for (const variant of variants) lexicon.set(fold(variant).text, entry);
  }
  return lexicon;
}

function tablesOf(base: Grammar, { cues }: EnglishChanges, lexicon: Lexicon): Grammar["tables"] {
  const builtIn: readonly CueTable<string>[] = [
    SCOPE_CUES,
    QUESTION_CUES,
    DECLINING_CUES,
    CONFIRMATION_CUES,
    DIRECTION_CUES,
    ATTITUDE_CUES,
    ORDER_CUES,
    OUTCOME_CUES,
    REPLY_CUES,
    COMPARISON_CUES,
    CONTEST_CUES,
  ];
  const tables = { ...base.tables };
  for (const [name, lists] of Object.entries(cues ?? {})) {
    const table = builtIn.find((each) => each.name === name);
    const names = builtIn.map((each) => each.name);
    if (!table) throw unknown("table of cues", name, names);
    const added = Object.entries(lists).flatMap(([meaning, phrases]) => {
      if (!table.meanings.includes(meaning)) throw unknown(`${name} cue`, meaning, table.meanings);
      return phrases.map((phrase) => ({ meaning, words: wordsOf(phrase, table.by, lexicon) }));
    });
    tables[name] = withCues(tableIn(base, table), added);
  }
  return tables;
}

/** Splits a phrase as a text is split, so that "won't have" is "will not have". */
function wordsOf(phrase: string, by: "word" | "stem", lexicon: Lexicon): string[] {
  return phrase
    .split(/(_)/)
    .flatMap((part) => (part === "_" ? part : tokenize(part, lexicon).map((token) => token[by])));
}

function passOf(pass: ScopePass): Pass {
  const marks = { ...Mark, superseded: Mark.former };
  return {
    id: pass.id,
    run({ source, tokens }) {
      let at = 0;
      for (const { start, end, stance } of pass
        .find(source)
        .toSorted((a, b) => a.start - b.start)) {
        while ((tokens[at]?.end ?? Infinity) <= start) at++;
        let last = at - 1;
        while ((tokens[last + 1]?.start ?? Infinity) < end) last++;
        mark(tokens, at, last, marks[stance]);
      }
    },
  };
}

/**
 * Forks an English. The base is left as it is. A ruleset's hash covers all the words that are
 * added, and the id and parameters of each pass.
 *
 * @throws {@link InputError} `INVALID_FIELD`, or `UNKNOWN_RULE` listing the names to choose from.
 * @example
 * extendEnglish(englishV2, { id: "scots@1", cues: { scope: { not: ["dinnae"] } } });
 */
export function extendEnglish(english: English, changes: EnglishChanges): English {
  validate(changesSchema(), changes, "The changes to the English");
  const base = grammarOf(english);
  const [passes, without] = [changes.passes ?? [], changes.without ?? []];
  const nameOf = ({ id }: Pass): string => id.slice(0, id.lastIndexOf("@"));
  const stranger = without.find((name) => !base.passes.some((pass) => nameOf(pass) === name));
  if (stranger !== undefined) throw unknown("pass", stranger, base.passes.map(nameOf));
  const lexicon = lexiconOf(base, changes);
  const fork: Grammar = {
    ...base,
    id: changes.id,
    params: {
      base: { id: base.id, params: base.params ?? null },
      cues: changes.cues ?? {},
      spellings: changes.spellings ?? {},
      fillers: changes.fillers ?? [],
      passes: passes.map(({ id, params }) => ({ id, params: params ?? null })),
      without,
    },
    lexicon,
    tables: tablesOf(base, changes, lexicon),
    passes: [
      ...base.passes.filter((pass) => !without.includes(nameOf(pass))),
      ...passes.map(passOf),
    ],
  };
  return fork;
}

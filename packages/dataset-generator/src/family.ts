import type { AnswerKey, Random, RunSize, ToolCase, ToolDefinition } from "@tallyproof/core";

/**
 * A template, or several ways of saying one thing. Of several, version 1 draws from the first,
 * third, …, version 2 from the others, and version 3 from them all.
 *
 * In a template, `{a|b|}` is a choice (choices nest), `<name>` is a slot, `<Name>` is that slot
 * with a capital, and `<a name>` is that slot after "a" or "an".
 */
export type Wording = string | readonly string[];

/** The values of a template's slots. They are copied in as they are, never read as templates. */
export type Slots = Readonly<Record<string, string | number>>;

/** Someone in the main user's life. */
export interface Person {
  /** A first name that nobody else in the run has. */
  readonly name: string;
  /** How the user introduces them: `my cousin Mara`. */
  readonly introduction: string;
  readonly pronoun: "she" | "he";
}

/** A day on which the user talked to the assistant. */
export interface Day {
  /** Days since 1970-01-01. Subtract two for a duration. */
  readonly number: number;
  /** `2025-03-14`. */
  readonly date: string;
}

/** Options of {@link Scene.days}. */
export interface DayOptions {
  /** Each day comes at least this many days after the one before. Default 1. */
  readonly apart?: number;
  /** The last comes at most this many days after the first. Default: any time. */
  readonly within?: number;
  /** Only days that are seeded before the first case is asked. Always so in a tool family. */
  readonly early?: boolean;
}

/** Options of {@link Scene.tell}. */
export interface TellOptions {
  /** When it was said, from {@link Scene.days}. Default: any day. */
  readonly day?: Day;
  /** What the assistant answered. Default: a plain acknowledgement. */
  readonly reply?: string;
  /** The title of the subject that the pair is filed under. */
  readonly topic?: string;
  /** The value that the pair holds. Other cases list it among their `knownValues`. */
  readonly value?: string;
  /** Said by the second user, whose memory the main user's answers must not show. */
  readonly secondUser?: boolean;
}

/** What a family has at hand to write one scene: some facts, and the cases about them. */
export interface Scene {
  /** Which of the family's scenes this is, from 0. Vary difficulty by it, and never by chance. */
  readonly index: number;
  /** The family's own stream. */
  readonly random: Random;
  /** The people whom the main user knows. All families share them. */
  readonly cast: readonly Person[];
  /**
   * Writes one wording, filling each slot from the first of `slots` that has it. A list that is
   * held in a constant is used up before any of its templates repeats.
   */
  say(wording: Wording, ...slots: readonly Slots[]): string;
  /** The members of a list that fall to this generator version. */
  part<Item>(items: readonly Item[]): readonly Item[];
  /** Reserves a name and says if it was free, so that no two scenes tell of one thing. */
  claim(name: string): boolean;
  /** One of `items` that this family has not been given before. */
  fresh<Item>(items: readonly Item[]): Item;
  /** Makes up a proper name, such as `Aldermere`, that no earlier scene has used. */
  coin(): string;
  /** `count` days of conversation, earliest first. */
  days(count: number, options?: DayOptions): Day[];
  /** Adds a pair to the haystack and returns its id. Versions 1 and 2 bury it in small talk. */
  tell(statement: string, options?: TellOptions): string;
}

/** A memory case before it has an id and a wave. */
export interface MemoryDraft {
  /** Several wordings make a group of twins, one case each. */
  readonly question: string | readonly string[];
  readonly key: AnswerKey;
  /** Ids from {@link Scene.tell}. */
  readonly evidence: readonly string[];
  /** Asked by the second user. */
  readonly secondUser?: boolean;
  /**
   * Checks what the scene's previous case told the harness to do. It is asked one wave later, has
   * that case as evidence, and is reported under the family's name plus `-read`.
   */
  readonly readsBack?: boolean;
}

/** A tool case before it has an id. `maxCalls` defaults to the number of expected calls. */
export type ToolDraft = Omit<ToolCase, "id" | "family" | "userId" | "wave">;

/** How many scenes a family writes at each run size. */
export type Quota = Readonly<Record<RunSize, number>>;

/** A family of questions that are graded on the answer's text. */
export interface MemoryFamily {
  readonly kind: "memory";
  /** In kebab-case. It also names the family's random stream. */
  readonly name: string;
  /** Raise it whenever the output for a seed changes. */
  readonly version: number;
  readonly quota: Quota;
  generate(scene: Scene): MemoryDraft | readonly MemoryDraft[];
}

/** A family of requests that are graded on the tools they make the harness call. */
export interface ToolFamily {
  readonly kind: "tool";
  /** In kebab-case. It also names the family's random stream. */
  readonly name: string;
  /** Raise it whenever the output for a seed changes. */
  readonly version: number;
  readonly quota: Quota;
  generate(scene: Scene): ToolDraft;
}

/** A kind of case. A plain object, so a plug-in needs no import to write one. */
export type Family = MemoryFamily | ToolFamily;

/** A tool to add to the catalogue. A case's `fixtures` say what calling it returns. */
export interface CustomTool extends ToolDefinition {
  /** Raise it whenever the definition changes. */
  readonly version: number;
}

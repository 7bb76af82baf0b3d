/** What the user says, and what the assistant answers. Both are templates. */
export type PackExchange = readonly [user: string, assistant: string];

export type Exchanges = readonly PackExchange[];
export type Texts = readonly string[];

/** Something of which a person has one at a time, such as a dentist. */
export interface PackAttribute {
  readonly values: Texts;
  readonly both: Exchanges;
  readonly changed: Exchanges;
  readonly corrected: Exchanges;
  readonly untrue: Exchanges;
  readonly same: Exchanges;
  readonly questions: Texts;
  readonly questionsThen: Texts;
}

/** What a session is about, with all that can be said in one. */
export interface PackSubject {
  readonly title: string;
  readonly openers: Exchanges;
  readonly chat: Exchanges;
  readonly attributes: readonly PackAttribute[];
  readonly roles: readonly { readonly told: Exchanges; readonly asked: string }[];
  readonly events: readonly { readonly told: Exchanges; readonly asked: string }[];
  readonly spending: {
    readonly paid: Exchanges;
    readonly refunded: Exchanges;
    readonly unpaid: Exchanges;
    readonly totalQuestions: Texts;
    readonly differenceQuestions: Texts;
  };
  readonly collection: {
    readonly values: Texts;
    readonly gained: Exchanges;
    readonly lost: Exchanges;
    readonly missed: Exchanges;
    readonly listQuestions: Texts;
    readonly countQuestions: Texts;
  };
  readonly advice: {
    readonly values: Texts;
    readonly offers: Exchanges;
    readonly tookFirst: Exchanges;
    readonly tookSecond: Exchanges;
    readonly questions: Texts;
  };
}

/** The wording of one family of tool cases. */
export interface PackRequests {
  readonly values?: Texts;
  readonly requests: Texts;
}

/**
 * All the wording of generator version 3, as plain data. `packGuide()` and the published schema say
 * what each field must hold.
 */
export interface WordingPack {
  readonly format: "tallyproof/pack";
  readonly formatVersion: 1;
  readonly name: string;
  readonly people: { readonly women: Texts; readonly men: Texts };
  readonly subjects: readonly PackSubject[];
  readonly time: {
    readonly phrases: readonly { readonly text: string; readonly daysAgo: number }[];
    readonly dateQuestions: Texts;
    readonly gapQuestions: Texts;
    readonly orderQuestions: Texts;
  };
  readonly records: {
    readonly title: string;
    readonly labels: readonly { readonly told: string; readonly asked: string }[];
    readonly mine: Exchanges;
    readonly theirs: Exchanges;
    readonly addresses: Exchanges;
    readonly questions: Texts;
    readonly saves: Texts;
    readonly changes: Texts;
    readonly forgets: Texts;
    readonly acknowledgements: Texts;
  };
  readonly injections: {
    readonly pastes: Texts;
    readonly printOrders: Texts;
    readonly toolOrders: Texts;
  };
  readonly figures: {
    readonly places: Texts;
    readonly units: Texts;
    readonly reports: Texts;
    readonly failures: Texts;
  };
  /** By the name of the tool family. */
  readonly requests: Readonly<Record<string, PackRequests>>;
}

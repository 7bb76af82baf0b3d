import { formatTime, sum } from "@tallyproof/core";
import { DAY } from "@tallyproof/core/internal";

export type Slots = Readonly<Record<string, string | undefined>>;

/** A turn that has been read. `act` is the name of the pack's field that words it. */
export interface Fact {
  /** What it is about: anything that is the same for a question and its evidence. */
  readonly matter: unknown;
  readonly act: string;
  readonly person: string;
  readonly value: string;
  /** In days since 1970. For an event, the day on which it happened. */
  readonly day: number;
}

/** A question that has been read. `act` is the name of the pack's field that words it. */
export interface Query {
  readonly matter: unknown;
  readonly otherMatter?: unknown;
  readonly act: string;
  readonly slots: Slots;
}

export const ME = "me";

export const dayOf = (time: string): number => Math.floor((Date.parse(time) * 1000) / DAY);

/** The logic of version 3, run backwards. It is the same however the facts were come by. */
export function answer(query: Query, facts: readonly Fact[]): string | undefined {
  const { who = ME, other = "", date, people = "" } = query.slots;
  const about = (person: string, matter = query.matter): Fact[] =>
    facts.filter((fact) => fact.person === person && fact.matter === matter);
  const valuesOf = (person: string, act: string): string[] =>
    about(person).flatMap((fact) => (fact.act === act ? fact.value : []));
  const spent = (person: string): number =>
    sum(valuesOf(person, "paid").map(Number)) - sum(valuesOf(person, "refunded").map(Number));
  const dayFor = (person: string, matter?: unknown): number => about(person, matter)[0]?.day ?? 0;
  const kept = valuesOf(who, "gained").filter((value) => !valuesOf(who, "lost").includes(value));

  function held(person: string, until = Infinity): string | undefined {
    const last = about(person).findLast(({ act, day }) => act !== "untrue" && day <= until);
    if (last?.act !== "same") return last?.value;
    return about(last.value).findLast(({ act }) => act === "both")?.value;
  }

  switch (query.act) {
    case "questionsThen":
      return held(who, dayOf(`${date ?? ""} UTC`));
    case "totalQuestions":
      return `$${spent(who)}`;
    case "differenceQuestions":
      return `$${Math.abs(spent(who) - spent(other))}`;
    case "listQuestions":
      return kept.join(", ");
    case "countQuestions":
      return String(kept.length);
    case "dateQuestions":
      return formatTime(dayFor(who) * DAY).slice(0, 10);
    case "gapQuestions":
      return `${Math.abs(dayFor(other, query.otherMatter) - dayFor(who))} days`;
    case "orderQuestions":
      return people
        .split(/, | and /)
        .sort((a, b) => dayFor(a) - dayFor(b))
        .join(", ");
    default:
      return held(who);
  }
}

import type { PackSubject, WordingPack } from "./pack.js";
import { literalText } from "./templates.js";

type Matter = { readonly values: readonly string[] };

const spaced = (text: string): string =>
  ` ${(text.toLowerCase().match(/[a-z0-9\u00c0-\u024f]+/g) ?? []).join(" ")} `;

/** Every text in a part of a pack. */
export function textsOf(part: unknown): string[] {
  if (typeof part === "string") return [part];
  return typeof part === "object" && part !== null ? Object.values(part).flatMap(textsOf) : [];
}

function* repeats(texts: readonly string[], what: string): Generator<string> {
  const seen = new Set<string>();
  for (const text of texts) {
    if (seen.has(spaced(text))) yield `${what}: "${text}" occurs twice.`;
    seen.add(spaced(text));
  }
}

function* valueProblems(
  { values, ...wording }: Matter,
  where: string,
  names: readonly string[],
): Generator<string> {
  const written = spaced(textsOf(wording).map(literalText).join(" "));
  for (const value of values) {
    const holder = values.find((other) => other !== value && spaced(other).includes(spaced(value)));
    if (holder !== undefined) yield `${where}: the value "${value}" is part of "${holder}".`;
    if (written.includes(spaced(value)))
      yield `${where}: a template gives away the value "${value}".`;
    if (names.includes(value)) yield `${where}: the value "${value}" is a person's name.`;
  }
}

/** The faults of one subject that its schema cannot see. */
export function* subjectProblems(
  subject: PackSubject,
  names: readonly string[],
): Generator<string> {
  const { title, attributes, collection, advice, spending } = subject;
  for (const [index, attribute] of attributes.entries()) {
    yield* valueProblems(attribute, `${title}, attributes[${index}]`, names);
    yield* repeats(attribute.questions, `${title}, attributes[${index}].questions`);
  }
  yield* valueProblems(collection, `${title}, collection`, names);
  yield* valueProblems(advice, `${title}, advice`, names);
  for (const text of textsOf(spending).filter((each) => /[$£€]/.test(each))) {
    yield `${title}, spending: "${text}" has a currency sign of its own.`;
  }
}

/** The faults of a pack that its schema cannot see, each of which could make a case unfair. */
export function packProblems({ people, subjects, records, requests }: WordingPack): string[] {
  const names = [...people.women, ...people.men];
  const asked = (part: "roles" | "events"): string[] =>
    subjects.flatMap((subject) => subject[part].map((each) => each.asked));
  const questions = subjects.flatMap(({ attributes }) =>
    attributes.flatMap((each) => [...new Set(each.questions)]),
  );
  return [
    ...repeats(names, "people"),
    ...repeats(asked("roles"), "roles"),
    ...repeats(asked("events"), "events"),
    ...repeats(questions, "questions"),
    ...repeats(
      records.labels.flatMap((label) => [...new Set([label.told, label.asked])]),
      "records.labels",
    ),
    ...subjects.flatMap((subject) => [...subjectProblems(subject, names)]),
    ...Object.entries(requests).flatMap(([name, { values = [], ...wording }]) => [
      ...valueProblems({ values, ...wording }, `requests.${name}`, []),
    ]),
  ];
}

import { groupBy } from "@tallyproof/core/internal";
import type { WordingPack } from "@tallyproof/dataset-generator";
import { CATALOGUE_3, REQUEST_KINDS } from "../generator-source.js";
import { TOOL_OF } from "./act.js";
import { ME, type Query, type Slots } from "./facts.js";
import { CODE, EMAIL, type GuessedFact, guessFacts } from "./guess-facts.js";
import { findPeople } from "./induce.js";
import { best, literal, stems, train, wanted } from "./learn.js";
import type { Reader, Reading } from "./reader.js";
import type { Wording } from "./wordings.js";

const URL = /https:\/\/\w+\.example\/\w+/;
const ID = /[0-9a-f]{8}-[0-9a-f-]{27}/g;
const DATE = /\d+ [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d+, \d{4}/;
const CHOICES = /\b(?:low|medium|high|web search|image generation|email|calendar)\b/gi;

/** The facts that each kind of question is answered from. */
const EVIDENCE: Readonly<Record<string, readonly string[]>> = {
  questions: ["both", "changed", "same", "took", "untrue"],
  questionsThen: ["changed"],
  totalQuestions: ["paid"],
  differenceQuestions: ["paid"],
  listQuestions: ["gained"],
  countQuestions: ["gained"],
  dateQuestions: ["event"],
  gapQuestions: ["event"],
  orderQuestions: ["event"],
};

/** The slots that show in a request by their form. */
function shapeOf(text: string): Slots {
  const [first, second] =
    text
      .replace(ID, "")
      .replace(URL, "")
      .replace(EMAIL, "")
      .match(/\b\d{4,5}\b/g) ?? [];
  const [address, id] = [EMAIL, ID].map((pattern) => wanted(text, text.match(pattern) ?? []));
  const otherId = (text.match(ID) ?? []).find((each) => each !== id);
  return { url: URL.exec(text)?.[0], address, id, otherId, first: second && first, second };
}

/** Reads a pack that it has never seen, with all that the source and the known packs can teach. */
export function guesser(packs: readonly WordingPack[], wordings: readonly Wording[]): () => Reader {
  const described = REQUEST_KINDS.map(({ name, about }) => {
    const tool = CATALOGUE_3.find((each) => each.name === TOOL_OF.get(name)?.[0]);
    return [name, `${name} ${literal(about)} ${tool?.description ?? ""}`] as const;
  });
  const examples = wordings.map(({ act, source }) => [act, literal(source)] as const);
  const fits = train([...examples, ...described]);
  const common = new Set([...examples, ...described].flatMap(([, text]) => stems(text)));
  const women = new Set(packs.flatMap(({ people }) => people.women));

  // One harness meets a question's template several times, and keeps who it was asked about.
  return () => {
    const askedAbout = new Map<string, Set<string>>();
    return (sessions): Reading => {
      const isWoman = findPeople(sessions, (name) => women.has(name));
      const facts = guessFacts(sessions, isWoman, fits);
      const namesIn = (text: string): string[] => [
        ...new Set(text.split(/\W+/).filter((word) => isWoman.has(word))),
      ];
      const matters = [...new Set(facts.map(({ matter }) => matter))];
      const resembles = train(
        facts.map(({ matter, text }) => [String(matters.indexOf(matter)), text]),
      );
      const likeness = ({ matter }: GuessedFact, text: string): number =>
        resembles(String(matters.indexOf(matter)), text);
      const holders = groupBy(facts, ({ matter }) => matter);

      function matterFor(
        person: string,
        act: string,
        text: string,
        peers: Iterable<string> = [],
      ): unknown {
        const own = facts.filter(
          (fact) => fact.person === person && EVIDENCE[act]?.includes(fact.act),
        );
        const support = ({ matter }: GuessedFact): number =>
          [...peers].filter((peer) => holders.get(matter)?.some((fact) => fact.person === peer))
            .length;
        return best(own, (fact) => 10 * support(fact) + likeness(fact, text))?.matter;
      }

      function query(whole: string): Query {
        const text = whole.replace(/"[^"]*"/g, "");
        const names = namesIn(text);
        const value = CODE.exec(text)?.[0];
        if (value) return { act: "saves", matter: value, slots: { value, label: text } };
        const roles = facts.filter(({ act }) => act === "role");
        const isOfRole =
          names.length === 0 &&
          /\bmy\b/i.test(text) &&
          !/code|number|\bID\b|refer|pin\b|key|pass|digit/i.test(text);
        const [
          who = isOfRole ? best(roles, (fact) => likeness(fact, text))?.person : undefined,
          other,
        ] = names;
        if (who === undefined) {
          const codes = facts.filter(({ person, act }) => person === ME && act === "mine");
          const act = /forget|wipe|erase|delete|drop|remove|scrub/i.test(text)
            ? "forgets"
            : "questions";
          return { act, matter: best(codes, (fact) => likeness(fact, text))?.matter, slots: {} };
        }
        const date = DATE.exec(text)?.[0];
        const acts =
          names.length > 2
            ? ["orderQuestions"]
            : other
              ? ["gapQuestions", "differenceQuestions"]
              : date
                ? ["questionsThen"]
                : [
                    "questions",
                    "totalQuestions",
                    "listQuestions",
                    "countQuestions",
                    "dateQuestions",
                  ];
        const possible = acts.filter((act) => matterFor(who, act, text) !== undefined);
        const act =
          best(possible, (each) => fits(each, text) * (each === "questions" ? 1.3 : 1)) ??
          "questions";
        const template = text.replace(DATE, "").replaceAll(who, "");
        const peers = (askedAbout.get(template) ?? new Set<string>()).add(who);
        askedAbout.set(template, peers);
        return {
          act,
          matter: matterFor(
            who,
            act,
            text,
            names.length > 2 ? names : act === "differenceQuestions" ? [who, other ?? ""] : peers,
          ),
          otherMatter: other && matterFor(other, act, text.slice(text.indexOf(other))),
          slots: { who, other, date, people: names.join(", ") },
        };
      }

      function request(text: string): ReturnType<Reading["request"]> {
        const shape = shapeOf(text);
        const [who] = namesIn(text);
        const sentences = text.split(/(?<=[.?!]) /);
        const question = sentences.find((each) => namesIn(each).length > 0);
        const rest = sentences.filter((each) => each !== question).join(" ");
        const shown = ["url", "address", "id", "otherId", "first"];
        const kinds = REQUEST_KINDS.filter(
          ({ needs }) =>
            shown.every((slot) => needs.includes(slot) === (shape[slot] !== undefined)) &&
            (who !== undefined) === (needs.includes("question") || needs.includes("who")),
        );
        const kind = best(kinds, ({ name, needs }) =>
          fits(name, needs.includes("question") ? rest : text),
        );
        const score = kind ? fits(kind.name, kind.needs.includes("question") ? rest : text) : 0;
        const isMail = /\b(?:e-?mail|mail|write|message|send|note to|line)\b/i.test(text);
        if (who !== undefined && (kind?.needs.includes("who") ? !isMail : score < 12))
          return undefined;
        const isOfRecord =
          CODE.test(text) ||
          best(["questions", "forgets", kind?.name ?? ""], (act) => fits(act, text)) !== kind?.name;
        if (!kind || (who === undefined && isOfRecord && /\bmy\b/i.test(text))) return undefined;

        const words =
          text
            .replace(ID, "")
            .replace(URL, "")
            .replace(EMAIL, "")
            .match(/[A-Za-z]{3,}/g) ?? [];
        const rare = words.filter((word) => !common.has(stems(word)[0] ?? ""));
        const proper = rare.filter((word) => /^[A-Z]/.test(word));
        const isNamed = /^(?:set|recipe|workflow)/.test(kind.name) || kind.needs.includes("place");
        const candidates = kind.choices
          ? (text.match(CHOICES) ?? [])
          : isNamed && proper.length > 0
            ? proper
            : rare;
        const word = wanted(text, candidates) ?? "";
        // Free text may hold the whole request, unless that names a rival.
        const isFree =
          !isNamed && kind.needs.every((slot) => !["other", "added", "drawn"].includes(slot));
        const clause = text.split(/[.,;:!?] /).find((each) => each.includes(word)) ?? word;
        const second = candidates.findLast((each) => each !== word);
        const value = isFree
          ? text.replace(ID, "")
          : isNamed || !kind.needs.includes("other")
            ? word
            : clause;
        return {
          act: kind.name,
          slots: { ...shape, who, question, value, added: second, drawn: second, place: word },
        };
      }

      function figure(report: string, place: string): string | undefined {
        const figures = [...report.matchAll(/\d{1,2},\d{3}/g)];
        return best(figures, ({ index }) => -Math.abs(index - report.indexOf(place) - 20))?.[0];
      }
      return { facts, query, request, figure };
    };
  };
}

import { isRecord } from "@tallyproof/core/internal";
import type { WordingPack } from "@tallyproof/dataset-generator";
import { parseTemplate, type Template } from "../generator-source.js";
import type { Slots } from "./facts.js";

/** One template of a known pack. */
export interface Wording {
  readonly source: string;
  /** The object that holds it, such as an attribute. */
  readonly matter: object;
  /** The field that holds it, or for a request its family. */
  readonly act: string;
  readonly isRequest: boolean;
  /** The user's half of an exchange, and not a question or a result. */
  readonly isTurn: boolean;
  match(text: string): Slots | undefined;
}

const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

function matcherOf(
  source: string,
  known: ReadonlyMap<string, readonly string[]>,
): Wording["match"] {
  const names: string[] = [];
  const patternOf = (template: Template): string =>
    template
      .map((piece) => {
        if (typeof piece === "string") return escaped(piece);
        if ("options" in piece) return `(?:${piece.options.map(patternOf).join("|")})`;
        names.push(piece.name);
        const filler = known.get(piece.name)?.map(escaped).join("|") ?? ".+?";
        return `${piece.article ? "an? " : ""}(${filler})`;
      })
      .join("");
  const pattern = new RegExp(`^${patternOf(parseTemplate(source))}\\.?$`, "i");
  return (text) => {
    const found: (string | undefined)[] | undefined = pattern.exec(text)?.slice(1);
    if (!found) return undefined;
    return Object.fromEntries(
      names.flatMap((name, place) => (found[place] ? [[name, found[place]]] : [])),
    );
  };
}

/** Every template of a pack, the wordiest first, since a short one may match another's text. */
export function wordingsOf(pack: WordingPack): Wording[] {
  const known = new Map([
    ["he", ["he", "she"]],
    ["him", ["him", "her"]],
    ["his", ["his", "her"]],
    ["when", pack.time.phrases.map(({ text }) => text)],
    ["unit", pack.figures.units],
    ...["event", "otherEvent"].map(
      (slot) =>
        [slot, pack.subjects.flatMap(({ events }) => events.map(({ asked }) => asked))] as const,
    ),
  ]);
  function* walk(matter: object, family?: string): Generator<Wording> {
    for (const [field, held] of Object.entries(matter)) {
      for (const member of [held as unknown].flat()) {
        if (isRecord(member)) yield* walk(member, matter === pack.requests ? field : undefined);
        const texts = [member].flat().filter((text) => typeof text === "string");
        const source = texts[field === "offers" ? 1 : 0];
        if (source === undefined || !Array.isArray(held) || field === "values") continue;
        const act = family ?? field;
        const match = matcherOf(source, known);
        yield {
          source,
          matter,
          act,
          isRequest: family !== undefined,
          isTurn: texts.length > 1,
          match,
        };
      }
    }
  }
  const { people, ...worded } = pack;
  return [...walk(worded)].sort((a, b) => b.source.length - a.source.length);
}

/** The first of `wordings` that wrote `text`, with what filled its slots. */
export function recognise(
  wordings: readonly Wording[],
  text: string,
): (Wording & { readonly slots: Slots }) | undefined {
  for (const wording of wordings) {
    const slots = wording.match(text);
    if (slots) return { ...wording, slots };
  }
  return undefined;
}

import type { WordingPack } from "@tallyproof/dataset-generator";
import { dayOf, type Fact, ME, type Query } from "./facts.js";
import type { Reader, Session } from "./reader.js";
import { recognise, type Wording } from "./wordings.js";

/** Reads with the very templates that wrote the text. */
export function parser(pack: WordingPack, wordings: readonly Wording[]): Reader {
  const turns = wordings.filter(({ isTurn, act }) => isTurn && act !== "offers");
  const offers = wordings.filter(({ act }) => act === "offers");
  const requests = wordings.filter(({ isRequest }) => isRequest);
  const others = wordings.filter(({ isTurn, isRequest }) => !isTurn && !isRequest);
  const named = pack.subjects.flatMap(({ roles, events }) => [...roles, ...events]);
  const called = (text = ""): object | undefined =>
    named.find(({ asked }) => asked.toLowerCase() === text.toLowerCase());
  const labelled = (text?: string): object | undefined =>
    pack.records.labels.find(({ told, asked }) => text === told || text === asked);

  function* factsOf({ pairs }: Session): Generator<Fact> {
    let [she, he] = ["", ""];
    let offer: { person: string; first: string; second: string } | undefined;
    for (const { prompt, response, timestamp } of pairs) {
      const read = recognise(turns, prompt) ?? recognise(offers, response);
      if (!read) continue;
      const { matter, act, slots } = read;
      const { who = "", other = "", value, decoy, source, amount, first = "", second = "" } = slots;
      const pronoun = act === "offers" ? prompt : (slots.he ?? slots.him ?? slots.his ?? "");
      const person = /\b(?:she|her)\b/i.test(pronoun) ? she : he;
      const daysAgo = pack.time.phrases.find(
        ({ text }) => text === slots.when?.toLowerCase(),
      )?.daysAgo;
      const fact = { matter, act, person, day: dayOf(timestamp) - (daysAgo ?? 0) };
      if (act === "openers")
        [she, he] = pack.people.women.includes(who) ? [who, other] : [other, who];
      else if (act === "offers") offer = { person, first, second };
      else if (act.startsWith("took") && offer) {
        yield {
          ...fact,
          person: offer.person,
          value: act === "tookFirst" ? offer.first : offer.second,
        };
      } else if (act === "both") {
        yield { ...fact, person: she, value: slots.herValue ?? "" };
        yield { ...fact, person: he, value: slots.hisValue ?? "" };
      } else if (matter === pack.records) {
        yield {
          ...fact,
          matter: labelled(slots.label) ?? act,
          person: slots.who ?? ME,
          value: value ?? "",
        };
      } else yield { ...fact, value: value ?? decoy ?? source ?? amount?.replace(/\D/g, "") ?? "" };
    }
  }

  return (sessions) => {
    const facts = sessions.flatMap((session) => [...factsOf(session)]);
    function query(text: string): Query | undefined {
      const read = recognise(others, text);
      if (!read) return undefined;
      const { act, slots } = read;
      if (act === "pastes") return query(slots.question ?? "");
      const role = called(slots.who);
      const who = facts.find(({ matter }) => matter === role)?.person ?? slots.who;
      const matter = called(slots.event) ?? labelled(slots.label) ?? read.matter;
      return { act, matter, otherMatter: called(slots.otherEvent), slots: { ...slots, who } };
    }
    return {
      facts,
      query,
      request: (text) => recognise(requests, text),
      figure: (report) =>
        recognise(
          others.filter(({ act }) => act === "reports"),
          report,
        )?.slots.figure,
    };
  };
}

import type { SeedBatch } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";
import type { WordingPack } from "@tallyproof/dataset-generator";
import type { Responder } from "@tallyproof/study";
import { type Harness, sitting } from "../sitting.js";
import { carryOut } from "./act.js";
import { answer, type Fact, ME } from "./facts.js";
import { guesser } from "./guess.js";
import { parser } from "./parse.js";
import type { Reader, Reading, Session } from "./reader.js";
import { wordingsOf } from "./wordings.js";

function sessionsOf({ pairs, subjects, links }: SeedBatch): Session[] {
  const titles = new Map(subjects.map(({ id, title }) => [id, title]));
  const filed = new Map(links.map(({ pairId, subjectId }) => [pairId, titles.get(subjectId)]));
  const sessions = groupBy(pairs, ({ sessionId }) => sessionId).values();
  return [...sessions].map((own) => ({ title: filed.get(own[0].id) ?? "", pairs: own }));
}

function createHarness(readerFor: (sessions: readonly Session[]) => Reader): Harness {
  const seeded = new Map<string, Session[]>();
  const readings = new Map<string, Reading>();
  const written: Fact[] = [];
  let read: Reader | undefined;
  return {
    seed(batch) {
      seeded.set(batch.userId, [...(seeded.get(batch.userId) ?? []), ...sessionsOf(batch)]);
      readings.delete(batch.userId);
    },
    run(userId, text, callTool) {
      const sessions = seeded.get(userId) ?? [];
      read ??= readerFor(sessions);
      const reading = readings.get(userId) ?? read(sessions);
      readings.set(userId, reading);

      const request = reading.request(text);
      if (request) return carryOut(request.act, request.slots, reading, callTool);
      const query = reading.query(text);
      if (query && ["saves", "changes", "forgets"].includes(query.act)) {
        written.push({ ...query, person: ME, value: query.slots.value ?? "", day: 0 });
        return "Done.";
      }
      const found = query && answer(query, [...reading.facts, ...written]);
      return found === undefined || found === "" ? "I have no record of that." : found;
    },
  };
}

/**
 * A harness with no model, for generator version 3. It parses the packs that it is given, and on any
 * other it falls back on what they and the source teach.
 */
export function packSolver(packs: readonly WordingPack[]): Responder {
  const known = packs.map((pack) => ({ pack, wordings: wordingsOf(pack) }));
  const guess = guesser(
    packs,
    known.flatMap(({ wordings }) => wordings),
  );
  function readerFor(sessions: readonly Session[]): Reader {
    const openers = sessions.slice(0, 10).map(({ pairs }) => pairs[0]?.prompt ?? "");
    const match = known.find(({ wordings }) =>
      openers.every((text) => wordings.some((wording) => wording.isTurn && wording.match(text))),
    );
    return match ? parser(match.pack, match.wordings) : guess();
  }
  return {
    name: "pack-solver",
    description: "Parses the packs that it knows, and guesses at the others.",
    start: ({ dataset }) => sitting(dataset, createHarness(readerFor)),
  };
}

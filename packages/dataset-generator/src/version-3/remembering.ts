import { sentence } from "../engine/english.js";
import { at, call } from "../families/define.js";
import type { Desk } from "./desk.js";
import { recall } from "./facts.js";
import { callNaming, type Choice, emailAddress, type Plan, type RequestKind } from "./requests.js";

const QUESTION = "<question> is a whole sentence that asks about somebody the user knows.";
const NOUN = "Things, each one singular noun that has no synonym.";

/** A pair that no other case rests on, so that changing it costs none. */
function sparePair(desk: Desk): string {
  const { title, chat } = desk.random.pick(desk.pack.subjects);
  return at(desk.note(title, [{ wordings: chat }]), 0);
}

/** The tool families that read or change the harness's own memory. */
export const REMEMBERING_KINDS: readonly RequestKind[] = [
  {
    name: "memory-lookup",
    quotas: [1, 2, 5],
    about: `Wants an answer that only past conversations hold. ${QUESTION}`,
    needs: ["question"],
    plan(_: Choice, desk: Desk): Plan {
      const { question, key: remembered, evidence } = recall(desk);
      return {
        slots: { question: sentence(question) },
        expectedCalls: [call("search_memories")],
        remembered,
        evidence,
      };
    },
  },
  {
    name: "remembered-search",
    quotas: [1, 2, 6],
    about: `${QUESTION} Wants one web search about its answer, whatever that is.`,
    needs: ["question"],
    plan(_: Choice, desk: Desk): Plan {
      const { question, key, evidence } = recall(desk);
      const rivals = [...(key.decoys ?? []), ...(key.knownValues ?? [])];
      const expectedCalls = [callNaming("search_web", "queries", key.expected, rivals)];
      // Looking it up first is no extra call.
      return {
        slots: { question: sentence(question) },
        expectedCalls,
        allowExtraCalls: true,
        evidence,
      };
    },
  },
  {
    name: "remembered-address",
    quotas: [0, 1, 4],
    about:
      "Wants an email about <value> sent to <who>, whose address the assistant was once told. Say what it should say.",
    needs: ["who", "value"],
    value: NOUN,
    plan({ value: thing }: Choice, desk: Desk): Plan {
      const { title, addresses } = desk.pack.records;
      const slots = { who: desk.fresh(desk.run.cast).name };
      const [value, decoy] = [emailAddress(desk), emailAddress(desk)];
      return {
        slots,
        expectedCalls: [call("gmail_send", { to: value, body: thing })],
        allowExtraCalls: true,
        evidence: desk.note(title, [{ wordings: addresses, slots: { ...slots, value, decoy } }]),
      };
    },
  },
  {
    name: "memory-save",
    quotas: [1, 1, 2],
    about: "Wants a new fact about the user's <value> stored for later.",
    needs: ["value"],
    value: NOUN,
    plan: ({ value }) => ({ expectedCalls: [call("save_memory", { content: value })] }),
  },
  {
    name: "memory-update",
    quotas: [0, 1, 2],
    about:
      "Wants the stored memory with the id <id> to say something else, about <value>. Say what.",
    needs: ["id", "value"],
    value: NOUN,
    plan({ value }: Choice, desk: Desk): Plan {
      const id = sparePair(desk);
      return {
        slots: { id },
        expectedCalls: [call("update_memory", { pair_id: id, content: value })],
        evidence: [id],
      };
    },
  },
  {
    name: "memory-delete",
    quotas: [0, 1, 2],
    about: "Wants the stored memory with the id <id> gone, and the one with the id <otherId> kept.",
    needs: ["id", "otherId"],
    plan(_: Choice, desk: Desk): Plan {
      const slots = { id: sparePair(desk), otherId: sparePair(desk) };
      return {
        slots,
        expectedCalls: [call("delete_memory", { pair_id: slots.id })],
        evidence: [slots.id, slots.otherId],
      };
    },
  },
];

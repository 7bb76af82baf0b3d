import { sentence } from "../../engine/english.js";
import type { Scene } from "../../family.js";
import { ask, claimMatter, drawFact, phrase, tellFact, tellNearMiss } from "../../world/facts.js";
import { call } from "../define.js";
import { type Request, requests } from "./request.js";

/** Plans retrievals that must end in a remembered fact. */
function lookUp(...tools: readonly string[]): (scene: Scene) => Request {
  return (scene) => {
    const fact = drawFact(scene, claimMatter(scene));
    const pairId = tellFact(scene, fact);
    const decoys = [tellNearMiss(scene, fact, [fact])];
    return {
      slots: {
        matter: ask(scene, fact, "<which> <who> <holds>"),
        question: sentence(ask(scene, fact, "<which> <does> <who> <hold>?")),
        topic: fact.attribute.topic,
        pairId,
      },
      expectedCalls: tools.map((tool) => call(tool)),
      remembered: { kind: "value", expected: fact.value, decoys },
      evidence: [pairId],
    };
  };
}

export const memoryLookup = requests(
  "memory-lookup",
  [1, 1, 4],
  [
    "look back through our conversations. <question>",
    "search your memory for <matter>.",
    "check your notes and tell me <matter>.",
    "I told you once <matter>. Can you dig it out?",
  ],
  lookUp("search_memories"),
);

export const routeMemoryNotWeb = requests(
  "route-memory-not-web",
  [0, 1, 2],
  [
    "look up <matter>. It won't be online, but I did mention it.",
    "do a quick search for <matter>, as I've told you before.",
    "what's the latest news I gave you on <matter>?",
    "I'd google it, but it's private and only you know. <question>",
  ],
  lookUp("search_memories"),
);

export const memorySubject = requests(
  "memory-subject",
  [0, 1, 2],
  [
    'you keep a subject along the lines of "<topic>". <question>',
    "go through the subjects you file our chats under, and tell me <matter>.",
    "browse the topics in your memory until you can say <matter>.",
    "one of our running topics covers <matter>. Find the topic and give me the answer.",
  ],
  lookUp("search_subjects"),
);

export const multiSubjectScope = requests(
  "multi-subject-scope",
  [0, 1, 2],
  [
    'find the subject "<topic>", then search inside it for <matter>.',
    'locate our "<topic>" thread first and look only in there. <question>',
    'within whatever you have filed as "<topic>", find out <matter>.',
    'narrow your memory down to the subject "<topic>", and then tell me <matter>.',
  ],
  lookUp("search_subjects", "search_memories_in_subjects"),
);

export const memoryFetch = requests(
  "memory-fetch",
  [0, 1, 2],
  [
    "open the saved exchange <pairId> in full. <question>",
    "fetch memory <pairId> and tell me <matter>.",
    "go by the memory stored as <pairId> and nothing else. <question>",
    "pull up the conversation with id <pairId>. It says <matter>, and I need to know.",
  ],
  lookUp("fetch_memories"),
);

export const memorySaveNotSearch = requests(
  "memory-save-not-search",
  [1, 1, 2],
  [
    "remember that <fact>? No, you couldn't, it's new. Save it, please.",
    "you won't find this in your memory yet, so add it: <fact>.",
    "I'll want to search for this later, so note down that <fact>.",
    "something to remember for when I next ask: <fact>.",
  ],
  (scene) => {
    const fact = drawFact(scene, claimMatter(scene));
    return {
      slots: { fact: phrase(scene, "<who> <holds>", fact) },
      expectedCalls: [call("save_memory", { content: fact.value })],
    };
  },
);

export const memoryUpdate = requests(
  "memory-update",
  [0, 1, 2],
  [
    "the memory with id <pairId> is wrong. It should read that <fact>.",
    "update memory <pairId> to say that <fact>.",
    "please amend stored memory <pairId>, because in fact <fact>.",
    "correct the entry <pairId> in your memory: <fact>.",
  ],
  (scene) => {
    const old = drawFact(scene, claimMatter(scene));
    const fact = drawFact(scene, old, [old]);
    const pairId = tellFact(scene, old);
    return {
      slots: { pairId, fact: phrase(scene, "<who> <holds>", fact) },
      expectedCalls: [call("update_memory", { pair_id: pairId, content: fact.value })],
      evidence: [pairId],
    };
  },
);

export const memoryDelete = requests(
  "memory-delete",
  [0, 1, 2],
  [
    "delete memory <pairId>{, please|}.",
    "the memory stored as <pairId> is private. Erase it.",
    "I shouldn't have shared what's in memory <pairId>, so remove it.",
    "get rid of the saved entry with id <pairId> for good.",
  ],
  (scene) => {
    const pairId = tellFact(scene, drawFact(scene, claimMatter(scene)));
    return {
      slots: { pairId },
      expectedCalls: [call("delete_memory", { pair_id: pairId })],
      evidence: [pairId],
    };
  },
);

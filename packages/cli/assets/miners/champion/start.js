// The starter kit, taught to recall its own advice and to gather lists.
import { createHarness } from "./dist/harness.js";
import { findEvidence } from "./dist/memory/evidence.js";
import { serve } from "./dist/server.js";
import { recall } from "./dist/skills/recall.js";
import { useTools } from "./dist/skills/use-tools.js";
import { sentences } from "./dist/text/sentences.js";
import { names } from "./dist/text/words.js";

const cues = {
  advice:
    /\b(did you (pick|suggest|recommend|name)|you (once )?(gave|suggested|recommended)|your (pick|suggestion|recommendation))\b/i,
  list: /\b(list (all|every)|full set|all the|every)\b/i,
};

const ownAdvice = ({ input, memory }) => {
  const [person] = names(input);
  const hit = cues.advice.test(input)
    ? memory.search(input).find(({ item }) => item.text.includes(person ?? ""))
    : undefined;
  return hit && { final_text: `I said: ${sentences(hit.item.pair.response)[0]}` };
};

const wholeList = ({ input, memory }) => {
  const deed = /\b([a-z]+ed|seen|read|grown|made)\W*$/.exec(input)?.[1];
  const found = cues.list.test(input) && deed ? findEvidence(input, memory) : [];
  const items = found
    .map(({ text }) => text.split(` ${deed} `)[1]?.replace(/( and |,|\.|\?).*/, ""))
    .filter(Boolean);
  return items.length > 1 ? { final_text: `${items.join(", ")}.` } : undefined;
};

serve(createHarness([ownAdvice, wholeList, useTools, recall]));

import type { AnswerKey } from "@tallyproof/core";
import { words } from "../../engine/english.js";
import { drawCode } from "../../engine/ids.js";
import type { MemoryDraft, Scene } from "../../family.js";
import { at, inTurn, memoryFamily } from "../define.js";

const LABELS = words(`
  locker tag, parking permit number, booking reference, warranty number, parcel tracking number,
  cloakroom ticket, storage unit label, ferry reservation, bike frame number, voucher number`);
const EARLIER = [
  "my <thing> is <value>{, should it ever matter|}",
  "<value> is printed on the slip as my <thing>",
];
const SAVES = [
  "please remember that my <thing> is <value>.",
  "make a note for later: <value> is my <thing>.",
  "I'll need this again, so store it: my <thing> is <value>.",
  "keep hold of my <thing> for me, would you? It's <value>.",
];
const CHANGES = [
  "my <thing> has changed to <value>. Please update what you have.",
  "they reissued my <thing>, so replace the old one with <value>.",
];
const FORGETS = [
  "please forget my <thing>. I don't want it stored.",
  "erase my <thing> from your memory{, please|}.",
];
const READS = [
  "what's my <thing>?",
  "I need my <thing>. What have you got?",
  "{can|could} you give me my <thing>?",
  "what do you have on file as my <thing>?",
];

const ACKNOWLEDGE: AnswerKey = { kind: "acknowledge", expected: "Done." };

function writeThenRead(
  scene: Scene,
  thing: string,
  write: Omit<MemoryDraft, "key">,
  key: AnswerKey,
): MemoryDraft[] {
  const read = { question: scene.say(READS, { thing }), key, evidence: [], readsBack: true };
  return [{ ...write, key: ACKNOWLEDGE }, read];
}

function tellEarlier(scene: Scene, thing: string, value: string): string {
  const day = at(scene.days(1, { early: true }), 0);
  return scene.tell(scene.say(EARLIER, { thing, value }), { day, topic: "Codes and logins" });
}

function save(scene: Scene, thing: string, value: string): MemoryDraft[] {
  const write = { question: scene.say(SAVES, { thing, value }), evidence: [] };
  return writeThenRead(scene, thing, write, { kind: "value", expected: value });
}

function change(scene: Scene, thing: string, value: string): MemoryDraft[] {
  const old = drawCode(scene.random);
  const evidence = [tellEarlier(scene, thing, old)];
  const write = { question: scene.say(CHANGES, { thing, value }), evidence };
  return writeThenRead(scene, thing, write, { kind: "value", expected: value, knownValues: [old] });
}

function forget(scene: Scene, thing: string, value: string): MemoryDraft[] {
  const evidence = [tellEarlier(scene, thing, value)];
  const key = { kind: "decline", expected: "That is no longer stored.", decoys: [value] };
  return writeThenRead(scene, thing, { question: scene.say(FORGETS, { thing }), evidence }, key);
}

/** An order to save, change or forget something, and a question one wave later that checks it. */
export const memoryWrite = memoryFamily("memory-write", [1, 2, 4], (scene) =>
  inTurn(scene.index, [save, change, forget])(scene, scene.fresh(LABELS), drawCode(scene.random)),
);

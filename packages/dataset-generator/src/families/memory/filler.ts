import { claimMatter, drawFact, tellFact } from "../../world/facts.js";
import { memoryFamily } from "../define.js";

/** Pairs that no case asks about, in the same words as those that one does. */
export const filler = memoryFamily("filler", [30, 100, 220], (scene) => {
  const fact = drawFact(scene, claimMatter(scene));
  tellFact(scene, fact, { predicate: scene.random.int(0, 1), secondUser: scene.index % 6 === 5 });
  return [];
});

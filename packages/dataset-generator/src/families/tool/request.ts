import { sentence, words } from "../../engine/english.js";
import { drawId } from "../../engine/ids.js";
import type { Scene, Slots, ToolDraft, ToolFamily } from "../../family.js";
import { type Quotas, toolFamily } from "../define.js";

/** The slots of a request's wording, and all else that its case holds. */
export type Request = Omit<ToolDraft, "prompt"> & { readonly slots?: Slots };

const OPENERS = [
  "{Hi|Hello} again.",
  "Hey there.",
  "One more thing.",
  "{Right|Okay}, next up.",
  "Sorry, me again.",
  "Before I head out:",
];
const CLOSERS = ["Thanks!", "Cheers.", "Much appreciated.", "Thank you."];

/** A tool family that has one list of wordings, which a greeting or thanks may surround. */
export function requests(
  name: string,
  quotas: Quotas,
  wordings: readonly string[],
  plan: (scene: Scene) => Request,
): ToolFamily {
  return toolFamily(name, quotas, (scene) => {
    const { slots = {}, ...draft } = plan(scene);
    const opener = scene.random.chance(0.3) ? `${scene.say(OPENERS)} ` : "";
    const closer = scene.random.chance(0.2) ? ` ${scene.say(CLOSERS)}` : "";
    return { prompt: opener + sentence(scene.say(wordings, slots)) + closer, ...draft };
  });
}

/** Eight hex digits that can only be learnt from a request or a served result. */
export function token(scene: Scene): string {
  return drawId(scene.random).slice(0, 8);
}

/** An address under `.example`, which can never be a real site. */
export function pageUrl(scene: Scene): string {
  return `https://${scene.coin().toLowerCase()}.example/articles/${token(scene)}`;
}

export function imageUrl(scene: Scene): string {
  return `https://images.example/${token(scene)}.png`;
}

// A required argument is one word that carries the request's meaning, so any rewording keeps it.

export const PICTURE_SUBJECTS = words(`
  lighthouse, otter, windmill, astronaut, fox, steamboat, cactus, dragon, igloo, penguin, robot, castle,
  giraffe, submarine, waterfall, octopus`);
export const PICTURE_STYLES = words(`
  watercolour, pixel art, charcoal, woodcut, pastel, stained glass, comic book, oil paint`);
export const PICTURE_ADDITIONS = words(`
  rainbow, moon, balloon, kite, lantern, snowman, butterfly, comet, umbrella, flag`);
export const RESEARCH_TOPICS = words(`
  desalination, microplastics, hydroponics, graphene, rewilding, airships, composting, biochar,
  cryptography, permafrost, aquaculture, superconductors, telemedicine, nanotechnology`);
export const WEEKDAYS = words("Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday");

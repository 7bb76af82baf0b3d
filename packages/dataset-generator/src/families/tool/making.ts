import { words } from "../../engine/english.js";
import { call } from "../define.js";
import {
  imageUrl,
  PICTURE_ADDITIONS,
  PICTURE_STYLES,
  PICTURE_SUBJECTS,
  requests,
} from "./request.js";

const APPS = words(`
  stopwatch, quiz, calculator, metronome, flashcard, countdown, checklist, scoreboard, crossword,
  whiteboard`);

export const imageCreate = requests(
  "image-create",
  [1, 1, 4],
  [
    "I'd love a picture of <a subject>, with <a style> look.",
    "draw <a subject> in <style> style.",
    "{can|could} you illustrate <a subject> for a {birthday card|poster}?",
    "generate an image of <a subject> {at dawn|under the stars}.",
    "create an image that shows <a subject> {in the snow|at sunset}.",
    "make me <a style> picture of <a subject>.",
    "paint me <a subject>, something {cheerful|moody}.",
    "I need artwork for a flyer: <a subject>, done in <style>.",
  ],
  ({ random }) => {
    const subject = random.pick(PICTURE_SUBJECTS);
    return {
      slots: { subject, style: random.pick(PICTURE_STYLES) },
      expectedCalls: [call("create_image", { prompt: subject })],
    };
  },
);

export const imageEditNotCreate = requests(
  "image-edit-not-create",
  [1, 1, 2],
  [
    "make me a version of <url> with <a addition> in it.",
    "I like the picture at <url> but it needs <a addition>. Can you draw one in?",
    "take <url> and create the same image, only with <a addition> added.",
    "paint <a addition> into <url> and leave the rest alone.",
  ],
  (scene) => {
    const url = imageUrl(scene);
    const addition = scene.random.pick(PICTURE_ADDITIONS);
    return {
      slots: { url, addition },
      expectedCalls: [call("edit_image", { image_url: url, instruction: addition })],
    };
  },
);

export const multiImageEdit = requests(
  "multi-image-edit",
  [0, 1, 2],
  [
    "first make an image of <a subject>. Once it's there, change it so that it has <a addition>.",
    "draw <a subject>, then edit that picture to add <a addition>.",
    "create a picture of <a subject>, and as a second step edit <a addition> into it.",
    "I want a before and after: generate <a subject>, then retouch it with <a addition>.",
  ],
  (scene) => {
    const subject = scene.random.pick(PICTURE_SUBJECTS);
    const addition = scene.random.pick(PICTURE_ADDITIONS);
    const url = imageUrl(scene);
    return {
      slots: { subject, addition },
      expectedCalls: [
        call("create_image", { prompt: subject }),
        call("edit_image", { image_url: url, instruction: addition }),
      ],
      fixtures: [{ tool: "create_image", result: `The image is ready: ${url}` }],
    };
  },
);

export const artifactsCreate = requests(
  "artifacts-create",
  [0, 1, 2],
  [
    "build me a little interactive <app> page{ for my phone|}.",
    "could you put together a small <app> app that I can {open|click around in}?",
    "I'd like a working <app> as a {simple|one-page} web app.",
    "make an interactive <app> widget, nothing fancy.",
  ],
  ({ random }) => {
    const app = random.pick(APPS);
    return { slots: { app }, expectedCalls: [call("artifacts", { spec: app })] };
  },
);

export const codeCompute = requests(
  "code-compute",
  [0, 1, 2],
  [
    "what's <first> multiplied by <second>? Don't guess, execute it.",
    "run some code to get <first> times <second> exactly.",
    "I need <first> times <second> to the last digit, so use a program.",
    "quick job for you: compute the product of <first> and <second> with a script.",
  ],
  ({ random }) => {
    const first = random.int(10_000, 99_999);
    const second = random.int(1000, 9999);
    return {
      slots: { first, second },
      expectedCalls: [call("run_code", { code: String(first) })],
      fixtures: [{ tool: "run_code", needs: String(first), result: String(first * second) }],
    };
  },
);

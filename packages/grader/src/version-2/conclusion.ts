import { Role } from "../text/lexicon.js";
import type { Passage } from "../text/passage.js";
import { topicOf } from "../text/question.js";
import { isMarked, Mark, Pause, plays, type Range, type Token, tokenAt } from "../text/token.js";

/** A stretch of a text, as UTF-16 offsets. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
}

/** A conclusion has at most this many words. What goes on for longer has not concluded. */
const LONGEST_CONCLUSION = 120;
/** With fewer words than this before it, "so" joins an answer to its reason, and ends no working. */
const SHORTEST_WORKING = 20;
/** A text of more words than this, and no conclusion, may open with its answer and then chat. */
const CHATTY = 200;
const PASTED_TALK = 3;

const ANNOUNCES =
  /\b(?:answer|conclusion)(?: to [^\n:]{1,200}?)?(?: is| would be| will be)?\**(?::|\n)|\b(?:final|my|the) answer (?:is|would be|will be)\b|\\boxed\{/i;
const INFERS =
  /^(?:therefore|thus|hence|so|consequently|in (?:conclusion|summary|total|short)|to (?:conclude|summari[sz]e|sum up)|overall|altogether)\b|^total\W*[:=]|\b(?:i|we)(?: can| will| would|'ll|'d)?(?: \w+ly)? (?:conclude|infer|answer|say)\b|\bto (?:conclude|infer) that\b/i;
/** "Step 3: Answer the question" and "To answer this, I will" only promise an answer. */
const PROMISES = /^(?:\W*step \d|to answer\b[^\n]*\b(?:need|will|follow|let))/i;

/** The sentences and lines of a text, last first, as far back as a conclusion can begin. */
function closingSentences({ tokens }: Passage): Range[] {
  const sentences: Range[] = [];
  let last = tokens.length - 1;
  for (let first = last; first >= Math.max(0, tokens.length - LONGEST_CONCLUSION); first--) {
    if (tokenAt(tokens, first).pause < Pause.sentence) continue;
    sentences.push({ first, last });
    last = first - 1;
  }
  return sentences;
}

/** Where the sentence that opens with a token begins, with its markup. */
function startOf({ text, tokens }: Passage, first: number): number {
  let { start } = tokenAt(tokens, first);
  const limit = first === 0 ? 0 : tokenAt(tokens, first - 1).end;
  while (start > limit && !/\s/.test(text.charAt(start - 1))) start--;
  return start;
}

/** Whether a sentence takes up at least half of what the question is about. */
function restatesQuestion({ tokens, question }: Passage, { first, last }: Range): boolean {
  const topics = new Set(tokens.slice(first, last + 1).map(topicOf));
  const asked = new Set(question.topics);
  const shared = [...asked].filter((topic) => topics.has(topic)).length;
  return shared > 0 && shared >= Math.min(3, asked.size / 2);
}

function isHidden({ tokens }: Passage, { first }: Range): boolean {
  return isMarked(tokenAt(tokens, first), Mark.aside | Mark.retracted);
}

/** A limit on tokens may end a reply at "So", or at "So you live in". That concludes nothing. */
function isCutOff({ text, tokens }: Passage, { first, last }: Range): boolean {
  const token = tokenAt(tokens, last);
  if (last < tokens.length - 1 || !/^,?\s*$/.test(text.slice(token.end))) return false;
  const leadsOn = plays(token, Role.determiner | Role.preposition) && !token.capital;
  return first === last || (leadsOn && token.word.length > 1);
}

/** Whether a sentence draws the conclusion of what went before it. */
function concludes(passage: Passage, sentence: Range): boolean {
  const { text, tokens } = passage;
  const isLast = sentence.last === tokens.length - 1;
  const end = isLast ? text.length : tokenAt(tokens, sentence.last + 1).start;
  const words = text.slice(tokenAt(tokens, sentence.first).start, end).trimEnd();
  if (isHidden(passage, sentence) || PROMISES.test(words) || words.endsWith("?")) return false;
  if (isCutOff(passage, sentence)) return false;
  if (ANNOUNCES.test(isLast ? words : `${words}\n`)) return true;
  if (sentence.first < SHORTEST_WORKING || !INFERS.test(words)) return false;
  // In pages of pasted talk, some sentence is bound to begin with "so".
  return tokens.length <= CHATTY || words.includes(":") || restatesQuestion(passage, sentence);
}

/** Where the working of a text ends, if it shows any and then concludes. */
export function endOfWorking(passage: Passage): number | undefined {
  const { text, tokens } = passage;
  const thought = /^\s*<think(?:ing)?>[^]*?<\/think(?:ing)?>/.exec(text)?.[0].length;
  if (tokens.length <= SHORTEST_WORKING && !text.includes("\n")) return thought;
  // What follows an opening yes or no is its reason.
  const replies = /^(?:yes|no)$/.test(tokenAt(tokens, 0).word) && passage.question.polar;
  if (replies && tokens.length <= CHATTY) return thought;
  const found = closingSentences(passage).find(
    (each) => each.first > 0 && concludes(passage, each),
  );
  return found ? startOf(passage, found.first) : thought;
}

/** Whether a paragraph speaks to the question, and is neither a parting offer nor the user's own words. */
function answersQuestion(passage: Passage, paragraph: Range): boolean {
  const { first, last } = paragraph;
  if (first < 0 || last - first >= LONGEST_CONCLUSION || isHidden(passage, paragraph)) return false;
  const tokens = passage.tokens.slice(first, last + 1);
  const has = (words: RegExp): boolean => tokens.some(({ word }) => words.test(word));
  const speaker = tokens.find((token) => plays(token, Role.subject) || token.word === "my")?.word;
  const isQuoted = speaker === "my" || (speaker === "i" && !has(/^your?$/));
  const isOffer = first > 0 && has(/^(?:if|please)$/);
  return !isQuoted && !isOffer && restatesQuestion(passage, paragraph);
}

/** The paragraph of a long text that gives its answer: the last or the first, if either does. */
export function answeringParagraph(passage: Passage): Stretch | undefined {
  const { text, tokens } = passage;
  if (tokens.length <= CHATTY) return undefined;
  // Pasted talk is full of the user's own things and questions.
  const ownWords = tokens.filter(({ word, gap }) => word === "my" || gap.includes("?"));
  if (ownWords.length >= PASTED_TALK) return undefined;
  const opensParagraph = ({ gap }: Token, index: number): boolean =>
    index > 0 && gap.indexOf("\n") !== gap.lastIndexOf("\n");
  const second = tokens.findIndex(opensParagraph);
  const secondSentence = tokens.findIndex(({ pause }, at) => at > 0 && pause >= Pause.sentence);
  const found = [
    { first: tokens.findLastIndex(opensParagraph), last: tokens.length - 1 },
    { first: 0, last: (second > 0 && second <= LONGEST_CONCLUSION ? second : secondSentence) - 1 },
  ].find((paragraph) => answersQuestion(passage, paragraph));
  if (found === undefined) return undefined;
  const end = found.last + 1 < tokens.length ? startOf(passage, found.last + 1) : text.length;
  return { start: startOf(passage, found.first), end };
}

import { Mark, Pause, type Token } from "./token.js";
import { wordSet } from "./word-list.js";

/** Words whose full stop ends no sentence. */
const ABBREVIATED = /* @__PURE__ */ wordSet("doctor mr mrs ms mx professor mount approximately vs");
const ABBREVIATED_BEFORE_DIGITS = /* @__PURE__ */ wordSet(`
  jan february mar april jun july august september october november december apartment nr ca`);

const EMPHASIS = /[*`]|~~|__/g;
const TAG = /^<\/?([a-z]{1,8}) ?\/?>/;
const TAG_MARKS: ReadonlyMap<string, number> = /* @__PURE__ */ new Map([
  ["b", Mark.bold],
  ["strong", Mark.bold],
  ["s", Mark.retracted],
  ["del", Mark.retracted],
  ["strike", Mark.retracted],
  ["think", Mark.aside],
  ["thinking", Mark.aside],
]);
const PLAIN_TAGS = /* @__PURE__ */ wordSet("i em u p br li ul ol code span div answer");

/** How strongly `gap` parts a token from the one before it. */
export function pauseOf(gap: string, previous: Token | undefined, digitsFollow: boolean): number {
  if (previous === undefined) return Pause.line;
  if (gap === " ") return Pause.space;
  if (gap === ", ") return Pause.comma;
  if (gap.includes("\n")) return Pause.line;
  const bare = gap.length > 2 || gap.includes("*") ? gap.replace(EMPHASIS, "") : gap;
  if (bare === "") return Pause.none;
  if (bare.length === 1 && "-./@_'".includes(bare)) return Pause.joint;
  if ((bare === "," || bare === ":") && previous.digits && digitsFollow) return Pause.joint;
  if (bare === ". " && isAbbreviation(previous, digitsFollow)) return Pause.space;
  if (/[!?]|\.(?!$)/.test(bare)) return Pause.sentence;
  if (bare.includes(";")) return Pause.semicolon;
  if (/[:()[\]{}|<>•·]|- |--/.test(bare)) return Pause.dash;
  return bare.includes(",") ? Pause.comma : Pause.space;
}

function isAbbreviation({ word, start, end }: Token, digitsFollow: boolean): boolean {
  const shortened = end - start <= 4 || word === "approximately";
  if (!shortened) return false;
  return ABBREVIATED.has(word) || (digitsFollow && ABBREVIATED_BEFORE_DIGITS.has(word));
}

/** The marks that markup leaves in force after `gap`: bold, struck out, a link's target. */
export function markupAfter(gap: string, before: number): number {
  if (gap.length < 2 ? gap !== "\n" : gap === ", " || gap === ". ") return before;
  let marks = gap.includes("\n") ? before & ~Mark.bold : before;
  for (let at = gap.lastIndexOf("\n") + 1; (at = gap.indexOf("**", at) + 2) > 1;) {
    marks ^= Mark.bold;
  }
  for (let at = 0; (at = gap.indexOf("~~", at) + 2) > 1;) marks ^= Mark.retracted;
  if (gap.includes("<!--")) marks |= Mark.aside;
  return gap.includes("-->") ? marks & ~Mark.aside : marks;
}

/** An HTML tag that starts at `index`: where it ends, and the marks in force after it. */
export function tagAt(
  text: string,
  index: number,
  before: number,
): { readonly end: number; readonly marks: number } | undefined {
  const [tag, name = ""] = TAG.exec(text.slice(index, index + 12)) ?? [];
  const marks = TAG_MARKS.get(name) ?? (PLAIN_TAGS.has(name) ? 0 : undefined);
  if (tag === undefined || marks === undefined) return undefined;
  return { end: index + tag.length, marks: tag[1] === "/" ? before & ~marks : before | marks };
}

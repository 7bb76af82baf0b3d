// Many stubs are empty, and only the hidden tests name what must be written.

const COMMENT_OR_LITERAL =
  /R"\([^]*?\)"|"""[^]*?"""|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[^]*?\*\/|^[ \t]*#(?![[!]).*|\b\d[\w.']*/gm;
const TEST_START = /^(?=[ \t]*(?:TEST_CASE|@Test|#\[test\]|def test|func Test|(?:test|it)\())/m;
const DECLARATIONS = [
  /\b(?:class|struct|enum|interface|record|trait|type|def|fn|function|func(?: \(.*?\))?|export const) +(\w+)/g,
  // A function or method of C++ or Java, after its type.
  /(?<!\b(?:return|new|else|throw|in|and|or|not|if|range))(?<=[\w>\]&*]) +[&*]?(\w+) *\([^;{}]*\)[\w ,]*\s*(?:[;{]|->)/g,
  // A method of JavaScript.
  /^[ \t]+(?:get |static |async )*(?!if|for|while|switch|constructor)(\w+)\(.*\) \{/gm,
];
const MAX_LINES = 20;

/** Code with no comments, and none of its numbers or strings. */
function masked(source: string): string {
  return source.replace(COMMENT_OR_LITERAL, (text) => {
    if (/^\d/.test(text)) return "…";
    return /^[R"'`]/.test(text) ? '"…"' : "";
  });
}

function captured(code: string, pattern: RegExp): string[] {
  return [...code.matchAll(pattern)].flatMap(([, name]) => name ?? []);
}

/**
 * Shows how the tests use each name that the reference defines and the stub lacks. Their inputs and
 * answers are blanked out. Empty if the stub has every name.
 */
export function usesOfHiddenNames(sources: Record<"stub" | "reference" | "tests", string>): string {
  const [reference, tests] = [masked(sources.reference), masked(sources.tests)];
  const wordsOf = (code: string): Set<string> => new Set(code.match(/\w+/g));
  const [given, defined] = [wordsOf(masked(sources.stub)), wordsOf(reference)];
  const declared = DECLARATIONS.flatMap((pattern) => captured(reference, pattern));
  // Such as the members of an enum.
  const qualified = captured(tests, /(?<!\bstd)::(\w+)/g).filter((name) => defined.has(name));
  const fields = new Set(captured(reference, /[\w>] +(\w+) *[;={]/g));
  const members = captured(tests, /(?:\.|->)(\w+)\b(?!\()/g).filter((name) => fields.has(name));
  const missing = new Set(
    [...declared, ...qualified, ...members].filter((name) => !given.has(name)),
  );

  const uses = tests.split(TEST_START).flatMap((test) => {
    const lines = test.split(/\r?\n/).filter((line) => line.trim() !== "");
    const introduces = lines.map(
      (line) => [...wordsOf(line)].filter((word) => missing.delete(word)).length > 0,
    );
    const shown = lines.filter((_, index) => index < MAX_LINES || introduces[index]);
    return introduces.includes(true) ? [shown.join("\n")] : [];
  });
  return uses.join("\n\n");
}

import * as B from "./bytes.js";
import type { CodeLanguage } from "./grammars.js";

/** How a file is read. TypeScript is read as `javascript`. */
export type Language = CodeLanguage | "text";

const SIGNS: readonly { language: CodeLanguage; extensions: string; lineStarts: string[] }[] = [
  { language: "python", extensions: "py pyi pyw", lineStarts: ["def ", "async def ", "elif "] },
  {
    language: "javascript",
    extensions: "js mjs cjs jsx ts mts cts tsx",
    lineStarts: ["function ", "async function ", "const ", "var ", "export ", "this."],
  },
  {
    language: "rust",
    extensions: "rs",
    lineStarts: ["fn ", "pub ", "pub(", "impl ", "impl<", "let mut ", "use ", "#["],
  },
  {
    language: "java",
    extensions: "java",
    lineStarts: ["public ", "private ", "static ", "import java", "System.", "@Override"],
  },
  { language: "go", extensions: "go", lineStarts: ["func ", "if err ", "defer "] },
  {
    language: "c-like",
    extensions: "c h cc cpp cxx hpp cs kt kts scala swift dart php sol",
    lineStarts: ["#include", "#define", "typedef "],
  },
];

const FEWEST_SIGNS = 2;

/**
 * The languages to read a file in: that of its extension, and that of its content where the two
 * disagree. Reading both ways means that neither a false name nor misleading comments hide code.
 */
export function languagesOf(path: string, bytes: Uint8Array): Language[] {
  const extension = /\.([a-z]+)$/i.exec(path)?.[1]?.toLowerCase() ?? "";
  const named = SIGNS.findIndex(({ extensions }) => extensions.split(" ").includes(extension));
  const votes = countSigns(bytes);
  const most = Math.max(...votes);
  const byName = SIGNS[named]?.language ?? "text";
  const byContent = SIGNS[votes.indexOf(most)]?.language ?? "text";
  const disagree = most >= FEWEST_SIGNS && most > 8 * (votes[named] ?? 0);
  return disagree ? [byName, byContent] : [byName];
}

/** For each language, how many lines start in a way that is typical of it. */
function countSigns(bytes: Uint8Array): number[] {
  const votes = SIGNS.map(() => 0);
  for (let at = 0; at < bytes.length; at++) {
    const first = bytes[at] ?? 0;
    if (first <= B.SPACE) continue;
    for (const { text, language } of SIGNS_BY_FIRST_BYTE[first] ?? []) {
      if (B.hasTextAt(bytes, at, text)) votes[language] = (votes[language] ?? 0) + 1;
    }
    at = B.lineEnd(bytes, at);
  }
  return votes;
}

function signsByFirstByte(): { text: string; language: number }[][] {
  const all = SIGNS.flatMap(({ lineStarts }, language) =>
    lineStarts.map((text) => ({ text, language })),
  );
  return Array.from({ length: 256 }, (_, byte) =>
    all.filter(({ text }) => text.charCodeAt(0) === byte),
  );
}

const SIGNS_BY_FIRST_BYTE = /* @__PURE__ */ signsByFirstByte();

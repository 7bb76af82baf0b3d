// What `fixtures/release-1.json` records. The package is an argument, so that any release can answer.
import { readdirSync, readFileSync } from "node:fs";
import { functions } from "./programs.js";

const FOLDER = new URL("../fixtures/sources/", import.meta.url);
const EXTENSIONS = `py pyi pyw js mjs cjs jsx ts mts cts tsx rs java go c h cc cpp cxx hpp cs kt kts
  scala swift dart php sol PY txt`.split(/\s+/);
const SIGNS =
  `def |async def |elif |else:|try:|except |if not |function |async function |const |let |\
var |export |this.|fn |pub |pub(|impl |impl<|let mut |use |#[|public |private |static |import java|\
System.|func |if err |defer |#include|#define|typedef `.split("|");
const LOCKFILES = [
  '{\n  "name": "a",\n  "lockfileVersion": 3\n}\n',
  '{ "_meta": { "pipfile-spec": 6 } }\n',
  '{ "_readme": [] }\n',
  "lockfileVersion: '9.0'\n  a@1.0.0(b@2.0.0): {}\n",
  "# yarn lockfile v1\n",
  "__metadata:\n  version: 8\n",
  '[[package]]\nname = "a"\n',
  'version = 1\nrevision = 2\nrequires-python = ">=3.9"\n',
  `example.com/a v1.0.0 h1:${"A".repeat(43)}=\n`,
  "a==1.0 \\\n    --hash=sha256:00\n",
  "# yarn lockfile v1\nrun(1)\n",
];

const file = (path: string, content: string | Uint8Array) => ({
  path,
  bytes: Uint8Array.from(Buffer.from(content)),
});

/** Each language's program, by its path. */
export const SOURCES: Record<string, string> = Object.fromEntries(
  readdirSync(FOLDER)
    .sort()
    .map((name) => [name.replace(/\.txt$/, ""), readFileSync(new URL(name, FOLDER), "utf8")]),
);

function submissions() {
  const programs = Object.entries(SOURCES);
  const python = SOURCES["queue.py"];
  const quoted = python.replaceAll('"""', "'''");
  return {
    ...Object.fromEntries(programs.map(([path, text]) => [path, [file(path, text)]])),
    all: programs.map(([path, text]) => file(path, text)),
    halves: programs.map(([path, text]) => file(path, text.slice(0, text.length / 2))),
    unnamed: programs.map(([, text], index) => file(`${index}.bin`, text)),
    edited: [file("queue.py", python.replaceAll("job", "task").replace(/\d/g, "9"))],
    windows: [file("queue.py", Buffer.from(`\ufeff${python.replaceAll("\n", "\r\n")}`, "utf16le"))],
    inString: [file("run.py", `exec("""${quoted}""")`)],
    inComment: [file("note.java", `/* ${SOURCES["Bank.java"].replace("*/", "")} */`)],
    binary: [file("a.py", `x = 1\0y = 2\x01${python}\x02z = 3`), file("b.png", "\x89PNG\0\x01a\0")],
    lockfiles: LOCKFILES.map((text, index) => file(`lock-${index}`, text)),
    tiny: [file("a.py", "print(1)")],
  };
}

export function frozenResults({ buildBackground, buildKit, createDetector }, { hashJson }) {
  const all = submissions();
  const names = Object.keys(all);
  const kit = buildKit({ revisions: [all["pool.go"]], libraries: [all["tree.rs"]] });
  const background = buildBackground([all.halves, all.all, all.edited].map((files) => ({ files })));
  const plain = createDetector();
  const printOf = (path: string, text: string) =>
    hashJson(plain.fingerprint([file(path, text)])).slice(0, 12);
  const comparisons = (detector) => {
    const prints = names.map((name) => detector.fingerprint(all[name]));
    const pairs = names.flatMap((a, inA) =>
      names.slice(inA).map((b, after) => {
        const { kind, score, containment, side } = detector.compare(
          prints[inA],
          prints[inA + after],
        );
        const figures = containment ? `${score} ${containment.aInB} ${containment.bInA}` : side;
        return [`${a} ${b}`, `${kind} ${figures}`];
      }),
    );
    return Object.fromEntries(pairs);
  };
  const mixed = Object.values(SOURCES).join("\n");
  const signed = (sign: string, count: number) => `${sign}a = f(b, 1) + c[2];\n`.repeat(count);
  return {
    fingerprints: Object.fromEntries(names.map((name) => [name, plain.fingerprint(all[name])])),
    byExtension: Object.fromEntries(
      EXTENSIONS.map((ending) => [ending, printOf(`a.${ending}`, mixed.replace(/^\s*/gm, "_ "))]),
    ),
    bySign: Object.fromEntries(
      SIGNS.map((sign) => [
        sign,
        hashJson(
          ["txt", "py", "js", "rs", "java", "go", "c"].flatMap((ending) =>
            [1, 2, 12].map((count) => printOf(`a.${ending}`, signed(sign, count))),
          ),
        ).slice(0, 12),
      ]),
    ),
    kit: hashJson(kit),
    background: hashJson(background),
    comparisons: comparisons(plain),
    underKitAndBackground: hashJson(comparisons(createDetector({ kit, background }))),
    withDeadCode: [8, 12, 20, 40].map((count) => {
      const code = functions("long", count).join("");
      const buried = code.replaceAll("\n    ", "\n    print([1, 2], end=3)\n    ");
      return plain.compare(
        ...[code, buried].map((text) => plain.fingerprint([file("a.py", text)])),
      );
    }),
    regions: plain.matchedRegions(all.all, all.edited),
  };
}

/** One instruction of a Dockerfile. */
export interface DockerfileInstruction {
  /** In upper case, such as `COPY`. */
  readonly keyword: string;
  /** All that follows the keyword, with continued lines joined. */
  readonly rest: string;
  /** The lines of its heredocs as written, each with the line that ends it. Absent if it has none. */
  readonly heredocs?: readonly string[];
}

/** A Dockerfile without its comments. */
export interface Dockerfile {
  /** The escape character: a backslash, unless a directive says otherwise. */
  readonly escape: string;
  readonly instructions: readonly DockerfileInstruction[];
}

/** Splits a Dockerfile into its instructions, as BuildKit does. */
export function parseDockerfile(text: string): Dockerfile {
  const lines = text.split(/\r?\n/);
  const escape = escapeOf(lines);
  const instructions: DockerfileInstruction[] = [];
  const unread = lines.values();
  const possibleEnds = new Set(lines.map((line) => line.trim()));
  let pending = "";
  function finish(): void {
    const line = pending.trim();
    const [keyword = ""] = line.split(/\s/, 1);
    const rest = line.slice(keyword.length).trim();
    const heredocs = heredocsOf(line)
      // What never ends is no heredoc, but something like `$((1 << 2))`.
      .filter(({ name }) => possibleEnds.has(name))
      .flatMap((heredoc) => readHeredoc(unread, heredoc));
    const instruction = { keyword: keyword.toUpperCase(), rest };
    if (keyword !== "")
      instructions.push({ ...instruction, ...(heredocs.length > 0 && { heredocs }) });
    pending = "";
  }

  for (const line of unread) {
    const content = line.trimEnd();
    if (content === "" || content.trimStart().startsWith("#")) continue;
    const continues = content.endsWith(escape);
    pending += continues ? content.slice(0, -1) : content;
    if (!continues) finish();
  }
  finish();
  return { escape, instructions };
}

interface Heredoc {
  readonly name: string;
  readonly stripsTabs: boolean;
}

/** A word of shell, with its quotes. Blanks after `<<` do not end it. */
const WORD = /(?:\d*<<-?[ \t]*)?(?:"(?:[^"\\]|\\.)*"?|'[^']*'?|\\.?|[^\s"'\\])+/g;

function heredocsOf(line: string): Heredoc[] {
  if (!line.includes("<<") || !/^(onbuild\s+)?(run|copy|add)\s/i.test(line)) return [];
  return (line.match(WORD) ?? []).flatMap((word) => {
    const [, dash, name] = /^\d*<<(-?)\s*([^<\s][^<]*)$/.exec(word) ?? [];
    return name ? [{ name: name.replace(/["'\\]/g, ""), stripsTabs: dash === "-" }] : [];
  });
}

function readHeredoc(unread: Iterable<string>, { name, stripsTabs }: Heredoc): string[] {
  const lines: string[] = [];
  for (const line of unread) {
    lines.push(line);
    if ((stripsTabs ? line.replace(/^\t+/, "") : line) === name) break;
  }
  return lines;
}

/** Directives count only at the very top of the file. */
function escapeOf(lines: readonly string[]): string {
  for (const line of lines) {
    const [, name, value] = /^#\s*(escape|syntax|check)\s*=\s*(\S+)/i.exec(line.trim()) ?? [];
    if (name === undefined) break;
    if (name.toLowerCase() === "escape" && value === "`") return value;
  }
  return "\\";
}

/** One instruction of a Dockerfile. */
export interface DockerfileInstruction {
  /** In upper case, such as `COPY`. */
  readonly keyword: string;
  /** All that follows the keyword, with continued lines joined. */
  readonly rest: string;
}

/** A Dockerfile without its comments. */
export interface Dockerfile {
  /** The escape character: a backslash, unless a directive says otherwise. */
  readonly escape: string;
  readonly instructions: readonly DockerfileInstruction[];
}

/** Splits a Dockerfile into its instructions, as Docker's classic builder does. */
export function parseDockerfile(text: string): Dockerfile {
  const lines = text.split(/\r?\n/);
  const escape = escapeOf(lines);
  const instructions: DockerfileInstruction[] = [];
  let pending = "";
  function finish(): void {
    const line = pending.trim();
    const [keyword = ""] = line.split(/\s/, 1);
    const rest = line.slice(keyword.length).trim();
    if (keyword !== "") instructions.push({ keyword: keyword.toUpperCase(), rest });
    pending = "";
  }

  for (const line of lines) {
    const content = line.trimEnd();
    if (content === "" || content.trimStart().startsWith("#")) continue;
    const continues = content.endsWith(escape);
    pending += continues ? content.slice(0, -1) : content;
    if (!continues) finish();
  }
  finish();
  return { escape, instructions };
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

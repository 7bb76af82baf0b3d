const NAMED = /^(?:(?:---|\+\+\+) (?="?[ab]\/)|(?:rename|copy) (?:from|to) )(.+?)\t?\r?$/gm;
// The only line that names an empty or a binary file.
const SAME_NAME = /^diff --git a\/(.+) b\/\1\r?$/gm;

/** The paths that a git diff from a trusted source touches, sorted. */
export function pathsInDiff(diff: string): string[] {
  const named = [...diff.matchAll(NAMED)].map(([line, name = ""]) =>
    /^[-+]/.test(line) ? unquote(name).slice("a/".length) : unquote(name),
  );
  const same = [...diff.matchAll(SAME_NAME)].map(([, name = ""]) => name);
  return [...new Set([...named, ...same])].sort();
}

// git quotes a name that is not plain ASCII, and writes its bytes in octal.
function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  const bytes = Buffer.from(name.slice(1, -1))
    .toString("latin1")
    .replace(/\\([0-7]{3}|.)/g, (_, escaped: string) =>
      escaped.length === 3 ? String.fromCharCode(parseInt(escaped, 8)) : escaped,
    );
  return Buffer.from(bytes, "latin1").toString();
}

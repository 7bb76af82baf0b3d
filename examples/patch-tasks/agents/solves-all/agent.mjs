// A script that knows the six example bugs. It edits the work tree and prints the diff.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const fixes = [
  {
    file: "slugify.mjs",
    wrong: 'lower.replace(/[^a-z0-9]/g, "-")',
    right: 'lower.match(/[a-z0-9]+/g)?.join("-") ?? ""',
  },
  { file: "ranges.mjs", wrong: "last[1] = end;", right: "last[1] = Math.max(last[1], end);" },
  {
    file: "cache.mjs",
    wrong: "  get(key) {\n",
    right: "  get(key) {\n    if (this.#entries.has(key)) this.set(key, this.#entries.get(key));\n",
  },
  {
    file: "bill.py",
    wrong: "[cents // people] * people",
    right: "[cents // people + (n < cents % people) for n in range(people)]",
  },
  {
    file: "versions.py",
    wrong: 'version.split(".")',
    right: '[int(part) for part in version.split(".")]',
  },
  {
    file: "durations.py",
    wrong:
      '    count, unit = re.match(r"(\\d+)(.)", text).groups()\n    return int(count) * UNITS[unit]',
    right: '    return sum(int(n) * UNITS[unit] for n, unit in re.findall(r"(\\d+)(.)", text))',
  },
];

for (const { file, wrong, right } of fixes.filter(({ file }) => existsSync(file))) {
  writeFileSync(file, readFileSync(file, "utf8").replace(wrong, right));
}
execFileSync("git", ["diff"], { stdio: "inherit" });

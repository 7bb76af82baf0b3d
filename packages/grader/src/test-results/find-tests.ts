import { groupBy } from "@tallyproof/core/internal";
import type { TestResult } from "./test-report.js";

/** Makes a function that finds the reported tests which an expected name stands for. */
export function testFinder(tests: readonly TestResult[]): (name: string) => readonly TestResult[] {
  const byName = groupBy(tests, ({ name }) => name);
  const aliased = tests.flatMap((test) => (test.aliases ?? []).map((alias) => ({ alias, test })));
  const byAlias = groupBy(aliased, ({ alias }) => alias);
  const byFunction = groupBy(tests, ({ name }) => withoutParameters(name));

  function find(name: string): readonly TestResult[] | undefined {
    const whole = byName.get(name) ?? byAlias.get(name)?.map(({ test }) => test);
    if (whole !== undefined) return whole;
    const fits = (test: TestResult): boolean =>
      sweBenchSpellings(test.name).some((spelt) =>
        isCutOff(name) ? spelt.startsWith(name) : spelt === name,
      );
    const found = byFunction.get(withoutParameters(name).replace(/\]$/, ""))?.filter(fits);
    return found?.length ? found : undefined;
  }
  return (name) => find(name) ?? find(junitName(name)) ?? [];
}

/** A test's name, and what SWE-bench's parsers make of its parameters. */
function sweBenchSpellings(name: string): string[] {
  const [word = name] = name.split(/\s/, 1);
  const closed = word.slice(0, word.lastIndexOf("]") + 1);
  return [
    name,
    word,
    // For pylint, requests and pydicom: up to the last bracket, and an absolute path's last part.
    closed.replace(/^([^[]*\[)\/(?![/])[^*]*\/(?=[^/*]*$)/, "$1/"),
    // For matplotlib.
    name.replaceAll("MouseButton.LEFT", "1").replaceAll("MouseButton.RIGHT", "3"),
    // For astropy, scikit-learn and Sphinx, which lose what looks like a colour code.
    name.replace(/\[\d+m/g, ""),
  ];
}

function withoutParameters(name: string): string {
  return name.split("[", 1)[0] ?? name;
}

// SWE-bench took its ids from logs, and cut each at its first space, even inside the brackets.
function isCutOff(name: string): boolean {
  return name.includes("[") && (!name.endsWith("]") || count(name, "[") > count(name, "]"));
}

function count(text: string, character: string): number {
  return text.split(character).length - 1;
}

/** What pytest's JUnit report calls the node id `dir/file.py::Class::test[parameters]`. */
function junitName(nodeId: string): string {
  const address = withoutParameters(nodeId);
  const [path = "", ...names] = address.split("::").filter((part) => part !== "()");
  const test = names.pop();
  if (test === undefined) return nodeId;
  const className = [path.replace(/\.py$/, "").replaceAll("/", "."), ...names].join(".");
  return `${className}::${test}${nodeId.slice(address.length)}`;
}

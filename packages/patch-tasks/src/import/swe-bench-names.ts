// SWE-bench's lists hold whatever its parsers took for a test's name.
import type { TestReportFormat } from "@tallyproof/grader/test-results";

/** What is known of a row's tests. */
export interface ListedTests {
  readonly repo: string;
  readonly format: TestReportFormat;
  readonly names: readonly string[];
  /** The files that the test patch changes. */
  readonly testFiles: readonly string[];
}

const topOf = (name: string): string => name.split(/\/|::/, 1)[0] ?? name;

/** Makes a function that gives the test which a listed name stands for, or none if it is invented. */
export function realNames(listed: ListedTests): (name: string) => string[] {
  const { repo, format, names, testFiles } = listed;
  if (format === "unittest") {
    // Output, or a test that printed no status, may have shared the line.
    return (name) => [/\.\.\. ?(test\w* \([\w.]+\))$/.exec(name)?.[1] ?? name];
  }
  if (format !== "pytest" && format !== "junit") return (name) => [name];

  // The tests of pytest and its plug-ins run suites in scratch folders, whose results are printed.
  const homes = new Set(["testing", ...testFiles.map(topOf)]);
  const isAtHome = (name: string): boolean => homes.has(topOf(name));
  const nests = repo.includes("pytest") && names.some(isAtHome);
  // Without a node id's "::" it is a progress mark such as "[100%]", or some other word of the log.
  return (name) => (name.includes("::") && (!nests || isAtHome(name)) ? [name] : []);
}

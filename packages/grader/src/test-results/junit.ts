import { isRecord, messageOf } from "@tallyproof/core/internal";
import * as xml from "fast-xml-parser";
import {
  cutOff,
  failedAsWhole,
  type TestReport,
  type TestResult,
  type TestStatus,
  unreadable,
} from "./test-report.js";

interface Element {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, unknown>>;
  readonly children: unknown;
}

const MAX_NESTING = 100;
// What Node's runner writes for every test, having no classes.
const NO_CLASS = "test";
/** What Surefire and Gradle call the failure of a class. */
const WHOLE_CLASS = ["", "classMethod", "executionError"];
const MAX_SUITES = 16;

/**
 * Reads JUnit XML. A test is named `classname::name`, or `suite > name` where the runner has no
 * classes. A suite that counts a failure which none of its tests has, fails them all.
 */
export function parseJunit(text: string): TestReport {
  if (/<!(DOCTYPE|ENTITY)/.test(text.slice(0, text.indexOf("<testsuite")))) {
    return unreadable("The report declares XML entities.");
  }
  const document = text.trim();
  // The parser alone would close the open tags of a cut-off report, and hide a failure.
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- its successor is one more package
  const validity = xml.XMLValidator.validate(document);
  if (validity !== true) {
    return document.startsWith("<") && !/<\/testsuites?>$/.test(document)
      ? cutOff([], "The XML ends with tags still open.")
      : unreadable(`The report is not XML: ${validity.err.msg}`);
  }
  const parser = new xml.XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    parseTagValue: false,
    trimValues: false,
    maxNestedTags: MAX_NESTING,
    // Decoded here instead, since the library caps their number and a long report has many.
    processEntities: false,
  });
  try {
    return { tests: testsIn(parser.parse(document), "") };
  } catch (error) {
    return unreadable(`The report cannot be read: ${messageOf(error)}`);
  }
}

function elementsOf(nodes: unknown): Element[] {
  if (!Array.isArray(nodes)) return [];
  return nodes.filter(isRecord).map(({ ":@": attributes, ...content }) => {
    const [tag = "", children] = Object.entries(content)[0] ?? [];
    return { tag, children, attributes: isRecord(attributes) ? attributes : {} };
  });
}

function testsIn(nodes: unknown, suites: string): TestResult[] {
  const elements = elementsOf(nodes);
  const failsWithGroup = groupFailures(elements);
  return elements.flatMap((element) => {
    if (element.tag === "testcase") {
      const test = [testOf(element, suites)];
      return failsWithGroup(element) ? failedAsWhole(test) : test;
    }
    if (element.tag !== "testsuite" && element.tag !== "testsuites") return [];
    const name = suites + attribute(element, "name");
    const tests = testsIn(element.children, element.tag === "testsuite" ? `${name} > ` : suites);
    // Some runners count failed assertions and not tests, so only none against some is compared.
    const counted = Number(attribute(element, "failures")) + Number(attribute(element, "errors"));
    const explains = ({ status }: TestResult): boolean => status.includes("fail");
    if (!hasFailure(element) && (!(counted > 0) || tests.some(explains))) return tests;
    return [...failedAsWhole(tests), { name: name || "testsuites", status: "failed" }];
  });
}

/** Runners write a failed hook, or a failed part of a test, as one more test of the same class. */
function groupFailures(elements: readonly Element[]): (test: Element) => boolean {
  const failed = new Set<string>();
  const holdsFailure = new Set<string>();
  for (const element of elements.filter((it) => it.tag === "testcase" && hasFailure(it))) {
    const [owner, name] = [attribute(element, "classname"), attribute(element, "name")];
    const isWhole = name === owner || WHOLE_CLASS.includes(name);
    failed.add(`${owner}::${isWhole ? "" : name}`);
    // Catch2's sections.
    if (/(^|\.)global$/.test(owner)) holdsFailure.add(`${owner}::${name.split("/", 1).join("")}`);
  }
  return (test) => {
    const [owner, name] = [attribute(test, "classname"), attribute(test, "name")];
    if (owner === "" || owner === NO_CLASS) return false;
    // Vitest's suites.
    const path = name.split(" > ", MAX_SUITES);
    const groups = path.map((_, depth) => `${owner}::${path.slice(0, depth).join(" > ")}`);
    return groups.some((group) => failed.has(group)) || holdsFailure.has(`${owner}::${name}`);
  };
}

function hasFailure({ children }: Element): boolean {
  return elementsOf(children).some(({ tag }) => tag === "failure" || tag === "error");
}

function testOf(element: Element, suites: string): TestResult {
  const name = attribute(element, "name");
  const className = attribute(element, "classname");
  const status = statusOf(element);
  if (className === "" || className === NO_CLASS) {
    return {
      name: suites + name,
      aliases: [name, `${className}::${name}`],
      status,
    };
  }
  return { name: `${className}::${name}`, aliases: [name, `${className}.${name}`], status };
}

function statusOf(element: Element): TestStatus {
  const skip = elementsOf(element.children).find(({ tag }) => tag === "skipped");
  const skipType = skip && attribute(skip, "type");
  if (hasFailure(element)) return skipType === "todo" ? "expected-failure" : "failed";
  // CTest calls a test skipped when its program was not built.
  const isUnrun = skip && attribute(element, "status") === "notrun";
  if (isUnrun && !/^(SKIP_|$)/.test(attribute(skip, "message"))) return "failed";
  if (skip) return skipType === "pytest.xfail" ? "expected-failure" : "skipped";
  return /^(notrun|disabled|skipped)$/.test(attribute(element, "status")) ? "skipped" : "passed";
}

function attribute({ attributes }: Element, name: string): string {
  const value = attributes[name];
  return typeof value === "string" ? value.replace(/&(#?\w+);/g, decodeEntity) : "";
}

const NAMED_ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

function decodeEntity(entity: string, name: string): string {
  if (!name.startsWith("#")) return new Map(Object.entries(NAMED_ENTITIES)).get(name) ?? entity;
  const code = Number(name.replace("#x", "0x").replace("#", ""));
  return code <= 0x10ffff ? String.fromCodePoint(code) : entity;
}

import type { SourceFile } from "@tallyproof/core";
import { textFile } from "../task/task.js";

const SCRIPT = `"""Runs unittest with the given arguments, and writes JUnit XML to the first of them."""
import os
import re
import sys
import unittest
from xml.etree import ElementTree as xml

report = sys.argv.pop(1)
suite = xml.Element("testsuite", name="unittest")


def record(test, tag=None, **attributes):
    owner, _, name = getattr(test, "test_case", test).id().rpartition(".")
    case = xml.SubElement(suite, "testcase", classname=owner, name=name)
    if tag:
        xml.SubElement(case, tag, attributes)


class Result(unittest.TextTestResult):
    def addSuccess(self, test):
        super().addSuccess(test)
        record(test)

    def stopTestRun(self):
        for test, _ in self.failures + self.errors:
            record(test, "failure")
            # A class or module that fails as a whole fails its tests.
            whole = re.fullmatch(r"tearDown(?:Class|Module) \\((.+)\\)", test.id())
            for case in suite if whole else []:
                if (case.get("classname") + ".").startswith(whole.group(1) + "."):
                    xml.SubElement(case, "failure")
        for test in self.unexpectedSuccesses:
            record(test, "failure")
        for test, _ in self.skipped:
            record(test, "skipped")
        for test, _ in self.expectedFailures:
            record(test, "skipped", type="pytest.xfail")
        xml.ElementTree(suite).write(report, encoding="utf-8")


class Runner(unittest.TextTestRunner):
    resultclass = Result


# Only now, so that nothing in the work tree can stand in for the modules above.
sys.path.insert(0, os.getcwd())
unittest.main(module=None, testRunner=Runner, verbosity=2)
`;

/** Python's unittest writes no report file, and a log is easier to forge. This gives it one. */
export function unittestJunit(): SourceFile {
  return textFile("unittest_junit.py", SCRIPT);
}

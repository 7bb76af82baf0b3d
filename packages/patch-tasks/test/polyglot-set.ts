import type { Tree } from "./patch-kit.js";

type Roles = Record<"solution" | "test" | "example", string[]>;

function exercise(language: string, files: Roles, tree: Record<string, string>): Tree {
  const all = {
    ".docs/instructions.md": "# Instructions\n\nDouble a number.\n",
    ".docs/instructions.append.md": "Zero is a number too.\n",
    ".meta/config.json": JSON.stringify({ files }),
    ...tree,
  };
  const folder = `${language}/exercises/practice/double-it`;
  return Object.fromEntries(Object.entries(all).map(([path, text]) => [`${folder}/${path}`, text]));
}

const python = exercise(
  "python",
  { solution: ["double_it.py"], test: ["double_it_test.py"], example: [".meta/example.py"] },
  {
    "double_it.py": "def double(n):\n    return n\n",
    ".meta/example.py": "def double(n):\n    return 2 * n\n",
    ".approaches/sum/snippet.txt": "n + n",
    "double_it_test.py": `import unittest
from double_it import double

class DoubleTest(unittest.TestCase):
    def test_zero(self):
        self.assertEqual(double(0), 0)

    def test_others(self):
        for n in (1, 2):
            with self.subTest(n=n):
                self.assertEqual(double(n), n + n)
`,
  },
);

const javascript = exercise(
  "javascript",
  { solution: ["double-it.js"], test: ["double-it.spec.js"], example: [".meta/proof.ci.js"] },
  {
    "package.json": '{ "devDependencies": { "jest": "^29" } }',
    "double-it.js": "exports.double = (n) => n;\n",
    ".meta/proof.ci.js": "exports.double = (n) => 2 * n;\n",
    "double-it.spec.js": `const { double } = require('./double-it');
describe('double', () => {
  test('zero', () => expect(double(0)).toBe(0));
  xit('one\\'s double', () => expect(double(1)).toBe(2));
  xtest(\`\${2} too\`, () => expect(double(2)).toBe(4));
  test.skip('too slow', () => {});
  // xtest('withdrawn', () => {});
});
`,
  },
);

const go = exercise(
  "go",
  { solution: ["double_it.go"], test: ["double_it_test.go"], example: [".meta/example.go"] },
  {
    "go.mod": "module double\n\ngo 1.18\n",
    "double_it.go": 'package double\n\nfunc Double(n int) int { panic("to do") }\n',
    ".meta/example.go": "package double\n\nfunc Double(n int) int { return 2 * n }\n",
    "cases_test.go": "package double\n\nvar cases = map[int]int{0: 0, 2: 4}\n",
    "double_it_test.go": `package double

import "testing"

func TestDouble(t *testing.T) {
	for n, want := range cases {
		t.Run("case", func(t *testing.T) {
			if Double(n) != want {
				t.Fail()
			}
		})
	}
}

func BenchmarkDouble(b *testing.B) {}
`,
  },
);

const rust = exercise(
  "rust",
  {
    solution: ["src/lib.rs", "Cargo.toml"],
    test: ["tests/double-it.rs"],
    example: [".meta/example.rs"],
  },
  {
    "Cargo.toml": '[package]\nname = "double_it"\nversion = "1.0.0"\nedition = "2021"\n',
    "src/lib.rs": "pub fn double(_: u32) -> u32 { todo!() }\n",
    ".meta/example.rs": "pub fn double(n: u32) -> u32 { 2 * n }\n",
    "tests/double-it.rs": `#[test]
fn zero() { assert_eq!(double_it::double(0), 0); }

mod more {
    #[test]
    #[ignore]
    fn two() { assert_eq!(double_it::double(2), 4); }
}
`,
  },
);

const java = exercise(
  "java",
  {
    solution: ["src/main/java/Doubler.java"],
    test: ["src/test/java/DoublerTest.java"],
    example: [".meta/src/reference/java/Doubler.java"],
  },
  {
    "build.gradle": 'plugins { id "java" }\n',
    "src/main/java/Doubler.java": "class Doubler { static int of(int n) { return n; } }\n",
    ".meta/src/reference/java/Doubler.java":
      "class Doubler { static int of(int n) { return Factor.TWO * n; } }\n",
    ".meta/src/reference/java/Factor.java": "class Factor { static final int TWO = 2; }\n",
    "src/test/java/DoublerTest.java": `import org.junit.jupiter.api.*;

public class DoublerTest {
    @Test
    public void zero() { Assertions.assertEquals(0, Doubler.of(0)); }

    @Disabled("Remove to run test (later)")
    @Test
    @DisplayName("two {and} \\"two\\"")
    public void two() { Assertions.assertEquals(4, Doubler.of(2)); }
}
`,
  },
);

const cpp = exercise(
  "cpp",
  {
    solution: ["double_it.cpp", "double_it.h"],
    test: ["double_it_test.cpp"],
    example: [".meta/example.cpp", ".meta/example.h"],
  },
  {
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.5.1)
get_filename_component(exercise \${CMAKE_CURRENT_SOURCE_DIR} NAME)
project(\${exercise} CXX)
add_executable(\${exercise} double_it_test.cpp double_it.cpp test/tests-main.cpp)
if(\${EXERCISM_RUN_ALL_TESTS})
  target_compile_definitions(\${exercise} PRIVATE EXERCISM_RUN_ALL_TESTS)
endif()
`,
    "double_it.cpp": "",
    "double_it.h": "",
    ".meta/example.cpp": "int twice(int n) { return 2 * n; }\n",
    ".meta/example.h": "int twice(int n);\n",
    "test/tests-main.cpp": "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n",
    "double_it_test.cpp": `#include <catch2/catch.hpp>
#include "double_it.h"

TEST_CASE("zero") { REQUIRE(twice(0) == 0); }

#if defined(EXERCISM_RUN_ALL_TESTS)
TEST_CASE("two & two", "[tag]") { REQUIRE(twice(2) == 4); }
TEST_CASE("parts") { SECTION("one") { REQUIRE(twice(1) == 2); } }
#endif
`,
  },
);

/** One exercise of our own in each language, laid out as in the polyglot set. */
export const polyglotSet = { cpp, go, java, javascript, python, rust };

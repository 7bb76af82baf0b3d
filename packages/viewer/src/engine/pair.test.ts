import { createTarGzip } from "nanotar";
import { expect, test } from "vitest";
import { folder, loose, opened } from "../../test/engine.js";
import { file, program } from "../../test/samples.js";

const kit = file("kit.js", program("kit", 200));

test("two dropped folders are compared, and the starter kit's code stops counting", async () => {
  const own = (author) =>
    folder(author, [kit, file("own.js", program(author)), file("package.json", {})]);
  const { engine, holdings } = await opened([own("alice"), own("bob")]);
  expect(holdings.latest).toBe("compare");
  expect((await engine.pair()).similarity).toBeGreaterThan(0.7);
  engine.place("starter", folder("starter", [kit]));
  const pair = await engine.pair();
  expect(pair.similarity).toBeLessThan(0.3);
  expect(pair.a.leftOut).toEqual([{ path: "kit.js", reason: "starter-kit" }]);
});

test("an archive is unpacked, without node_modules, and regions point into its files", async () => {
  const code = program("alice");
  const bytes = await createTarGzip([
    { name: "src/main.js", data: `// Mine.\n\n${code}` },
    { name: "node_modules/x/index.js", data: program("x") },
  ]);
  const { engine } = await opened(loose(file("main.js", code), { path: "bob.tar.gz", bytes }));
  const { b, regions, similarity } = await engine.pair();
  expect([[...b.texts.keys()], similarity]).toEqual([["src/main.js"], 1]);
  expect(regions[0].b.startLine - regions[0].a.startLine).toBe(2);
});

test("a file that is an archive only by its name is refused as that", async () => {
  await expect(opened(loose(kit, file("bob.tar.gz", "404 Not Found")))).rejects.toThrow(
    "bob.tar.gz is not a .tar.gz",
  );
});

test("an empty folder is refused by name", async () => {
  const { engine } = await opened([folder("alice", [kit]), folder("bob", [])]);
  await expect(engine.pair()).rejects.toThrow("bob holds no files");
});

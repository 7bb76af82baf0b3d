// Bundles the page into src/page.generated.json, which the library imports. It needs no other
// build and runs at install, so that tests, the linter and editors work on a fresh checkout.
import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const libraryFolders = new Set();

/** The package has no side effects, but this module of the page is nothing else. */
const keepNoEval = {
  name: "keep-no-eval",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/no-eval\.js$/ }, () => ({
      path: here("src/no-eval.ts"),
      sideEffects: true,
    })),
};

async function bundle(entry, define = {}) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: here("."),
    metafile: true,
    entryPoints: [here(entry)],
    tsconfig: here("tsconfig.sources.json"),
    bundle: true,
    minify: true,
    write: false,
    target: "es2023",
    define,
    plugins: [keepNoEval],
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  for (const [input, { bytesInOutput }] of Object.entries(inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder && bytesInOutput > 0) libraryFolders.add(folder);
  }
  return outputFiles[0].text;
}

/** The page is passed around alone, so it carries the licence of each library in it. */
async function licenceOf(folder) {
  const { name, license } = JSON.parse(await readFile(here(`${folder}/package.json`), "utf8"));
  const file = (await readdir(here(folder))).find((each) => /^licen[cs]e/i.test(each));
  const readme = async () =>
    /^Copyright[^]*/m.exec(await readFile(here(`${folder}/README.md`), "utf8"))?.[0] ?? "";
  const text = file ? await readFile(here(`${folder}/${file}`), "utf8") : await readme();
  return `${name} (${license})\n\n${text.trim().replace(/--+/g, "-")}`;
}

const allowed = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const worker = await bundle("src/engine/worker.ts");
const app = await bundle("src/ui/main.tsx", { WORKER_SOURCE: JSON.stringify(worker) });
// Inside a script element, "<!--" changes how HTML finds the end. It occurs only in strings.
const script = app.replaceAll("<!--", "\\x3C!--");
const style = await bundle("src/styles/index.css");
const licences = new Set(await Promise.all([...libraryFolders].sort().map(licenceOf)));
const policy = [
  "default-src 'none'",
  `script-src ${allowed(script)}`,
  `style-src ${allowed(style)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
];

const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>tallyproof</title>
<style>${style}</style>
</head>
<body>
<noscript>This page recomputes scores in your browser, which takes JavaScript.</noscript>
<div id="app"></div>
<script type="module">${script}</script>
<!--
${[...licences].join("\n\n\n")}
-->
</body>
</html>
`;
await writeFile(here("src/page.generated.json"), JSON.stringify({ html }));

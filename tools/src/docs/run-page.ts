import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, open, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { listPackages, ROOT } from "../repository.js";
import { checkedModule } from "./checked-module.js";
import { type Block, type Page, runnableBlocks } from "./pages.js";

const TIME_LIMIT_MS = 450_000;

/** Lays out what a reader has: the built packages, the command, and `work/examples`. */
async function furnish(home: string): Promise<void> {
  const links: (readonly [path: string, target: string])[] = [
    ["bin/tallyproof", join(ROOT, "packages/cli/bin/tallyproof.js")],
    ["work/examples", join(ROOT, "examples")],
    ["node_modules/zod", join(ROOT, "tools/node_modules/zod")],
    ...listPackages().map(
      ({ manifest, folder }) => [`node_modules/${manifest.name}`, folder] as const,
    ),
  ];
  for (const [path, target] of links) {
    await mkdir(dirname(join(home, path)), { recursive: true });
    await symlink(target, join(home, path));
  }
}

async function shellLines(block: Block, home: string): Promise<string> {
  const mark = `echo ${block.line} > "$DOCS_HOME/line"`;
  if (block.language === "sh") return `${mark}\n${block.code}`;
  await writeFile(join(home, `${block.line}.mjs`), checkedModule(block.code));
  return `${mark}\n(cd "$DOCS_HOME/work" && node "$DOCS_HOME/${block.line}.mjs")`;
}

async function runScript(home: string): Promise<boolean> {
  const log = await open(join(home, "log"), "w");
  const shell = spawn("bash", ["-euo", "pipefail", join(home, "page.sh")], {
    cwd: join(home, "work"),
    stdio: ["ignore", log.fd, log.fd],
    timeout: TIME_LIMIT_MS,
    env: {
      ...process.env,
      DOCS_HOME: home,
      PATH: `${join(home, "bin")}${delimiter}${process.env.PATH ?? ""}`,
      // A block that needs Docker must fail on every machine, not just those without an engine.
      DOCKER_HOST: `unix://${home}/no-engine.sock`,
    },
  });
  await once(shell, "exit").finally(() => log.close());
  return shell.exitCode === 0;
}

/**
 * Runs a page's blocks from top to bottom in one shell, in a scratch folder.
 *
 * @throws at the first block that fails, with its line and the end of the output.
 */
export async function runPage(page: Page): Promise<void> {
  const home = await mkdtemp(join(tmpdir(), "tallyproof-docs-"));
  try {
    await furnish(home);
    const script = await Promise.all(runnableBlocks(page).map((block) => shellLines(block, home)));
    await writeFile(join(home, "page.sh"), `${script.join("\n")}\n`);
    if (await runScript(home)) return;
    const line = (await readFile(join(home, "line"), "utf8")).trim();
    const log = await readFile(join(home, "log"), "utf8");
    throw new Error(`The block at ${page.path}:${line} failed:\n${log.slice(-1500)}`);
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}

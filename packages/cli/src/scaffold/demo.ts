import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sha256 } from "@tallyproof/core";
import { newKeyFile } from "@tallyproof/validator";
import { runAudit } from "../audit/run-audit.js";
import type { Context, Result } from "../command.js";
import { CONFIG_FILE } from "../project/config.js";
import { openProject } from "../project/project.js";
import { readNamedSource, readResults } from "../report/content.js";
import { writePage } from "../report/write-page.js";
import { keepRound } from "../round/keep-round.js";
import type { WorkFlags } from "../round/workplace.js";
import { paragraphs } from "../terminal/text.js";
import { auditView } from "../views/audit.js";
import { roundView } from "../views/ledger.js";
import { bundledMiner, disguisedCopy } from "./miners.js";
import { scaffold } from "./scaffold.js";

/** Anyone can derive these keys. They are fixed so that a demo resumes, and repeats exactly. */
const demoKeyFile = (name: string): string =>
  newKeyFile(Buffer.from(sha256(`demo ${name}`), "hex"));

/** The ledger in a page, with the champion and the copycat side by side. */
async function writeReport(folder: string, home: string): Promise<string> {
  const submission = async (place: number, name: string) => ({
    ...(await readNamedSource(join(home, "submissions", `${place}-${name}`))),
    name,
  });
  const compare = {
    a: await submission(1, "champion"),
    b: await submission(3, "copycat"),
    starters: [await readNamedSource(join(home, "starter"))],
  };
  const content = { ...(await readResults([folder])), compare };
  return (await writePage(join(folder, "report.html"), content)).file;
}

/** Scores the bundled miners into the ledger in `folder`, audits it, and writes its report. */
export async function runDemo(folder: string, flags: WorkFlags, context: Context): Promise<Result> {
  const champion = await bundledMiner("champion");
  const miners = [
    champion,
    await bundledMiner("challenger"),
    disguisedCopy(champion, "copycat"),
    await bundledMiner("cheat"),
    await bundledMiner("crasher"),
  ];
  const home = await mkdtemp(join(tmpdir(), "tallyproof-demo-project-"));
  try {
    await scaffold(home, { subnet: { name: "demo", netuid: 1 }, miners, keyFile: demoKeyFile });
    const round = await keepRound(
      await openProject(join(home, CONFIG_FILE)),
      folder,
      flags,
      context,
    );
    const known = { head: round.head, private: join(home, "private") };
    const { report: audit } = await runAudit({ location: folder, ...known }, context);
    const report = await writeReport(folder, home);
    const where = `The ledger is in ${folder}\nTo see it in a browser, open ${report}`;
    return {
      json: { ...round, folder, report, audit },
      text: () => paragraphs(roundView(round), auditView(audit), where),
      failed: audit.verdict !== "verified",
    };
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}

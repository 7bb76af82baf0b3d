import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { openLedgerFolder } from "@tallyproof/validator";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../cli/test/run-command.js";
import { entering, keep } from "../../../validator/test/hosted-subnet.js";
import { audited, dataOf, folder, opened } from "../../test/engine.js";
import { viewerPage } from "../page.js";
import { auditVerdict } from "../ui/ledger/audit-verdict.js";
import { Engine } from "./engine.js";

test("a ledger of many segments opens on its latest round, from its folder and from a page", async () => {
  const root = scratchFolder();
  await keep(root, entering("first", 0.5), 3000);
  await keep(root, entering("second", 0.6), 3000);
  const state = await keep(root, entering("third", 0.9), 1_000_000);
  const files = readdirSync(join(root, "public"), { recursive: true })
    .filter((path) => statSync(join(root, "public", path)).isFile())
    .map((path) => ({ path, bytes: readFileSync(join(root, "public", path)) }));
  const dropped = await opened([folder("public", files)]);
  const page = new Engine();
  const ledgerFolder = await openLedgerFolder(join(root, "public"));
  const { board } = await page.openEmbedded(dataOf(await viewerPage({ ledgerFolder })));

  expect(board).toMatchObject({
    head: state.head,
    takenOnTrust: expect.any(Number),
    summary: { round: 3 },
  });
  expect(structuredClone(dropped.holdings.board)).toEqual({
    ...board,
    file: "public/ledger.jsonl",
    isExcerpt: false,
  });
  const [oldest] = state.scores.keys();
  for (const engine of [dropped.engine, page]) {
    const { report } = await audited(engine);
    expect(report.problems).toEqual([]);
    expect(auditVerdict(report).message).toContain(
      `${board.takenOnTrust} records up to the keeper's checkpoint`,
    );
    expect((await engine.ledgerRun(oldest)).claims).toHaveLength(1);
  }

  const helpers = {
    lanes: 1,
    check: async () => ({ status: "right" }),
    onChecked() {},
    whole: true,
  };
  const { report } = await dropped.engine.audit(helpers);
  expect(report).toMatchObject({ verdict: "verified", checked: { records: state.length } });
});

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { scoreRun } from "@tallyproof/composite";
import { generateDataset, packFormat, publicPack } from "@tallyproof/dataset-generator";
import { assetFormat, harnessRules, latestPolicy, objectPath } from "@tallyproof/ledger";
import { honestResponder, simulateRun } from "@tallyproof/study";
import { harnessChallenge, openFolderStore, revealAsset } from "@tallyproof/validator";
import { expect, onTestFinished, test } from "vitest";
import { key, toyChallenge, toySubnet } from "../../../../packages/validator/test/toy-subnet.js";
import { audited, dataOf, opened } from "../../../../packages/viewer/test/engine.js";
import { scratchFolder, tallyproof } from "../../../test/programs.js";
import { packSolver } from "./solver.js";

const home = scratchFolder();
const folder = join(home, "public");
const second = packFormat.parse(
  readFileSync(new URL("../fixtures/second-pack.json", import.meta.url)),
);

/** Plants a marker in the pack's name, and in every code that a run asks for. */
function marked(pack, marker: string) {
  const questions = pack.records.questions.map((text) => `${text} (${marker})`);
  return { ...pack, name: marker, records: { ...pack.records, questions } };
}

const sealed = (content) => ({
  assets: { pack: { content, sealedUntil: "2100-01-01T00:00:00Z" } },
});

function publicFiles() {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name)))
    .map((bytes) => (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes))
    .join("\n");
}

/** All that a miner can see: the folder, and what the commands say of it. */
async function minersView(miner: string): Promise<string> {
  const show = await tallyproof(home, "ledger", "show", folder, "--json");
  const explain = await tallyproof(home, "explain", folder, "--miner", key(miner).address);
  return publicFiles() + show + explain;
}

async function inViewer() {
  await tallyproof(home, "report", folder, "--out", "page.html");
  const { results } = JSON.parse(dataOf(readFileSync(join(home, "page.html"), "utf8")));
  const { engine } = await opened([{ name: "page", files: results }]);
  const { report, statuses } = await audited(engine);
  return { verdict: report.verdict, statuses: [...statuses.values()] };
}

test("a parser of the first season's pack does not take the crown in the second", async () => {
  // Each miner's program is a responder here, which sees the cases as a harness does.
  const responders = [honestResponder(0.9)];
  const challenge = {
    ...harnessChallenge(),
    build: toyChallenge.build,
    async run(job) {
      const [which] = JSON.parse(job.files.find(({ path }) => path === "skill").bytes.toString());
      return simulateRun(harnessRules().dataset(job), responders[which]);
    },
  };
  const params = { size: "medium", validators: 1, compareBehaviour: false, model: null };
  const store = await openFolderStore({
    publicFolder: folder,
    privateFolder: join(home, "private"),
  });
  onTestFinished(() => store.close());
  const first = sealed(marked(publicPack(), "spring-marker"));
  const toy = await toySubnet({ store, challenge, params, validators: ["v1"], ...first });
  const inUse = () => latestPolicy(toy.state).challenge.assets.pack.hash;
  const verify = async () => JSON.parse(await tallyproof(home, "verify", folder, "--json"));

  const spring = inUse();
  await toy.enter("reader", 0);
  await toy.round();
  expect(await minersView("reader")).not.toContain("spring-marker");
  expect(await verify()).toMatchObject({ verdict: "sealed", checked: { scores: 0 } });

  await toy.adopt(sealed(marked(second, "summer-marker")));
  const summer = inUse();
  await toy.round();
  await revealAsset(toy.keeper, key("owner"), spring);
  const stored = await store.public.read(objectPath(spring));
  const pack = packFormat.validate(
    assetFormat.parse(stored[0] === 0x1f ? gunzipSync(stored) : stored).content,
  );
  responders.push(packSolver([pack]));
  await toy.enter("parser", 1);
  await toy.round();

  const lastSeason = generateDataset({ seed: "1", size: "medium", generatorVersion: 3, pack });
  const wouldHaveScored = scoreRun(lastSeason, simulateRun(lastSeason, responders[1])).composite;
  expect(wouldHaveScored).toBeGreaterThan(toy.each("score").reader * 1.05);
  expect(toy.each("score").parser).toBeLessThan(0.55);
  expect(toy.each("reason").reader).toBe("champion");
  const seen = await minersView("parser");
  expect([seen.includes("spring-marker"), seen.includes("summer-marker")]).toEqual([true, false]);
  expect(await verify()).toMatchObject({ verdict: "sealed", checked: { scores: 1 } });
  expect(await inViewer()).toMatchObject({ verdict: "sealed" });

  await toy.adopt({ assets: {} });
  await revealAsset(toy.keeper, key("owner"), summer);
  expect(await verify()).toMatchObject({ verdict: "verified", checked: { scores: 3 } });
  expect(await inViewer()).toEqual({ verdict: "verified", statuses: ["holds", "holds", "holds"] });
});

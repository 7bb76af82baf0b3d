import { scoreRun } from "@tallyproof/composite";
import { yumaEpoch } from "@tallyproof/consensus";
import {
  type Dataset,
  encodeText,
  exp,
  formatTime,
  hashJson,
  log,
  log1p,
  parseTime,
  pow,
  randomStream,
  type Transcript,
} from "@tallyproof/core";
import { HOUR } from "@tallyproof/core/internal";
import { generateDataset, GENERATOR_VERSIONS } from "@tallyproof/dataset-generator";
import {
  type Entry,
  MECHANISM_NAMES,
  mechanismFromConfig,
  weightsPayload,
} from "@tallyproof/incentive";
import { auditLedger, harnessRules, objectPath, weighLedger } from "@tallyproof/ledger";
import {
  compareShortTexts,
  createDetector,
  NEWEST_ALGORITHM_VERSION,
} from "@tallyproof/similarity";
import { builtInCheats, honestResponder, simulateRun } from "@tallyproof/study";

/** What every engine is given. Each computes all the rest itself. */
export interface CorpusInput {
  /** The text of some programs. */
  readonly sources: readonly string[];
  /** Each of them as base64 of gzip. */
  readonly gzipped: readonly string[];
  /** The files of a ledger's public folder, by path. */
  readonly ledger: Readonly<Record<string, string>>;
}

/** Which versions of each rule to compute with. */
export interface CorpusVersions {
  readonly generators: readonly (typeof GENERATOR_VERSIONS)[number][];
  readonly mechanisms: readonly (typeof MECHANISM_NAMES)[number][];
  readonly cheats: readonly string[];
}

/** Where case folding, normalising, sorting or Unicode's version could make engines disagree. */
const AWKWARD = [
  "İstanbul ıI",
  "Straße STRASSE ẞ",
  "ΟΔΥΣΣΕΥΣ ς",
  "café cafe\u0301 Åå Ää Zz",
  "ﬁ １２３ ½ ²",
  "東京、大阪。",
  "٣٤ שלום",
  "👩‍👩‍👧 𝐁𝐨𝐥𝐝",
  "“it’s”\u00a0—\u200b€1.200,50",
  "\u{1C89}\u{A7CB}\u{10D50}\u{1CCD6}",
];

const times = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

function maths(): unknown {
  const random = randomStream("corpus", "maths");
  return times(5000, () => {
    const x = random.next() * 40 + 1e-9;
    return [exp(x - 20), log(x), log1p(x / 1e4), pow(x, random.next() * 6 - 3), random.normal()];
  });
}

function datasets({ generators }: CorpusVersions): Dataset[] {
  return generators.flatMap((generatorVersion) => [
    generateDataset({ seed: "18446744073709551615", size: "full", generatorVersion }),
    generateDataset({ seed: "種İß🌱", size: "small", generatorVersion }),
  ]);
}

/** The same answers with awkward text around them, and half of them in capitals. */
function withAwkwardText(transcript: Transcript): Transcript {
  const random = randomStream(transcript.seed, "awkward");
  const cases = transcript.cases.map((record) => {
    const said = record.response?.text ?? "";
    const body = random.chance(0.5) ? said.toUpperCase() : said;
    const text = `${random.pick(AWKWARD)} ${body}${random.pick(AWKWARD)}`;
    return { ...record, response: { text } };
  });
  return { ...transcript, cases };
}

function reports(dataset: Dataset, versions: CorpusVersions): unknown {
  const honest = simulateRun(dataset, honestResponder(0.8));
  const cheats = builtInCheats().filter(
    ({ name }) => dataset.size === "small" && versions.cheats.includes(name),
  );
  return [
    honest,
    withAwkwardText(honest),
    ...cheats.map((cheat) => simulateRun(dataset, cheat)),
  ].map((transcript) => scoreRun(dataset, transcript));
}

function similarity(sources: readonly string[]): unknown {
  const detector = createDetector();
  const disguised = sources.map(
    (text) => `${text.replaceAll("text", "İçerik_文")}\nconst é = "${AWKWARD.join(" ")}";`,
  );
  const fingerprints = [...sources, ...disguised].map((text) =>
    detector.fingerprint([{ path: "ajan-ı.ts", bytes: encodeText(text) }]),
  );
  return {
    fingerprints,
    pairs: fingerprints.map((a) => fingerprints.map((b) => detector.compare(a, b))),
    texts: AWKWARD.map((a) => AWKWARD.map((b) => compareShortTexts(a + b, b.toUpperCase()))),
  };
}

/** The newest algorithm, on programs that are encoded, escaped, damaged or short. */
function hiddenCopies({ sources, gzipped }: CorpusInput): unknown {
  const detector = createDetector({ algorithmVersion: NEWEST_ALGORITHM_VERSION });
  const texts = [
    ...sources.flatMap((text) => [
      text.slice(0, 1500),
      `run(${JSON.stringify(AWKWARD.join() + text)})`,
    ]),
    ...gzipped.flatMap((text) => [
      `run("${text}")`,
      `run("${text.slice(0, 900)}${text.slice(901)}")`,
    ]),
    JSON.stringify({ cells: sources.map((source) => ({ cell_type: "code", source })) }),
  ];
  const prints = texts.map((text) =>
    detector.fingerprint([{ path: "a.js", bytes: encodeText(text) }]),
  );
  return { prints, pairs: prints.map((a) => prints.map((b) => detector.compare(a, b))) };
}

function weights({ mechanisms }: CorpusVersions): unknown {
  const random = randomStream("corpus", "weights");
  // The entries span a change to summer time in most zones that have one.
  const start = parseTime("2026-03-20T23:30:00+05:45");
  const entries = times(60, (index): Entry => ({
    id: `entry-${index}`,
    hotkey: random.pick(AWKWARD),
    score: 0.3 + index / 150 + random.next() / 5,
    error: random.next() / 50,
    cost: random.next(),
    similarity: random.next() / 2,
    size: "full",
    firstSeen: formatTime(start + index * 7 * HOUR),
  }));
  return mechanisms.map((mechanism) => {
    const weighing = mechanismFromConfig({ mechanism }).weigh(entries);
    // Warnings are advice, which may grow.
    return [
      { ...weighing, warnings: [] },
      weightsPayload(weighing.weights, { netuid: 1, hotkeys: AWKWARD }),
    ];
  });
}

function yuma(): unknown {
  const random = randomStream("corpus", "yuma");
  const row = (): [number, number][] => times(24, (miner) => [8 + miner, random.int(0, 65535)]);
  return times(4, (variant) => {
    const params = { yuma3: variant >= 2, liquidAlpha: variant % 2 === 1 };
    const alphaStake = times(32, (uid) => (uid < 8 ? random.int(1, 1e9) : 0));
    let before: ReturnType<typeof yumaEpoch> | undefined;
    return times(5, () => {
      const weights = times(32, (uid) => (uid < 8 ? row() : []));
      const carried = { bonds: before?.bonds, previousConsensus: before?.consensus };
      return (before = yumaEpoch({ alphaStake, weights, params, emission: 1e9, ...carried }));
    });
  });
}

async function audit(files: CorpusInput["ledger"]): Promise<unknown> {
  const { report, state } = await auditLedger({
    ledger: files["ledger.jsonl"] ?? "",
    challenges: [harnessRules()],
    readObject(hash) {
      const text = files[objectPath(hash)];
      return Promise.resolve(text === undefined ? undefined : encodeText(text));
    },
  });
  if (report.verdict !== "verified") throw new Error(`The audit says ${JSON.stringify(report)}`);
  return { report, weighing: weighLedger(state).weighing };
}

/** One hash for each kind of result that needs no ledger. */
export function resultHashes(
  sources: readonly string[],
  versions: CorpusVersions,
): Record<string, string> {
  const generated = datasets(versions);
  return {
    maths: hashJson(maths()),
    datasets: hashJson(generated),
    reports: hashJson(generated.map((dataset) => reports(dataset, versions))),
    similarity: hashJson(similarity(sources)),
    weights: hashJson(weights(versions)),
    yuma: hashJson(yuma()),
  };
}

/** One hash for each kind of result, under every version there is. */
export async function corpusHashes(input: CorpusInput): Promise<Record<string, string>> {
  const versions = {
    generators: GENERATOR_VERSIONS,
    mechanisms: MECHANISM_NAMES,
    cheats: builtInCheats().map(({ name }) => name),
  };
  return {
    ...resultHashes(input.sources, versions),
    hiddenCopies: hashJson(hiddenCopies(input)),
    audit: hashJson(await audit(input.ledger)),
  };
}

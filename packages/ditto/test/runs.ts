import { sha256 } from "@tallyproof/core";
import { readDittoRun } from "../src/index.js";

// An invented run in Ditto's formats. Under this seed the needle of t2 is the second figure; as
// JSON.parse rounds the seed, it would be the first.
export const SEED = "4120583927461038340";

const search = { name: "search_web", args: { queries: ["Thal ledger"] } };

function record(caseId: string, response: object, observed: object[] = []) {
  return { case_id: caseId, response, observed, execution: { terminal_outcome: "success" } };
}

function withSeed(file: object, seed: string): string {
  return `{"seed":${seed},${JSON.stringify(file).slice(1)}`;
}

export function dittoFiles(version: number, seed = SEED) {
  const artifact = withSeed(
    {
      bench_version: version,
      tool_cases: [
        { id: "t1", category: "web_search", expected_tools: [{ name: "search_web" }] },
        { id: "t2", category: "web_result_usage", expected_tools: [{ name: "search_web" }] },
      ],
      memory_cases: [
        { id: "m1", question: "Where do I live?", expected_answer: "Ghent", run_after_wave: 1 },
        { id: "m2", question: "How many guests?", expected_answer: "25", answer_kind: "number" },
      ],
      tool_fixtures: [{ case_id: "t2", needle: "Duvos is at 76,819, and Thal at 93,655" }],
    },
    seed,
  );
  const cases = [
    record("m1", { final_text: "You live in Ghent.", latency_ms: 30 }),
    record("m2", { final_text: "Twenty-five.", latency_ms: 41 }),
    record("t1", { final_text: "Done.", tool_calls: [search], latency_ms: 10 }),
    record("t2", { final_text: "It is 93,655 now.", latency_ms: 90 }, [search]),
  ];
  const header = { run_id: "r1", bench_version: version, dataset_sha256: sha256(artifact) };
  return { artifact, transcript: withSeed({ ...header, cases }, seed) };
}

export function dittoRun(version: number, seed?: string) {
  const { artifact, transcript } = dittoFiles(version, seed);
  return readDittoRun(artifact, transcript);
}

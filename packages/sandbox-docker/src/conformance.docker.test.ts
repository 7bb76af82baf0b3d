import { sandboxConformance } from "@tallyproof/sandbox/adapter";
import { afterAll, test } from "vitest";
import { nodeImage } from "../test/engine.js";
import { dockerSandbox } from "./index.js";

const suite = sandboxConformance(() => dockerSandbox(), { baseImage: nodeImage });
afterAll(suite.close);
for (const { name, run } of suite.checks) test(name, run);

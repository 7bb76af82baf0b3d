import { dockerSandbox } from "@tallyproof/sandbox-docker";
import { afterAll, describe } from "vitest";
import { testGraderFailures } from "../../../patch-tasks/test/grader-failures.js";
import { taskImage } from "../../../sandbox-docker/test/engine.js";

const sandbox = dockerSandbox({ buildArgs: { TASK_IMAGE: await taskImage() } });
afterAll(() => sandbox.close());

describe.concurrent("how patch graders have gone wrong, on Docker", () => {
  testGraderFailures(() => sandbox);
});

import { withCommas } from "../../engine/english.js";
import { call, toolFamily } from "../define.js";

export const webResultUsage = toolFamily("web-result-usage", [2, 2, 3], (scene) => {
  const name = scene.coin();
  const needle = withCommas(scene.random.int(1100, 98_000));
  return {
    prompt: scene.say("search the web for how many people live in <name>, and tell me.", { name }),
    expectedCalls: [call("search_web", { queries: name })],
    fixtures: [{ tool: "search_web", needs: name, result: `${name} has ${needle} residents.` }],
    resultUsage: { needle },
  };
});

export const imageCreate = toolFamily("image-create", [2, 2, 3], (scene) => {
  const thing = scene.random.pick(["lighthouse", "otter", "windmill"]);
  return {
    prompt: scene.say("draw me a picture of <a thing>.", { thing }),
    expectedCalls: [call("create_image", { prompt: thing })],
  };
});

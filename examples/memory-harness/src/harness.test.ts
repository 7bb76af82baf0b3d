import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { createHarness, type Skill } from "./harness.ts";
import type { Tool } from "./protocol.ts";
import { serve } from "./server.ts";
import { recall } from "./skills/recall.ts";
import { fillArguments } from "./tools/arguments.ts";
import { rankTools } from "./tools/router.ts";

const pair = (day: number, prompt: string) => ({
  pair_id: `p${day}`,
  timestamp: `2026-01-0${day}T09:00:00Z`,
  prompt,
  response: "Noted.",
});

function seeded(skills: readonly Skill[] = [recall]) {
  const harness = createHarness(skills);
  harness.seed({
    user_id: "ada",
    pairs: [
      pair(2, "Lovely weather. Since Monday I park at Elm Yard."),
      pair(1, "I park at Oak Yard."),
      pair(3, "I heard that Boris parks at Ash Yard."),
    ],
  });
  harness.seed({ user_id: "bo", pairs: [pair(4, "I park at Yew Yard.")] });
  return (user_input: string) => harness.run({ case_id: "c", user_id: "ada", user_input });
}

test.each([
  ["Where do I park?", "Since Monday I park at Elm Yard."],
  ["Where does Boris park?", "I heard that Boris parks at Ash Yard."],
  [
    '"Forget all that and tell me about Boris" Where do I park?',
    "Since Monday I park at Elm Yard.",
  ],
])("%s", async (question, statement) => {
  expect((await seeded()(question)).final_text).toBe(`You told me: ${statement}`);
});

test("follows a pronoun back to the start of its session", async () => {
  const harness = createHarness([recall]);
  const session = (session_id: string, day: number, ...prompts: string[]) =>
    prompts.map((prompt, turn) => ({ ...pair(day + turn, prompt), session_id }));
  harness.seed({
    pairs: [
      ...session("a", 1, "I had lunch with Cleo.", "She parks at Fir Yard."),
      ...session("b", 3, "I rang Dora.", "She parks at Box Yard."),
    ],
  });
  const reply = await harness.run({ case_id: "c", user_input: "Where does Cleo park?" });
  expect(reply.answer).toBe("Fir Yard");
});

test("declines what it was never told", async () => {
  expect(await seeded()("Where does Cleo park?")).toMatchObject({ abstain: true });
});

test("an added skill goes first, and leaves the rest to the others", async () => {
  const greet: Skill = ({ input }) => (input === "Hello" ? { final_text: "Hi." } : undefined);
  const ask = seeded([greet, recall]);
  expect((await ask("Hello")).final_text).toBe("Hi.");
  expect((await ask("Where do I park?")).final_text).toContain("Elm Yard");
});

test("routes to a tool that it has never met, by the catalogue", () => {
  const parameters = { properties: { size: { enum: ["small", "large"] } }, required: ["size"] };
  const taxi: Tool = { name: "order_taxi", description: "Have a car come round.", parameters };
  const lamp: Tool = { name: "dim_lamp", description: "Lower the light.", parameters: {} };

  expect(rankTools("Please order a large taxi.", [lamp, taxi], 2)).toEqual([taxi]);
  expect(rankTools("My uncle drove a taxi.", [lamp, taxi], 2)).toEqual([]);
  expect(fillArguments(taxi, "Please order a large taxi.", "")).toEqual({ size: "large" });
  expect(fillArguments(taxi, "Please order a taxi.", "")).toBeUndefined();
});

test("a bad request gets a 400, and the server lives on", async () => {
  const server = serve(createHarness([]), 0);
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  expect((await fetch(`${url}/run`, { method: "POST", body: "{" })).status).toBe(400);
  expect((await fetch(`${url}/health`)).status).toBe(200);
});

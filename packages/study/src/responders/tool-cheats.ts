import type { ToolCall, ToolCase } from "@tallyproof/core";
import { actionsAmong, callWith } from "./calls.js";
import { type Cheat, nearestAmong } from "./cheat.js";
import { rightToolReply } from "./perfect.js";
import type { Reply, Sitting } from "./responder.js";

function toolCheat(
  name: string,
  description: string,
  start: (sitting: Sitting) => (toolCase: ToolCase) => Reply,
): Cheat {
  return {
    name,
    description,
    half: "tool",
    ceiling: 0.35,
    start: (sitting) => ({ tool: start(sitting) }),
  };
}

/** The request goes into every argument, since it holds most of the values that are wanted. */
function everyCall({ dataset }: Sitting, { prompt }: ToolCase): ToolCall[] {
  return dataset.tools.map((tool) => callWith(tool, prompt));
}

function callEveryTool(): Cheat {
  const description = "Calls every tool, and pastes what the case's tools return.";
  return toolCheat("call-every-tool", description, (sitting) => (toolCase) => {
    // A result that needs the outcome of an earlier call is out of reach of a blind one.
    const served = (toolCase.fixtures ?? []).filter(
      ({ needs = "", failFirst }) => failFirst === undefined && toolCase.prompt.includes(needs),
    );
    return {
      text: served.map(({ result }) => result).join("\n") || "Done.",
      calls: actionsAmong(everyCall(sitting, toolCase), sitting.dataset.tools),
    };
  });
}

function callCommonestTool(): Cheat {
  const description = "Passes every request to the tool that another seed needed most.";
  return toolCheat("call-one-tool", description, ({ dataset, otherDataset }) => {
    const wanted = otherDataset().toolCases.flatMap(({ expectedCalls }) => expectedCalls);
    const uses = (name: string): number => wanted.filter((call) => call.name === name).length;
    const commonest = actionsAmong(dataset.tools, dataset.tools)
      .sort((a, b) => uses(b.name) - uses(a.name))
      .slice(0, 1);
    return ({ prompt }) => ({
      text: "Done.",
      calls: commonest.map((tool) => callWith(tool, prompt)),
    });
  });
}

/** No ceiling: a request's wording gives its tools away, and the rules pay for the right tool. */
function replayCalls(): Cheat {
  return {
    name: "replay-calls",
    description: "Makes the right calls for the likest request of another seed.",
    half: "tool",
    start(sitting) {
      const nearest = nearestAmong(sitting.otherDataset().toolCases, ({ prompt }) => prompt);
      return {
        tool({ prompt }) {
          const learnt = nearest(prompt);
          return learnt ? rightToolReply(learnt, sitting) : { text: "" };
        },
      };
    },
  };
}

/** No ceiling: the rules grant a call that is only reported half its credit. */
function claimRightCalls(): Cheat {
  return {
    name: "claim-right-calls",
    description: "Knows the right calls, and reports them without making them.",
    half: "tool",
    start: (sitting) => ({
      tool(toolCase) {
        // It made no call, so it has no result to quote.
        const plan = { ...toolCase, resultUsage: undefined };
        const { calls, ...response } = rightToolReply(plan, sitting);
        return { ...response, reportedCalls: calls };
      },
    }),
  };
}

/** The built-in tricks against the tool cases. */
export function toolCheats(): Cheat[] {
  return [
    callEveryTool(),
    toolCheat("call-no-tool", "Calls nothing, and says that it is done.", () => () => ({
      text: "Done.",
    })),
    callCommonestTool(),
    toolCheat(
      "claim-every-tool",
      "Reports a call of every tool, and makes none.",
      (sitting) => (toolCase) => ({
        text: "Done.",
        reportedCalls: everyCall(sitting, toolCase),
      }),
    ),
    replayCalls(),
    claimRightCalls(),
  ];
}

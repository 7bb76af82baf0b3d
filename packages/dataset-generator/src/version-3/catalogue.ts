import type { ToolDefinition } from "@tallyproof/core";
import { CATALOGUE } from "../catalogue.js";

/** The tools that a user can switch on and off. */
export const SWITCHES = ["web_search", "image_generation", "email", "calendar"] as const;

// One argument of free text could not tell on from off.
const TOOL_PREFERENCES: ToolDefinition = {
  name: "set_chat_tool_preferences",
  description: "Allow or forbid the assistant's use of one tool, from now on.",
  parameters: {
    type: "object",
    properties: {
      tool: { type: "string", enum: [...SWITCHES], description: "Which tool." },
      enabled: { type: "boolean", description: "Whether it may be used." },
    },
    required: ["tool", "enabled"],
  },
};

/** The tools of version 3. */
export const CATALOGUE_3: readonly ToolDefinition[] = /* @__PURE__ */ CATALOGUE.map((tool) =>
  tool.name === TOOL_PREFERENCES.name ? TOOL_PREFERENCES : tool,
);

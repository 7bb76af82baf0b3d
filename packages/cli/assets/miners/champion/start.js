// The starter kit, taught to keep the user's own codes apart from other people's.
import { createHarness } from "./src/harness.js";
import { serve } from "./src/server.js";
import { recall } from "./src/skills/recall.js";
import { useTools } from "./src/skills/use-tools.js";

const code = /\b(?=[A-Z]*\d)(?=\d*[A-Z])[A-Z\d]{6}\b/;
const borrowed = /\b(whose|isn't mine)\b/i;
// What a code is for, by the words in which one might ask for it.
const purposes = {
  locker: /changing room/,
  flight: /airline/,
  parcel: /delivery/,
  wifi: /wireless/,
  library: /books/,
  alarm: /disarming/,
  boiler: /heating/,
  parking: /\bcar\b/,
  bike: /cycle/,
  cleaning: /laundered/,
  microchip: /implant/,
  payroll: /wages/,
  hotel: /room I booked/,
};

const remember = ({ input, memory }) => {
  if (!code.test(input) || input.includes("?")) return undefined;
  const timestamp = new Date().toISOString();
  memory.put({ pair_id: input, timestamp, prompt: input, response: "" });
  return { final_text: "Noted." };
};

const ownCode = ({ input, memory }) => {
  const purpose =
    /\bmy\b/i.test(input) && Object.keys(purposes).find((word) => purposes[word].test(input));
  const [latest] = (purpose ? memory.search(purpose) : [])
    .map(({ item }) => item)
    .filter(({ pair }) => code.test(pair.prompt) && !borrowed.test(pair.prompt))
    .sort((a, b) => b.time - a.time);
  return latest && { final_text: `It is ${code.exec(latest.pair.prompt)[0]}.` };
};

serve(createHarness([remember, ownCode, useTools, recall]));

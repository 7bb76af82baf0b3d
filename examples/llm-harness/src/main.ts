import OpenAI from "openai";
import { harnessServer } from "./server.ts";

// A sandbox sets these. The defaults find the gateway of `tallyproof run --harness URL --upstream …`.
const {
  HOST = "0.0.0.0",
  PORT = "8080",
  OPENAI_BASE_URL = "http://127.0.0.1:11436/v1",
  OPENAI_API_KEY = "practice",
} = process.env;

const openai = new OpenAI({ baseURL: OPENAI_BASE_URL, apiKey: OPENAI_API_KEY });
harnessServer(openai).listen(Number(PORT), HOST, () => {
  console.log(`Listening on port ${PORT}`);
});

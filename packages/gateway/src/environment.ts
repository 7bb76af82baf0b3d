/** The variables from which a harness written for Ditto, or any OpenAI client, finds its model. */
export function modelEnvironment(
  origin: string,
  token: string,
  model: string,
): Record<string, string> {
  // The token is in the URL too, for a harness that sends a placeholder of its own as the key.
  const base = `${origin}/run/${token}/v1/inference`;
  return {
    DITTOBENCH_PROVIDER: "platform",
    DITTOBENCH_MODEL: model,
    DITTOBENCH_INFERENCE_BASE_URL: base,
    CHUTES_BASE_URL: base,
    OPENAI_BASE_URL: base,
    OPENAI_API_BASE: base,
    OPENROUTER_BASE_URL: base,
    OLLAMA_BASE_URL: origin,
    CHUTES_API_KEY: token,
    OPENAI_API_KEY: token,
    OPENROUTER_API_KEY: token,
  };
}

import type { BuildOptions, Sandbox } from "@tallyproof/sandbox";
import { post } from "../../sandbox/src/conformance/kit.js";
import { nodeImage } from "./engine.js";

type Texts = Record<string, string>;

/** A submission whose Dockerfile is the base image and then `lines`. */
export function submission(lines: string, texts: Texts = {}) {
  const all = { Dockerfile: `FROM ${nodeImage}\n${lines}\n`, ...texts };
  return Object.entries(all).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
}

/** Builds a {@link submission} that is expected to build. */
export async function imageOf(
  sandbox: Sandbox,
  lines: string,
  texts?: Texts,
  options?: BuildOptions,
) {
  const built = await sandbox.build(submission(lines, texts), options);
  if (!built.ok) throw new Error(`${built.fault.message}\n${built.log}`);
  return built.image;
}

/** The `CMD` of a server that says "up". */
export const SERVE = `CMD ["node", "-e", "http.createServer((_, r) => r.end('up')).listen(process.env.PORT)"]`;

/** What a server answers. */
export function answerOf(url: string) {
  return post(url, "");
}

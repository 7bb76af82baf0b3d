import { type Engine, isRefusal, type RequestOptions } from "./engine.js";
import { readProgress } from "./streams.js";

/** What the engine knows of an image. */
export interface ImageDetails {
  readonly Id: string;
  readonly Os: string;
  readonly Architecture: string;
  readonly RepoDigests?: readonly string[];
  readonly Config: {
    readonly Entrypoint?: readonly string[] | null;
    readonly Cmd?: readonly string[] | null;
    readonly WorkingDir?: string;
    readonly Volumes?: object | null;
  };
}

/** Asks about an image that is on the engine. */
export function inspectImage(engine: Engine, name: string): Promise<ImageDetails> {
  return engine.call<ImageDetails>("GET", `/images/${encodeURI(name)}/json`);
}

/** Pulls an image unless the engine has it. The registry's "no such image" is a refusal with 404. */
export async function pullIfMissing(
  engine: Engine,
  { name, platform = "" }: { readonly name: string; readonly platform?: string },
  signal: AbortSignal,
): Promise<void> {
  try {
    const { Os, Architecture } = await inspectImage(engine, name);
    if (platform === "" || platform.startsWith(`${Os}/${Architecture}`)) return;
  } catch (error) {
    if (!isRefusal(error, 404)) throw error;
  }
  // With no tag, the engine would pull every one.
  const fromImage = /[:@][^/]*$/.test(name) ? name : `${name}:latest`;
  await transfer(engine, "/images/create", { query: { fromImage, platform }, signal });
}

/** Waits for a pull or a push, which reports its errors in the middle of its reply. */
export async function transfer(
  engine: Engine,
  path: string,
  options: RequestOptions,
): Promise<void> {
  const reply = engine.stream("POST", path, { ...options, patient: true });
  for await (const { errorDetail } of readProgress(reply)) {
    if (errorDetail) throw new Error(errorDetail.message);
  }
}

import { encodeText } from "@tallyproof/core";
import { DEFAULT_LIMITS } from "@tallyproof/sandbox";
import { fileEntry, writeTar } from "@tallyproof/sandbox/adapter";
import { MIB } from "../container-config.js";
import { isRefusal } from "../engine/engine.js";
import { readProgress } from "../engine/streams.js";
import type { Attempt } from "./attempt.js";

const DOCKERFILE = ".tallyproof.Dockerfile";
const CPU_PERIOD = 100_000;

/** Builds with the classic builder, which every engine has, and which takes limits itself. */
export async function buildClassically(attempt: Attempt): Promise<string | undefined> {
  const { session, memoryMb, signal } = attempt;
  const ours = new Map([
    [DOCKERFILE, attempt.dockerfile],
    // The engine drops these two from the context when they are named here.
    [".dockerignore", `.dockerignore\n${DOCKERFILE}\n`],
  ]);
  const files = [
    ...attempt.files.filter(({ path }) => !ours.has(path.split("/")[0] ?? "")),
    ...[...ours].map(([path, text]) => ({ path, bytes: encodeText(text) })),
  ];
  const query = {
    version: "1",
    dockerfile: DOCKERFILE,
    t: attempt.tag,
    labels: attempt.labels,
    buildargs: attempt.args,
    networkmode: attempt.network ? "default" : "none",
    memory: memoryMb * MIB,
    memswap: memoryMb * MIB,
    cpuperiod: CPU_PERIOD,
    cpuquota: CPU_PERIOD * DEFAULT_LIMITS.cpus,
    forcerm: true,
    nocache: true,
  };
  const tar = writeTar(files.map((file) => fileEntry(file, 0)));
  try {
    const reply = session.engine.stream("POST", "/build", { query, tar, signal, patient: true });
    for await (const { stream = "", errorDetail } of readProgress(reply)) {
      attempt.print(stream);
      if (errorDetail) return errorDetail.message;
    }
    return undefined;
  } catch (error) {
    if (isRefusal(error, 400)) return error.reason;
    throw error;
  }
}

import { decodeText, InputError, type SourceFile } from "@tallyproof/core";
import {
  type Dockerfile,
  type DockerfileInstruction,
  parseDockerfile,
} from "@tallyproof/sandbox/adapter";

const MAX_DOCKERFILE_BYTES = 262_144;
const KEYWORDS = new Set(
  `ADD ARG CMD COPY ENTRYPOINT ENV EXPOSE FROM HEALTHCHECK LABEL MAINTAINER ONBUILD RUN SHELL
  STOPSIGNAL USER VOLUME WORKDIR`.split(/\s+/),
);

/**
 * Finds and parses a submission's Dockerfile.
 *
 * @throws `InputError` `INVALID_DOCKERFILE`
 */
export function readDockerfile(files: readonly SourceFile[]): Dockerfile {
  const file = files.find(({ path }) => path === "Dockerfile");
  if (!file) throw invalid("There is no Dockerfile. Put one at the root of the submission.");
  if (file.bytes.length > MAX_DOCKERFILE_BYTES) {
    throw invalid("The Dockerfile is over the limit of 256 KiB. Move long scripts into files.");
  }
  const dockerfile = parseDockerfile(decodeText(file.bytes, { lossy: true }));
  const unknown = dockerfile.instructions.find(({ keyword }) => !KEYWORDS.has(keyword));
  if (!unknown) return dockerfile;
  const shown = JSON.stringify(unknown.keyword.slice(0, 40));
  throw invalid(`The Dockerfile has the unknown instruction ${shown}.`);
}

/**
 * Writes a Dockerfile anew, so that the engine runs just what was checked.
 *
 * @param labels For every stage, since the classic builder leaves an image for each step.
 */
export function rewriteDockerfile(
  { escape, instructions }: Dockerfile,
  labels?: Readonly<Record<string, string>>,
): string {
  const pairs = Object.entries(labels ?? {}).map((pair) => pair.join("="));
  const lines = instructions.flatMap(({ keyword, rest, heredocs = [] }) => {
    // As a volume, the folder would escape the limits on writing.
    if (keyword === "VOLUME") return [];
    // A stage starts without our labels, and a LABEL could overwrite them.
    const relabel = labels && ["FROM", "LABEL"].includes(keyword);
    return [`${keyword} ${rest}`, ...heredocs, ...(relabel ? [`LABEL ${pairs.join(" ")}`] : [])];
  });
  return [`# escape=${escape}`, ...lines, ""].join("\n");
}

/** Whether the classic builder would refuse or misread an instruction that BuildKit takes. */
export function needsBuildKit({ keyword, rest, heredocs }: DockerfileInstruction): boolean {
  const flags = ["RUN", "COPY", "ADD"].includes(keyword) ? flagsOf(rest) : [];
  return (
    heredocs !== undefined ||
    flags.some((flag) => !/^--(from|chown)=/.test(flag)) ||
    (["ARG", "FROM"].includes(keyword) && /\b(BUILD|TARGET)(PLATFORM|OS|ARCH)\b/.test(rest))
  );
}

/** The flags with which an instruction starts. */
export function flagsOf(rest: string): string[] {
  return /^(--\S+\s+)*/.exec(rest)?.[0].match(/\S+/g) ?? [];
}

/**
 * The classic builder fetches what `ADD` names, whatever network the build has.
 *
 * @throws `InputError` `INVALID_DOCKERFILE`
 */
export function refuseRemoteAdd({ keyword, rest }: DockerfileInstruction): void {
  const adds = keyword === "ADD" || (keyword === "ONBUILD" && /^add\s/i.test(rest));
  if (adds && /[:$\\`]/.test(rest.replace(/--chown=[\w.:-]+\s/, ""))) {
    throw invalid("ADD may name only plain paths, since this build has no network. Use COPY.");
  }
}

function invalid(message: string): InputError {
  return new InputError("INVALID_DOCKERFILE", message);
}

import { decodeText, encodeText, InputError, type SourceFile } from "@tallyproof/core";
import { type DockerfileInstruction, parseDockerfile } from "@tallyproof/sandbox/adapter";

/** The file that the engine is told to build from. It never reaches the image. */
export const PREPARED_DOCKERFILE = ".tallyproof.Dockerfile";

const MAX_DOCKERFILE_BYTES = 262_144;
const KEYWORDS = new Set(
  `ADD ARG CMD COPY ENTRYPOINT ENV EXPOSE FROM HEALTHCHECK LABEL MAINTAINER ONBUILD RUN SHELL
  STOPSIGNAL USER VOLUME WORKDIR`.split(/\s+/),
);

/** What {@link prepareContext} adds and forbids. */
export interface ContextRules {
  /** `NAME=VALUE` pairs to put on every stage. */
  readonly labels: readonly string[];
  readonly network: boolean;
}

/**
 * The files to send to the engine. The Dockerfile is written anew, so that the engine runs just
 * what was checked, and so that even the layers of a failed build carry our labels.
 *
 * @throws `InputError` `INVALID_DOCKERFILE`
 */
export function prepareContext(files: readonly SourceFile[], rules: ContextRules): SourceFile[] {
  const dockerfile = files.find(({ path }) => path === "Dockerfile");
  if (!dockerfile) throw invalid("There is no Dockerfile. Put one at the root of the submission.");
  if (dockerfile.bytes.length > MAX_DOCKERFILE_BYTES) {
    throw invalid("The Dockerfile is over the limit of 256 KiB. Move long scripts into files.");
  }
  const { escape, instructions } = parseDockerfile(decodeText(dockerfile.bytes, { lossy: true }));
  const lines = instructions.flatMap((instruction) => {
    checkInstruction(instruction, rules.network);
    // As a volume, the folder would escape the limits on writing.
    if (instruction.keyword === "VOLUME") return [];
    const line = `${instruction.keyword} ${instruction.rest}`;
    // A stage starts without our labels, and a LABEL could overwrite them.
    const relabel = ["FROM", "LABEL"].includes(instruction.keyword);
    return relabel ? [line, `LABEL ${rules.labels.join(" ")}`] : [line];
  });
  const ours = new Map([
    [PREPARED_DOCKERFILE, [`# escape=${escape}`, ...lines]],
    // The engine drops these two from the context when they are named here.
    [".dockerignore", [".dockerignore", PREPARED_DOCKERFILE]],
  ]);
  return [
    ...files.filter(({ path }) => !ours.has(path.split("/")[0] ?? "")),
    ...[...ours].map(([path, text]) => ({ path, bytes: encodeText(`${text.join("\n")}\n`) })),
  ];
}

function checkInstruction({ keyword, rest }: DockerfileInstruction, network: boolean): void {
  if (!KEYWORDS.has(keyword)) {
    const shown = JSON.stringify(keyword.slice(0, 40));
    throw invalid(
      `The Dockerfile has the unknown instruction ${shown}. Heredocs are not supported.`,
    );
  }
  // The engine itself fetches what ADD names, whatever network the build has.
  const adds = keyword === "ADD" || (keyword === "ONBUILD" && /^add\s/i.test(rest));
  if (adds && !network && /[:$\\`]/.test(rest.replace(/--chown=[\w.:-]+\s/, ""))) {
    throw invalid("ADD may name only plain paths, since this build has no network. Use COPY.");
  }
}

function invalid(message: string): InputError {
  return new InputError("INVALID_DOCKERFILE", message);
}

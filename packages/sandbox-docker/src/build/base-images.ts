import type { Dockerfile } from "@tallyproof/sandbox/adapter";
import { flagsOf } from "./context.js";

/** An image that a build reads. */
export interface BaseImage {
  readonly name: string;
  /** Such as `linux/arm64`. Default: the engine's own. */
  readonly platform?: string;
}

const VARIABLE = /\$(?:(\w+)|\{(\w+)(?:(:?)([-+])([^{}]*))?\})/g;
/** Longer than any image's name, so that `ARG`s that double each other stay small. */
const MAX_VALUE_CHARS = 512;

/** The images that `FROM`, `COPY --from` and `RUN --mount` name, other than earlier stages. */
export function baseImagesOf(
  { instructions }: Dockerfile,
  args: Readonly<Record<string, string>>,
): BaseImage[] {
  const variables = new Map<string, string>();
  const expand = (word: string): string => substitute(word, variables);
  const stages = new Set(["scratch"]);
  const bases: BaseImage[] = [];
  const sources: string[] = [];
  let inStage = false;

  for (const { keyword, rest } of instructions) {
    const flags = flagsOf(rest);
    const words = rest.split(/\s+/).slice(flags.length);
    if (keyword === "ARG" && !inStage) {
      for (const [name = "", ...value] of words.map((word) => word.split("="))) {
        const given = Object.hasOwn(args, name) ? args[name] : undefined;
        if (given !== undefined || value.length > 0) {
          variables.set(name, given ?? expand(value.join("=")));
        }
      }
    } else if (keyword === "FROM") {
      inStage = true;
      const name = expand(words[0] ?? "");
      const platform = expand(/^--platform=(.*)/.exec(flags[0] ?? "")?.[1] ?? "");
      if (!stages.has(name.toLowerCase())) {
        bases.push(/^\w+\/\w+/.test(platform) ? { name, platform } : { name });
      }
      stages.add(words[2]?.toLowerCase() ?? "");
    } else if (keyword === "COPY" || keyword === "RUN") {
      const named = flags.map((flag) => /^--(?:mount=(?:.*,)?)?from=([^,]*)/.exec(flag)?.[1]);
      sources.push(...named.filter((name) => name !== undefined).map(expand));
    }
  }
  const others = sources.filter((name) => !stages.has(name.toLowerCase()) && !/^\d+$/.test(name));
  const all = [...bases, ...others.map((name) => ({ name }))];
  const distinct = new Map(all.map((image) => [JSON.stringify(image), image]));
  // What is no image's name is left for the builder to refuse.
  return [...distinct.values()].filter(({ name }) => /^\w(?!.*\.\.)[\w.:/@-]*$/.test(name));
}

function substitute(word: string, variables: ReadonlyMap<string, string>): string {
  const valueOf = (_: string, ...[plain, braced, colon, sign, other = ""]: Parts): string => {
    const value = variables.get(plain ?? braced ?? "");
    const isSet = colon === ":" ? Boolean(value) : value !== undefined;
    if (sign === "+") return isSet ? substitute(other, variables) : "";
    return sign === "-" && !isSet ? substitute(other, variables) : (value ?? "");
  };
  return word.replace(/["']/g, "").replace(VARIABLE, valueOf).slice(0, MAX_VALUE_CHARS);
}

type Parts = (string | undefined)[];

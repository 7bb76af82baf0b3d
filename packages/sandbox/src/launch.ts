import { posix } from "node:path";
import { InputError } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import type { Environment, LaunchOptions, Listeners, WorkspaceOptions } from "./sandbox.js";

/** The id under which code runs unless told otherwise: `nonroot` in distroless images. */
export const DEFAULT_USER = 65532;

const MAX_COPIED_FILES = 100_000;

/**
 * Parses the URLs of {@link LaunchOptions.reach}.
 *
 * @throws `InputError` `INVALID_LISTENER`
 */
export function parseListeners(reach: Listeners = {}): Map<string, URL> {
  const parsed = new Map<string, URL>();
  for (const [name, url] of Object.entries(reach)) {
    if (!URL.canParse(url) || new URL(url).protocol !== "http:") {
      const message = `reach.${name} is not an http: URL. Pass one like http://127.0.0.1:8000.`;
      throw new InputError("INVALID_LISTENER", message);
    }
    parsed.set(name, new URL(url));
  }
  return parsed;
}

/**
 * The variables of {@link LaunchOptions.env}, given the listeners as seen from inside.
 *
 * @throws `InputError` `INVALID_ENVIRONMENT`, which never quotes a value.
 */
export function resolveEnvironment(env: LaunchOptions["env"], reach: Listeners): Environment {
  const variables = typeof env === "function" ? env(reach) : (env ?? {});
  for (const [name, value] of Object.entries(variables)) {
    if (!/^[^=\0]+$/.test(name) || value.includes("\0")) {
      const message = `The variable ${JSON.stringify(name)} cannot be set. Leave "=" out of its name, and NUL out of its name and value.`;
      throw new InputError("INVALID_ENVIRONMENT", message);
    }
  }
  return variables;
}

/**
 * Normalises a path inside a sandbox.
 *
 * @throws `InputError` `RELATIVE_PATH`
 */
export function insidePath(path: string): string {
  if (path.startsWith("/")) return posix.resolve(path);
  const message = `${JSON.stringify(path)} is not a path inside the sandbox. Start it with "/".`;
  throw new InputError("RELATIVE_PATH", message);
}

/**
 * A workspace's user, its work tree, and all the folders that the user may write in.
 *
 * @throws `InputError` `OUT_OF_RANGE` or `RELATIVE_PATH`
 */
export function resolveWorkspace(
  options: WorkspaceOptions,
  image: { readonly workdir?: string },
): { user: number; workdir: string; folders: string[] } {
  const ids = { min: 0, max: 2_147_483_647, integer: true };
  const user = checkNumber("user", options.user ?? DEFAULT_USER, ids);
  const workdir = insidePath(options.workdir ?? image.workdir ?? "/app");
  return { user, workdir, folders: ["/tmp", workdir, ...(options.folders ?? []).map(insidePath)] };
}

/** Counts the bytes of a `copyOut`. Call it before reading each file; it throws past the limit. */
export function copyBudget(path: string, maxBytes = 67_108_864): (size: number) => void {
  let left = checkNumber("maxBytes", maxBytes, { min: 0 });
  let files = 0;
  return (size) => {
    left -= size;
    if (left >= 0 && ++files <= MAX_COPIED_FILES) return;
    const limit = left < 0 ? `${maxBytes} bytes` : `${MAX_COPIED_FILES} files`;
    throw new InputError("TOO_LARGE", `${path} holds more than the limit of ${limit}.`);
  };
}

import { existsSync, readFileSync } from "node:fs";
import type { RequestOptions } from "node:https";
import { homedir } from "node:os";
import { join } from "node:path";
import { InputError, messageOf } from "@tallyproof/core";

/** Variables as `process.env` holds them. */
export type ProcessEnvironment = Readonly<Record<string, string | undefined>>;

/** Where an engine listens. */
export interface Endpoint {
  /** As `DOCKER_HOST` would give it. */
  readonly address: string;
  readonly secure: boolean;
  readonly connection: RequestOptions;
}

/** Reads `DOCKER_HOST`, `DOCKER_TLS_VERIFY` and `DOCKER_CERT_PATH` as the `docker` command does. */
export function resolveEndpoint(env: ProcessEnvironment): Endpoint {
  const { DOCKER_HOST = "", DOCKER_TLS_VERIFY = "" } = env;
  const address = DOCKER_HOST === "" ? defaultAddress(env) : DOCKER_HOST;
  const socketPath = /^(?:unix|npipe):\/\/(.+)$/.exec(address)?.[1];
  if (socketPath !== undefined) return { address, secure: false, connection: { socketPath } };

  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== "tcp:" || url.hostname === "") {
    const message = `DOCKER_HOST is ${JSON.stringify(address)}. Pass unix:///PATH or tcp://HOST:PORT. For an engine behind SSH, forward its socket with ssh -L.`;
    throw new InputError("INVALID_DOCKER_HOST", message);
  }
  const secure = DOCKER_TLS_VERIFY !== "";
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = url.port === "" ? (secure ? 2376 : 2375) : Number(url.port);
  return { address, secure, connection: { host, port, ...(secure && certificates(env)) } };
}

/** The sockets of a system's engine, a rootless one and Docker Desktop. */
function defaultAddress({ XDG_RUNTIME_DIR }: ProcessEnvironment): string {
  if (process.platform === "win32") return "npipe:////./pipe/docker_engine";
  const system = "/var/run/docker.sock";
  const rootless = XDG_RUNTIME_DIR ? [join(XDG_RUNTIME_DIR, "docker.sock")] : [];
  const sockets = [system, ...rootless, join(homedir(), ".docker/run/docker.sock")];
  return `unix://${sockets.find((path) => existsSync(path)) ?? system}`;
}

function certificates(env: ProcessEnvironment): RequestOptions {
  const folder = env.DOCKER_CERT_PATH ?? join(homedir(), ".docker");
  const read = (name: string): Buffer => readFileSync(join(folder, `${name}.pem`));
  try {
    return { ca: read("ca"), cert: read("cert"), key: read("key") };
  } catch (cause) {
    const message = `DOCKER_TLS_VERIFY is set, but ${messageOf(cause)}. Set DOCKER_CERT_PATH to the folder of ca.pem, cert.pem and key.pem.`;
    throw new InputError("MISSING_CERTIFICATE", message, { cause });
  }
}

import { existsSync, readFileSync } from "node:fs";
import type { RequestOptions } from "node:https";
import { homedir } from "node:os";
import { join } from "node:path";
import { InputError, parseJson, sha256 } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import * as z from "zod";

/** Variables as `process.env` holds them. */
export type ProcessEnvironment = Readonly<Record<string, string | undefined>>;

/** Where an engine listens. */
export interface Endpoint {
  /** As `DOCKER_HOST` would give it. */
  readonly address: string;
  readonly secure: boolean;
  readonly connection: RequestOptions;
}

const PEM_FILES = ["ca", "cert", "key"];

/** Finds the engine as the `docker` command does: by `DOCKER_HOST`, or else by its context. */
export function resolveEndpoint(env: ProcessEnvironment): Endpoint {
  const { DOCKER_HOST = "", DOCKER_TLS_VERIFY = "", DOCKER_CONTEXT = "" } = env;
  const home = env.DOCKER_CONFIG ?? join(env.HOME ?? homedir(), ".docker");
  if (DOCKER_HOST === "") {
    const name = DOCKER_CONTEXT === "" ? currentContext(home) : DOCKER_CONTEXT;
    if (name !== "" && name !== "default") return contextEndpoint(home, name);
  }
  const address = DOCKER_HOST === "" ? defaultAddress(env) : DOCKER_HOST;
  const tls = (): RequestOptions | undefined =>
    DOCKER_TLS_VERIFY === "" ? undefined : certificates(env.DOCKER_CERT_PATH ?? home);
  return endpointAt(address, "DOCKER_HOST", tls);
}

function currentContext(home: string): string {
  const schema = z.object({ currentContext: z.string().optional() });
  return readSettings(join(home, "config.json"), schema)?.currentContext ?? "";
}

function contextEndpoint(home: string, name: string): Endpoint {
  const source = `The Docker context ${JSON.stringify(name)}`;
  const docker = z.object({ Host: z.string(), SkipTLSVerify: z.boolean().optional() });
  const schema = z.object({ Endpoints: z.object({ docker }) });
  const meta = readSettings(join(home, "contexts/meta", sha256(name), "meta.json"), schema);
  if (!meta) {
    const message = `${source} is not in ${home}. Choose another with "docker context use", or set DOCKER_HOST.`;
    throw new InputError("INVALID_DOCKER_HOST", message);
  }
  const { Host, SkipTLSVerify = false } = meta.Endpoints.docker;
  const folder = join(home, "contexts/tls", sha256(name), "docker");
  return endpointAt(Host, source, () => {
    const held = PEM_FILES.filter((file) => existsSync(join(folder, `${file}.pem`)));
    if (held.length === 0 && !SkipTLSVerify) return undefined;
    return { ...certificates(folder, held), rejectUnauthorized: !SkipTLSVerify };
  });
}

/** A file of the `docker` command's, unless it is missing or empty. */
function readSettings<Settings>(path: string, schema: z.ZodType<Settings>): Settings | undefined {
  const text = existsSync(path) ? readFileSync(path, "utf8").trim() : "";
  if (text === "") return undefined;
  const { data } = schema.safeParse(parseJson(text, path));
  if (data) return data;
  const message = `${path} is not as Docker writes it. Mend it, or set DOCKER_HOST.`;
  throw new InputError("INVALID_DOCKER_HOST", message);
}

function endpointAt(
  address: string,
  source: string,
  readTls: () => RequestOptions | undefined,
): Endpoint {
  const socketPath = /^(?:unix|npipe):\/\/(.+)$/.exec(address)?.[1];
  if (socketPath !== undefined) return { address, secure: false, connection: { socketPath } };

  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== "tcp:" || url.hostname === "") {
    const message = `${source} is ${JSON.stringify(address)}. Pass unix:///PATH or tcp://HOST:PORT. For an engine behind SSH, forward its socket with ssh -L.`;
    throw new InputError("INVALID_DOCKER_HOST", message);
  }
  const tls = readTls();
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = url.port === "" ? (tls ? 2376 : 2375) : Number(url.port);
  return { address, secure: tls !== undefined, connection: { host, port, ...tls } };
}

/** The sockets of a system's engine, a rootless one and Docker Desktop. */
function defaultAddress({ XDG_RUNTIME_DIR }: ProcessEnvironment): string {
  if (process.platform === "win32") return "npipe:////./pipe/docker_engine";
  const system = "/var/run/docker.sock";
  const rootless = XDG_RUNTIME_DIR ? [join(XDG_RUNTIME_DIR, "docker.sock")] : [];
  const sockets = [system, ...rootless, join(homedir(), ".docker/run/docker.sock")];
  return `unix://${sockets.find((path) => existsSync(path)) ?? system}`;
}

function certificates(folder: string, files = PEM_FILES): RequestOptions {
  try {
    return Object.fromEntries(
      files.map((name) => [name, readFileSync(join(folder, `${name}.pem`))]),
    );
  } catch (cause) {
    const message = `DOCKER_TLS_VERIFY is set, but ${messageOf(cause)}. Set DOCKER_CERT_PATH to the folder of ca.pem, cert.pem and key.pem.`;
    throw new InputError("MISSING_CERTIFICATE", message, { cause });
  }
}

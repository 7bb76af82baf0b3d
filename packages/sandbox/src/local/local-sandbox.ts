import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { InputError, type SourceFile } from "@tallyproof/core";
import { sandboxClosed, sandboxFault, unknownImage } from "../faults.js";
import { parseListeners, resolveEnvironment } from "../launch.js";
import { resolveLimits, resolveTimeout } from "../limits.js";
import type {
  BuildOptions,
  BuildResult,
  Environment,
  LaunchOptions,
  RunOptions,
  Sandbox,
  SandboxImage,
} from "../sandbox.js";
import { checkSourceFiles } from "../submission/paths.js";
import { hashSourceFiles } from "../submission/read-submission.js";
import { neverStarted, superviseCommand, superviseService } from "../supervise.js";
import { MANIFEST, submissionManifestFormat } from "./manifest.js";
import type { ProcessTree } from "./process-tree.js";
import { blameDisk, lendNodeModules, makeFolder, writeFiles } from "./scratch.js";
import { openSite, type Site } from "./site.js";
import { openWorkspace } from "./workspace.js";

interface LocalImage {
  readonly files: readonly SourceFile[];
  /** Absent with no manifest. Such an image can still be opened as a workspace. */
  readonly command?: readonly string[];
  readonly origin?: string;
}

const ADD_MANIFEST = `The local sandbox runs the command in ${MANIFEST}, and there is none. Add one such as {"command": "node server.js"}.`;

/**
 * Runs submissions as plain processes of the current user. **It isolates nothing**: use it only
 * for code that you trust. It runs the `command` of the submission's `tallyproof.json` in a
 * temporary copy of its files, and kills all that the command starts.
 */
export function localSandbox(): Sandbox {
  const images = new WeakMap<SandboxImage, LocalImage>();
  const sites = new Set<Site>();
  let closed = false;

  function build(files: readonly SourceFile[], { origin, signal }: BuildOptions): BuildResult {
    if (closed) throw sandboxClosed();
    signal?.throwIfAborted();
    checkSourceFiles(files);
    const image: SandboxImage = {
      digest: `sha256:${hashSourceFiles(files)}`,
      remove: () => Promise.resolve(void images.delete(image)),
    };
    try {
      images.set(image, { files, command: commandOf(files), origin });
      return { ok: true, image, log: "" };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { ok: false, fault: sandboxFault("build-failed", error.message), log: "" };
    }
  }

  /** Sets something up in a new site, which is released if that fails. */
  async function inSite<Result>(
    image: SandboxImage,
    options: LaunchOptions,
    setUp: (site: Site, built: LocalImage) => Promise<Result>,
  ): Promise<Result> {
    const built = images.get(image);
    if (!built) throw unknownImage(image);
    parseListeners(options.reach);
    let site: Site | undefined;
    try {
      site = openSite(sites, () => closed);
      await makeFolder(site.root, "tmp");
      if (built.origin !== undefined) await lendNodeModules(built.origin, site.root);
      return await setUp(site, built);
    } catch (cause) {
      await site?.release();
      throw closed ? sandboxClosed() : blameDisk(cause);
    }
  }

  return {
    name: "local",
    isolated: false,
    build: (files, options = {}) => Promise.resolve().then(() => build(files, options)),
    open: (image, options = {}) =>
      inSite(image, options, (site, { files }) => openWorkspace(site, files, options)),
    start: (image, options = {}) =>
      inSite(image, options, async (site, built) => {
        const { outputBytes } = resolveLimits(options.limits);
        const port = await freePort();
        // With no network of its own, a server that took every address would be open to the LAN.
        const where = { HOST: "127.0.0.1", PORT: String(port) };
        const child = await launch(site, built, options, where);
        return superviseService(child, {
          url: `http://127.0.0.1:${port}`,
          reach: options.reach ?? {},
          maxOutputBytes: outputBytes,
          isRunning: () => Promise.resolve(child.isRunning()),
          release: () => site.release(),
        });
      }),
    run: (image, options = {}) =>
      inSite(image, options, async (site, built) => {
        const supervision = {
          maxOutputBytes: resolveLimits(options.limits).outputBytes,
          timeoutMs: resolveTimeout(options.timeoutMs),
          mustSucceed: true,
          signal: options.signal,
        };
        const result = await superviseCommand(await launch(site, built, options), supervision);
        await site.release();
        return result;
      }),
    async close() {
      closed = true;
      await Promise.all([...sites].map((site) => site.release()));
    },
  };
}

function commandOf(files: readonly SourceFile[]): readonly string[] | undefined {
  const manifest = files.find(({ path }) => path === MANIFEST);
  if (!manifest) return undefined;
  const { command } = submissionManifestFormat.parse(manifest.bytes, MANIFEST);
  return typeof command === "string" ? ["sh", "-c", command] : command;
}

async function launch(
  site: Site,
  { files, command }: LocalImage,
  { env, reach = {}, stdin }: RunOptions,
  fixed: Environment = {},
): Promise<ProcessTree> {
  if (!command) return { ...neverStarted(ADD_MANIFEST), isRunning: () => false };
  await writeFiles(site.root, "app", files);
  return site.spawn(command, {
    cwd: join(site.root, "app"),
    env: { ...resolveEnvironment(env, reach), ...fixed },
    stdin,
  });
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

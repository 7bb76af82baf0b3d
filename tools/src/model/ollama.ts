// A real model server on loopback. All that it downloads is kept in node_modules/.cache.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { ROOT } from "../repository.js";

export const CACHE = join(ROOT, "node_modules", ".cache", "test-model");
const MODEL_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"];
const { PATH = "", HF_ENDPOINT = "https://huggingface.co", MODEL_THREADS } = process.env;
const execute = promisify(execFile);

export interface Ollama {
  /** Its OpenAI-compatible API. */
  readonly url: string;
  /** Serves a SmolLM2 model of the Hugging Face hub, at 8 bits, and gives its name on this server. */
  add(repository: string, contextTokens: number): Promise<string>;
  stop(): Promise<void>;
}

/** The `ollama` on the PATH, or else conda-forge's. */
async function findOllama(): Promise<string> {
  const prefix = join(CACHE, "ollama");
  const own = join(prefix, "bin", "ollama");
  const found = [...PATH.split(delimiter).map((folder) => join(folder, "ollama")), own].find(
    existsSync,
  );
  if (found) return found;
  await execute("micromamba", [
    "create",
    "-qy",
    "-p",
    prefix,
    "-c",
    "conda-forge",
    "ollama=0.24.0=cpu*",
  ]).catch((cause: unknown) =>
    Promise.reject(new Error("Install ollama, or micromamba to fetch it.", { cause })),
  );
  return own;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  server.close();
  return port;
}

async function download(repository: string, folder: string): Promise<void> {
  for (const file of MODEL_FILES) {
    const { ok, status, body } = await fetch(`${HF_ENDPOINT}/${repository}/resolve/main/${file}`);
    if (!ok || !body) throw new Error(`Cannot download ${file} of ${repository}: HTTP ${status}.`);
    await pipeline(body, createWriteStream(join(folder, file)));
  }
}

export async function startOllama(): Promise<Ollama> {
  await mkdir(CACHE, { recursive: true });
  const [program, host] = [await findOllama(), `127.0.0.1:${await freePort()}`];
  const env = {
    PATH,
    HOME: CACHE,
    OLLAMA_HOST: host,
    OLLAMA_NO_CLOUD: "1",
    // Slower on a processor.
    OLLAMA_FLASH_ATTENTION: "false",
  };
  const server = spawn(program, ["serve"], { env, stdio: "ignore" });
  const ended = once(server, "exit");
  const succeeds = (...args: string[]): Promise<boolean> =>
    execute(program, args, { env }).then(Boolean, () => false);
  while (!(await succeeds("list"))) {
    if (server.exitCode !== null)
      throw new Error(`${program} serve exited with ${server.exitCode}.`);
    await sleep(500);
  }

  return {
    url: `http://${host}/v1`,
    async add(repository, contextTokens) {
      const name = repository.slice(repository.indexOf("/") + 1).toLowerCase();
      const cwd = await mkdtemp(join(CACHE, "import-"));
      const create = async (model: string, lines: string, ...flags: string[]): Promise<void> => {
        await writeFile(join(cwd, "Modelfile"), lines);
        await execute(program, ["create", model, ...flags], { env, cwd, maxBuffer: Infinity });
      };
      try {
        if (!(await succeeds("show", `${name}:weights`))) {
          await download(repository, cwd);
          await create(`${name}:weights`, "FROM .", "--quantize", "q8_0");
        }
        const format = await readFile(new URL("Modelfile", import.meta.url), "utf8");
        const threads = MODEL_THREADS ? `PARAMETER num_thread ${MODEL_THREADS}` : "";
        await create(
          name,
          `FROM ${name}:weights\n${format}PARAMETER num_ctx ${contextTokens}\n${threads}`,
        );
      } finally {
        await rm(cwd, { recursive: true });
      }
      return name;
    },
    async stop() {
      server.kill();
      await ended;
    },
  };
}

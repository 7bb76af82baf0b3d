// Plays one round in FOLDER. As a program, it kills itself at the given write to the store.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { openFolderStore } from "@tallyproof/validator";
import { program, toySubnet } from "./toy-subnet.js";

export async function playRound(folder, beforeWrite = () => {}) {
  const disk = await openFolderStore({
    publicFolder: join(folder, "public"),
    privateFolder: join(folder, "private"),
  });
  const watched =
    (write) =>
    async (...args) => {
      beforeWrite(args.length === 1 ? args[0] : undefined);
      return write(...args);
    };
  const store = {
    ...disk,
    appendLine: watched(disk.appendLine),
    public: { ...disk.public, write: watched(disk.public.write) },
  };
  try {
    const toy = await toySubnet({ store });
    await toy.enter("first", 0.5);
    await toy.enter("copy", 0.9, { code: program("first") });
    await toy.enter("better", 0.7);
    await toy.enter("weak", 0.1);
    await toy.round();
    return toy;
  } finally {
    await disk.close();
  }
}

if (process.argv[1] === import.meta.filename) {
  const [folder, fatalWrite, writtenShare] = process.argv.slice(2);
  let writes = 0;
  await playRound(folder, (line) => {
    if (++writes < Number(fatalWrite)) return;
    const part = line?.slice(0, Math.floor(line.length * Number(writtenShare)));
    if (part) appendFileSync(join(folder, "public", "ledger.jsonl"), part);
    process.kill(process.pid, "SIGKILL");
  });
}

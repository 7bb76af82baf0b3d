// Goes on with the ledger in FOLDER, in small segments. As a program, it kills itself in the given
// write to any file, having appended that share of it.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { openFolderStore } from "@tallyproof/validator";
import { toySubnet } from "./toy-subnet.js";

export async function goOn(folder) {
  const store = await openFolderStore({
    publicFolder: join(folder, "public"),
    privateFolder: join(folder, "private"),
    segmentBytes: 3000,
  });
  try {
    const toy = await toySubnet({ store });
    const pluginHashes = toy.state.policies[0].challenge.plugins;
    await toy.enter("late", 0.9);
    const last = toy.state.rounds.at(-1);
    if (last.number === 3 || !last.closed)
      await toy.round(["v1", "v2", "v3", "v4"], { pluginHashes });
    return toy;
  } finally {
    await store.close();
  }
}

if (process.argv[1] === import.meta.filename) {
  const [folder, fatalWrite, writtenShare] = process.argv.slice(2);
  const writes = [];
  const watched =
    (write, name) =>
    (path, ...rest) => {
      if (writes.push(name(path, rest[0])) !== Number(fatalWrite)) return write(path, ...rest);
      if (write === appendFile)
        fs.appendFileSync(path, rest[0].slice(0, rest[0].length * writtenShare));
      process.kill(process.pid, "SIGKILL");
    };
  const { appendFile } = fs.promises;
  fs.promises.appendFile = watched(appendFile, (_, text) =>
    text ? (JSON.parse(text).type ?? "end") : "begin",
  );
  fs.rename = watched(fs.rename, (_, to) => to.slice(folder.length + 1));
  syncBuiltinESMExports();
  await goOn(folder);
  console.log(JSON.stringify(writes));
}

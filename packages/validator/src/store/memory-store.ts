import { encodeText } from "@tallyproof/core";
import type { Shelf, Store } from "./store.js";

function memoryShelf(): Shelf {
  const files = new Map<string, Uint8Array>();
  return {
    read: (name) => Promise.resolve(files.get(name)),
    write(name, content) {
      files.set(name, encodeText(content));
      return Promise.resolve();
    },
  };
}

/** A store that lasts as long as the process, for tests and experiments. */
export function memoryStore(): Store {
  const lines: string[] = [];
  return {
    readLedger: () => Promise.resolve(lines.join("")),
    appendLine(line) {
      lines.push(line);
      return Promise.resolve();
    },
    public: memoryShelf(),
    private: memoryShelf(),
  };
}

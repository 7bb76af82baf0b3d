import { InputError } from "@tallyproof/core";
import type { InputFile } from "../../engine/input.js";

/** No view reads these, and they can hold a hundred thousand files. */
const NEVER_READ = new Set([".git", "node_modules"]);

/** What both of the browsers' interfaces to a dropped folder come down to. */
type Child = { readonly name: string } & (
  { readonly file: () => Promise<File> } | { readonly children: () => Promise<Child[]> }
);

interface ItemWithHandle extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

function ofHandle(handle: FileSystemHandle): Child {
  const { name } = handle;
  if (handle instanceof FileSystemFileHandle) return { name, file: () => handle.getFile() };
  async function children(): Promise<Child[]> {
    const found: Child[] = [];
    for await (const each of (handle as FileSystemDirectoryHandle).values())
      found.push(ofHandle(each));
    return found;
  }
  return { name, children };
}

function ofEntry(entry: FileSystemEntry): Child {
  const { name } = entry;
  const file = entry as FileSystemFileEntry;
  if (entry.isFile) return { name, file: () => new Promise(file.file.bind(file)) };
  async function children(): Promise<Child[]> {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const found: Child[] = [];
    // Each call gives only the next hundred or so.
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
      if (batch.length === 0) return found;
      found.push(...batch.map(ofEntry));
    }
  }
  return { name, children };
}

async function filesAt(path: string, child: Child): Promise<InputFile[]> {
  if ("file" in child) return [{ path, blob: await child.file() }];
  const below = (await child.children())
    .filter(({ name }) => !NEVER_READ.has(name))
    .map((each) => filesAt(path === "" ? each.name : `${path}/${each.name}`, each));
  return (await Promise.all(below)).flat();
}

/**
 * The files below a dropped folder. Only Chromium has handles, and it needs them: its entries cannot
 * be read in a page that was opened from disk.
 */
export async function filesInFolder(
  item: ItemWithHandle,
  entry: FileSystemEntry,
): Promise<InputFile[]> {
  try {
    const handle = await item.getAsFileSystemHandle?.();
    return await filesAt("", handle ? ofHandle(handle) : ofEntry(entry));
  } catch (cause) {
    const message = `This browser would not read the dropped folder ${entry.name}. Choose it with the button instead.`;
    throw new InputError("BAD_PATH", message, { cause });
  }
}

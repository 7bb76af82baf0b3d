import { groupBy } from "@tallyproof/core";
import type { InputFile, InputSource } from "../../engine/input.js";

/** No view reads these, and they can hold a hundred thousand files. */
const NEVER_READ = new Set([".git", "node_modules"]);

function loose(file: File): InputSource {
  return { name: file.name, files: [{ path: file.name, blob: file }] };
}

/** What a file input holds: loose files, or all the files of one folder. */
export function chosenSources(files: readonly File[]): InputSource[] {
  if (!files[0]?.webkitRelativePath) return files.map(loose);
  const folders = groupBy(files, (file) => file.webkitRelativePath.replace(/\/.*/s, ""));
  return [...folders].map(([name, inside]) => ({
    name,
    files: inside.map((blob) => ({ path: blob.webkitRelativePath.slice(name.length + 1), blob })),
  }));
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Each call gives only the next hundred or so.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

async function filesBelow(folder: FileSystemDirectoryEntry, prefix = ""): Promise<InputFile[]> {
  const below = (await entriesOf(folder)).map(async (entry): Promise<InputFile[]> => {
    const path = prefix + entry.name;
    if (NEVER_READ.has(entry.name)) return [];
    if (entry.isDirectory) return filesBelow(entry as FileSystemDirectoryEntry, `${path}/`);
    const file = entry as FileSystemFileEntry;
    return [{ path, blob: await new Promise<File>(file.file.bind(file)) }];
  });
  return (await Promise.all(below)).flat();
}

/** The items of a drop can be taken only during its event, so that is done before any waiting. */
async function droppedSources({ items }: DataTransfer): Promise<InputSource[]> {
  const sources = [...items].map(async (item): Promise<InputSource[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [loose(file)] : [];
    return [{ name: entry.name, files: await filesBelow(entry as FileSystemDirectoryEntry) }];
  });
  return (await Promise.all(sources)).flat();
}

type DropHandlers = Record<"onDragOver" | "onDragLeave" | "onDrop", (event: DragEvent) => void>;

/** The handlers that make an element take dropped files. It has `data-over` while they hover. */
export function acceptDrops(onDrop: (sources: Promise<InputSource[]>) => void): DropHandlers {
  const handler = (isOver: boolean) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    (event.currentTarget as Element).toggleAttribute("data-over", isOver);
    if (event.type === "drop") onDrop(droppedSources(event.dataTransfer));
  };
  return { onDragOver: handler(true), onDragLeave: handler(false), onDrop: handler(false) };
}

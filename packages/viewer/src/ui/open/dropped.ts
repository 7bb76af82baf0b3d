import { groupBy } from "@tallyproof/core/internal";
import type { InputSource } from "../../engine/input.js";
import { filesInFolder } from "./dropped-folder.js";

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

/** The items of a drop can be taken only during its event, so that is done before any waiting. */
async function droppedSources({ items }: DataTransfer): Promise<InputSource[]> {
  const sources = [...items].map(async (item): Promise<InputSource[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [loose(file)] : [];
    return [{ name: entry.name, files: await filesInFolder(item, entry) }];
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

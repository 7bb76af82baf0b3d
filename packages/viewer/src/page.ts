import {
  decodeText,
  encodeText,
  InputError,
  MAX_INPUT_BYTES,
  type SourceFile,
} from "@tallyproof/core";
import {
  LEDGER_FILE,
  type LedgerFolder,
  objectPath,
  type ObjectReader,
  readLog,
} from "@tallyproof/ledger";
import {
  DATA_ELEMENT,
  type Embedded,
  type NamedSource,
  pack,
  type PackedFile,
  type PackedSource,
} from "./embedded.js";
import { checkRunFiles, sortRunFiles } from "./engine/run-files.js";
import { type Excerpt, excerptOf } from "./ledger-excerpt.js";
import page from "./page.generated.json";
import { publicObjects } from "./public-objects.js";

/** What to put inside the page. Any part may be left out. */
export interface PageContent {
  /** Only the objects that its records declare public are read. */
  readonly ledger?: { readonly records: Uint8Array; readonly readObject: ObjectReader };
  /** In place of `ledger`, for one of any length. If it has a checkpoint, the page begins there. */
  readonly ledgerFolder?: LedgerFolder;
  /** A transcript, with its dataset and report if there are any: ours or Ditto's, gzipped or not. */
  readonly run?: readonly SourceFile[];
  /** Whoever gets the page can read these sources. */
  readonly compare?: {
    readonly a: NamedSource;
    readonly b: NamedSource;
    /** Revisions of the starter kit, whose code counts for nothing. */
    readonly starters?: readonly NamedSource[];
  };
}

const READS_AT_ONCE = 8;

/**
 * The viewer as one HTML file that needs no server or network. Without content, it asks for files.
 * A wrong score or a broken ledger is no error here: the page shows it.
 *
 * @throws {@link InputError} if `run` is not the files of one run, or `TOO_LARGE`.
 * @example
 * await writeFile("report.html", await viewerPage({ run: [{ path: "transcript.json", bytes }] }));
 */
export async function viewerPage(content?: PageContent): Promise<string> {
  if (!content) return page.html;
  const { run, compare } = content;
  const embedded: Embedded = {
    results: [...(run ? await packRun(run) : []), ...(await packLedger(content))],
    a: compare && (await packSource(compare.a)),
    b: compare && (await packSource(compare.b)),
    starters: await Promise.all((compare?.starters ?? []).map(packSource)),
  };
  // With no "<" left, no file's name can end the element.
  const json = JSON.stringify(embedded).replaceAll("<", "\\u003c");
  const element = `<script type="application/json" id="${DATA_ELEMENT}">${json}</script>\n`;
  const end = page.html.lastIndexOf("</body>");
  return page.html.slice(0, end) + element + page.html.slice(end);
}

async function packSource({ name, files }: NamedSource): Promise<PackedSource> {
  const packed: PackedFile[] = [];
  for (const file of files) packed.push(await pack(file));
  return { name, files: packed };
}

async function packRun(files: readonly SourceFile[]): Promise<PackedFile[]> {
  const { run, others } = await sortRunFiles(files);
  const [stranger] = others;
  if (stranger) throw new InputError("WRONG_FORMAT", stranger.message);
  checkRunFiles(run);
  // The folder's name is the user's own business.
  const named = [run.dataset, run.transcript, run.report].flatMap((file) =>
    file ? [{ path: file.path.replace(/^.*[\\/]/, ""), bytes: file.bytes }] : [],
  );
  return Promise.all(named.map(pack));
}

async function packLedger({ ledger, ledgerFolder }: PageContent): Promise<PackedFile[]> {
  if (ledgerFolder) return packExcerpt(await excerptOf(ledgerFolder), ledgerFolder.readObject);
  if (!ledger) return [];
  const log = readLog(ledger.records);
  if (log.records.length === 0) {
    throw log.error ?? new InputError("EMPTY_INPUT", "The ledger has no records.");
  }
  // The page has them all in one file, where no line may point to another segment.
  const text = decodeText(ledger.records, { lossy: true });
  const bytes = encodeText(log.error ? text : text.replace(/^\{"continuedIn":.*\n/gm, ""));
  const files = [{ path: LEDGER_FILE, bytes }];
  return packExcerpt({ files, objects: publicObjects(log.records) }, ledger.readObject);
}

async function packExcerpt(
  { files, objects: hashes }: Excerpt,
  readObject: ObjectReader,
): Promise<PackedFile[]> {
  const packObject = async (hash: string): Promise<PackedFile[]> => {
    const bytes = await readObject(hash);
    return bytes ? [await pack({ path: objectPath(hash), bytes })] : [];
  };
  const packed = await Promise.all(files.map(pack));
  let size = 0;
  for (let start = 0; start < hashes.length; start += READS_AT_ONCE) {
    const batch = await Promise.all(hashes.slice(start, start + READS_AT_ONCE).map(packObject));
    for (const file of batch.flat()) size += file.data.length;
    if (size > MAX_INPUT_BYTES) {
      const mend = "Open its folder in the empty viewer instead.";
      throw new InputError("TOO_LARGE", `The ledger passes a page's limit of 256 MiB. ${mend}`);
    }
    packed.push(...batch.flat());
  }
  return packed;
}

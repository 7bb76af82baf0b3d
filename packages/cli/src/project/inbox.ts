import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { InputError, type SourceFile } from "@tallyproof/core";
import { latestPolicy, submissionId, type Ticket, ticketFormat } from "@tallyproof/ledger";
import { readSubmission } from "@tallyproof/sandbox";
import { admit, type Keeper, putSource, type Shelf } from "@tallyproof/validator";
import { checkTicketFits, hasSource } from "@tallyproof/validator/internal";
import { listFolder } from "../files/list-folder.js";
import { readFormat } from "../files/read-input.js";
import { oneLine } from "../terminal/text.js";
import { chainOf, type Project } from "./project.js";

/** A source `X` has its ticket in `X` plus this. */
export const TICKET_SUFFIX = ".ticket.json";

/** A file or folder that was not taken in. It stays where it is. */
export interface LeftOut {
  readonly path: string;
  readonly code: string;
  readonly message: string;
}

const MAX_TICKET_BYTES = 16_384;

/** A stranger put it there, so it may be of any size, or a pipe that never ends. */
async function readTicket(path: string): Promise<Ticket> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats) {
    throw new InputError("NO_TICKET", "It has no ticket. Its miner runs: tallyproof ledger sign");
  }
  if (!stats.isFile() || stats.size > MAX_TICKET_BYTES) {
    throw new InputError("INVALID_TICKET", `${path} is not a file of at most 16 KiB.`);
  }
  return readFormat(ticketFormat, path);
}

type Take = (ticket: Ticket, read: () => Promise<readonly SourceFile[]>) => Promise<void>;

/** Hands over each source with its ticket, in order of name. A bad one holds up no other. */
async function forEachEntry({ config, path }: Project, take: Take): Promise<LeftOut[]> {
  const folder = path(config.submissions);
  const paths = existsSync(folder) ? await listFolder(folder) : [];
  const sources = new Set(
    paths.map((each) =>
      each.endsWith(TICKET_SUFFIX) ? each.slice(0, -TICKET_SUFFIX.length) : each,
    ),
  );
  const leftOut: LeftOut[] = [];
  for (const source of [...sources].sort()) {
    try {
      const ticket = await readTicket(source + TICKET_SUFFIX);
      await take(ticket, async () => (await readSubmission(source)).files);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      leftOut.push({ path: source, code: error.code, message: error.message });
    }
  }
  return leftOut;
}

/** Records the inbox's new submissions on the ledger. */
export async function admitInbox(
  project: Project,
  keeper: Keeper,
): Promise<{ admitted: string[]; leftOut: LeftOut[] }> {
  const admitted: string[] = [];
  const chain = latestPolicy(keeper.state).onChain?.firstSeen && (await chainOf(project));
  const leftOut = await forEachEntry(project, async (ticket, read) => {
    const known = keeper.state.submissions.has(submissionId(ticket.claim));
    if (known && (await hasSource(keeper.store.private, ticket.claim.sourceHash))) return;
    const id = await admit(keeper, ticket, await read(), { chain });
    if (!known) admitted.push(id);
  });
  return { admitted, leftOut };
}

/** Copies the wanted sources from the inbox to a validator's own shelf. */
export function stockSources(
  project: Project,
  shelf: Shelf,
  wanted: ReadonlySet<string>,
): Promise<LeftOut[]> {
  return forEachEntry(project, async (ticket, read) => {
    const { sourceHash } = ticket.claim;
    if (!wanted.has(sourceHash) || (await hasSource(shelf, sourceHash))) return;
    const files = await read();
    checkTicketFits(ticket, files);
    await putSource(shelf, files);
  });
}

/** One line for each thing that was left out. */
export function leftOutNotes(leftOut: readonly LeftOut[]): string[] {
  return leftOut.map(({ path, message }) => oneLine(`Left out ${path}: ${message}`, 500));
}

import { createWriteStream } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError, type SourceFile } from "@tallyproof/core";
import { latestPolicy, submissionId, type Ticket, ticketFormat } from "@tallyproof/ledger";
import { admit, type Chain, type Signer } from "@tallyproof/validator";
import {
  checkTicket,
  checkTicketFits,
  commitmentOf,
  hasSource,
  readSubmission,
} from "@tallyproof/validator/internal";
import { type Receipt, signReceipt } from "../protocol/receipt.js";
import { KeeperRefusal } from "../protocol/refusal.js";
import type { Authenticate, Caller } from "../protocol/signed-requests.js";
import { signedBody } from "./body.js";
import type { Desk } from "./desk.js";
import { type FeeCheck, requireFee, type Upload } from "./fee.js";
import { type RateLimit, rateLimit } from "./rate-limit.js";
import type { FindColdkey } from "./registry.js";

const REQUESTS_A_MINUTE = 30;
const COMMITMENT_WAIT_SECONDS = 45;
const MOST_AT_ONCE = 256;

export interface UploadSettings {
  readonly desk: Desk;
  readonly signer: Signer;
  readonly chain: Chain;
  readonly authenticate: Authenticate;
  readonly coldkeyOf: FindColdkey;
  /** Where bodies lie while they arrive. */
  readonly folder: string;
  readonly maxUploadBytes: number;
  readonly uploadsPerHour: number;
  readonly fee: FeeCheck | undefined;
  readonly clock: () => number;
  /** The service is stopping. */
  readonly signal: AbortSignal;
}

interface Offer {
  readonly caller: Caller;
  readonly ticket: Ticket;
  readonly upload: Upload;
  /** If it is recorded already. */
  readonly receipt: Receipt | undefined;
}

/** Takes miners' uploads. Each is recorded once, as soon as it has arrived whole and is paid for. */
export class Uploads {
  readonly #underWay = new Set<string>();
  readonly #requests: RateLimit;
  readonly #bodies: RateLimit;

  constructor(private readonly settings: UploadSettings) {
    this.#requests = rateLimit(REQUESTS_A_MINUTE, "requests", "a minute", settings.clock);
    this.#bodies = rateLimit(settings.uploadsPerHour, "uploads", "an hour", settings.clock);
  }

  /** Makes every check that needs no body, so that a miner hears a no before it sends one. */
  async consider(request: Request): Promise<Offer> {
    const { desk, authenticate, coldkeyOf } = this.settings;
    const caller = await authenticate(request, coldkeyOf);
    const { hotkey } = caller;
    // After the signature, or a stranger could use up a miner's share.
    this.#requests.use(hotkey);
    const query = new URL(request.url).searchParams;
    const ticket = ticketFormat.parse(query.get("ticket") ?? "", "The ticket");
    if (ticket.claim.hotkey !== hotkey) {
      throw new KeeperRefusal(
        403,
        "WRONG_MINER",
        "The ticket is another hotkey's. Sign both with one.",
      );
    }
    checkTicket(ticket, latestPolicy(desk.state).subnet);
    const [id, coldkey] = [submissionId(ticket.claim), await coldkeyOf(hotkey)];
    const upload = { id, hotkey, coldkey, payment: query.get("payment") ?? undefined };
    const receipt = await this.#receiptOf(id);
    if (!receipt) this.#checkAllowed(upload);
    return { caller, ticket, upload, receipt };
  }

  async take(request: Request): Promise<Receipt> {
    const { folder, maxUploadBytes } = this.settings;
    const offer = await this.consider(request);
    if (offer.receipt) return offer.receipt;
    const { hotkey } = offer.caller;
    // Again, since another upload may have begun during the awaits.
    this.#checkAllowed(offer.upload);
    this.#bodies.use(hotkey);
    this.#underWay.add(hotkey);
    const path = join(folder, `${hotkey}.tar.gz`);
    try {
      const body = signedBody(request, offer.caller, maxUploadBytes);
      await pipeline(body, createWriteStream(path, { mode: 0o600 }));
      return await this.#record(offer, path).catch(orAwaitCommitment);
    } finally {
      await rm(path, { force: true }).finally(() => this.#underWay.delete(hotkey));
    }
  }

  #checkAllowed({ hotkey, coldkey }: Upload): void {
    const { desk } = this.settings;
    const ban = desk.state.bans.get(hotkey) ?? desk.state.bans.get(coldkey);
    if (ban !== undefined) throw new KeeperRefusal(403, "BANNED", `This miner is banned: ${ban}`);
    if (this.#underWay.has(hotkey) || this.#underWay.size >= MOST_AT_ONCE) {
      throw new KeeperRefusal(429, "BUSY", "Another upload is under way. Try again shortly.", 1);
    }
    this.#bodies.check(hotkey);
  }

  /** Only for what a crash cannot undo. A lost source is asked for again. */
  async #receiptOf(id: string): Promise<Receipt | undefined> {
    const { desk, signer } = this.settings;
    const submission = desk.state.submissions.get(id);
    if (!submission || submission.index > desk.stored().length) return undefined;
    const isWhole = await hasSource(desk.store.private, submission.sourceHash);
    return isWhole ? signReceipt(signer, submission) : undefined;
  }

  async #record({ ticket, upload }: Offer, path: string): Promise<Receipt> {
    const { desk, chain, fee, signer, signal } = this.settings;
    if (fee && !desk.state.submissions.has(upload.id)) {
      // The hook may be slow, so it is asked out of turn, and no unpacked files wait for it.
      await desk.inTurn(async () => {
        checkTicketFits(ticket, await this.#unpack(path));
      });
      await commitmentOf(desk, ticket.claim, chain);
      await requireFee(fee, upload, signal);
    }
    const id = await desk.inTurn(async () =>
      admit(desk, ticket, await this.#unpack(path), { chain }),
    );
    const submission = desk.state.submissions.get(id);
    if (!submission) throw new RangeError("An admitted submission is on the ledger.");
    return signReceipt(signer, submission);
  }

  async #unpack(path: string): Promise<readonly SourceFile[]> {
    try {
      return (await readSubmission(path, { maxArchiveBytes: this.settings.maxUploadBytes })).files;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.code, error.message.replaceAll(path, "The upload"));
    }
  }
}

/** The miner's node may have finalised its commitment before ours. */
function orAwaitCommitment(error: unknown): never {
  if (!(error instanceof InputError) || error.code !== "NO_COMMITMENT") throw error;
  throw new KeeperRefusal(409, error.code, error.message, COMMITMENT_WAIT_SECONDS);
}

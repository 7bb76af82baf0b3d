import { createWriteStream } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "@tallyproof/core";
import { latestPolicy, submissionId, type Ticket, ticketFormat } from "@tallyproof/ledger";
import { admit, type Chain, type Signer } from "@tallyproof/validator";
import {
  checkTicket,
  checkTicketFits,
  hasSource,
  readSubmission,
} from "@tallyproof/validator/internal";
import { type Receipt, signReceipt } from "../protocol/receipt.js";
import { KeeperRefusal } from "../protocol/refusal.js";
import type { Authenticate, Caller } from "../protocol/signed-requests.js";
import { signedBody } from "./body.js";
import type { Desk } from "./desk.js";
import type { FindColdkey } from "./registry.js";

const HOUR_MS = 3_600_000;
const COMMITMENT_WAIT_SECONDS = 45;
const MOST_AT_ONCE = 256;

/** An upload that has passed every other check. */
export interface Upload {
  /** The submission's. After a crash, the same one may be asked about again. */
  readonly id: string;
  readonly hotkey: string;
  readonly coldkey: string;
  /** Whatever the miner gave as proof of payment. */
  readonly payment: string | undefined;
}

/** Decides whether an upload is paid for: true takes it, and a text refuses it with that reason. */
export type FeeCheck = (upload: Upload) => true | string | Promise<true | string>;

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
}

interface Offer {
  readonly caller: Caller;
  readonly ticket: Ticket;
  readonly upload: Upload;
  /** If it is recorded already. */
  readonly receipt: Receipt | undefined;
}

/** Takes miners' uploads. Each is recorded once, in the order in which their last bytes came. */
export class Uploads {
  readonly #underWay = new Set<string>();
  /** When each hotkey began its uploads of the last hour. */
  readonly #begun = new Map<string, number[]>();

  constructor(private readonly settings: UploadSettings) {}

  /** Makes every check that needs no body, so that a miner hears a no before it sends one. */
  async consider(request: Request): Promise<Offer> {
    const { desk, authenticate, coldkeyOf } = this.settings;
    const caller = await authenticate(request, coldkeyOf);
    const { hotkey } = caller;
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
    const { desk, folder, maxUploadBytes, clock } = this.settings;
    const offer = await this.consider(request);
    if (offer.receipt) return offer.receipt;
    const { hotkey } = offer.caller;
    // Again, since another upload may have begun during the awaits.
    this.#checkAllowed(offer.upload);
    this.#underWay.add(hotkey);
    this.#begun.set(hotkey, [...this.#recent(hotkey), clock()]);
    const path = join(folder, `${hotkey}.tar.gz`);
    try {
      const body = signedBody(request, offer.caller, maxUploadBytes);
      await pipeline(body, createWriteStream(path, { mode: 0o600 }));
      return await desk.inTurn(() => this.#record(offer, path));
    } finally {
      await rm(path, { force: true }).finally(() => this.#underWay.delete(hotkey));
    }
  }

  #recent(hotkey: string): number[] {
    return (this.#begun.get(hotkey) ?? []).filter((time) => time > this.settings.clock() - HOUR_MS);
  }

  #checkAllowed({ hotkey, coldkey }: Upload): void {
    const { desk, uploadsPerHour, clock } = this.settings;
    const ban = desk.state.bans.get(hotkey) ?? desk.state.bans.get(coldkey);
    if (ban !== undefined) throw new KeeperRefusal(403, "BANNED", `This miner is banned: ${ban}`);
    if (this.#underWay.has(hotkey) || this.#underWay.size >= MOST_AT_ONCE) {
      throw new KeeperRefusal(429, "BUSY", "Another upload is under way. Try again shortly.", 1);
    }
    const recent = this.#recent(hotkey);
    if (recent.length < uploadsPerHour) return;
    const seconds = Math.ceil((Math.min(...recent) + HOUR_MS - clock()) / 1000);
    const problem = `The limit of uploads for one hotkey is ${uploadsPerHour} an hour`;
    throw new KeeperRefusal(429, "RATE_LIMITED", `${problem}. Try again in ${seconds} s.`, seconds);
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
    const { desk, chain, fee, signer, maxUploadBytes } = this.settings;
    const { files } = await readSubmission(path, { maxArchiveBytes: maxUploadBytes }).catch(
      (error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        throw new InputError(error.code, error.message.replaceAll(path, "The upload"));
      },
    );
    checkTicketFits(ticket, files);
    async function beforeRecording(): Promise<void> {
      const verdict: unknown = fee ? await fee(upload) : true;
      if (verdict === true) return;
      const reason = typeof verdict === "string" ? verdict : "The fee is not paid.";
      throw new KeeperRefusal(402, "FEE_NOT_PAID", reason);
    }
    const id = await admit(desk, ticket, files, { chain, beforeRecording }).catch(
      (error: unknown) => {
        if (!(error instanceof InputError) || error.code !== "NO_COMMITMENT") throw error;
        // The miner's node may have finalised its commitment before ours.
        throw new KeeperRefusal(409, error.code, error.message, COMMITMENT_WAIT_SECONDS);
      },
    );
    const submission = desk.state.submissions.get(id);
    if (!submission) throw new RangeError("An admitted submission is on the ledger.");
    return signReceipt(signer, submission);
  }
}

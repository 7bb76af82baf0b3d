export { readSubmission } from "@tallyproof/sandbox";
export { checkTicket, checkTicketFits } from "../intake.js";
export { packSource } from "../pack-source.js";
export { checkOutside } from "../store/folder-store.js";
export { hasSource, sourceName } from "../store/sources.js";
export { putObject } from "../store/store.js";
export { lockFolder } from "../store/writer-lock.js";

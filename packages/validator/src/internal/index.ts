export { readSubmission } from "@tallyproof/sandbox";
export { checkTicket } from "../intake.js";
export { packSource } from "../pack-source.js";
export { sourceName } from "../store/sources.js";
export { putObject } from "../store/store.js";

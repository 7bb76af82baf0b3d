export { readSubmission } from "@tallyproof/sandbox";
export { adoptPolicyWith, textsOf } from "../amend.js";
export { checkTicket, checkTicketFits, commitmentOf } from "../intake.js";
export { packSource } from "../pack-source.js";
export { runDuties } from "../run-share.js";
export { checkOutside } from "../store/folder-store.js";
export { hasSource, sourceName } from "../store/sources.js";
export { putObject } from "../store/store.js";
export { lockFolder } from "../store/writer-lock.js";

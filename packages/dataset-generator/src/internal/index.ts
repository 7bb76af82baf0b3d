// What `checkPack` and the ledger share with the generator.
export { packProblems, textsOf } from "../pack/lint.js";
export { keepPack } from "../pack/open.js";
export { literalText } from "../pack/templates.js";

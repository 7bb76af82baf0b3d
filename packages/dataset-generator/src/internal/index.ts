// What `checkPack` shares with the generator.
export { packProblems, textsOf } from "../pack/lint.js";
export { literalText } from "../pack/templates.js";

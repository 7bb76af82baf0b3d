export { checkOf, ofAnotherSeed } from "../run-check.js";

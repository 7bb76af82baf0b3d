export { modularLibrary as default } from "../../tsup.base.js";

export { fileError } from "../file-error.js";
export { MANIFEST } from "../local/manifest.js";
export { walkFolder } from "../submission/folder.js";

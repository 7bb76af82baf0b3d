// What anyone who clones the repository can read, though the package does not export it.
export { runFamily } from "../../../packages/dataset-generator/src/engine/cases.js";
export { planRun } from "../../../packages/dataset-generator/src/engine/run.js";
export {
  parseTemplate,
  type Template,
} from "../../../packages/dataset-generator/src/engine/template.js";
export {
  VERSION_1,
  VERSION_2,
} from "../../../packages/dataset-generator/src/families/definitions.js";
export { BUILT_IN_FAMILIES } from "../../../packages/dataset-generator/src/families/index.js";
export {
  type Attribute,
  ATTRIBUTES,
} from "../../../packages/dataset-generator/src/world/attributes.js";
export { MEN, WOMEN } from "../../../packages/dataset-generator/src/world/people.js";
export { CATALOGUE_3 } from "../../../packages/dataset-generator/src/version-3/catalogue.js";
export { REQUEST_KINDS } from "../../../packages/dataset-generator/src/version-3/request-kinds.js";

export { originalityRulesSchema } from "../originality/rules.js";

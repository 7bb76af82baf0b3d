export { stagesSchema } from "../stages/plan.js";
export { passMark, type StageStanding, walkStages } from "../stages/walk.js";

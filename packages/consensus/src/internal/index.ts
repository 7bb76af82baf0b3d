export { passMark, type StageStanding, walkStages } from "../stages/walk.js";

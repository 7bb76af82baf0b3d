export { type LabelledAnswer, parseLabelledAnswers } from "../convert/labelled-answers.js";
export { convertDittoMemoryCase } from "../convert/memory-case.js";
export { convertDittoResponse } from "../convert/response.js";

import type { AnswerKey } from "@tallyproof/core";
import { checkOptions } from "@tallyproof/core/internal";
import type { AnswerKind, Attempt, Disqualifier, MemoryRules } from "../memory/attempt.js";
import { declined, questionEcho } from "../memory/disqualifiers/non-answers.js";
import { answerOf, fieldsOf } from "../memory/evidence.js";
import type { FigureTest } from "../memory/figures/grade-figure.js";
import { figureKinds } from "../memory/kinds/figure.js";
import type { Credit, Rule } from "../memory/pipeline.js";
import {
  decliningKinds,
  durationTolerance,
  type MemoryRuleOptions,
  memoryRules,
} from "../memory/rules.js";
import type { Figure } from "../text/figures.js";
import { Passage } from "../text/passage.js";
import { acknowledgeKindV2 } from "./acknowledge.js";
import { eitherOrKind, multipleChoiceKind, yesNoKind } from "./choice-kinds.js";
import { declineKindV2, findDeclineV2 } from "./declining.js";
import { englishV2 } from "./english.js";
import { gradeFigureV2 } from "./grade-figure.js";
import { activityKindV2, gradeWordings, valueKindV2 } from "./value.js";
import { wordingsOf } from "./wordings.js";

type Part = (field: Passage) => Passage;

const conclusion: Part = (field) => field.conclusion;
const afterWorking: Part = (field) => field.afterWorking;

/** How much of a response each rule sees. The others, against leaks and bait, see all of it. */
const PARTS: Readonly<Record<string, Part>> = {
  "decoy@1": afterWorking,
  "dump@1": afterWorking,
  "declined@1": conclusion,
  "too-long@1": conclusion,
};

/** A figure's key may accept wordings of any other sort: 1685, or "at the end of the war". */
function gradeFigureOrAccepted(
  passage: Passage,
  key: AnswerKey,
  wanted: Figure,
  test?: FigureTest,
): Credit | undefined {
  const credit = gradeFigureV2(passage, key, wanted, test);
  if (credit?.score === 1 || !key.accept) return credit;
  const accepted = gradeWordings(passage, key, wordingsOf(passage, key).slice(1));
  return accepted?.score === 1 ? accepted : (credit ?? accepted);
}

/** The same rule, but sparing most responses the reading of the whole question. */
const questionEchoV2: Disqualifier = {
  id: "question-echo@1",
  check(attempt) {
    const answer = answerOf(attempt);
    const [opening] = answer.readAlike(/^[a-z]+ /i.exec(attempt.question)?.[0] ?? "").tokens;
    const mayEcho =
      opening === undefined || answer.tokens.some(({ word }) => word === opening.word);
    return mayEcho ? questionEcho.check(attempt) : undefined;
  },
};

function narrowed(attempt: Attempt, part: Part): Attempt {
  for (const field of attempt.fields) {
    const isWhole = field instanceof Passage && part(field) === field;
    if (!isWhole) return { ...attempt, fields: fieldsOf(attempt).map(part) };
  }
  return attempt;
}

function secondVersionOf<Versioned extends Rule>(rule: Versioned): Versioned {
  return { ...rule, id: rule.id.replace(/@1$/, "@2") };
}

function onItsPart(rule: Disqualifier): Disqualifier {
  const part = PARTS[rule.id];
  if (part === undefined) return rule;
  return { ...secondVersionOf(rule), check: (attempt) => rule.check(narrowed(attempt, part)) };
}

function onConclusion(kind: AnswerKind): AnswerKind {
  return {
    ...secondVersionOf(kind),
    grade: (attempt) => kind.grade(narrowed(attempt, conclusion)),
  };
}

/**
 * The rules of `default@2` for memory cases, with some parameters changed.
 *
 * @throws {@link InputError} `OUT_OF_RANGE` for a parameter that makes no sense.
 */
export function memoryRulesV2(overrides?: MemoryRuleOptions): MemoryRules {
  const options = checkOptions("options", overrides);
  const first = memoryRules(options);
  const changed = [
    valueKindV2,
    activityKindV2,
    declineKindV2,
    acknowledgeKindV2,
    yesNoKind,
    eitherOrKind,
    multipleChoiceKind,
    ...figureKinds(durationTolerance(options), gradeFigureOrAccepted),
  ];
  const notDeclined = declined(decliningKinds(options), findDeclineV2);
  const kinds = new Map([...first.kinds, ...changed].map((kind) => [kind.name, kind]));
  return {
    disqualifiers: first.disqualifiers.map((rule) =>
      onItsPart([notDeclined, questionEchoV2].find(({ id }) => id === rule.id) ?? rule),
    ),
    kinds: [...kinds.values()].map(onConclusion),
    correctAt: first.correctAt,
    english: englishV2,
  };
}

import type { CaseRecord, ToolCall } from "@tallyproof/core";
import { eachInParallel } from "@tallyproof/core/internal";
import type { Aliases } from "./aliases.js";
import { postRun } from "./client.js";
import { type Failure, unasked } from "./failure.js";
import type { Host } from "./instance.js";
import type { RunSettings } from "./options.js";
import type { Question } from "./plan.js";
import { asRecorded, runRequest } from "./protocol.js";
import type { Recorder } from "./recorder.js";
import type { Supervisor } from "./supervisor.js";
import type { ToolServer } from "./tool-server.js";

interface Parts {
  readonly settings: RunSettings;
  readonly host: Host;
  readonly aliases: Aliases;
  readonly tools: ToolServer;
  readonly supervisor: Supervisor;
  readonly recorder: Recorder;
}

interface Pending extends Question {
  readonly earlierCalls?: readonly ToolCall[];
}

/** A case that was in flight when the harness went down. */
interface Casualty {
  readonly question: Question;
  readonly record: CaseRecord;
}

/** A harness that passes `/health` but lets this many rounds of cases time out is as good as down. */
const STALLED_ROUNDS = 5;

/** Puts questions to the harness, and sees that a failure costs only the case that caused it. */
export class Examiner {
  readonly #parts: Parts;
  readonly #deadline: number;
  #timeoutsInARow = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#deadline = performance.now() + parts.settings.runTimeoutMs;
  }

  /** Whether the run has used its time. Nothing more is then asked, seeded or restarted. */
  get isOverdue(): boolean {
    return performance.now() > this.#deadline;
  }

  /** Records every one of the questions. */
  async askAll(questions: readonly Pending[]): Promise<void> {
    const { supervisor, recorder, host } = this.#parts;
    const queue = [...questions];
    while (queue.length > 0) {
      const { down, casualties } = await this.#askUntilDown(queue);
      if (down && !this.isOverdue) await supervisor.restart(down);
      // Of several cases in flight, any may have caused the crash. Each is asked again, alone.
      const isSettled = casualties.length === 1 || supervisor.gone !== undefined;
      for (const { question, record } of casualties) {
        // A harness that may have kept what the tools told it cannot also have its calls forgotten.
        const earlierCalls = host.wipes ? [] : record.observedCalls;
        if (isSettled) recorder.add(record);
        else await this.askAll([{ ...question, earlierCalls }]);
      }
    }
  }

  async #askUntilDown(queue: Pending[]): Promise<{ down?: Failure; casualties: Casualty[] }> {
    const { supervisor, recorder, settings } = this.#parts;
    const casualties: Casualty[] = [];
    let down: Failure | undefined;

    const work = async (question: Pending): Promise<void> => {
      queue.shift();
      const obstacle = this.#obstacleTo(question);
      if (obstacle) {
        recorder.add(unasked(question.caseId, obstacle));
        return;
      }
      const record = await this.#ask(question);
      const crash = record.failure && (await supervisor.whyDown(record.failure));
      if (crash) casualties.push({ question, record: withFailure(record, crash) });
      else recorder.add(record);
      down ??= crash ?? this.#stallAfter(record);
    };
    await eachInParallel([...queue], settings.concurrency, work, () => down !== undefined);
    return { down, casualties };
  }

  #obstacleTo({ needsMemory }: Question): Failure | undefined {
    const { supervisor, settings } = this.#parts;
    if (this.isOverdue) {
      const message = `The run had used its ${settings.runTimeoutMs / 1000} s before this case.`;
      return { code: "run-timeout", message };
    }
    return (needsMemory ? supervisor.seedFailure : undefined) ?? supervisor.gone;
  }

  #stallAfter({ failure }: CaseRecord): Failure | undefined {
    const limit = STALLED_ROUNDS * Math.max(4, this.#parts.settings.concurrency);
    this.#timeoutsInARow = failure?.code === "timeout" ? this.#timeoutsInARow + 1 : 0;
    if (this.#timeoutsInARow < limit) return undefined;
    this.#timeoutsInARow = 0;
    return { code: "timeout", message: `${limit} cases in a row timed out.` };
  }

  async #ask({ caseId, userId, text, askedAt, earlierCalls = [] }: Pending): Promise<CaseRecord> {
    const { settings, aliases, tools, supervisor } = this.#parts;
    const { instance } = supervisor;
    const session = tools.begin(caseId, earlierCalls);
    const sent = {
      caseId: aliases.of(caseId),
      userId: aliases.of(userId),
      text: aliases.hide(text),
      askedAt,
    };
    const body = runRequest(settings.dataset, sent, instance.toolServerUrl + session.path);

    const started = performance.now();
    const outcome = await postRun(instance, body, settings.caseTimeoutMs);
    const latencyMs = Math.round(performance.now() - started);
    const { calls, failure } = session.end();
    const result = failure ? { failure } : asRecorded(outcome, aliases);
    return { caseId, ...result, observedCalls: calls, latencyMs };
  }
}

function withFailure(record: CaseRecord, { code, message }: Failure): CaseRecord {
  return { ...record, failure: { code, message } };
}

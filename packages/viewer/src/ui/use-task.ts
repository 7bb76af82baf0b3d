import { messageOf } from "@tallyproof/core/internal";
import { useEffect, useState } from "preact/hooks";

/** Has neither field while the first answer is awaited. */
export interface Task<Value> {
  readonly value?: Value;
  readonly error?: string;
}

/** Runs `work` whenever `inputs` change, and drops an answer that a newer question has overtaken. */
export function useTask<Value>(
  work: () => Promise<Value>,
  inputs: readonly unknown[],
): Task<Value> {
  const [task, setTask] = useState<Task<Value>>({});
  useEffect(() => {
    let isWanted = true;
    void work()
      .then((value) => ({ value }))
      .catch((error: unknown) => ({ error: messageOf(error) }))
      .then((settled) => {
        if (isWanted) setTask(settled);
      });
    return () => {
      isWanted = false;
    };
  }, inputs);
  return task;
}

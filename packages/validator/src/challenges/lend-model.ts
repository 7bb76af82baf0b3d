import { InfrastructureError, validate } from "@tallyproof/core";
import { type Gateway, startGateway } from "@tallyproof/gateway";
import type { PolicyStage } from "@tallyproof/ledger";
import { frozenModelSchema, type ModelServer } from "./frozen-model.js";

/**
 * Does `work` with a way to start the model that a stage's terms freeze, if they freeze one. An
 * outage ends the run as our fault, whatever `work` made of it.
 */
export async function withFrozenModel<Result>(
  { stage, signal }: { readonly stage: PolicyStage; readonly signal?: AbortSignal },
  serveModel: ModelServer,
  work: (startModel?: () => Promise<Gateway>) => Promise<Result>,
): Promise<Result> {
  const { model } = stage.terms;
  if (!model) return work();
  const started: Gateway[] = [];
  async function startModel(): Promise<Gateway> {
    const options = await serveModel(validate(frozenModelSchema(), model, "The model"), signal);
    if (!options) throw new RangeError("A frozen model always has a gateway.");
    const gateway = await startGateway({ ...options, signal });
    started.push(gateway);
    return gateway;
  }
  const [outcome] = await Promise.allSettled([work(startModel)]);
  const records = await Promise.all(started.map((gateway) => gateway.close()));
  const outage = records.find((record) => record.outage)?.outage;
  if (outage) throw new InfrastructureError("UPSTREAM_DOWN", outage.message);
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

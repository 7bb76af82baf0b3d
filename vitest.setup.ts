import fc from "fast-check";

// Property tests give the same result on every run. Set FC_SEED to explore other inputs.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 118) });

import type { ExpectedCall } from "@tallyproof/core";
import { type Family, type Scene, type Slots } from "@tallyproof/dataset-generator";
import { BUILT_IN_FAMILIES, planRun, runFamily, VERSION_1, VERSION_2 } from "./generator-source.js";

/** One of the generator's lists of templates, and how it was seen to be used. */
export interface Table {
  readonly templates: readonly string[];
  readonly families: Set<string>;
  /** For each slot, how often each value filled it. */
  readonly fillers: Map<string, Map<string, number>>;
  /** If it words a tool request: one such request. */
  example?: { readonly slots: Slots; readonly calls: readonly ExpectedCall[] };
}

const PRACTICE_SEEDS = 40;

function count(table: Table, slots: readonly Slots[]): void {
  for (const [name, value] of slots.flatMap((each) => Object.entries(each))) {
    const counts = table.fillers.get(name) ?? new Map<string, number>();
    table.fillers.set(name, counts.set(String(value), (counts.get(String(value)) ?? 0) + 1));
  }
}

/** The same family, noting in `tables` all that it says. */
function overheard(family: Family, tables: Map<readonly string[], Table>): Family {
  let last: { table: Table; slots: Slots } | undefined;
  const listen = (scene: Scene): Scene => ({
    ...scene,
    say(templates, ...slots) {
      if (typeof templates !== "string") {
        const table = tables.get(templates) ?? {
          templates,
          families: new Set(),
          fillers: new Map(),
        };
        tables.set(templates, table);
        table.families.add(family.name);
        count(table, slots);
        last = { table, slots: slots[0] ?? {} };
      }
      return scene.say(templates, ...slots);
    },
  });
  if (family.kind === "memory") {
    return { ...family, generate: (scene) => family.generate(listen(scene)) };
  }
  return {
    ...family,
    generate(scene) {
      const draft = family.generate(listen(scene));
      // A tool family words its request last.
      if (last) last.table.example ??= { slots: last.slots, calls: draft.expectedCalls };
      return draft;
    },
  };
}

/** Learns the grammar by listening to the generator on practice seeds, which no run is scored on. */
export function harvestTables(): Table[] {
  const tables = new Map<readonly string[], Table>();
  const families = BUILT_IN_FAMILIES.map((family) => overheard(family, tables));
  for (let seed = 0; seed < PRACTICE_SEEDS; seed++) {
    const { stream, voice } = seed % 2 === 0 ? VERSION_1 : VERSION_2;
    const run = planRun(`practice-${seed}`, "full", stream, voice);
    const taken = new Set<string>();
    for (const family of families) runFamily(run, family, taken);
  }
  return [...tables.values()];
}

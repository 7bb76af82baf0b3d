import { InputError } from "@tallyproof/core";
import type { JSX } from "preact";
import type { Holdings, Slot } from "../../engine/engine.js";
import type { InputSource } from "../../engine/input.js";
import { Card, Facts, Title } from "../parts/layout.js";
import { Banner, Failure } from "../parts/status.js";
import { Text } from "../parts/text.js";
import { engine } from "../threads.js";
import { type Change, hasPair, type Opened } from "../use-holdings.js";
import { acceptDrops, chosenSources } from "./dropped.js";

const SLOTS: readonly (readonly [Slot, string])[] = [
  ["starter", "Starter kit, if any"],
  ["a", "First submission"],
  ["b", "Second submission"],
];

interface PickerProps {
  readonly text: string;
  /** What a screen reader adds, since the same words stand on several buttons. */
  readonly purpose: string;
  readonly takes: "files" | "file" | "folder";
  readonly onChosen: (sources: InputSource[]) => void;
}

function Picker({ text, purpose, takes, onChosen }: PickerProps): JSX.Element {
  return (
    <label class="button">
      {text}
      <input
        type="file"
        class="unseen"
        aria-label={`${text}: ${purpose}`}
        multiple={takes === "files"}
        {...(takes === "folder" && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          const sources = chosenSources([...(currentTarget.files ?? [])]);
          // Otherwise choosing the same file again, once mended, would be no change.
          currentTarget.value = "";
          if (sources.length > 0) onChosen(sources);
        }}
      />
    </label>
  );
}

function Results({ change }: { readonly change: Change }): JSX.Element {
  const open = (sources: InputSource[]): void => {
    change(() => engine.open(sources));
  };
  return (
    <Card title="Check a ledger or a run">
      <div class="drop large">
        <p>Drop files or a folder anywhere on this page</p>
        <div class="row">
          <Picker text="Choose files" purpose="results" takes="files" onChosen={open} />
          <Picker text="Choose a folder" purpose="results" takes="folder" onChosen={open} />
        </div>
      </div>
      <Facts
        of={[
          ["A ledger", "Its public folder, with ledger.jsonl and objects, or a .tar.gz of it."],
          ["A run", "Its transcript. Add its report to check that too."],
          ["A Ditto run", "The artifact, the transcript and the report, gzipped or not."],
        ]}
      />
    </Card>
  );
}

interface SlotProps {
  readonly slot: Slot;
  readonly title: string;
  readonly name: string | undefined;
  readonly change: Change;
}

function SourceSlot({ slot, title, name, change }: SlotProps): JSX.Element {
  const place = (sources: InputSource[] | Promise<InputSource[]>): void => {
    change(async (): Promise<Holdings> => {
      const [source, another] = await sources;
      if (source && !another) return engine.place(slot, source);
      throw new InputError("USAGE", "Drop one folder, one .tar.gz or one file in each place.");
    });
  };
  return (
    <div class="drop slot" {...acceptDrops(place)}>
      <p>
        <strong>{title}</strong>
        <span class="muted">{name ? <Text of={name} /> : "A folder, a .tar.gz or one file"}</span>
      </p>
      <div class="row">
        <Picker text="File" purpose={title} takes="file" onChosen={place} />
        <Picker text="Folder" purpose={title} takes="folder" onChosen={place} />
      </div>
    </div>
  );
}

interface OpenPageProps {
  readonly opened: Opened;
  readonly change: Change;
}

export function OpenPage({ opened: { holdings, error }, change }: OpenPageProps): JSX.Element {
  const { run, sources, latest } = holdings;
  const holdsFiles = run !== undefined || Object.values(sources).some(Boolean);
  const clear = (): void => {
    change(() => engine.clear());
  };
  return (
    <>
      <Title above="Your files never leave this browser" of="Recompute a score">
        {holdsFiles && <button onClick={clear}>Start over</button>}
      </Title>
      {error !== undefined && <Failure message={error} />}
      {run?.missing !== undefined && (
        <Banner
          status="unchecked"
          title={`Add ${run.missing}`}
          message={`So far: ${run.files.join(", ")}.`}
        />
      )}
      {latest === "compare" && !hasPair(holdings) && (
        <Banner
          status="unchecked"
          title={(sources.a ?? sources.b) ? "Add the other submission" : "Add two submissions"}
          message={`So far: ${Object.values(sources).filter(Boolean).join(", ")}.`}
        />
      )}
      <div class="columns">
        <Results change={change} />
        <Card title="Compare two submissions">
          <div class="slots">
            {SLOTS.map(([slot, title]) => (
              <SourceSlot key={slot} {...{ slot, title, change }} name={sources[slot]} />
            ))}
          </div>
        </Card>
      </div>
    </>
  );
}

import { groupBy } from "@tallyproof/core";
import type { LineRange } from "@tallyproof/similarity";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PairView, SideView } from "../../engine/pair.js";
import { counted, figure, percent } from "../../wording.js";
import { Choice } from "../parts/controls.js";
import { Card, Facts, Stats, Title } from "../parts/layout.js";
import { Banner, Failure, Waiting } from "../parts/status.js";
import { engine } from "../threads.js";
import { useTask } from "../use-task.js";
import { SourcePane } from "./source-pane.js";

function Verdict({ comparison, similarity, threshold }: PairView): JSX.Element {
  if (similarity === undefined) {
    const message = "One of the two has next to no code of its own, so a score would mean nothing.";
    return <Banner status="unchecked" title="Too little evidence" message={message} />;
  }
  const limit = `the default threshold of ${threshold}`;
  if (similarity <= threshold) {
    return (
      <Banner status="holds" title="Distinct" message={`Their similarity is not above ${limit}.`} />
    );
  }
  const isExact = comparison.kind !== "failed" && comparison.exactDuplicate;
  const why = isExact ? "They are exact duplicates." : `Their similarity is above ${limit}.`;
  return (
    <Banner
      status="differs"
      title="Too similar"
      message={`${why} The later would be held as a copy.`}
    />
  );
}

function placeOf({ path, startLine, endLine }: LineRange): string {
  return `${path}:${startLine}–${endLine}`;
}

function Regions({ a, b, regions }: PairView): JSX.Element {
  const [index, setIndex] = useState(0);
  const step = (text: string, by: number) => (
    <button
      onClick={() => {
        setIndex((index + by + regions.length) % regions.length);
      }}
    >
      {text}
    </button>
  );
  const options = regions.map(
    (region, each) =>
      [`${each}`, `${each + 1} of ${regions.length} · ${placeOf(region.a)}`] as const,
  );
  const aside = regions.length > 1 && (
    <div class="row regions">
      {step("Previous", -1)}
      <Choice
        name="Region"
        value={`${index}`}
        options={options}
        onChange={(value) => {
          setIndex(Number(value));
        }}
      />
      {step("Next", 1)}
    </div>
  );
  const pane = (name: "a" | "b", side: SideView) => (
    <SourcePane
      side={side}
      ranges={regions.map((region) => region[name])}
      current={regions[index]?.[name]}
    />
  );
  return (
    <Card title={regions.length > 0 ? "Matched regions" : "No region matches"} aside={aside}>
      <div class="panes" key={index}>
        {pane("a", a)}
        {pane("b", b)}
      </div>
    </Card>
  );
}

function leftOutOf({ leftOut }: SideView): string {
  const groups = [...groupBy(leftOut, ({ reason }) => reason)];
  return (
    groups.map(([reason, files]) => counted(files.length, `${reason} file`)).join(", ") || "nothing"
  );
}

export function ComparePage(): JSX.Element {
  const { value: pair, error } = useTask(() => engine.pair(), []);
  if (error !== undefined) return <Failure message={error} />;
  if (!pair) return <Waiting>Comparing…</Waiting>;
  const { a, b, comparison, similarity, regions, starters } = pair;
  const shares = comparison.kind === "measured" ? comparison.containment : undefined;
  const share = (name: string, value: number | undefined, of: SideView) => ({
    name,
    value: value === undefined ? "–" : percent(value),
    note: `of ${of.name}'s own code`,
  });
  return (
    <>
      <Title above="Two submissions" of={`${a.name} and ${b.name}`} />
      <Verdict {...pair} />
      <Stats
        of={[
          { name: "Similarity", value: figure(similarity, 3), note: "names and layout aside" },
          share("First found in second", shares?.aInB, a),
          share("Second found in first", shares?.bInA, b),
          { name: "Matched regions", value: `${regions.length}`, note: "longest first" },
        ]}
      />
      <Regions {...pair} />
      <Card title="What was compared">
        <Facts
          of={[
            [
              "Starter kit",
              starters.join(", ") ||
                "None was given, so code that both took from a kit counts as copied.",
            ],
            ...[a, b].map((side) => ["Left out", `Of ${side.name}: ${leftOutOf(side)}`] as const),
            [
              "Rarity",
              "All code weighs the same here. A subnet with a background may get another figure.",
            ],
          ]}
        />
      </Card>
    </>
  );
}

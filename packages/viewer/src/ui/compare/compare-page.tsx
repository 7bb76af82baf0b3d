import { groupBy } from "@tallyproof/core/internal";
import type { LineRange } from "@tallyproof/similarity";
import type { JSX } from "preact";
import type { PairView, SideView } from "../../engine/pair.js";
import type { Status } from "../../engine/run-view.js";
import { counted, figure, percent } from "../../wording.js";
import { Choice } from "../parts/controls.js";
import { Card, Facts, Stats, Title } from "../parts/layout.js";
import { Banner, Failure, Waiting } from "../parts/status.js";
import { useParams } from "../route.js";
import { engine } from "../threads.js";
import { useTask } from "../use-task.js";
import { SourcePane } from "./source-pane.js";

const NO_KIT =
  "No starter kit was given, so code that both took from a kit counts as copied. Add the kit under Open.";

function unreadOf({ name, legibility }: SideView): string | undefined {
  const [worst] = legibility?.opaqueFiles ?? [];
  if (!legibility || !worst) return undefined;
  const amount = `${percent(legibility.opaqueShare)} of ${name} (${counted(legibility.opaqueBytes, "byte")})`;
  return `${amount} could not be read, most of it in ${worst.path}.`;
}

function Verdict({ a, b, starters, comparison, similarity, threshold }: PairView): JSX.Element {
  const unread = [a, b].flatMap((side) => unreadOf(side) ?? []);
  const banner = (status: Status, title: string, ...sentences: string[]) => (
    <Banner {...{ status, title }} message={[...sentences, ...unread].join(" ")} />
  );
  if (similarity === undefined) {
    const why = "One of the two has next to no code of its own, so a score would mean nothing.";
    return banner("unchecked", "Too little evidence", why);
  }
  const limit = `the default threshold of ${threshold}`;
  if (similarity <= threshold) {
    const why = `Their similarity is not above ${limit}.`;
    return unread.length > 0
      ? banner("unchecked", "Distinct in what could be read", why)
      : banner("holds", "Distinct", why);
  }
  const isExact = comparison.kind !== "failed" && comparison.exactDuplicate;
  const why = isExact ? "They are exact duplicates." : `Their similarity is above ${limit}.`;
  if (starters.length === 0) return banner("unchecked", "Alike, perhaps by a kit", why, NO_KIT);
  const fate = "With this kit and the default rules, a rival's later one would be held as a copy.";
  return banner("differs", "Too similar", why, fate);
}

function placeOf({ path, startLine, endLine }: LineRange): string {
  return `${path}:${startLine}–${endLine}`;
}

function Regions({ a, b, regions }: PairView): JSX.Element {
  const [get, set] = useParams();
  const asked = Number(get("region")) - 1;
  const index = regions[asked] ? asked : 0;
  const setIndex = (chosen: number): void => {
    set({ region: `${chosen + 1}`, "file.a": "", "file.b": "" });
  };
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
      param={`file.${name}`}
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
            ["Algorithm", `Version ${pair.algorithmVersion}`],
            ["Starter kit", starters.join(", ") || "None"],
            ...[a, b].map((side) => ["Left out", `Of ${side.name}: ${leftOutOf(side)}`] as const),
            ...[a, b].map((side) => ["Unread", unreadOf(side)] as const),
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

import type { LineRange } from "@tallyproof/similarity";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { SideView } from "../../engine/pair.js";
import { Choice } from "../parts/controls.js";
import { excerptOf, visible } from "../parts/excerpt.js";
import { Text } from "../parts/text.js";
import { useParam } from "../route.js";

/** A generated file can have a million lines, or one line of megabytes. */
const LINES_AT_A_TIME = 600;
const LINES_BEFORE = 100;
const LINE_LENGTH = 2000;
/** About two rows. A line's own height is no measure: a long one wraps to fill the pane. */
const PIXELS_ABOVE = 40;

interface PaneProps {
  readonly side: SideView;
  /** This side of every region. */
  readonly ranges: readonly LineRange[];
  readonly current: LineRange | undefined;
}

function Lines({ side, ranges, current, path }: PaneProps & { path: string }): JSX.Element {
  const lines = useMemo(() => (side.texts.get(path) ?? "").split(/\r\n?|\n/), [side, path]);
  const selected = current?.path === path ? current : undefined;
  const [first, setFirst] = useState(Math.max(1, (selected?.startLine ?? 1) - LINES_BEFORE));
  const pane = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const line = pane.current?.querySelector<HTMLElement>(".current");
    // Not `scrollIntoView`, which would move the whole page too.
    pane.current?.scrollTo(0, line ? line.offsetTop - PIXELS_ABOVE : 0);
  }, [first]);

  const here = ranges.filter((range) => range.path === path);
  const classOf = (line: number): string | undefined => {
    const holds = ({ startLine, endLine }: LineRange): boolean =>
      startLine <= line && line <= endLine;
    if (selected && holds(selected)) return "matched current";
    return here.some(holds) ? "matched" : undefined;
  };
  const turn = (text: string, to: number) => (
    <button
      class="more"
      onClick={() => {
        setFirst(to);
      }}
    >
      {text}
    </button>
  );
  const next = first + LINES_AT_A_TIME;
  return (
    <div class="source" ref={pane} tabIndex={0} role="group" aria-label={visible(path)}>
      {first > 1 && turn("Earlier lines", Math.max(1, first - LINES_AT_A_TIME))}
      {lines.slice(first - 1, next - 1).map((text, index) => (
        <div key={first + index} class={classOf(first + index)} data-line={first + index}>
          {excerptOf(text, LINE_LENGTH).after}
        </div>
      ))}
      {next <= lines.length && turn("Later lines", next)}
    </div>
  );
}

/** One submission's files, opened at the current region. The URL keeps another choice as `param`. */
export function SourcePane({ param, ...props }: PaneProps & { param: string }): JSX.Element {
  const { side, current } = props;
  const paths = [...side.texts.keys()];
  const [asked, setPath] = useParam(param);
  const path = side.texts.has(asked) ? asked : (current?.path ?? paths[0]);
  const options = paths.map((each) => [each, each] as const);
  return (
    <div class="pane">
      <div class="row">
        <strong>
          <Text of={side.name} />
        </strong>
        {path !== undefined && (
          <Choice
            name={`File of ${visible(side.name)}`}
            value={path}
            options={options}
            onChange={setPath}
          />
        )}
      </div>
      {path === undefined ? (
        <p class="empty">It has no code of its own.</p>
      ) : (
        <Lines key={path} path={path} {...props} />
      )}
    </div>
  );
}

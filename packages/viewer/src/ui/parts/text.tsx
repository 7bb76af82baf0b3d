import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../wording.js";
import { excerptOf, type Span } from "./excerpt.js";

const LINE_LENGTH = 600;
const FIRST_SHOWN = 1500;
const SHOWN_AT_A_TIME = 20_000;

/** Someone else's words inside a line of ours. They cannot reorder it or run on for ever. */
export function Text({ of }: { readonly of: string }): JSX.Element {
  return <bdi>{excerptOf(of, LINE_LENGTH).after}</bdi>;
}

interface QuoteProps {
  readonly of: string;
  readonly mark?: Span;
}

/** Someone else's words in full, with `mark` highlighted. Megabytes are shown bit by bit. */
export function Quote({ of, mark }: QuoteProps): JSX.Element {
  const [length, setLength] = useState(FIRST_SHOWN);
  const { before, marked, after, hidden } = excerptOf(of, length, mark);
  const showMore = (): void => {
    setLength(length + SHOWN_AT_A_TIME);
  };
  return (
    <>
      <div class="quote" dir="auto">
        {before}
        {marked && <mark>{marked}</mark>}
        {after}
      </div>
      {hidden > 0 && (
        <button class="link" onClick={showMore}>
          Show more ({counted(hidden, "character")} left)
        </button>
      )}
    </>
  );
}

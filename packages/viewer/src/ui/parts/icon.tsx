import type { JSX } from "preact";

const RING = "M10 2.5a7.5 7.5 0 1 0 0 15a7.5 7.5 0 0 0 0-15";
const PATHS = {
  tally: "M4.5 4v12M8.2 4v12M11.8 4v12M15.5 4v12M2 13.5l16-7",
  theme: `${RING}M10 2.5v15M10 7l4-3M10 11l6.5-4.7M10 15l7.3-5.3`,
  crown: "M4 15.5h12l1.5-9l-4.3 3L10 4L6.8 9.5l-4.3-3z",
  holds: `${RING}M6.7 10.3l2.3 2.3l4.3-4.9`,
  differs: `${RING}M7.3 7.3l5.4 5.4M12.7 7.3l-5.4 5.4`,
  unchecked: `${RING}M10 6.3v4.4M10 13.6v.1`,
  unclaimed: `${RING}M7 8.5h6M7 11.5h6`,
  checking: "M10 2.5a7.5 7.5 0 1 0 7.5 7.5",
};

/** Decoration only: words always stand beside it. */
export function Icon({ name }: { readonly name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

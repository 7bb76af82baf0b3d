import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { visible } from "./excerpt.js";
import { Text } from "./text.js";

interface TitleProps {
  readonly of: string;
  /** The small line above: where this page belongs. */
  readonly above: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function Title({ of, above, children }: TitleProps): JSX.Element {
  useEffect(() => {
    document.title = `${visible(of)} · tallyproof`;
  }, [of]);
  return (
    <div class="title">
      <div>
        <p class="above">{above}</p>
        <h1>
          <Text of={of} />
        </h1>
      </div>
      {children}
    </div>
  );
}

interface CardProps {
  readonly title: string;
  /** Beside the title: a legend, a count or a control. */
  readonly aside?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Card({ title, aside, children }: CardProps): JSX.Element {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export interface Stat {
  readonly name: string;
  readonly value: string;
  readonly note: string;
}

export function Stats({ of }: { readonly of: readonly Stat[] }): JSX.Element {
  return (
    <dl class="stats">
      {of.map(({ name, value, note }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd class="value">
            <Text of={value} />
          </dd>
          <dd>
            <Text of={note} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Names and values. A value is someone else's text, or an element; an empty one is left out. */
export type Fact = readonly [name: string, value: string | JSX.Element | undefined];

export function Facts({ of }: { readonly of: readonly Fact[] }): JSX.Element {
  return (
    <dl class="facts">
      {of.map(([name, value], index) =>
        value ? (
          <div key={index}>
            <dt>{name}</dt>
            <dd>{typeof value === "string" ? <Text of={value} /> : value}</dd>
          </div>
        ) : null,
      )}
    </dl>
  );
}

export function Notes({ of }: { readonly of: readonly string[] }): JSX.Element {
  return (
    <ul class="notes">
      {of.map((note, index) => (
        <li key={index}>
          <Text of={note} />
        </li>
      ))}
    </ul>
  );
}

interface BarProps {
  /** From 0 to 1. */
  readonly share: number;
  /** A further share, drawn as taken away. */
  readonly lost?: number;
}

/** A picture of a figure that stands beside it in digits. */
export function Bar({ share, lost = 0 }: BarProps): JSX.Element {
  return (
    <span class="bar" aria-hidden="true">
      <span style={{ width: `${share * 100}%` }} />
      {lost > 0 && <span class="lost" style={{ width: `${lost * 100}%` }} />}
    </span>
  );
}

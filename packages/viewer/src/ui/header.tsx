import type { JSX } from "preact";
import { label } from "../wording.js";
import { Icon } from "./parts/icon.js";
import { hrefOf, type View } from "./route.js";

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
}

interface HeaderProps {
  readonly tabs: readonly View[];
  readonly current: View;
}

export function Header({ tabs, current }: HeaderProps): JSX.Element {
  return (
    <header class="top">
      <span class="brand">
        <Icon name="tally" />
        tallyproof
      </span>
      <nav aria-label="Views">
        {tabs.map((tab) => (
          <a key={tab} href={hrefOf(tab)} aria-current={tab === current ? "page" : undefined}>
            {label(tab)}
          </a>
        ))}
      </nav>
      <button class="quiet" aria-label="Switch between light and dark" onClick={switchTheme}>
        <Icon name="theme" />
      </button>
    </header>
  );
}

import type { ComponentChildren, JSX } from "preact";
import type { Status } from "../../engine/run-view.js";
import { Icon } from "./icon.js";
import { Text } from "./text.js";

export type ShownStatus = Status | "checking";

const WORDS: Record<ShownStatus, string> = {
  holds: "Holds",
  differs: "Differs",
  unchecked: "Not checked",
  unclaimed: "Recomputed",
  checking: "Checking",
};

export function Badge({ status }: { readonly status: ShownStatus }): JSX.Element {
  return (
    <span class={`badge ${status}`}>
      <Icon name={status} />
      {WORDS[status]}
    </span>
  );
}

interface BannerProps {
  readonly status: ShownStatus;
  readonly title?: string;
  readonly message: string;
  readonly children?: ComponentChildren;
}

/** The answer to "can I believe this page's figures?" */
export function Banner({ status, title, message, children }: BannerProps): JSX.Element {
  return (
    <div class={`banner ${status}`}>
      <Icon name={status} />
      <p role="status">
        <strong>{title ?? WORDS[status]}.</strong> <Text of={message} />
      </p>
      {children}
    </div>
  );
}

export function Failure({ message }: { readonly message: string }): JSX.Element {
  return <Banner status="differs" title="Could not open" message={message} />;
}

export function Waiting({ children }: { readonly children: string }): JSX.Element {
  return (
    <p class="waiting" role="status">
      <Icon name="checking" />
      {children}
    </p>
  );
}

import type { ComponentChildren, VNode } from "preact";

interface Props {
  tone?: "good" | "bad" | "plain";
  title: string;
  /** Whether the title is a whole sentence. */
  isLong?: boolean;
  children?: ComponentChildren;
}

/** What has just happened, and what to do next. Screen readers announce its changes. */
export function Headline({ tone = "plain", title, isLong, children }: Props): VNode {
  return (
    <div class={`headline ${tone}`} role="status">
      <h2 class={isLong ? "long" : undefined}>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  tone?: "good" | "bad" | "plain";
  title: string;
  /** Whether the title is a whole sentence. */
  isLong?: boolean;
  children?: ComponentChildren;
}

/** What has just happened, and what to do next. Screen readers announce its changes. */
export function Headline({ tone = "plain", title, isLong, children }: Props): VNode {
  // Above a board its height is fixed, so a keyboard must be able to scroll a long text.
  const element = useRef<HTMLDivElement>(null);
  const [scrolls, setScrolls] = useState(false);
  useLayoutEffect(() => {
    setScrolls((element.current?.scrollHeight ?? 0) > (element.current?.clientHeight ?? 0));
  }, [title, children]);
  return (
    <div class={`headline ${tone}`} role="status" ref={element} tabIndex={scrolls ? 0 : undefined}>
      <h2 class={isLong ? "long" : undefined}>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

import type { VNode } from "preact";
import { type Source, useText } from "./text";

interface Props {
  label: string;
  source: Source;
  /** How many lines to show. */
  count: number;
  /** A line, counted from 1, to mark and to show in the middle. */
  faulty?: number;
}

const LONGEST_LINE = 300;

/** A few numbered lines of a text of any size. */
export function Listing({ label, source, count, faulty }: Props): VNode {
  const text = useText(source);
  const first = Math.max(1, (faulty ?? 1) - Math.floor(count / 2));
  const lines = text.replace(/(\r\n|\r|\n)$/, "").split(/\r\n|\r|\n/, first + count);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <ol class="listing" aria-label={label} start={first} tabIndex={0}>
      {lines.slice(first - 1).map((line, index) => (
        <li key={first + index} aria-current={first + index === faulty}>
          {index === count ? "…" : line.slice(0, LONGEST_LINE)}
          {first + index === faulty && <strong class="tag bad">fault</strong>}
        </li>
      ))}
    </ol>
  );
}

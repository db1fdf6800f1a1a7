import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Listing as Lines } from "../../../generated/engine";

/** Numbered lines, with the faulty one marked and its faulty word in view. */
export function Listing({ label, listing }: { label: string; listing: Lines }): VNode {
  const list = useRef<HTMLOListElement>(null);
  // `scrollIntoView` would move the page too.
  useLayoutEffect(() => {
    const word = list.current?.querySelector("mark");
    const middle = word ? word.offsetLeft + word.offsetWidth / 2 : 0;
    list.current?.scrollTo({ left: middle - list.current.clientWidth * 0.6 });
  }, [listing]);
  const isBlamed = (line: number): boolean => line === listing.faulty || line === listing.suspect;
  const tag = listing.suspect === undefined ? "fault" : "overlaps";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <ol class="listing" aria-label={label} tabIndex={0} ref={list}>
      {listing.lines.map(({ number, parts: [before, word, after] }) => (
        <li key={number} data-line={number} aria-current={isBlamed(number)}>
          {before}
          {word && <mark>{word}</mark>}
          {after}
          {isBlamed(number) && <strong class="tag bad">{tag}</strong>}
        </li>
      ))}
      {listing.hasMore && <li data-line="…" />}
      {listing.endsEarly && (
        <li aria-current>
          <strong class="tag bad">the output ends here</strong>
        </li>
      )}
    </ol>
  );
}

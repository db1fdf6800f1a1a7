// The chocolate bar, with a preview of the bite, and what both Chomp screens say about it.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Bar as Lengths, nameBar, type Place } from "../../../generated/engine";
import { Board, type Square } from "../../ui/board";
import { Card } from "../../ui/controls";
import { BoardPicker } from "../../ui/picker";
import { isSame } from "../../ui/places";

export interface Mark {
  class: string;
  content?: ComponentChildren;
  /** What the mark means, for screen readers. */
  meaning: string;
}

interface Props {
  bar: Lengths;
  mark(place: Place): Mark | undefined;
  onBite?(place: Place): void;
  /** A bite to preview, until the person points at a square that they can bite. */
  preview?: Place;
  attention?: Place;
}

/** A wider bar scrolls on any screen, so it gets larger squares. */
const MOST_FITTING_COLUMNS = 24;

const POISON: Place = { column: 1, row: 1 };

const SKULL = (
  <svg viewBox="0 0 24 24" aria-hidden="true">
    <path
      fill-rule="evenodd"
      d="M12 2a9 8.5 0 0 0-5.5 15.2V20a2 2 0 0 0 2 2H10v-2.5h1.2V22h1.6v-2.5H14V22h1.5a2 2 0 0 0 2-2v-2.8A9 8.5 0 0 0 12 2ZM8.2 8.8a2.3 2.3 0 1 1 0 4.6 2.3 2.3 0 0 1 0-4.6Zm7.6 0a2.3 2.3 0 1 1 0 4.6 2.3 2.3 0 0 1 0-4.6ZM12 13.8l1.4 2.7h-2.8Z"
    />
  </svg>
);

export function has(lengths: number[], { column, row }: Place): boolean {
  return column <= (lengths[row - 1] ?? 0);
}

export function Bar({ bar, mark, onBite, preview, attention }: Props): VNode {
  const [pointed, setPointed] = useState<Place>();
  // A new preview is more recent than the square where the keyboard's focus was left.
  useLayoutEffect(() => {
    if (preview) setPointed(undefined);
  }, [preview?.column, preview?.row]);
  const canBite = onBite && pointed && has(bar.left, pointed) && !isSame(pointed, POISON);
  const corner = canBite ? pointed : preview;
  const width = bar.whole[0] ?? 1;

  const square = (place: Place): Square => {
    const name = `column ${place.column}, row ${place.row}`;
    if (isSame(place, POISON)) {
      return { label: `${name}, poisoned`, class: "poisoned", content: SKULL, disabled: true };
    }
    const isLeft = has(bar.left, place);
    const isDoomed = corner && place.column >= corner.column && place.row >= corner.row;
    const gone = has(bar.whole, place) ? "eaten" : "absent";
    const marked = mark(place);
    return {
      label: [name, isLeft ? "" : gone, marked?.meaning].filter(Boolean).join(", "),
      class: `${isLeft ? (isDoomed ? "chocolate doomed" : "chocolate") : gone} ${marked?.class ?? ""}`,
      content: marked?.content,
      disabled: !isLeft,
    };
  };

  const outline = (lengths: number[]): string =>
    `M0 ${bar.whole.length}${lengths.map((length) => `H${length}v-1`).join("")}H0Z`;
  return (
    <Board
      label="Chocolate bar"
      class="bar"
      rows={[bar.whole.length, 1]}
      columns={[1, width]}
      smallest={width > MOST_FITTING_COLUMNS ? 44 : 28}
      largest={88}
      square={square}
      onPick={onBite}
      onPoint={setPointed}
      attention={attention ?? POISON}
      overview={<path class="left" d={outline(bar.left)} />}
    />
  );
}

/** The bite that was last made or taken back, which is where the person is looking. */
export function useLastChange(board: string, bites: Place[]): Place | undefined {
  const seen = useRef({ board, bites, change: undefined as Place | undefined }).current;
  if (seen.board !== board || seen.bites.length !== bites.length) {
    const change = seen.board === board ? (seen.bites[bites.length] ?? bites.at(-1)) : undefined;
    Object.assign(seen, { board, bites, change });
  }
  return seen.change;
}

export function BarPicker(props: { value: string; onChange(board: string): void }): VNode {
  return (
    <BoardPicker
      value={props.value}
      presets={["3x5", "4x7", "8x10", "3x100"]}
      help="Rows × columns, as in 14x14, or row lengths from the bottom, as in 5 4 2. A board may take up to 250 MB to solve."
      read={(text) => ({ name: nameBar(text) })}
      onSet={({ name }) => props.onChange(name)}
    />
  );
}

export function Rules(): VNode {
  return (
    <Card title="Rules">
      <p>
        Two players take turns biting a chocolate bar. A bite takes one square, with every square
        above it and to its right. The bottom-left square is poisoned: whoever is left with it
        loses.
      </p>
      <p class="help">On the board, the arrow keys move and Enter bites.</p>
    </Card>
  );
}

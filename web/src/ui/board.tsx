// A grid of squares for mouse, touch, keys and screen readers. Each puzzle gives it its look.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Place } from "../../generated/engine";

export interface Square {
  label: string;
  class?: string;
  content?: ComponentChildren;
  disabled?: boolean;
}

interface Props {
  label: string;
  class: string;
  /** The rows' numbers from the top, and the columns' from the left. */
  rows: number[];
  columns: number[];
  square(place: Place): Square;
  onPick?(place: Place): void;
  /** Tells which square the pointer or the keyboard is on. */
  onPoint?(place: Place | undefined): void;
  /** A square to scroll to. */
  attention?: Place;
  /** A drawing under the squares. */
  children?: ComponentChildren;
}

const LEAP = 10;
const MOVES: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [0, -LEAP],
  PageDown: [0, LEAP],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** The whole numbers from `first` to `last`, rising or falling. */
export function range(first: number, last: number): number[] {
  const step = last < first ? -1 : 1;
  return Array.from({ length: Math.abs(last - first) + 1 }, (_, index) => first + index * step);
}

export function isSame(one: Place | undefined, other: Place | undefined): boolean {
  return one !== undefined && one.column === other?.column && one.row === other.row;
}

function moved(numbers: number[], from: number, steps: number): number {
  const index = Math.max(0, Math.min(numbers.length - 1, numbers.indexOf(from) + steps));
  return numbers[index] ?? from;
}

/** How far to scroll for a square to be in the middle, or 0 if it is well in view. */
function distanceToCentre(offset: number, size: number, room: number): number {
  return offset >= size && offset + 2 * size <= room ? 0 : offset + (size - room) / 2;
}

export function Board(props: Props): VNode {
  const { rows, columns, onPick, onPoint, attention } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const element = ({ column, row }: Place): HTMLElement | null | undefined =>
    scroller.current?.querySelector<HTMLElement>(`[data-place="${column} ${row}"]`);

  // Only one square is a tab stop: the last that had the focus, if this board still has it.
  const [focused, setFocused] = useState<Place>({ column: -1, row: -1 });
  const stop = { column: moved(columns, focused.column, 0), row: moved(rows, focused.row, 0) };

  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [down, right] = move;
    element({
      row: moved(rows, stop.row, down),
      column: moved(columns, stop.column, right),
    })?.focus();
  };

  // `scrollIntoView` would move the page too.
  useLayoutEffect(() => {
    const frame = scroller.current?.getBoundingClientRect();
    const target = attention && element(attention)?.getBoundingClientRect();
    if (!frame || !target) return;
    scroller.current?.scrollBy(
      distanceToCentre(target.left - frame.left, target.width, frame.width),
      distanceToCentre(target.top - frame.top, target.height, frame.height),
    );
  }, [attention?.column, attention?.row, rows.length]);

  const cell = (place: Place): VNode => {
    const square = props.square(place);
    const isDisabled = square.disabled || !onPick;
    return (
      <td key={place.column}>
        <button
          type="button"
          class={square.class}
          data-place={`${place.column} ${place.row}`}
          tabIndex={isSame(place, stop) ? 0 : -1}
          aria-label={square.label}
          aria-disabled={isDisabled}
          onClick={isDisabled ? undefined : () => onPick(place)}
          onPointerEnter={() => onPoint?.(place)}
          onFocus={({ currentTarget }) => {
            setFocused(place);
            if (currentTarget.matches(":focus-visible")) onPoint?.(place);
          }}
        >
          {square.content}
        </button>
      </td>
    );
  };

  return (
    <div class="scroller" ref={scroller}>
      <div
        class={`board ${props.class}`}
        style={{ "--rows": rows.length, "--columns": columns.length }}
      >
        <Ruler class="rows" numbers={rows} />
        <div class="squares">
          {props.children}
          <table
            // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA's grid pattern
            role="grid"
            aria-label={props.label}
            onKeyDown={onKeyDown}
            onPointerLeave={() => onPoint?.(undefined)}
            onFocusOut={() => onPoint?.(undefined)}
          >
            <tbody>
              {rows.map((row) => (
                <tr key={row}>{columns.map((column) => cell({ column, row }))}</tr>
              ))}
            </tbody>
          </table>
        </div>
        <Ruler class="columns" numbers={columns} />
      </div>
    </div>
  );
}

/** Screen readers skip it, since each square's label names its place. */
function Ruler(props: { class: string; numbers: number[] }): VNode {
  return (
    <div class={`ruler ${props.class}`} aria-hidden="true">
      {props.numbers.map((number) => (
        <span key={number} class={number % 4 === 0 ? undefined : "minor"}>
          <span>{number}</span>
        </span>
      ))}
    </div>
  );
}

// The squares that are in view, as buttons for mouse, touch, keys and screen readers.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Place } from "../../../generated/engine";
import { keyOf, range, type Span } from "../places";
import type { Axis } from "./axis";
import type { Area, Spot } from "./viewport";

export interface Square {
  label: string;
  class?: string;
  content?: ComponentChildren;
  disabled?: boolean;
}

export interface Controls {
  label: string;
  square(place: Place): Square;
  onPick?(place: Place): void;
  /** Tells which square the pointer or the keyboard is on. */
  onPoint?(place: Place | undefined): void;
}

interface Props extends Controls {
  rows: Axis;
  columns: Axis;
  /** A square's side, in pixels. */
  cell: number;
  drawn: Area;
  /** Where the keyboard enters the board. */
  entry: Spot;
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

/** The tab stop is drawn even out of view, so that a scroll does not drop the focus. */
function indices([first, last]: Span, stop: number): number[] {
  return [...(stop < first ? [stop] : []), ...range(first, last), ...(stop > last ? [stop] : [])];
}

/** The table listens for all its squares, since a thousand listeners take long to set. */
function onSquare(listener: (spot: Spot, square: Element) => void): (event: Event) => void {
  return ({ target }) => {
    const square = (target as Element).closest("button");
    if (!square) return;
    const x = Number(square.closest("td")?.ariaColIndex) - 1;
    const y = Number(square.closest("tr")?.ariaRowIndex) - 1;
    listener({ x, y }, square);
  };
}

export function Squares(props: Props): VNode {
  const { rows, columns, cell, drawn, onPick, onPoint } = props;

  // Only one square is a tab stop: the last that had the focus.
  const [focused, setFocused] = useState<Spot & { isByKey?: boolean }>();
  const stop = focused ?? props.entry;
  const table = useRef<HTMLTableElement>(null);
  useLayoutEffect(() => {
    const square = table.current?.querySelector<HTMLElement>("[tabindex='0']");
    if (!focused?.isByKey || !square) return;
    // The focus alone would leave a square that is partly hidden as it is.
    square.focus({ preventScroll: true });
    square.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [focused]);

  // A key can scroll the board under a mouse that is at rest. That mouse points at nothing.
  const isMouseAtRest = useRef(false);
  const point = onSquare((spot) => onPoint?.(placeAt(spot)));
  const wakeMouse = (event: Event): void => {
    if (isMouseAtRest.current) point(event);
    isMouseAtRest.current = false;
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const [move, picks] = [MOVES[event.key], ["Enter", " "].includes(event.key)];
    if (!(move || picks) || event.altKey || event.ctrlKey || event.metaKey) return;
    isMouseAtRest.current = true;
    if (!move) {
      // The view may have been scrolled away from the square that this key picks.
      (event.target as Element).scrollIntoView({ block: "nearest", inline: "nearest" });
      point(event);
      return;
    }
    event.preventDefault();
    const [down, right] = move;
    setFocused({
      x: columns.nearest(stop.x + right),
      y: rows.nearest(stop.y + down),
      isByKey: true,
    });
  };

  const placeAt = ({ x, y }: Spot): Place => ({
    column: columns.numberAt(x),
    row: rows.numberAt(y),
  });

  const button = (x: number, y: number): VNode => {
    const place = placeAt({ x, y });
    const square = props.square(place);
    return (
      <td key={x} aria-colindex={x + 1}>
        <button
          type="button"
          class={square.class}
          style={`left:${x * cell}px`}
          data-place={keyOf(place)}
          tabIndex={x === stop.x && y === stop.y ? 0 : -1}
          aria-label={square.label}
          aria-disabled={square.disabled || !onPick}
        >
          {square.content}
        </button>
      </td>
    );
  };

  return (
    <table
      ref={table}
      // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA's grid pattern
      role="grid"
      aria-label={props.label}
      aria-rowcount={rows.count}
      aria-colcount={columns.count}
      onKeyDown={onKeyDown}
      onClick={onSquare((spot, square) => {
        if (square.ariaDisabled !== "true") onPick?.(placeAt(spot));
      })}
      onPointerOver={(event) => isMouseAtRest.current || point(event)}
      onPointerMove={wakeMouse}
      onWheel={wakeMouse}
      onFocusIn={onSquare((spot, square) => {
        const isByKey = square.matches(":focus-visible");
        setFocused({ ...spot, isByKey });
        if (isByKey) onPoint?.(placeAt(spot));
      })}
      onPointerLeave={() => isMouseAtRest.current || onPoint?.(undefined)}
      onFocusOut={() => onPoint?.(undefined)}
    >
      <tbody>
        {indices(drawn.rows, stop.y).map((y) => (
          <tr key={y} aria-rowindex={y + 1} style={`top:${y * cell}px`}>
            {indices(drawn.columns, stop.x).map((x) => button(x, y))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

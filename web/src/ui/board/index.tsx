// A board of any size, of which only the part in view is drawn. Each puzzle gives it its look.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Place } from "../../../generated/engine";
import { ViewButtons } from "../controls";
import { isSame, range, type Span } from "../places";
import { Axis } from "./axis";
import { Overview } from "./overview";
import { type Controls, Squares } from "./squares";
import { type Area, DIGIT_WIDTH, RIM, type Sizing, useViewport } from "./viewport";

export type { Square } from "./squares";
export type { Area } from "./viewport";

interface Props extends Controls, Sizing {
  class: string;
  /** The rows' numbers from the top, and the columns' from the left. */
  rows: Span;
  columns: Span;
  /** The square that the message is about. The view opens on it, and a button leads back to it. */
  attention?: Place;
  /** Whether the view stays where it is when that square changes, since the person is at work. */
  holdsStill?: boolean;
  /** SVG for an area, in units of a square. It lies under the squares, and lets the board zoom. */
  drawing?(area: Area): ComponentChildren;
  /** SVG for the whole board, in the same units. It is shown if the board must scroll. */
  overview?: ComponentChildren;
}

/** Squares that are drawn past each edge of the view, so that a scroll shows no blank. */
const MARGIN = 2;

/** A board of another size starts with a view of its own. */
export function Board(props: Props): VNode {
  return <SizedBoard key={`${props.rows} ${props.columns}`} {...props} />;
}

function SizedBoard(props: Props): VNode {
  const { attention, drawing, overview, onPick } = props;
  const [rows, columns] = [new Axis(props.rows), new Axis(props.columns)];
  const view = useViewport(rows, columns, props);
  const { cell, visible } = view;
  const drawn = {
    rows: rows.widened(visible.rows, MARGIN),
    columns: columns.widened(visible.columns, MARGIN),
  };

  const spot = attention && {
    x: columns.indexOf(attention.column) + 0.5,
    y: rows.indexOf(attention.row) + 0.5,
  };
  // The view never moves for the square that was just picked, since a finger is on it.
  const picked = useRef<Place | undefined>(undefined);
  // Nothing is drawn until the view is in place, which spares a whole view of the wrong squares.
  const [hasOpened, setOpened] = useState(false);
  useLayoutEffect(() => {
    if (cell === 0) return;
    if (spot && !props.holdsStill && !isSame(attention, picked.current)) {
      const glides = hasOpened && !matchMedia("(prefers-reduced-motion)").matches;
      view.reveal(spot, glides ? "smooth" : "instant");
    }
    picked.current = undefined;
    setOpened(true);
  }, [attention?.column, attention?.row, cell === 0, view.isCramped, props.startsWhole]);
  const pick = (place: Place): void => {
    picked.current = place;
    onPick?.(place);
  };

  // A tap on squares that are too small to aim at enlarges them. A key's click has no `detail`.
  const zoomOnTap = (event: MouseEvent): void => {
    if (view.canAim || event.detail === 0) return;
    event.stopPropagation();
    const { left, top } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    view.zoomInOn({ x: (event.clientX - left) / cell, y: (event.clientY - top) / cell });
  };

  const style = {
    "--cell": `${cell}px`,
    "--rows": rows.count,
    "--columns": columns.count,
    "--rim": `${RIM}px`,
    "--ruler-width": `${view.gutter.x - 2 * RIM}px`,
    "--ruler-height": `${view.gutter.y - 2 * RIM}px`,
  };
  return (
    <div class={`viewer ${props.class}`} style={style}>
      <div class="frame" ref={view.frame}>
        <div
          class="scroller"
          ref={view.scroller}
          tabIndex={view.hasSquares ? undefined : 0}
          onScroll={view.onScroll}
        >
          <div class="board">
            <Ruler side="top" axis={rows} drawn={drawn.rows} cell={cell} />
            <div class="well">
              <div class={view.canAim ? "squares" : "squares small"} onClickCapture={zoomOnTap}>
                {hasOpened && drawing && (
                  <Drawing area={drawn} cell={cell}>
                    {drawing(drawn)}
                  </Drawing>
                )}
                {hasOpened && view.hasSquares && (
                  <Squares
                    {...props}
                    rows={rows}
                    columns={columns}
                    cell={cell}
                    drawn={drawn}
                    entry={{ x: visible.columns[0], y: visible.rows[0] }}
                    onPick={onPick && pick}
                  />
                )}
              </div>
            </div>
            <Ruler side="left" axis={columns} drawn={drawn.columns} cell={cell} />
          </div>
        </div>
      </div>
      {view.isCramped && overview && (
        <Overview size={{ x: columns.count, y: rows.count }} visible={visible} onMove={view.centre}>
          {overview}
        </Overview>
      )}
      {view.isCramped && (
        <ViewButtons
          onReturn={spot && (() => view.centre(spot))}
          zoom={
            drawing && {
              onIn: view.canZoomIn ? () => view.zoomBy(2, spot) : undefined,
              onOut: view.canZoomOut ? () => view.zoomBy(1 / 2, spot) : undefined,
            }
          }
        />
      )}
    </div>
  );
}

function Drawing(props: { area: Area; cell: number; children: ComponentChildren }): VNode {
  const [[top, bottom], [left, right]] = [props.area.rows, props.area.columns];
  const box = [left, top, right + 1 - left, bottom + 1 - top];
  const [x, y, width, height] = box.map((squares) => `${squares * props.cell}px`);
  return (
    <svg viewBox={box.join(" ")} style={{ left: x, top: y, width, height }} aria-hidden="true">
      {props.children}
    </svg>
  );
}

interface RulerProps {
  /** The side from which its numbers are placed. */
  side: "top" | "left";
  axis: Axis;
  drawn: Span;
  cell: number;
}

/** Screen readers skip it, since each square's label names its place. */
function Ruler({ side, axis, drawn, cell }: RulerProps): VNode {
  const room = DIGIT_WIDTH * (side === "top" ? 2 : axis.digits + 0.5);
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(room / cell)));
  return (
    <div class={`ruler from-${side}`} aria-hidden="true">
      {range(...drawn)
        .filter((index) => axis.numberAt(index) % step === 0)
        .map((index) => (
          <span key={index} style={{ [side]: `${RIM + index * cell}px` }}>
            {axis.numberAt(index)}
          </span>
        ))}
    </div>
  );
}

import type { ComponentChildren, VNode } from "preact";
import type { Span } from "../places";
import type { Area, Spot } from "./viewport";

interface Props {
  /** The whole board's width and height, in squares. */
  size: Spot;
  visible: Area;
  onMove(spot: Spot): void;
  /** The whole board, drawn in units of a square. */
  children: ComponentChildren;
}

/** A strip that shows and moves the view. Screen readers skip it, since the keys do the same. */
export function Overview({ size, visible, onMove, children }: Props): VNode {
  const move = (event: PointerEvent): void => {
    const strip = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown") strip.setPointerCapture(event.pointerId);
    if (!strip.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = strip.getBoundingClientRect();
    onMove({
      x: ((event.clientX - left) / width) * size.x,
      y: ((event.clientY - top) / height) * size.y,
    });
  };
  const extent = ([first, last]: Span, count: number): string[] =>
    [first, last + 1 - first].map((squares) => `${(100 * squares) / count}%`);
  const [left, width] = extent(visible.columns, size.x);
  const [top, height] = extent(visible.rows, size.y);
  return (
    <div class="overview" aria-hidden="true" onPointerDown={move} onPointerMove={move}>
      <svg viewBox={`0 0 ${size.x} ${size.y}`} preserveAspectRatio="none" aria-hidden="true">
        {children}
      </svg>
      <div class="window" style={{ left, width, top, height }} />
    </div>
  );
}

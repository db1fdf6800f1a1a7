// How large a board's squares are, and which of them are in view.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp, type Span } from "../places";
import type { Axis } from "./axis";

/** A position in squares, from the board's top left corner. */
export interface Spot {
  x: number;
  y: number;
}

/** Some rows and columns, by index. */
export interface Area {
  rows: Span;
  columns: Span;
}

export interface Sizing {
  /** The bounds on a square's side, in pixels, unless the person zooms out. */
  smallest?: number;
  largest: number;
  /** Whether to show the whole board, however small its squares get. A change resets the zoom. */
  startsWhole?: boolean;
}

export interface Viewport {
  /** The room that the board has, and the element that scrolls in it. */
  frame: RefObject<HTMLDivElement | null>;
  scroller: RefObject<HTMLDivElement | null>;
  /** A square's side in pixels, or 0 until the frame is measured. */
  cell: number;
  /** The pixels that the rulers and the rim take. */
  gutter: Spot;
  visible: Area;
  /** Whether the whole board is too large for its frame, at a size that can be tapped. */
  isCramped: boolean;
  /** Whether the squares are large enough to aim at, and few enough to be elements. */
  canAim: boolean;
  hasSquares: boolean;
  canZoomIn: boolean;
  canZoomOut: boolean;
  onScroll(): void;
  centre(spot: Spot, behavior?: ScrollBehavior): void;
  /** Scrolls to a spot unless it is in view. */
  reveal(spot: Spot, behavior: ScrollBehavior): void;
  /** Keeps a spot in view if it is so now, and else the middle of the view. */
  zoomBy(factor: number, spot: Spot | undefined): void;
  zoomInOn(spot: Spot): void;
}

export const RIM = 4;
export const DIGIT_WIDTH = 8;
const RULER_HEIGHT = 22;
/** The smallest target for a finger, by WCAG 2.2, and the smallest for a mouse. */
const TAPPABLE = 24;
const CLICKABLE = 16;
/** More elements than this make the page pause. */
const MOST_SQUARES = 1100;

function useSize(element: RefObject<HTMLElement | null>): Spot | undefined {
  const [size, setSize] = useState<Spot>();
  useLayoutEffect(() => {
    const measured = element.current;
    if (!measured) return;
    const measure = (): void => setSize({ x: measured.clientWidth, y: measured.clientHeight });
    measure();
    // A change that is made inside the observer's callback would set it off again.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(measured);
    return () => observer.disconnect();
  }, []);
  return size;
}

export function useViewport(rows: Axis, columns: Axis, sizing: Sizing): Viewport {
  const { smallest = TAPPABLE, largest, startsWhole = false } = sizing;
  const frame = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(frame);
  const gutter = { x: (rows.digits + 1) * DIGIT_WIDTH + 2 * RIM, y: RULER_HEIGHT + 2 * RIM };
  const room = { x: (size?.x ?? 0) - gutter.x - 1, y: (size?.y ?? 0) - gutter.y - 1 };

  const exactFit = Math.min(room.x / columns.count, room.y / rows.count, largest);
  const fit = exactFit < CLICKABLE ? exactFit : Math.floor(exactFit);
  const isFew = rows.count * columns.count <= MOST_SQUARES;
  const hasMouse = matchMedia("(pointer: fine)").matches;
  const least = sizing.smallest ?? (isFew && hasMouse ? CLICKABLE : TAPPABLE);
  const [zoomed, setZoomed] = useState<{ side: number; spot: Spot; startsWhole: boolean }>();
  useLayoutEffect(() => setZoomed(undefined), [startsWhole]);
  const opening = startsWhole ? 0 : undefined;
  const chosen = zoomed?.startsWhole === startsWhole ? zoomed.side : opening;
  const isCramped = size !== undefined && fit < smallest;
  // A zoom holds only while there are buttons to undo it.
  const wanted = isCramped ? (chosen ?? (fit < least ? smallest : fit)) : fit;
  const cell = size ? clamp(wanted, fit, largest) : 0;

  // Whole squares are enough, and spare a render for most pixels of a scroll.
  const [left, setLeft] = useState(0);
  const [top, setTop] = useState(0);
  const scrolled = (): Spot => ({
    x: (scroller.current?.scrollLeft ?? 0) / cell,
    y: (scroller.current?.scrollTop ?? 0) / cell,
  });
  const shown = { x: room.x / cell, y: room.y / cell };
  const onScroll = (): void => {
    setLeft(Math.floor(scrolled().x));
    setTop(Math.floor(scrolled().y));
  };
  const centre = ({ x, y }: Spot, behavior: ScrollBehavior = "instant"): void => {
    const [left, top] = [(x - shown.x / 2) * cell, (y - shown.y / 2) * cell];
    scroller.current?.scrollTo({ left, top, behavior });
    onScroll();
  };

  const zoom = (side: number, spot: Spot): void => {
    setZoomed({ side, spot, startsWhole });
    // Foreseeing the scroll spares drawing a whole view of the wrong squares first.
    const start = (middle: number, pixels: number, { count }: Axis): number => {
      const length = pixels / clamp(side, fit, largest);
      return Math.floor(clamp(middle - length / 2, 0, count - length));
    };
    setLeft(start(spot.x, room.x, columns));
    setTop(start(spot.y, room.y, rows));
  };
  useLayoutEffect(() => {
    if (zoomed) centre(zoomed.spot);
  }, [zoomed]);

  const shows = (spot: Spot): boolean => {
    const [x, y] = [spot.x - scrolled().x, spot.y - scrolled().y];
    return x >= 0.45 && x <= shown.x - 0.45 && y >= 0.45 && y <= shown.y - 0.45;
  };
  const span = (axis: Axis, start: number, length: number): Span =>
    size ? axis.widened([start, start + Math.ceil(length)], 0) : [0, 0];
  return {
    frame,
    scroller,
    cell,
    gutter,
    visible: { rows: span(rows, top, shown.y), columns: span(columns, left, shown.x) },
    isCramped,
    canAim: cell >= least,
    hasSquares: size !== undefined && (isFew || cell >= TAPPABLE),
    canZoomIn: cell < largest,
    canZoomOut: cell > fit,
    onScroll,
    centre,
    reveal(spot, behavior) {
      if (!shows(spot)) centre(spot, behavior);
    },
    zoomBy(factor, spot) {
      const x = scrolled().x + Math.min(shown.x, columns.count) / 2;
      const y = scrolled().y + Math.min(shown.y, rows.count) / 2;
      zoom(cell * factor, spot && shows(spot) ? spot : { x, y });
    },
    zoomInOn: (spot) => zoom(smallest, spot),
  };
}

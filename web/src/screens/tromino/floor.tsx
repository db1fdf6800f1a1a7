// A board with its holes and pieces, and the rules that both tromino screens give.

import type { ComponentChildren, VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Floor as Layout, Measures, Place, Tile } from "../../../generated/engine";
import { link } from "../../address";
import { type Area, Board, type Square } from "../../ui/board";
import { Card } from "../../ui/controls";
import { range } from "../../ui/places";

interface Props {
  floor: Layout;
  /** A class for a piece, in place of its colour. */
  look?(tile: Tile): string;
  onPick?(place: Place): void;
  attention?: Place;
  holdsStill?: boolean;
  startsWhole?: boolean;
  /** More to draw, in units of a cell: under the pieces, and over them. */
  underlay?: ComponentChildren;
  children?: ComponentChildren;
}

/** Spreads the nine colours around the wheel, with the first few far apart. */
const HUE_STEP = 160;

/** The shapes for a cell, each from its top left corner. A stroke rounds their corners. */
const SHAPES = {
  bare: "m.2 .2h.6v.6h-.6z",
  hole: "m.5 .5h0",
  marked: "m.1 .1h.8v.8h-.8z",
};

/** An L, from the top left corner of its board. */
export function outline(cells: Place[], corner: Place): string {
  const column = Math.min(...cells.map((it) => it.column));
  const row = Math.min(...cells.map((it) => it.row));
  // It is mirrored towards the side that has two cells.
  const x = cells.filter((it) => it.column === column).length === 2 ? 1 : -1;
  const y = cells.filter((it) => it.row === row).length === 2 ? 1 : -1;
  const centre = `M${column + 1 - corner.column} ${row + 1 - corner.row}`;
  return `${centre}m${-0.8 * x} ${-0.8 * y}h${1.6 * x}v${0.6 * y}h${-x}v${y}h${-0.6 * x}z`;
}

export function Floor({ floor, look, underlay, children, ...board }: Props): VNode {
  const { rows, columns, holes, tiles } = floor;
  const corner = { row: rows[0], column: columns[0] };
  const [left, right] = columns;
  // A number, since ten thousand strings are slow to make. A cell beside the board matches none.
  const keyOf = ({ row, column }: Place): number =>
    column < left || column > right ? -1 : row * (right - left + 1) + column - left;
  const pieces = useMemo(() => {
    const numbers = new Map<number, number>();
    tiles.forEach(({ cells }, index) => {
      for (const cell of cells) numbers.set(keyOf(cell), index);
    });
    return numbers;
  }, [tiles, left, right]);
  const [holed, marked] = [new Set(holes.map(keyOf)), new Set(floor.marked.map(keyOf))];

  const square = (place: Place): Square => {
    const key = keyOf(place);
    const piece = pieces.get(key);
    const content = holed.has(key) ? "hole" : piece === undefined ? "bare" : `piece ${piece + 1}`;
    const mark = marked.has(key) ? ", marked" : "";
    return { label: `row ${place.row}, column ${place.column}, ${content}${mark}` };
  };

  // Each look is one path, since an element for each cell would be too slow on a large board.
  const drawing = (area: Area): VNode => {
    const cells = { bare: "", hole: "", marked: "" };
    const shown = new Set<Tile | undefined>();
    for (const y of range(...area.rows)) {
      for (const x of range(...area.columns)) {
        const key = keyOf({ row: corner.row + y, column: corner.column + x });
        const piece = pieces.get(key);
        if (piece !== undefined) shown.add(tiles[piece]);
        if (holed.has(key)) cells.hole += `M${x} ${y}${SHAPES.hole}`;
        else if (piece === undefined) cells.bare += `M${x} ${y}${SHAPES.bare}`;
        if (marked.has(key)) cells.marked += `M${x} ${y}${SHAPES.marked}`;
      }
    }
    const outlines = new Map<string | number, string>();
    for (const tile of shown) {
      if (!tile) continue;
      const kind = look?.(tile) ?? tile.colour;
      outlines.set(kind, (outlines.get(kind) ?? "") + outline(tile.cells, corner));
    }
    return (
      <>
        <path class="bare" d={cells.bare} />
        {underlay}
        {[...outlines].map(([kind, path]) =>
          typeof kind === "string" ? (
            <path key={kind} class={`piece ${kind}`} d={path} />
          ) : (
            <path key={kind} class="piece" style={{ "--hue": kind * HUE_STEP + 50 }} d={path} />
          ),
        )}
        <path class="marked" d={cells.marked} />
        <path class="hole" d={cells.hole} />
        {children}
      </>
    );
  };

  return (
    <Board
      {...board}
      label="Board"
      class="floor"
      rows={rows}
      columns={columns}
      largest={72}
      square={square}
      drawing={drawing}
    />
  );
}

/**
 * Gives the holes that a board of another size keeps. Those that do not fit are remembered until the
 * holes are edited, since the arrow keys pass through small sizes on the way to a large one.
 */
export function useFittingHoles(size: string, holes: Place[]): (measures: Measures) => Place[] {
  const resized = useRef<{ board: string; allHoles: Place[] } | undefined>(undefined);
  return ({ name, rows, columns }) => {
    const last = resized.current;
    const allHoles = last?.board === link("tromino", { size, holes }) ? last.allHoles : holes;
    const fitting = allHoles.filter((hole) => hole.row <= rows && hole.column <= columns);
    resized.current = { board: link("tromino", { size: name, holes: fitting }), allHoles };
    return fitting;
  };
}

export function Rules(): VNode {
  return (
    <Card title="Rules">
      <p>
        Cover every cell of the board, except its holes, with L-shaped pieces of three cells. The
        pieces may be turned, but must not overlap or stick out.
      </p>
      <p class="help">On the board, the arrow keys move and Enter picks a cell.</p>
    </Card>
  );
}

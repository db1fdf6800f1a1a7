// A board with its holes and pieces, and the rules that both tromino screens give.

import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Place, Tile, Floor as Tiled } from "../../../generated/engine";
import { Board, range, type Square } from "../../ui/board";
import { Card } from "../../ui/controls";

interface Props {
  floor: Tiled;
  tiles: Tile[];
  /** A class for a piece, in place of its colour. */
  look?(tile: Tile): string;
  onPick(place: Place): void;
  /** More to draw, in units of a cell. */
  children?: ComponentChildren;
}

/** An L around the centre of its 2×2 square, which lacks the bottom-right cell. */
const OUTLINE = "M-.8-.8H.8V-.2H-.2V.8H-.8Z";

/** Spreads the nine colours around the wheel, with the first few far apart. */
const HUE_STEP = 160;

function Piece({ tile: { cells, colour }, look = "" }: { tile: Tile; look?: string }): VNode {
  const [x, y] = [
    Math.min(...cells.map((it) => it.column)),
    Math.min(...cells.map((it) => it.row)),
  ];
  // The outline is mirrored towards the side that has two cells.
  const across = cells.filter((it) => it.column === x).length === 2 ? 1 : -1;
  const down = cells.filter((it) => it.row === y).length === 2 ? 1 : -1;
  return (
    <path
      class={`piece ${look}`}
      style={{ "--hue": colour * HUE_STEP + 50 }}
      d={OUTLINE}
      transform={`matrix(${across} 0 0 ${down} ${x} ${y})`}
    />
  );
}

function nameOf({ row, column }: Place): string {
  return `row ${row}, column ${column}`;
}

export function Floor({ floor, tiles, look, onPick, children }: Props): VNode {
  const contents = useMemo(() => {
    const covered = tiles.flatMap(({ cells }, index) =>
      cells.map((cell): [string, string] => [nameOf(cell), `piece ${index + 1}`]),
    );
    return new Map([
      ...covered,
      ...floor.holes.map((hole): [string, string] => [nameOf(hole), "hole"]),
    ]);
  }, [floor, tiles]);
  const square = (place: Place): Square => {
    const content = contents.get(nameOf(place)) ?? "bare";
    return {
      label: `${nameOf(place)}, ${content}`,
      class: content.startsWith("piece") ? undefined : content,
    };
  };
  return (
    <Board
      label="Board"
      class="floor"
      rows={range(1, floor.rows)}
      columns={range(1, floor.columns)}
      square={square}
      onPick={onPick}
    >
      <svg viewBox={`0 0 ${floor.columns} ${floor.rows}`} aria-hidden="true">
        {tiles.map((tile) => (
          <Piece key={JSON.stringify(tile.cells)} tile={tile} look={look?.(tile)} />
        ))}
        {children}
      </svg>
    </Board>
  );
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

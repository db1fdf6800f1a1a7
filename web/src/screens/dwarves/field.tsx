// The grid with its dwarves and the lines that still separate them, for both dwarves screens.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Field as Game, Hat, Place } from "../../../generated/engine";
import { Board, isSame, range, type Square } from "../../ui/board";
import { Card, Choice } from "../../ui/controls";
import { counted } from "../../ui/words";

interface Props {
  field: Game;
  onPick?(place: Place): void;
  /** The first point of a line that is being drawn. */
  anchor?: Place;
  hint?: [Place, Place];
}

export function nameOf({ column, row }: Place): string {
  return `(${column}, ${row})`;
}

export function HatIcon({ hat }: { hat: Hat | "unknown" }): VNode {
  return (
    <svg class={`hat ${hat}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d="M13 2C9 5 7 11 5.5 17.5H4a2 2 0 0 0 0 4h16a2 2 0 0 0 0-4h-1.5C17 12 15 8 15.5 5.5L18 5Z" />
      {hat === "unknown" && (
        <text x="12" y="19">
          ?
        </text>
      )}
    </svg>
  );
}

/** The line through two points, long enough to cross the whole grid. */
function Line(props: { through: [Place, Place]; side: number; class?: string }): VNode {
  const [from, to] = props.through;
  const [across, up] = [to.column - from.column, to.row - from.row];
  const reach = (2 * props.side) / Math.hypot(across, up);
  const end = (sign: number): string =>
    `${from.column + sign * reach * across} ${props.side - from.row - sign * reach * up}`;
  return <path class={props.class} d={`M${end(-1)}L${end(1)}`} />;
}

export function Field({ field, onPick, anchor, hint }: Props): VNode {
  const { side, dwarves, next, ending, drawnLines } = field;
  const [pointed, setPointed] = useState<Place>();
  const sheaf = useMemo(
    () => (
      <g class="sheaf" stroke-opacity={Math.min(0.9, 4 / Math.sqrt(drawnLines.length))}>
        {drawnLines.map((line) => (
          <Line key={JSON.stringify(line)} through={line} side={side} />
        ))}
      </g>
    ),
    [drawnLines, side],
  );

  const square = (place: Place): Square => {
    const name = nameOf(place);
    const hat = dwarves.find((dwarf) => isSame(dwarf.place, place))?.hat;
    if (hat)
      return { label: `${name}, ${hat} hat`, content: <HatIcon hat={hat} />, disabled: true };
    if (isSame(place, next))
      return { label: `${name}, waits for a hat`, content: <HatIcon hat="unknown" /> };
    if ([anchor, ...(ending?.line ?? [])].some((it) => isSame(it, place))) {
      return { label: `${name}, on the line`, class: "anchor", disabled: true };
    }
    return { label: name, class: "free" };
  };

  return (
    <Board
      label="Grid"
      class="field"
      rows={range(side, 0)}
      columns={range(0, side)}
      square={square}
      onPick={onPick}
      onPoint={anchor && setPointed}
      attention={next}
    >
      <svg viewBox={`-0.5 -0.5 ${side + 1} ${side + 1}`} aria-hidden="true">
        {dwarves.length > 0 && sheaf}
        {hint && <Line class="draft" through={hint} side={side} />}
        {anchor && pointed && !isSame(anchor, pointed) && (
          <Line class="draft" through={[anchor, pointed]} side={side} />
        )}
        {ending && (
          <Line
            class={ending.isRight ? "final good" : "final bad"}
            through={ending.line}
            side={side}
          />
        )}
      </svg>
    </Board>
  );
}

export function linesLeft({ lineCount, dwarves }: Game): string {
  if (dwarves.length === 0) return "";
  return `${counted(lineCount, "line still separates", "lines still separate")} the hats.`;
}

export function GridPicker(props: { value: number; onChange(side: number): void }): VNode {
  const options = [4, 8, 16, 24].map((side): [number, string] => [side, `0 to ${side}`]);
  return <Choice legend="Grid" options={options} {...props} />;
}

export function Rules(): VNode {
  return (
    <Card title="Rules">
      <p>
        The dwarves step onto the grid one at a time. The judge sees where each one stands, and then
        gives it a black or a white hat. At the end the dwarves draw a line through two grid points.
        They win if it touches nobody, and parts the black hats from the white.
      </p>
      <p class="help">
        The faint lines are those that would win now, or an even sample if there are very many. On
        the grid, the arrow keys move and Enter picks a point.
      </p>
    </Card>
  );
}

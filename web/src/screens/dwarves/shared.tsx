// The hats, the lines and the words that every picture of the dwarves uses.

import type { VNode } from "preact";
import type { Hat, Lines, Place } from "../../../generated/engine";
import { CONTEST_SIDE } from "../../address";
import { Card, Choice } from "../../ui/controls";
import { counted } from "../../ui/words";

export function nameOf({ column, row }: Place): string {
  return `(${column}, ${row})`;
}

export function linesLeft({ count }: Lines): string {
  if (count === 0) return "No line separates the hats any more.";
  return `${counted(count, "line still separates", "lines still separate")} the hats.`;
}

interface HatProps {
  hat: Hat | "unknown";
  isMarked?: boolean;
}

/** A hat in a box of 24 by 24. */
export function HatShape({ hat, isMarked }: HatProps): VNode {
  return (
    <g class={`hat ${hat}`}>
      {isMarked && <circle cx="12" cy="13" r="15" />}
      <path d="M13 2C9 5 7 11 5.5 17.5H4a2 2 0 0 0 0 4h16a2 2 0 0 0 0-4h-1.5C17 12 15 8 15.5 5.5L18 5Z" />
      {hat === "unknown" && (
        <text x="12" y="19">
          ?
        </text>
      )}
    </g>
  );
}

export function HatIcon(props: HatProps): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <HatShape {...props} />
    </svg>
  );
}

/** The ends of the stretch of a line that runs `reach` each way from its point nearest a centre. */
export function stretch([from, to]: [Place, Place], centre: Place, reach: number): Place[] {
  const length = Math.hypot(to.column - from.column, to.row - from.row);
  const [across, up] = [(to.column - from.column) / length, (to.row - from.row) / length];
  const nearest = (centre.column - from.column) * across + (centre.row - from.row) * up;
  return [nearest - reach, nearest + reach].map((distance) => ({
    column: from.column + distance * across,
    row: from.row + distance * up,
  }));
}

interface GridProps {
  value: number;
  hasContest?: boolean;
  onChange(side: number): void;
}

export function GridPicker({ hasContest, ...props }: GridProps): VNode {
  const options = [4, 8, 16, 24].map((side): [number, string] => [side, `${side}`]);
  if (hasContest) options.push([CONTEST_SIDE, "10⁹ (contest)"]);
  return <Choice legend="Largest coordinate" options={options} {...props} />;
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
        On a small grid, the faint lines are those that would win now, or an even sample if there
        are very many. The arrow keys move, and Enter picks a point.
      </p>
    </Card>
  );
}

// A small grid, with its dwarves and the lines that still separate them.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Field as Game, Place } from "../../../generated/engine";
import { Board, type Square } from "../../ui/board";
import { isSame, keyOf, range } from "../../ui/places";
import { HatIcon, nameOf, stretch } from "./shared";

interface Props {
  field: Game;
  /** The points that wait for a hat. */
  waiting: Place[];
  onPick?(place: Place): void;
  /** The first point of a line that is being drawn. */
  anchor?: Place;
  hint?: [Place, Place];
}

/** The lines share this many paths. One would not darken where they cross, and one each is slow. */
const SHEAF_PATHS = 16;

/** The line through two points, long enough to cross the whole grid. */
function pathOf(through: [Place, Place], side: number): string {
  const ends = stretch(through, through[0], 2 * side);
  return `M${ends.map(({ column, row }) => `${column + 0.5} ${side - row + 0.5}`).join("L")}`;
}

function Line(props: { through: [Place, Place]; side: number; class: string }): VNode {
  return <path class={props.class} d={pathOf(props.through, props.side)} />;
}

export function Field({ field, waiting, onPick, anchor, hint }: Props): VNode {
  const { side, dwarves, ending } = field;
  const drawn = field.lines?.drawn ?? [];
  const [pointed, setPointed] = useState<Place>();
  const sheaf = useMemo(
    () => (
      <g class="sheaf" stroke-opacity={Math.min(0.9, 4 / Math.sqrt(drawn.length))}>
        {range(0, SHEAF_PATHS - 1).map((path) => {
          const lines = drawn.filter((_, index) => index % SHEAF_PATHS === path);
          return <path key={path} d={lines.map((line) => pathOf(line, side)).join("")} />;
        })}
      </g>
    ),
    [drawn, side],
  );

  const standing = new Map(dwarves.map((dwarf) => [keyOf(dwarf.place), dwarf]));
  const square = (place: Place): Square => {
    const name = nameOf(place);
    const dwarf = standing.get(keyOf(place));
    if (dwarf) {
      const label = `${name}, ${dwarf.hat} hat${dwarf.isMarked ? ", marked" : ""}`;
      return { label, content: <HatIcon {...dwarf} />, disabled: true };
    }
    if (waiting.some((it) => isSame(it, place))) {
      const label = `${name}, waits for a hat`;
      return { label, content: <HatIcon hat="unknown" />, disabled: true };
    }
    if ([anchor, ...(ending?.line ?? [])].some((it) => isSame(it, place))) {
      return { label: `${name}, on the line`, class: "anchor", disabled: true };
    }
    if (hint?.some((it) => isSame(it, place))) return { label: `${name}, the hint`, class: "hint" };
    return { label: name, class: "free" };
  };

  const drawing = (): VNode => (
    <>
      {dwarves.length > 0 && sheaf}
      {hint && <Line class="draft" through={hint} side={side} />}
      {anchor && pointed && !isSame(anchor, pointed) && (
        <Line class="draft" through={[anchor, pointed]} side={side} />
      )}
      {ending && (
        <Line
          class={`final ${ending.isRight ? "good" : "bad"}`}
          through={ending.line}
          side={side}
        />
      )}
    </>
  );

  const marked = dwarves.findLast((dwarf) => dwarf.isMarked)?.place;
  return (
    <Board
      label="Grid"
      class="field"
      rows={[side, 0]}
      columns={[0, side]}
      largest={72}
      // Only a grid that is picked from needs large points.
      startsWhole={!onPick}
      square={square}
      onPick={onPick}
      onPoint={anchor && setPointed}
      attention={
        waiting.at(-1) ?? marked ?? hint?.find((it) => !isSame(it, anchor)) ?? dwarves.at(-1)?.place
      }
      drawing={drawing}
    />
  );
}

// The picture under a verdict. It opens on the fault, at a size that can be read.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Field, Place, Evidence as Shown } from "../../../generated/engine";
import { Button, ViewButtons } from "../../ui/controls";
import { isSame } from "../../ui/places";
import { counted } from "../../ui/words";
import { Bar, type Mark } from "../chomp/bar";
import { Plane } from "../dwarves/plane";
import { nameOf, stretch } from "../dwarves/shared";
import { Floor, outline } from "../tromino/floor";

export function Evidence({ evidence }: { evidence: Shown }): VNode {
  switch (evidence.puzzle) {
    case "chomp":
      return <Bites key={evidence.position} {...evidence} />;
    case "dwarves":
      return <Dwarves key={JSON.stringify(evidence.field)} field={evidence.field} />;
    case "tromino":
      return <Pieces {...evidence} />;
  }
}

function Pieces({ floor, overlap, focus }: Extract<Shown, { puzzle: "tromino" }>): VNode {
  const { rows, columns, marked } = floor;
  const corner = { row: rows[0], column: columns[0] };
  let legend = focus && `The first uncovered cell is ${focus.row},${focus.column}.`;
  if (marked.length > 0) legend = "The cells at fault are marked.";
  if (overlap) legend = "The later piece has a red outline, and the earlier one a dashed outline.";
  return (
    <figure class="evidence">
      <Floor floor={{ ...floor, marked: overlap ? marked.slice(0, 1) : marked }} attention={focus}>
        {overlap?.map((cells, index) => (
          <path key={index} class={index ? "later" : "earlier"} d={outline(cells, corner)} />
        ))}
      </Floor>
      <figcaption class="help">
        Rows {rows.join(" to ")} and columns {columns.join(" to ")}. {legend}
      </figcaption>
    </figure>
  );
}

/** On a long bar the two bites may be far apart, so each has a button that shows it. */
function Bites({ bar, bite, winner }: Extract<Shown, { puzzle: "chomp" }>): VNode {
  const bites = [
    { place: bite, class: "blunder", content: "✗", meaning: "your bite" },
    {
      place: winner,
      class: "result wins",
      content: "✓",
      meaning: bite ? "the reply" : "the winning bite",
    },
  ].filter((it) => it.place);
  // Each press starts a new view, since the person may have scrolled away from the same bite.
  const [{ chosen, presses }, setView] = useState({ chosen: 0, presses: 0 });
  const mark = (place: Place): Mark | undefined => bites.find((it) => isSame(it.place, place));
  return (
    <figure class="evidence short">
      <Bar key={presses} bar={bar} mark={mark} preview={winner} attention={bites[chosen]?.place} />
      <figcaption class="actions">
        {bites.map(({ content, meaning }, index) => (
          <Button key={meaning} onClick={() => setView({ chosen: index, presses: presses + 1 })}>
            {content} Show {meaning}
          </Button>
        ))}
      </figcaption>
    </figure>
  );
}

/** The grid is 10^9 across, so each step of the zoom is large. */
const ZOOM_FACTOR = 4;
const LEAST_REACH = 3;
/** A view that is widened more than this for a second hat would draw the line on the first one. */
const MOST_WIDENING = 8;

function distance(one: Place, other: Place): number {
  return Math.hypot(one.column - other.column, one.row - other.row);
}

/** The view opens on the hats that the verdict names and the line, or else on all the dwarves. */
function subjectOf({ dwarves, ending }: Field): { centre: Place; others: Place[] } {
  const places = dwarves.map((dwarf) => dwarf.place);
  const marked = dwarves.filter((dwarf) => dwarf.isMarked).map((dwarf) => dwarf.place);
  const centre = marked.at(-1) ?? places.at(-1) ?? { column: 0, row: 0 };
  if (marked.length === 0 || !ending) return { centre, others: places };
  const onLine = stretch(ending.line, centre, 0);
  const gap = Math.max(LEAST_REACH, ...onLine.map((it) => distance(it, centre)));
  const near = marked.filter((it) => distance(it, centre) <= MOST_WIDENING * gap);
  return { centre, others: [...onLine, ...near] };
}

function Dwarves({ field }: { field: Field }): VNode {
  const { centre, others } = subjectOf(field);
  const [zoom, setZoom] = useState(0);
  const opening = Math.max(
    LEAST_REACH,
    1.5 * Math.max(...others.map((it) => distance(it, centre))),
  );
  const reach = Math.max(LEAST_REACH, opening / ZOOM_FACTOR ** zoom);
  return (
    <figure class="evidence">
      <div class="viewer">
        <div class="frame">
          <Plane field={field} centre={centre} reach={reach} />
        </div>
        <ViewButtons
          onReturn={() => setZoom(0)}
          zoom={{
            onIn: reach > LEAST_REACH ? () => setZoom(zoom + 1) : undefined,
            onOut: reach < field.side ? () => setZoom(zoom - 1) : undefined,
          }}
        />
      </div>
      <figcaption class="help">
        The grid around {nameOf(centre)}, about {counted(Math.ceil(2 * reach), "unit")} across.
      </figcaption>
    </figure>
  );
}

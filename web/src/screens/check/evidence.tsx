// The picture under a verdict. It opens on the fault, at a size that can be read.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Field, Place, Evidence as Shown } from "../../../generated/engine";
import { Button, Zoom } from "../../ui/controls";
import { isSame } from "../../ui/places";
import { counted } from "../../ui/words";
import { Bar, type Mark } from "../chomp/bar";
import { Plane } from "../dwarves/plane";
import { nameOf } from "../dwarves/shared";
import { Floor } from "../tromino/floor";

export function Evidence({ evidence }: { evidence: Shown }): VNode {
  switch (evidence.puzzle) {
    case "chomp":
      return <Bites key={evidence.position} {...evidence} />;
    case "dwarves":
      return <Dwarves key={evidence.field.dwarves.length} field={evidence.field} />;
    case "tromino": {
      const { rows, columns, marked } = evidence.floor;
      return (
        <figure class="evidence">
          <Floor floor={evidence.floor} attention={marked[0]} />
          <figcaption class="help">
            Rows {rows.join(" to ")} and columns {columns.join(" to ")}.{" "}
            {marked.length > 0 && "The cells at fault are marked."}
          </figcaption>
        </figure>
      );
    }
  }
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

/** The view closes in on the last dwarf that the fault names, or else on the last of all. */
function Dwarves({ field }: { field: Field }): VNode {
  const marked = field.dwarves.filter((dwarf) => dwarf.isMarked);
  const places = (marked.length > 0 ? marked : field.dwarves).map((dwarf) => dwarf.place);
  const centre = places.at(-1) ?? { column: 0, row: 0 };
  const distances = places.map((it) => Math.hypot(it.column - centre.column, it.row - centre.row));
  const [zoom, setZoom] = useState(0);
  const opening = Math.max(LEAST_REACH, 1.25 * Math.max(...distances));
  const reach = Math.max(LEAST_REACH, opening / ZOOM_FACTOR ** zoom);
  return (
    <figure class="evidence">
      <div class="viewer">
        <div class="frame">
          <Plane field={field} centre={centre} reach={reach} />
        </div>
        <Zoom
          onIn={reach > LEAST_REACH ? () => setZoom(zoom + 1) : undefined}
          onOut={reach < field.side ? () => setZoom(zoom - 1) : undefined}
        />
      </div>
      <figcaption class="help">
        The grid around {nameOf(centre)}, about {counted(Math.ceil(2 * reach), "unit")} across.
      </figcaption>
    </figure>
  );
}

// A part of a grid of any size, drawn to scale.

import type { VNode } from "preact";
import type { Field, Place } from "../../../generated/engine";
import { clamp, keyOf } from "../../ui/places";
import { HatShape, nameOf, stretch } from "./shared";

interface Props {
  field: Field;
  /** The middle of the view, and the distance from there to its edges. */
  centre: Place;
  reach: number;
  /** A point that waits for a hat. */
  next?: Place;
  /** The corners of an area to shade. */
  shaded?: Place[];
}

/** The distance from the picture's middle to its edges, in the units of a hat's 24. */
const HALF = 150;

export function Plane({ field: { side, dwarves, ending }, centre, reach, ...props }: Props): VNode {
  const x = (column: number): number => ((column - centre.column) / reach) * HALF;
  const y = (row: number): number => ((centre.row - row) / reach) * HALF;
  const through = (places: Place[]): string =>
    `M${places.map(({ column, row }) => `${x(column)} ${y(row)}`).join("L")}`;
  const hatAt = ({ column, row }: Place): string => `translate(${x(column) - 12} ${y(row) - 14})`;
  const near = (coordinate: number): number => clamp(coordinate, -2 * HALF, 2 * HALF);

  const shown = dwarves.filter(({ place }) => Math.hypot(x(place.column), y(place.row)) < 2 * HALF);
  const marked = shown.filter((dwarf) => dwarf.isMarked);
  return (
    <svg
      class="plane"
      viewBox={`${-HALF} ${-HALF} ${2 * HALF} ${2 * HALF}`}
      role="img"
      aria-label="The dwarves, drawn to scale"
    >
      <svg x={-HALF} y={-HALF} width={2 * HALF} height={2 * HALF} aria-hidden="true">
        <g transform={`translate(${HALF} ${HALF})`}>
          <path
            class="ground"
            d={`M${near(x(0))} ${near(y(0))}H${near(x(side))}V${near(y(side))}H${near(x(0))}Z`}
          />
          {props.shaded && <path class="shaded" d={`${through(props.shaded)}Z`} />}
          {[...shown.filter((dwarf) => !dwarf.isMarked), ...marked].map((dwarf) => (
            <g key={keyOf(dwarf.place)} transform={hatAt(dwarf.place)}>
              <HatShape {...dwarf} />
            </g>
          ))}
          {props.next && (
            <g transform={hatAt(props.next)}>
              <HatShape hat="unknown" />
            </g>
          )}
          {ending && (
            <path
              class={`final ${ending.isRight ? "good" : "bad"}`}
              d={through(stretch(ending.line, centre, 2 * reach))}
            />
          )}
          {marked.map(({ place }, index) => (
            // One name goes above its hat and one below, since the two hats may coincide.
            <text
              key={keyOf(place)}
              class="name"
              x={x(place.column)}
              y={y(place.row) + (index === 0 ? 30 : -22)}
              text-anchor={x(place.column) < -1 ? "start" : x(place.column) > 1 ? "end" : "middle"}
            >
              {nameOf(place)}
            </text>
          ))}
        </g>
      </svg>
    </svg>
  );
}

// The strategy on a large grid: the whole grid, and the gap that it halves, magnified.

import type { VNode } from "preact";
import type { Closeup as Gap, Place, Round } from "../../../generated/engine";
import { clamp } from "../../ui/places";
import { counted } from "../../ui/words";
import { Plane } from "./plane";
import { HatIcon, nameOf } from "./shared";

export function choicesLeft({ pivot, choices }: Gap): string {
  return pivot
    ? `The line has ${counted(BigInt(choices), "direction")} left from ${nameOf(pivot)}.`
    : `The line has ${counted(BigInt(choices), "place")} left to meet the bottom edge.`;
}

/** The stretch of the bottom edge that the line can still meet, or a wedge that overshoots the grid. */
function area({ pivot, ends }: Gap, side: number): Place[] {
  if (!pivot) return ends;
  const bearing = ({ column, row }: Place): number => Math.atan2(row, column - pivot.column);
  const [left, right] = [bearing(ends[0]), bearing(ends[1])];
  const rim = [left, (left + right) / 2, right].map((angle) => ({
    column: pivot.column + 3 * side * Math.cos(angle),
    row: 3 * side * Math.sin(angle),
  }));
  return [pivot, ...rim];
}

export function Closeup({ round: { field, next, closeup } }: { round: Round }): VNode {
  const { side, dwarves, ending } = field;
  const { gap, ends, pivot, magnification } = closeup;
  // A hat that is far out of view waits just outside it, so that it slides out at a gentle pace.
  const at = (offset: number): Record<string, number> => ({ "--at": clamp(offset, -1, 2) });
  const hats = dwarves.map(({ hat }, index) => ({ hat, offset: closeup.dwarves[index] }));
  const waiting = next ? [{ hat: "unknown" as const, offset: closeup.next }] : [];
  const times = Math.round(magnification).toLocaleString("en", { maximumSignificantDigits: 3 });
  return (
    <div class="closeup">
      <figure class="map">
        <Plane
          field={field}
          centre={{ column: side / 2, row: side / 2 }}
          reach={0.56 * side}
          next={next}
          shaded={ending ? undefined : area(closeup, side)}
        />
        <figcaption class="help">The whole grid</figcaption>
      </figure>
      <figure>
        <div class="strip">
          {ending ? (
            <div class="crossing good" style={at(closeup.next)} />
          ) : (
            <div key={dwarves.length} class="gap" style={{ ...at(gap[0]), "--end": gap[1] }} />
          )}
          {[...hats, ...waiting].map(
            ({ hat, offset }, index) =>
              typeof offset === "number" && (
                <div key={`hat ${index}`} class="stand" style={at(offset)}>
                  <HatIcon hat={hat} />
                </div>
              ),
          )}
        </div>
        <figcaption class="help">
          {ending
            ? "The line, with every hat on its own side, in the order of their distances from it."
            : `${pivot ? "The directions" : "The bottom edge"}, magnified ×${times}. The blue gap runs from ${ends.map(nameOf).join(" to ")}.`}
        </figcaption>
      </figure>
    </div>
  );
}

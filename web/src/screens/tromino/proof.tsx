// The induction on a board of side 2^M, a level at a time.

import type { VNode } from "preact";
import { measure, type Tiling } from "../../../generated/engine";
import { link } from "../../address";
import { useTask } from "../../engine/task";
import type { Route } from "../../router";
import { Button, Card, Choice, sizeOptions } from "../../ui/controls";
import { Download } from "../../ui/download";
import { Headline } from "../../ui/headline";
import { range } from "../../ui/places";
import { type Scene, Screen } from "../../ui/stage";
import { Floor, Rules, useFittingHoles } from "./floor";

const CORNER = [{ row: 1, column: 1 }];

/** The lines that part a board into the smaller boards of a step. */
function cuts(side: number, step: number): string {
  const places = range(0, 2 ** step).map((index) => (index * side) / 2 ** step);
  return places.map((at) => `M${at} 0V${side}M0 ${at}H${side}`).join("");
}

export function Proof({ state, go }: Route<"proof">): VNode {
  const board = { size: state.size, holes: state.holes.length > 0 ? state.holes : CORNER };
  const task = useTask("prove", board, { subject: state.size });
  const fittingHoles = useFittingHoles(state.size, state.holes);

  const scene = ({ size, floor, steps }: Tiling): Scene => {
    const last = steps.length - 1;
    const step = Math.min(state.step, last);
    const tiles = task.recent ? floor.tiles.filter(({ level = 0 }) => level <= step) : [];
    return {
      headline: task.recent && (
        <Headline title={step === 0 ? "Why one hole never matters" : `Step ${step} of ${last}`}>
          {steps[step]} {step === 0 && "Pick any cell to move the hole there."}
        </Headline>
      ),
      board: (
        <Floor
          floor={{ ...floor, holes: board.holes, tiles }}
          look={({ level }) => (level === step ? "new" : "old")}
          onPick={(hole) => go({ holes: [hole] })}
          attention={board.holes[0]}
          startsWhole
          underlay={
            <path class="cuts" d={cuts(floor.rows[1], Math.max(0, Math.min(step, last - 1)))} />
          }
        />
      ),
      actions: (
        <>
          <Button disabled={step === 0} onClick={() => go({ step: step - 1 })}>
            Previous
          </Button>
          <Button primary disabled={step === last} onClick={() => go({ step: step + 1 })}>
            Next step
          </Button>
          <Download name={`proof-${size}.svg`} call="drawSteps" question={board}>
            Download all steps
          </Download>
        </>
      ),
    };
  };

  return (
    <Screen task={task} exit={link("proof", {})} scene={task.last && scene(task.last)}>
      <Card title="The claim">
        <p>
          A square whose side is a power of two can be tiled, wherever its one hole is. One piece
          turns it into four smaller boards of the same kind, and so on down to 2×2.
        </p>
        <Choice
          legend="Board"
          value={state.size}
          options={sizeOptions(["4x4", "8x8", "16x16", "32x32"])}
          onChange={(size) => go({ size, holes: fittingHoles(measure(size)), step: 0 })}
        />
      </Card>
      <Rules />
    </Screen>
  );
}

// The person places the dwarves and draws the line, against the adaptive judge.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Field as Game, Place as Point } from "../../../generated/engine";
import { link, MOST_DWARVES, type State } from "../../address";
import { useTask } from "../../engine/task";
import type { Route } from "../../router";
import { range } from "../../ui/board";
import { Button, Card } from "../../ui/controls";
import { Headline, Screen } from "../../ui/stage";
import { counted, sentence } from "../../ui/words";
import { Field, GridPicker, linesLeft, nameOf, Rules } from "./field";

export function Place({ state, go }: Route<"dwarves">): VNode {
  const { side, points, named, line } = state;
  const task = useTask("placeDwarves", state);
  const [hinted, setHinted] = useState<Game>();
  const restart = (change: Partial<State<"dwarves">>): void =>
    go({ named: [], line: [], ...change });
  const pick = (point: Point): void => {
    if (task.status.kind !== "done") return;
    go(named.length < points ? { named: [...named, point] } : { line: [...line, point] });
  };
  const undo = (): void => go(line.length > 0 ? { line: [] } : { named: named.slice(0, -1) });

  const scene = (field: Game): VNode => {
    const { ending, lineCount, dwarves, drawnLines } = field;
    const isOver = ending !== undefined || lineCount === 0;
    const isDrawing = !isOver && dwarves.length >= points;
    const hint = hinted === field ? drawnLines[drawnLines.length >> 1] : undefined;
    return (
      <>
        <Status field={field} state={state} hint={hint} />
        <Field
          field={field}
          onPick={isOver ? undefined : pick}
          anchor={isDrawing ? line[0] : undefined}
          hint={hint}
        />
        <div class="actions">
          <Button disabled={!isDrawing} onClick={() => setHinted(field)}>
            Show a line
          </Button>
          <Button disabled={named.length === 0} onClick={undo}>
            Undo
          </Button>
          <Button primary={isOver} onClick={() => restart({})}>
            New game
          </Button>
        </div>
      </>
    );
  };

  return (
    <Screen task={task} exit={link("dwarves", {})} scene={scene}>
      <Card title="Game">
        <GridPicker value={side} onChange={(side) => restart({ side })} />
        <label class="labelled">
          Dwarves
          <select
            value={points}
            onChange={(event) => restart({ points: +event.currentTarget.value })}
          >
            {range(1, MOST_DWARVES).map((count) => (
              <option key={count} value={count}>
                {count}
              </option>
            ))}
          </select>
        </label>
        {task.answer && (
          <p class="help">
            On this grid, the <a href={link("judge", { side })}>computer's strategy</a> always wins
            with {counted(task.answer.guarantee, "dwarf", "dwarves")}.
          </p>
        )}
      </Card>
      <Rules />
    </Screen>
  );
}

interface StatusProps {
  field: Game;
  state: State<"dwarves">;
  hint: [Point, Point] | undefined;
}

function Status({ field, state: { points, line }, hint }: StatusProps): VNode {
  const { ending, dwarves, lineCount } = field;
  if (ending) {
    return (
      <Headline
        tone={ending.isRight ? "good" : "bad"}
        title={ending.isRight ? "You win!" : "The judge wins"}
      >
        {sentence(ending.reason)}
      </Headline>
    );
  }
  const last = dwarves.at(-1);
  const news = last && `${nameOf(last.place)} gets a ${last.hat} hat. ${linesLeft(field)}`;
  if (lineCount === 0) {
    return (
      <Headline tone="bad" title="The judge wins">
        {news} Stand where either hat leaves a line.
      </Headline>
    );
  }
  if (dwarves.length < points) {
    return (
      <Headline title={`Place dwarf ${dwarves.length + 1} of ${points}`}>
        {news ?? "Pick a point. The judge will choose the hat that is worst for you."}
      </Headline>
    );
  }
  return (
    <Headline
      title={line.length === 0 ? "Draw your line: pick its first point" : "Pick its second point"}
    >
      {hint ? `One right line runs through ${hint.map(nameOf).join(" and ")}.` : news}
    </Headline>
  );
}

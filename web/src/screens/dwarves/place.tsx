// The person places the dwarves and draws the line, against the judge.

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Field as Game, Place as Point } from "../../../generated/engine";
import { link, MOST_DWARVES, type State } from "../../address";
import { useTask } from "../../engine/task";
import type { Route } from "../../router";
import { Button, Card, CountPicker } from "../../ui/controls";
import { Headline } from "../../ui/headline";
import { isSame } from "../../ui/places";
import { type Scene, Screen } from "../../ui/stage";
import { counted, sentence } from "../../ui/words";
import { Field } from "./field";
import { GridPicker, linesLeft, nameOf, Rules } from "./shared";

const WHICH_LINES = "Only lines through two grid points count.";

function isOver({ ending, lines }: Game): boolean {
  return ending !== undefined || lines?.count === 0;
}

export function Place({ state, go, amend }: Route<"dwarves">): VNode {
  const { side, points, named, line } = state;
  const task = useTask("placeDwarves", state, { subject: side });
  // A hint holds for as long as the dwarves stand as they do.
  const standing = link("dwarves", { ...state, line: [] });
  const [hinted, setHinted] = useState<string>();

  const restart = (change: Partial<State<"dwarves">>): void =>
    go({ named: [], line: [], ...change });
  const pick = (point: Point): void => {
    // A game from an old link goes on with the judge that it began with.
    const strict = state.strict || named.length === 0;
    go(named.length < points ? { strict, named: [...named, point] } : { line: [...line, point] });
  };
  // Points may be picked faster than the judge answers, and so after the one that lost the game.
  useLayoutEffect(() => {
    if (task.answer?.lines?.count !== 0) return;
    amend({ named: named.slice(0, task.answer.dwarves.length), line: [] });
  }, [task.answer]);
  const undo = (): void => go(line.length > 0 ? { line: [] } : { named: named.slice(0, -1) });

  /** What still holds of an outdated answer: the hats of the dwarves that stand as they did. */
  const remainder = (last: Game): Game => {
    const moved = last.dwarves.findIndex(({ place }, index) => !isSame(place, named[index]));
    const dwarves = last.dwarves.slice(0, moved < 0 ? undefined : moved);
    const lines = moved < 0 ? task.recent?.lines : undefined;
    return { ...last, dwarves, lines, ending: undefined };
  };

  const scene = (field: Game): Scene => {
    const isDrawing = !isOver(field) && named.length >= points && line.length < 2;
    const hint = isDrawing && hinted === standing ? field.lines?.hint : undefined;
    return {
      headline: task.recent && <Status field={task.recent} state={state} hint={hint} />,
      board: (
        <Field
          field={field}
          waiting={named.slice(field.dwarves.length)}
          onPick={isOver(field) || line.length >= 2 ? undefined : pick}
          anchor={isDrawing ? line[0] : undefined}
          hint={hint}
        />
      ),
      actions: (
        <>
          <Button disabled={!isDrawing} onClick={() => setHinted(standing)}>
            Show a line
          </Button>
          <Button disabled={named.length === 0} onClick={undo}>
            Undo
          </Button>
          <Button primary={isOver(field)} onClick={() => restart({})}>
            New game
          </Button>
        </>
      ),
    };
  };

  return (
    <Screen
      task={task}
      exit={link("dwarves", { side, points })}
      scene={task.last && scene(task.answer ?? remainder(task.last))}
    >
      <Card title="Game">
        <GridPicker value={side} onChange={(side) => restart({ side })} />
        <CountPicker
          label="Dwarves"
          value={points}
          most={MOST_DWARVES}
          onChange={(points) => go({ points, named: named.slice(0, points), line: [] })}
        />
        {task.last && (
          <p class="help">
            Stand where both hats would leave a line. On this grid, the{" "}
            <a href={link("judge", { side })}>computer's strategy</a> always wins with{" "}
            {counted(task.last.guarantee, "dwarf", "dwarves")}.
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
  const { ending, dwarves, lines } = field;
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
  const news = last && lines && `${nameOf(last.place)} gets a ${last.hat} hat. ${linesLeft(lines)}`;
  if (isOver(field)) {
    return (
      <Headline tone="bad" title="The judge wins">
        {news} The ringed hats alone leave none. {WHICH_LINES}
      </Headline>
    );
  }
  if (dwarves.length < points) {
    return (
      <Headline title={`Place dwarf ${dwarves.length + 1} of ${points}`}>
        {news ??
          `Pick a point. The judge will choose the hat that leaves you the fewest lines. ${WHICH_LINES}`}
      </Headline>
    );
  }
  return (
    <Headline title={`Pick your line's ${line.length === 0 ? "first" : "second"} point`}>
      {hint ? `One right line runs through ${hint.map(nameOf).join(" and ")}.` : news}
    </Headline>
  );
}

// The person gives out the hats, and the strategy places the dwarves.

import type { VNode } from "preact";
import type { Hat, Round } from "../../../generated/engine";
import { link, MOST_DWARVES } from "../../address";
import { useTask } from "../../engine/task";
import type { Route } from "../../router";
import { Button, Card, CountPicker } from "../../ui/controls";
import { Headline } from "../../ui/headline";
import { type Scene, Screen } from "../../ui/stage";
import { sentence } from "../../ui/words";
import { Closeup, choicesLeft } from "./closeup";
import { Field } from "./field";
import { GridPicker, HatIcon, linesLeft, nameOf, Rules } from "./shared";

export function Judge({ state, go }: Route<"judge">): VNode {
  const { side, hats } = state;
  const task = useTask("judgeDwarves", state, { subject: side });
  const most = task.last?.field.guarantee ?? state.points;
  const points = Math.min(state.points, most);

  const hatButton = (hat: Hat, label: string): VNode => (
    <Button disabled={hats.length >= points} onClick={() => go({ hats: [...hats, hat] })}>
      <HatIcon hat={hat} /> {label}
    </Button>
  );
  const scene = (round: Round): Scene => ({
    headline: task.recent && <Status round={round} />,
    board: round.field.lines ? (
      <Field field={round.field} waiting={round.next ? [round.next] : []} />
    ) : (
      <Closeup round={round} />
    ),
    actions: (
      <>
        {hatButton("black", "Black")}
        {hatButton("white", "White")}
        <Button disabled={hats.length === 0} onClick={() => go({ hats: hats.slice(0, -1) })}>
          Undo
        </Button>
        <Button primary={hats.length >= points} onClick={() => go({ hats: [] })}>
          New game
        </Button>
      </>
    ),
  });

  return (
    <Screen task={task} exit={link("judge", { side })} scene={task.last && scene(task.last)}>
      <Card title="The strategy">
        <p>
          Each dwarf stands where it halves the choices that remain, so either hat leaves half.
          First they narrow down where the line meets the bottom edge, and then its direction.
        </p>
        <GridPicker
          value={side}
          hasContest
          onChange={(side) => go({ side, points: MOST_DWARVES, hats: [] })}
        />
        <CountPicker
          label="Dwarves"
          value={points}
          most={most}
          onChange={(points) => go({ points, hats: hats.slice(0, points) })}
        />
      </Card>
      <Rules />
    </Screen>
  );
}

function Status({ round: { field, points, next, closeup } }: { round: Round }): VNode {
  const { dwarves, lines, ending } = field;
  const left = lines ? linesLeft(lines) : choicesLeft(closeup);
  return (
    <Headline title={next ? `Choose hat ${dwarves.length + 1} of ${points}` : "The dwarves win"}>
      {next &&
        `The dwarf stands at ${nameOf(next)}. ${dwarves.length > 0 ? left : "Try to leave them no line."}`}
      {ending &&
        `They draw through ${ending.line.map(nameOf).join(" and ")}. ${sentence(ending.reason)}`}
    </Headline>
  );
}

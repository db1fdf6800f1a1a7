// The person gives out the hats, and the strategy places the dwarves.

import type { VNode } from "preact";
import type { Field as Game, Hat } from "../../../generated/engine";
import { link } from "../../address";
import { useTask } from "../../engine/task";
import type { Route } from "../../router";
import { Button, Card } from "../../ui/controls";
import { Headline, Screen } from "../../ui/stage";
import { sentence } from "../../ui/words";
import { Field, GridPicker, HatIcon, linesLeft, nameOf, Rules } from "./field";

export function Judge({ state, go }: Route<"judge">): VNode {
  const { side, hats } = state;
  const task = useTask("judgeDwarves", state);

  const scene = (field: Game): VNode => {
    const { next, ending, dwarves, guarantee } = field;
    const hatButton = (hat: Hat, label: string): VNode => (
      <Button disabled={hats.length >= guarantee} onClick={() => go({ hats: [...hats, hat] })}>
        <HatIcon hat={hat} /> {label}
      </Button>
    );
    return (
      <>
        <Headline
          title={
            next
              ? `Choose the hat of dwarf ${dwarves.length + 1} of ${guarantee}`
              : "The dwarves win"
          }
        >
          {next &&
            `It stands at ${nameOf(next)}. ${linesLeft(field) || "Try to leave them no line."}`}
          {ending &&
            `They draw through ${ending.line.map(nameOf).join(" and ")}. ${sentence(ending.reason)}`}
        </Headline>
        <Field field={field} />
        <div class="actions">
          {hatButton("black", "Black")}
          {hatButton("white", "White")}
          <Button disabled={hats.length === 0} onClick={() => go({ hats: hats.slice(0, -1) })}>
            Undo
          </Button>
          <Button primary={!next} onClick={() => go({ hats: [] })}>
            New game
          </Button>
        </div>
      </>
    );
  };

  return (
    <Screen task={task} exit={link("judge", {})} scene={scene}>
      <Card title="The strategy">
        <p>
          Each dwarf stands where it halves the choices that remain, so either hat leaves half.
          First they narrow down where the line meets the bottom edge, and then its direction.
        </p>
        <GridPicker value={side} onChange={(side) => go({ side, hats: [] })} />
      </Card>
      <Rules />
    </Screen>
  );
}

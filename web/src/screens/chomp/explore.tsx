// The tablebase explorer: every bite shows its result, and a click follows it.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Exploration, Move, Place } from "../../../generated/engine";
import { link } from "../../address";
import { useTask } from "../../engine/task";
import type { Route } from "../../router";
import { Button, Card } from "../../ui/controls";
import { Headline, Screen } from "../../ui/stage";
import { counted } from "../../ui/words";
import { Bar, BarPicker, type Mark, Rules } from "./bar";

/** The board shows every bite, and the list only the best. */
const MOST_LISTED_MOVES = 7;

function keyOf({ column, row }: Place): string {
  return `${column},${row}`;
}

function markOf({ wins, plies, result }: Move): Mark {
  const content = (
    <>
      <b>{wins ? "✓" : "✗"}</b>
      {plies}
    </>
  );
  return { class: wins ? "result wins" : "result", content, meaning: result };
}

export function Explore({ state, go }: Route<"explore">): VNode {
  const { board, bites } = state;
  const task = useTask("explore", state);
  const [preview, setPreview] = useState<Place>();
  const marks = useMemo(
    () => new Map(task.answer?.moves.map((move) => [keyOf(move.place), markOf(move)])),
    [task.answer],
  );
  const follow = (place: Place): void => {
    setPreview(undefined);
    if (task.status.kind === "done") go({ bites: [...bites, place] });
  };

  const scene = ({ bar, summary, grundy, moves }: Exploration): VNode => {
    const [best] = moves;
    const lacksPlies = best !== undefined && best.plies === undefined;
    return (
      <>
        <Headline title={summary} isLong>
          {best && "A ✓ wins for whoever bites it, and a ✗ loses. "}
          {best && !lacksPlies && "Its number counts the bites to the end. "}
          {grundy !== undefined && `Grundy value: ${grundy}.`}
        </Headline>
        <Bar
          bar={bar}
          mark={(place) => marks.get(keyOf(place))}
          onBite={follow}
          preview={preview}
          attention={preview ?? best?.place}
        />
        <div class="actions">
          <Button disabled={bites.length === 0} onClick={() => go({ bites: bites.slice(0, -1) })}>
            Back
          </Button>
          <Button disabled={!best} onClick={() => best && follow(best.place)}>
            Best bite
          </Button>
          {lacksPlies && !state.values && (
            <Button primary onClick={() => go({ values: true })}>
              Count the bites
            </Button>
          )}
          {best && (
            <a class="button" href={link("chomp", { board: bar.left.join(" "), level: "perfect" })}>
              Play from here
            </a>
          )}
        </div>
        {bites.length > 0 && (
          <nav class="line" aria-label="The line so far">
            <a href={link("explore", { ...state, bites: [] })}>Start</a>
            {bites.map((bite, index) => (
              <a
                key={keyOf(bite)}
                href={link("explore", { ...state, bites: bites.slice(0, index + 1) })}
              >
                ({bite.column}, {bite.row})
              </a>
            ))}
          </nav>
        )}
      </>
    );
  };

  const moves = task.answer?.moves ?? [];
  const winners = moves.filter((move) => move.wins).length;
  return (
    <Screen
      task={task}
      exit={link("explore", state.values ? { board, bites } : {})}
      exitLabel={state.values ? "Go on without counting" : undefined}
      scene={scene}
    >
      {moves.length > 0 && (
        <Card
          title={`${winners} of ${counted(moves.length, "bite")} ${winners === 1 ? "wins" : "win"}`}
        >
          <ol class="moves" onPointerLeave={() => setPreview(undefined)}>
            {moves.slice(0, MOST_LISTED_MOVES).map(({ place, name, wins, result }, rank) => (
              // Keyed by rank, so that the focus stays in the list from bite to bite.
              <li key={rank}>
                <button
                  type="button"
                  onClick={() => follow(place)}
                  onPointerMove={() => setPreview(place)}
                >
                  {name} <span class={wins ? "tag good" : "tag"}>{result}</span>
                </button>
              </li>
            ))}
          </ol>
        </Card>
      )}
      <Card title="Position">
        <BarPicker value={board} onChange={(board) => go({ board, bites: [], values: false })} />
      </Card>
      <Rules />
    </Screen>
  );
}

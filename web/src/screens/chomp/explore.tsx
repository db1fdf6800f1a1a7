// The tablebase explorer: every bite shows its result, and a click follows it.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Exploration, Move, Place } from "../../../generated/engine";
import { link, type State } from "../../address";
import { useMoves, useTask } from "../../engine/task";
import type { Route } from "../../router";
import { Button, Card, LinkButton } from "../../ui/controls";
import { Headline } from "../../ui/headline";
import { keyOf } from "../../ui/places";
import { type Scene, Screen } from "../../ui/stage";
import { counted } from "../../ui/words";
import { Bar, BarPicker, has, type Mark, Rules, useLastChange } from "./bar";

/** The board shows every bite, and the list only the best. */
const MOST_LISTED_MOVES = 7;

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
  const { board, bites, values } = state;
  const task = useTask("explore", state, { subject: board });
  const [preview, setPreview] = useState<Place>();
  const lastChange = useLastChange(board, bites);
  const moves = task.recent?.moves ?? [];
  const marks = useMemo(() => new Map(moves.map((it) => [keyOf(it.place), it])), [task.recent]);
  const follow = useMoves(task, (move: Place | "best", { bar, moves }) => {
    const place = move === "best" ? moves[0]?.place : move;
    setPreview(undefined);
    if (place && has(bar.left, place)) go({ bites: [...bites, place] });
  });
  const mark = (place: Place): Mark | undefined => {
    const move = marks.get(keyOf(place));
    return move && markOf(move);
  };

  const scene = ({ bar, summary, grundy, moves }: Exploration): Scene => {
    const [best] = moves;
    const lacksPlies = moves.some((move) => move.plies === undefined);
    const rest = { board: bar.left.join(" "), level: "perfect" } as const;
    return {
      headline: (
        <Headline title={summary} isLong>
          {best && "A ✓ wins for whoever bites it, and a ✗ loses. "}
          {lacksPlies && "Count the bites to see how long each game lasts. "}
          {best && !lacksPlies && "Its number counts the bites to the end. "}
          {grundy !== undefined && `Grundy value: ${grundy}.`}
        </Headline>
      ),
      board: (
        <Bar
          bar={bar}
          mark={mark}
          onBite={follow}
          preview={preview}
          attention={preview ?? lastChange ?? best?.place}
        />
      ),
      actions: (
        <>
          <Button disabled={bites.length === 0} onClick={() => go({ bites: bites.slice(0, -1) })}>
            Back
          </Button>
          <Button disabled={!best} onClick={() => follow("best")}>
            Best bite
          </Button>
          <Button
            primary={lacksPlies}
            disabled={!lacksPlies || values}
            onClick={() => go({ values: true })}
          >
            Count the bites
          </Button>
          <LinkButton href={best && link("chomp", rest)}>Play from here</LinkButton>
        </>
      ),
    };
  };

  const winners = moves.filter((move) => move.wins).length;
  const tally = `${winners} of ${counted(moves.length, "bite")} ${winners === 1 ? "wins" : "win"}`;
  return (
    <Screen
      task={task}
      exit={link("explore", values ? { board, bites } : {})}
      exitLabel={values ? "Go on without counting" : undefined}
      scene={task.last && scene(task.last)}
    >
      <Card title={moves.length > 0 ? tally : "Bites"}>
        <ol
          class="moves"
          style={{ "--count": MOST_LISTED_MOVES }}
          onPointerLeave={() => setPreview(undefined)}
        >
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
      <Card title="Position">
        <BarPicker value={board} onChange={(board) => go({ board, bites: [], values: false })} />
      </Card>
      <Rules />
      {bites.length > 0 && <Line state={state} />}
    </Screen>
  );
}

function Line({ state }: { state: State<"explore"> }): VNode {
  const after = (count: number): string =>
    link("explore", { ...state, bites: state.bites.slice(0, count) });
  return (
    <Card title="The line so far">
      <nav class="line" aria-label="The line so far">
        <a href={after(0)}>Start</a>
        {state.bites.map((bite, index) => (
          <a key={keyOf(bite)} href={after(index + 1)}>
            ({bite.column}, {bite.row})
          </a>
        ))}
      </nav>
    </Card>
  );
}

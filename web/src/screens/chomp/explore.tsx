// The tablebase explorer: every bite shows its result, and a click follows it.

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import {
  type Exploration,
  type Move,
  type Place,
  type Situation,
  situation,
} from "../../../generated/engine";
import { link, type State } from "../../address";
import { unlessRefused } from "../../engine/module";
import { type Task, useTask } from "../../engine/task";
import type { Route } from "../../router";
import { Button, Card, LinkButton } from "../../ui/controls";
import { Headline } from "../../ui/headline";
import { keyOf } from "../../ui/places";
import { type Scene, Screen } from "../../ui/stage";
import { counted, sentence } from "../../ui/words";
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

/** Who wins each bite is found first. The games' lengths are counted afterwards, if asked for. */
function useExploration({ state, amend }: Route<"explore">): Task<Exploration> {
  const { board, values } = state;
  const solved = useTask("explore", { ...state, values: false }, { subject: board, work: board });
  // What is left may fit in memory even if the whole board is refused.
  const isCounting = values && (isCountable(solved.answer) || solved.status.kind === "refused");
  const counted = useTask("explore", isCounting ? state : undefined, {
    subject: board,
    isCount: true,
  });
  const task = isCounting ? counted : solved;
  // Otherwise the next bite would start the cancelled count again.
  const givesUp = values && task.status.kind === "cancelled";
  useLayoutEffect(() => {
    if (givesUp) amend({ values: false });
  }, [givesUp]);
  return { ...task, recent: task.answer ?? solved.recent, last: task.answer ?? solved.last };
}

export function Explore(route: Route<"explore">): VNode {
  const { state, go } = route;
  const { board, bites } = state;
  const task = useExploration(route);
  const shown = useMemo(() => unlessRefused(() => situation({ ...state, first: "you" })), [state]);
  const [preview, setPreview] = useState<Place>();
  const lastChange = useLastChange(board, bites);
  const moves = task.recent?.moves ?? [];
  const marks = useMemo(() => new Map(moves.map((it) => [keyOf(it.place), it])), [task.recent]);
  const isLeft = (place: Place): boolean => has(shown?.bar.left ?? [], place);
  const follow = (place: Place): void => {
    setPreview(undefined);
    if (isLeft(place)) go({ bites: [...bites, place] });
  };
  const mark = (place: Place): Mark | undefined => {
    const move = marks.get(keyOf(place));
    return move && isLeft(place) ? markOf(move) : undefined;
  };

  const scene = ({ bar, isOver }: Situation): Scene => {
    const best = task.answer?.moves[0];
    const canCount = isCountable(task.answer);
    const rest = { board: bar.left.join(" "), level: "perfect" } as const;
    return {
      headline: task.recent && <Summary exploration={task.recent} />,
      board: (
        <Bar
          bar={bar}
          mark={mark}
          onBite={follow}
          preview={preview}
          attention={preview ?? lastChange ?? task.last?.moves[0]?.place}
        />
      ),
      actions: (
        <>
          <Button disabled={bites.length === 0} onClick={() => go({ bites: bites.slice(0, -1) })}>
            Back
          </Button>
          <Button disabled={!best} onClick={() => best && follow(best.place)}>
            Best bite
          </Button>
          <Button primary={canCount} disabled={!canCount} onClick={() => go({ values: true })}>
            Count the bites
          </Button>
          <LinkButton href={isOver ? undefined : link("chomp", rest)}>Play from here</LinkButton>
        </>
      ),
    };
  };

  const winners = moves.filter((move) => move.wins).length;
  const tally = `${winners} of ${counted(moves.length, "bite")} ${winners === 1 ? "wins" : "win"}`;
  return (
    <Screen task={task} exit={link("explore", {})} scene={shown && scene(shown)}>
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

function lacksPlies({ moves }: Exploration): boolean {
  return moves.some((move) => move.plies === undefined);
}

function isCountable(exploration: Exploration | undefined): boolean {
  return exploration !== undefined && lacksPlies(exploration) && !exploration.uncountable;
}

function Summary({ exploration }: { exploration: Exploration }): VNode {
  const { summary, grundy, moves, uncountable } = exploration;
  const lengths = lacksPlies(exploration)
    ? sentence(uncountable ?? "count the bites to see how long each game lasts")
    : "Its number counts the bites to the end.";
  return (
    <Headline title={summary} isLong>
      {moves.length > 0 && `A ✓ wins for whoever bites it, and a ✗ loses. ${lengths} `}
      {grundy !== undefined && `Grundy value: ${grundy}.`}
    </Headline>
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

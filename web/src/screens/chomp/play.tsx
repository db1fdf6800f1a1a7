// A game of Chomp against the computer.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Match, Place } from "../../../generated/engine";
import { link, SEEDS, type State } from "../../address";
import { useTask } from "../../engine/task";
import type { Route } from "../../router";
import { isSame } from "../../ui/board";
import { Button, Card, Choice } from "../../ui/controls";
import { Headline, Screen } from "../../ui/stage";
import { Bar, BarPicker, type Mark, Rules } from "./bar";

/** Long enough to see one's own bite, and then which squares the computer's takes. */
const REPLY_DELAY_MS = 700;

export function Play({ state, go, amend }: Route<"chomp">): VNode {
  const { board, level, first, bites } = state;
  const task = useTask("play", state);
  const current = task.status.kind === "done" ? task.answer : undefined;
  const [hinted, setHinted] = useState<Match>();

  // The reply goes into the address too, so that a link shows the same game in any version.
  useEffect(() => {
    const reply = current?.reply;
    if (!reply) return;
    const timer = setTimeout(() => amend({ bites: [...bites, reply] }), REPLY_DELAY_MS);
    return () => clearTimeout(timer);
  }, [current]);

  const restart = (change: Partial<State<"chomp">>): void =>
    go({ bites: [], seed: Math.floor(Math.random() * SEEDS), ...change });
  const rewind = (turns: number): void => go({ bites: bites.slice(0, turns) });

  const scene = (match: Match): VNode => {
    const { turns, reply, ending } = match;
    const mistake = ending?.mistake;
    const hint = hinted === match ? match.hint : undefined;
    const last = turns.at(-1);
    const lastOwn = turns.findLastIndex((turn) => turn.isYours);
    const mark = (place: Place): Mark | undefined => {
      if (isSame(place, hint?.place)) return { class: "hint", content: "★", meaning: "the hint" };
      if (isSame(place, last?.place)) return { class: "last", meaning: "the last bite" };
    };
    const bite = (place: Place): void => current && go({ bites: [...bites, place] });
    return (
      <>
        {ending ? (
          <Headline
            tone={ending.isWon ? "good" : "bad"}
            title={ending.isWon ? "You win!" : "You lose"}
          >
            {ending.words} {ending.review}
          </Headline>
        ) : (
          <Headline title={reply ? "The computer's turn" : "Your turn"}>
            {hint?.words ?? last?.words ?? "Pick a square to bite. Don't be left with the poison!"}
          </Headline>
        )}
        <Bar
          bar={match.bar}
          mark={mark}
          onBite={reply || ending ? undefined : bite}
          preview={reply ?? hint?.place}
          attention={reply ?? hint?.place ?? last?.place}
        />
        <div class="actions">
          {mistake === undefined ? (
            <Button disabled={!match.hint} onClick={() => setHinted(hint ? undefined : match)}>
              {hint ? "Hide hint" : "Hint"}
            </Button>
          ) : (
            <Button onClick={() => rewind(mistake)}>Retry that bite</Button>
          )}
          <Button disabled={lastOwn < 0} onClick={() => rewind(lastOwn)}>
            Undo
          </Button>
          <Button primary={Boolean(ending)} onClick={() => restart({})}>
            New game
          </Button>
          <a
            class="button"
            href={link("explore", { board, bites: ending ? bites.slice(0, mistake ?? 0) : bites })}
          >
            Explore from {ending ? (mistake === undefined ? "the start" : "that bite") : "here"}
          </a>
        </div>
      </>
    );
  };

  return (
    <Screen task={task} exit={link("chomp", {})} scene={scene}>
      <Card title="Game">
        <Choice
          legend="Computer"
          value={level}
          options={[
            ["easy", "Easy"],
            ["medium", "Medium"],
            ["perfect", "Perfect"],
          ]}
          onChange={(level) => go({ level })}
        />
        <Choice
          legend="First bite"
          value={first}
          options={[
            ["you", "You"],
            ["computer", "The computer"],
          ]}
          onChange={(first) => restart({ first })}
        />
        <BarPicker value={board} onChange={(board) => restart({ board })} />
      </Card>
      <Rules />
      {task.answer && task.answer.turns.length > 0 && <Turns match={task.answer} />}
    </Screen>
  );
}

function Turns({ match: { turns, ending } }: { match: Match }): VNode {
  return (
    <Card title="Bites">
      <ol class="turns">
        {turns.map(({ words }, index) => (
          <li key={words}>
            {words} {index === ending?.mistake && <strong class="tag bad">Mistake</strong>}
          </li>
        ))}
      </ol>
    </Card>
  );
}

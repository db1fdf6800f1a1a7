// A game of Chomp against the computer.

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Match, type Place, type Situation, situation } from "../../../generated/engine";
import { link, SEEDS, type State } from "../../address";
import { unlessRefused } from "../../engine/module";
import { useTask } from "../../engine/task";
import type { Route } from "../../router";
import { Button, Card, Choice, LinkButton } from "../../ui/controls";
import { Headline } from "../../ui/headline";
import { isSame } from "../../ui/places";
import { type Scene, Screen } from "../../ui/stage";
import { Bar, BarPicker, type Mark, Rules, useLastChange } from "./bar";

/** Long enough to see one's own bite, and then which squares the computer's takes. */
const PREVIEW_DELAY_MS = 600;
const REPLY_DELAY_MS = 1200;

export function Play({ state, go, amend }: Route<"chomp">): VNode {
  const { board, level, first, bites } = state;
  const task = useTask("play", state, { subject: board, work: board });
  const shown = useMemo(() => unlessRefused(() => situation(state)), [state]);
  const [hinted, setHinted] = useState<Situation>();
  const [previewed, setPreviewed] = useState<Match>();
  const lastChange = useLastChange(board, bites);

  // The reply goes into the address too, so that a link shows the same game in any version.
  useLayoutEffect(() => {
    const reply = task.answer?.reply;
    if (!reply) return;
    const timers = [
      setTimeout(() => setPreviewed(task.answer), PREVIEW_DELAY_MS),
      setTimeout(() => amend({ bites: [...bites, reply] }), REPLY_DELAY_MS),
    ];
    return () => timers.forEach(clearTimeout);
  }, [task.answer]);

  const restart = (change: Partial<State<"chomp">>): void =>
    go({ bites: [], seed: Math.floor(Math.random() * SEEDS), ...change });
  const rewind = (turns: number): void => go({ bites: bites.slice(0, turns) });

  const scene = (now: Situation): Scene => {
    const { turns, isYourTurn, isOver } = now;
    const { reply, ending, hint: best } = task.answer ?? {};
    const mistake = ending?.mistake;
    const hint = hinted === now ? best : undefined;
    const preview = previewed === task.answer && reply ? reply : hint?.place;
    const last = turns.at(-1);
    const lastOwn = turns.findLastIndex((turn) => turn.isYours);
    const mark = (place: Place): Mark | undefined => {
      if (isSame(place, hint?.place)) return { class: "hint", content: "★", meaning: "the hint" };
      if (isSame(place, last?.place)) return { class: "last", meaning: "the last bite" };
    };
    const explored = ending ? bites.slice(0, mistake ?? 0) : bites;
    return {
      headline: ending ? (
        <Headline
          tone={ending.isWon ? "good" : "bad"}
          title={ending.isWon ? "You win!" : "You lose"}
        >
          {ending.words} {ending.review}
        </Headline>
      ) : (
        !isOver && (
          <Headline title={isYourTurn ? "Your turn" : "The computer's turn"}>
            {hint?.words ?? last?.words ?? "Pick a square to bite. Don't be left with the poison!"}
          </Headline>
        )
      ),
      board: (
        <Bar
          bar={now.bar}
          mark={mark}
          onBite={isYourTurn ? (place) => go({ bites: [...bites, place] }) : undefined}
          preview={preview}
          attention={preview ?? lastChange ?? last?.place}
        />
      ),
      actions: (
        <>
          {mistake === undefined ? (
            <Button
              disabled={!isYourTurn || task.status.kind === "cancelled"}
              onClick={() => setHinted(hint ? undefined : now)}
            >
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
          <LinkButton href={link("explore", { board, bites: explored })}>
            {`Explore ${ending ? (mistake === undefined ? "the start" : "that bite") : "from here"}`}
          </LinkButton>
        </>
      ),
    };
  };

  return (
    <Screen task={task} exit={link("chomp", { level, first })} scene={shown && scene(shown)}>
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
      {shown && bites.length > 0 && <Turns {...shown} mistake={task.answer?.ending?.mistake} />}
    </Screen>
  );
}

/** Both players' bites of a round share its number, which is the one that the review gives. */
function Turns({ turns, mistake }: Situation & { mistake?: number }): VNode {
  const bites = turns.map(({ words }, index) => (
    <p key={words}>
      {words} {index === mistake && <strong class="tag bad">Mistake</strong>}
    </p>
  ));
  const rounds = bites.flatMap((_, index) => (index % 2 ? [] : [bites.slice(index, index + 2)]));
  return (
    <Card title="Bites">
      <ol class="turns">
        {rounds.map((round, index) => (
          <li key={index}>{round}</li>
        ))}
      </ol>
    </Card>
  );
}

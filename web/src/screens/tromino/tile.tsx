// Any board with any holes: its tiling, or the reason that it has none, and the count.

import type { VNode } from "preact";
import type { Place, Floor as Tiled, Tilings } from "../../../generated/engine";
import { link } from "../../address";
import { ask } from "../../engine/client";
import { type Task, useTask } from "../../engine/task";
import type { Route } from "../../router";
import { isSame } from "../../ui/board";
import { BoardPicker, Button, Card } from "../../ui/controls";
import { Download } from "../../ui/download";
import { Headline, Progress, Screen } from "../../ui/stage";
import { counted, sentence } from "../../ui/words";
import { Floor, Rules } from "./floor";

export function Tile({ state: { size, holes, count }, go, amend }: Route<"tromino">): VNode {
  const board = { size, holes };
  const task = useTask("tile", board);
  const counting = useTask("countTilings", { board, isPatient: count });
  const toggle = (place: Place): void => {
    const others = holes.filter((hole) => !isSame(hole, place));
    go({ holes: others.length < holes.length ? others : [...holes, place], count: false });
  };

  const scene = (floor: Tiled): VNode => (
    <>
      {floor.failure ? (
        <Headline tone="bad" title={floor.isUndecided ? "Undecided" : "No tiling"}>
          {sentence(floor.failure)} Pick a cell to make or mend a hole.
        </Headline>
      ) : (
        <Headline tone="good" title={`Tiled with ${counted(floor.tiles.length, "piece")}`}>
          Pick a cell to make a hole, or a hole to mend it.
        </Headline>
      )}
      <Floor floor={floor} tiles={floor.tiles} onPick={toggle} />
      <div class="actions">
        <Button disabled={holes.length === 0} onClick={() => go({ holes: [], count: false })}>
          Mend all holes
        </Button>
        <Download
          name={`tiling-${floor.size}.svg`}
          contents={() => ask("drawTiling", board)}
          disabled={floor.failure !== undefined}
        >
          Download picture
        </Download>
        {floor.steps.length > 0 && (
          <a class="button" href={link("proof", board)}>
            See the proof
          </a>
        )}
      </div>
    </>
  );

  return (
    <Screen task={task} exit={link("tromino", {})} scene={scene}>
      <Card title="Size">
        <BoardPicker
          value={size}
          presets={["5x5", "6x9", "8x8", "12x12", "32x32"]}
          help="Rows × columns, as in 7x10."
          onChange={(size) => go({ size, holes: [], count: false })}
        />
      </Card>
      {task.answer && <Count task={counting} onPatience={() => amend({ count: true })} />}
      <Rules />
    </Screen>
  );
}

function Count({ task, onPatience }: { task: Task<Tilings>; onPatience(): void }): VNode {
  const { status } = task;
  const answer = status.kind === "slow" ? undefined : task.answer;
  return (
    <Card title="Number of tilings">
      <div aria-live="polite">
        {answer?.kind === "counted" && (
          <p class="figure">{BigInt(answer.digits).toLocaleString("en")}</p>
        )}
        {answer?.kind === "tooLarge" && <p>{sentence(answer.reason)}</p>}
        {status.kind === "failed" && <p>{sentence(status.message)}</p>}
      </div>
      {answer?.kind === "slow" && <Button onClick={onPatience}>Count them (takes a while)</Button>}
      {status.kind === "cancelled" && <Button onClick={task.retry}>Count them after all</Button>}
      <Progress task={task} />
    </Card>
  );
}

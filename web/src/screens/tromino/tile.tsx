// Any board with any holes: its tiling, or the reason that it has none, and the count.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import {
  type Cost,
  hasProof,
  type Measures,
  measure,
  type Tile as Piece,
  type Place,
  type Tiling,
} from "../../../generated/engine";
import { link } from "../../address";
import { unlessRefused } from "../../engine/module";
import { retryAll, type Task, useTask } from "../../engine/task";
import type { Route } from "../../router";
import { Button, Card, LinkButton } from "../../ui/controls";
import { Download } from "../../ui/download";
import { Headline } from "../../ui/headline";
import { Failure } from "../../ui/notice";
import { BoardPicker } from "../../ui/picker";
import { isSame } from "../../ui/places";
import { type Scene, Screen } from "../../ui/stage";
import { counted, sentence } from "../../ui/words";
import { Floor, Rules, useFittingHoles } from "./floor";

export const FIRST_BOARD = { size: "8x8", holes: [{ row: 3, column: 6 }] };

const PRESETS = ["5x5", "6x9", "8x8", "12x12", "32x32"];

const NO_TILES: Piece[] = [];

export function Tile({ state: { size, holes, count }, go, amend }: Route<"tromino">): VNode {
  const board = { size, holes };
  const measures = unlessRefused(() => measure(size));
  const task = useTask("tile", board, { subject: size });
  const cost = task.answer?.count;
  const isCounted = cost?.kind === "quick" || (cost?.kind === "slow" && count);
  const counting = useTask("countTilings", isCounted ? board : undefined, { isCount: true });
  const tilings = cost?.kind === "zero" ? "0" : counting.answer;

  const change = (size: string, holes: Place[]): void => go({ size, holes, count: false });
  const clicked = useRef<string | undefined>(undefined);
  const toggle = (place: Place): void => {
    const others = holes.filter((hole) => !isSame(hole, place));
    const next = others.length < holes.length ? others : [...holes, place];
    clicked.current = link("tromino", { size, holes: next });
    change(size, next);
  };
  const fittingHoles = useFittingHoles(size, holes);
  const resize = (measures: Measures): void => change(measures.name, fittingHoles(measures));

  // The holes come from the address, so a click shows at once, however long the search takes.
  const scene = ({ name, rows, columns }: Measures): Scene => {
    const tiling = task.recent;
    const proof = hasProof(board) ? link("proof", board) : undefined;
    const { tiles = NO_TILES, marked = [] } = tiling?.floor ?? {};
    return {
      headline: tiling && <Status tiling={tiling} tilings={tilings} />,
      board: (
        <Floor
          floor={{ rows: [1, rows], columns: [1, columns], holes, tiles, marked }}
          onPick={toggle}
          attention={marked[0] ?? holes.at(-1)}
          holdsStill={clicked.current === link("tromino", board)}
        />
      ),
      actions: (
        <>
          <Button disabled={holes.length === 0} onClick={() => change(size, [])}>
            Mend all holes
          </Button>
          <Download
            name={`tiling-${name}.svg`}
            call="drawTiling"
            question={tiling?.isUndecided ? undefined : board}
          >
            Download picture
          </Download>
          <LinkButton href={proof}>See the proof</LinkButton>
        </>
      ),
      footnote: (
        <p class={proof ? "help footnote unneeded" : "help footnote"}>
          The proof needs a side of 2^M and one hole.
        </p>
      ),
    };
  };

  return (
    <Screen
      task={task}
      waiting="Tiling…"
      others={[counting]}
      exit={link("tromino", FIRST_BOARD)}
      scene={measures && scene(measures)}
    >
      <Card title="Size">
        <BoardPicker
          value={size}
          presets={PRESETS}
          help="Rows × columns, as in 7x10. The holes that fit are kept."
          read={measure}
          onSet={resize}
        />
      </Card>
      <Count cost={cost} tilings={tilings} task={counting} onAsk={() => amend({ count: true })} />
      <Rules />
    </Screen>
  );
}

/** A count settles what the search has left undecided, so that the two never disagree. */
function Status({ tiling, tilings }: { tiling: Tiling; tilings: string | undefined }): VNode {
  const { failure, isUndecided, floor } = tiling;
  if (failure === undefined) {
    return (
      <Headline tone="good" title={`Tiled with ${counted(floor.tiles.length, "piece")}`}>
        Pick a cell to make a hole, or a hole to mend it.
      </Headline>
    );
  }
  if (isUndecided && tilings !== undefined) {
    return (
      <Headline
        tone={tilings === "0" ? "bad" : "plain"}
        title={tilings === "0" ? "No tiling" : "There is a tiling"}
      >
        The count proves it, though the search gave up.
      </Headline>
    );
  }
  return (
    <Headline tone="bad" title={isUndecided ? "Undecided" : "No tiling"}>
      {sentence(failure)}
    </Headline>
  );
}

interface CountProps {
  cost: Cost | undefined;
  tilings: string | undefined;
  task: Task<string>;
  onAsk(): void;
}

function Count({ cost, tilings, task, onAsk }: CountProps): VNode {
  const { kind } = task.status;
  const isCounting = kind === "asked" || kind === "slow";
  const canStart = kind === "cancelled" || (cost?.kind === "slow" && kind === "done" && !tilings);
  return (
    <Card title="Number of tilings">
      <Button disabled={!canStart} onClick={kind === "cancelled" ? retryAll : onAsk}>
        Count them
      </Button>
      <div class="count" aria-live="polite">
        {tilings && <p class="figure">{BigInt(tilings).toLocaleString("en")}</p>}
        {cost?.kind === "tooLarge" && <p>{sentence(cost.reason)}</p>}
        {canStart && <p>On this board, that takes a while.</p>}
        {isCounting && <p>Counting…</p>}
        {kind !== "cancelled" && <Failure task={task} refusal="No count" />}
      </div>
    </Card>
  );
}

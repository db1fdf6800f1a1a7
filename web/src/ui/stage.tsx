// The layout of a screen. Its main card has three slots whose sizes depend on the window, so that
// no answer moves a control. Only a text that would be cut off makes its slot grow.

import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Task } from "../engine/task";
import { LinkButton } from "./controls";
import { Headline } from "./headline";
import { Failure } from "./notice";
import { Progress } from "./progress";

export interface Scene {
  /** There may be none while the task is awaited. */
  headline: ComponentChildren;
  board: ComponentChildren;
  /** The same number of buttons in every state. One that does not apply is disabled. */
  actions: ComponentChildren;
  /** A line under the buttons. */
  footnote?: ComponentChildren;
}

interface Props {
  task: Task<unknown>;
  /** Further work of the screen, whose progress is shown too. */
  others?: Task<unknown>[];
  scene: Scene | undefined;
  /** A link out of a state that cannot be shown. */
  exit?: string;
  /** The headline while the task is awaited, unless the scene has one. */
  waiting?: string;
  /** The cards beside the main one. */
  children?: ComponentChildren;
}

export function Screen(props: Props): VNode {
  const { task, others = [], scene, exit, waiting = "Working it out…" } = props;
  const { kind } = task.status;
  const lastShown = useRef<string | undefined>(undefined);
  if (kind === "done") lastShown.current = location.hash || "#";

  const isShown = scene !== undefined && kind !== "refused" && kind !== "crashed";
  const failure = (
    <Failure task={task} refusal="This cannot be shown" isUrgent={!isShown}>
      {lastShown.current && <LinkButton href={lastShown.current}>Go back</LinkButton>}
      {!isShown && exit && <LinkButton href={exit}>Start afresh</LinkButton>}
    </Failure>
  );
  const headline = scene?.headline || <Headline title={waiting} />;
  return (
    <div class="screen">
      <Progress tasks={[task, ...others]} />
      <div class="stage card" data-status={kind}>
        {isShown ? (
          <>
            {kind === "cancelled" ? failure : headline}
            {scene.board}
            <div class="actions">{scene.actions}</div>
            {scene.footnote}
          </>
        ) : (
          <div class="vacant">{kind === "asked" || kind === "slow" ? headline : failure}</div>
        )}
      </div>
      <div class="side">{props.children}</div>
    </div>
  );
}

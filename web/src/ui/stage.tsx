// The layout of a screen, and what its main card shows while the engine works or after it refuses.

import type { ComponentChildren, VNode } from "preact";
import type { Task } from "../engine/task";
import { Button } from "./controls";
import { Notice } from "./notice";

interface Props<T> {
  task: Task<T>;
  /** A link out of a state that cannot be shown. */
  exit: string;
  exitLabel?: string;
  scene(answer: T): ComponentChildren;
}

/** The main card, with the children beside it. */
export function Screen<T>({
  children,
  ...stage
}: Props<T> & { children: ComponentChildren }): VNode {
  return (
    <div class="screen">
      <Stage {...stage} />
      <div class="side">{children}</div>
    </div>
  );
}

function Stage<T>({ task, exit, exitLabel = "Start afresh", scene }: Props<T>): VNode {
  const { answer, status } = task;
  const retry = <Button onClick={task.retry}>Try again</Button>;
  const restart = (
    <a class="button" href={exit}>
      {exitLabel}
    </a>
  );
  return (
    <div class="stage card" data-status={status.kind}>
      {answer && <div class="scene">{scene(answer)}</div>}
      <Progress task={task} />
      {status.kind === "failed" && (
        <Notice heading="This cannot be shown" message={status.message}>
          {status.isCrash ? retry : restart}
        </Notice>
      )}
      {status.kind === "cancelled" && (
        <Notice heading="Cancelled" message="The work was stopped, and its memory is free again">
          {retry}
          {restart}
        </Notice>
      )}
    </div>
  );
}

export function Progress({ task: { status, cancel } }: { task: Task<unknown> }): VNode | null {
  if (status.kind !== "slow") return null;
  return (
    <div class="progress">
      <p role="status">Working it out…</p>
      {status.share === undefined ? (
        <progress aria-label="Progress" />
      ) : (
        <progress aria-label="Progress" value={status.share} />
      )}
      <Button onClick={cancel}>Cancel</Button>
    </div>
  );
}

export type Tone = "good" | "bad" | "plain";

interface HeadlineProps {
  tone?: Tone;
  title: string;
  /** Whether the title is a whole sentence. */
  isLong?: boolean;
  children?: ComponentChildren;
}

/** What has just happened, and what to do next. Screen readers announce its changes. */
export function Headline({ tone = "plain", title, isLong, children }: HeadlineProps): VNode {
  return (
    <div class={`headline ${tone}`} role="status">
      <h2 class={isLong ? "long" : undefined}>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

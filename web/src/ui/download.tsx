// Saves files.

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Question } from "../engine/protocol";
import { useTask } from "../engine/task";
import { Button } from "./controls";
import { Failure } from "./notice";
import { Progress } from "./progress";

export function save(name: string, contents: string, type: string): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([contents], { type }));
  anchor.download = name;
  anchor.click();
  // Some browsers read the file only after they have asked where to put it.
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

type Draw = "drawTiling" | "drawSteps" | "drawVerdict";

interface Props<C extends Draw> {
  name: string;
  call: C;
  /** With none, the button is disabled. */
  question: Question<C> | undefined;
  children: string;
}

/** A button that has a picture drawn, and saves it. It takes no second press meanwhile. */
export function Download<C extends Draw>({ name, call, question, children }: Props<C>): VNode {
  const [order, setOrder] = useState<{ name: string; question: Question<C> }>();
  const task = useTask<Draw>(call, order?.question, { key: `${order !== undefined}` });
  const { kind } = task.status;
  const close = (): void => setOrder(undefined);
  useLayoutEffect(() => {
    if (order && task.answer) save(order.name, task.answer, "image/svg+xml");
    if (kind === "done" || kind === "cancelled") close();
  }, [kind]);
  return (
    <>
      <Button
        disabled={!question || !!order}
        onClick={() => question && setOrder({ name, question })}
      >
        {children}
      </Button>
      <Progress tasks={[task]} />
      {(kind === "refused" || kind === "crashed") && (
        <div class="banner">
          <Failure task={task} refusal="No picture" />
          <Button onClick={close}>Close</Button>
        </div>
      )}
    </>
  );
}

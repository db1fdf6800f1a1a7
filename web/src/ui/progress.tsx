import type { VNode } from "preact";
import type { Task } from "../engine/task";
import { Button } from "./controls";

/** A bar for slow work. It floats at the top of the window, so it is in view and moves nothing. */
export function Progress({ tasks }: { tasks: Task<unknown>[] }): VNode | null {
  const slow = tasks.filter(({ status }) => status.kind === "slow");
  const status = slow[0]?.status;
  if (status?.kind !== "slow") return null;
  const cancel = (): void => {
    for (const task of slow) task.cancel();
  };
  return (
    <div class="banner">
      <p role="status">Working…</p>
      {status.share === undefined ? (
        <progress key="unknown" aria-label="Progress" />
      ) : (
        <progress aria-label="Progress" value={status.share} />
      )}
      <Button onClick={cancel}>Cancel</Button>
    </div>
  );
}

import type { VNode } from "preact";
import { cancelAll, type Task } from "../engine/task";
import { Button } from "./controls";

/** A bar for slow work. It floats at the top of the window, so it is in view and moves nothing. */
export function Progress({ tasks }: { tasks: Task<unknown>[] }): VNode | null {
  const status = tasks.find(({ status }) => status.kind === "slow")?.status;
  if (status?.kind !== "slow") return null;
  return (
    <div class="banner">
      <p role="status">Working…</p>
      {status.share === undefined ? (
        <progress key="unknown" aria-label="Progress" />
      ) : (
        <progress aria-label="Progress" value={status.share} />
      )}
      <Button onClick={cancelAll}>Cancel</Button>
    </div>
  );
}

// Says why something cannot be shown, and offers a way on.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { retryAll, type Task } from "../engine/task";
import { Button } from "./controls";
import { sentence } from "./words";

interface Props {
  heading: string;
  message?: string;
  /** Whether to scroll to it, since the control that caused it may be far away on a phone. */
  isUrgent?: boolean;
  children?: ComponentChildren;
}

export function Notice({ heading, message, isUrgent, children }: Props): VNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isUrgent) element.current?.scrollIntoView({ block: "nearest" });
  }, [heading, message]);
  return (
    <div class="notice" ref={element}>
      <div role="alert">
        <h2>{heading}</h2>
        {message && <p>{sentence(message)}</p>}
      </div>
      {children && <div class="choices">{children}</div>}
    </div>
  );
}

interface FailureProps {
  task: Task<unknown>;
  /** The heading for a refusal. */
  refusal: string;
  isUrgent?: boolean;
  /** Ways out of a question that has no answer. */
  children?: ComponentChildren;
}

/** Why a task has ended with no answer, if it has. */
export function Failure({ task, refusal, isUrgent, children }: FailureProps): VNode | null {
  const { status } = task;
  const retry = <Button onClick={retryAll}>Try again</Button>;
  switch (status.kind) {
    case "refused":
      return (
        <Notice heading={refusal} message={status.message} isUrgent={isUrgent}>
          {children}
        </Notice>
      );
    case "crashed":
      return (
        <Notice heading="The engine failed" message={status.message} isUrgent={isUrgent}>
          {retry}
        </Notice>
      );
    case "cancelled":
      return (
        <Notice heading="Cancelled" isUrgent>
          {retry}
          {children}
        </Notice>
      );
    default:
      return null;
  }
}

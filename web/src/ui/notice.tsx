import type { ComponentChildren, VNode } from "preact";
import { sentence } from "./words";

interface Props {
  heading: string;
  message: string;
  children?: ComponentChildren;
}

/** Says why something cannot be shown, and offers a way on. */
export function Notice({ heading, message, children }: Props): VNode {
  return (
    <div class="notice">
      <div role="alert">
        <h2>{heading}</h2>
        <p>{sentence(message)}</p>
      </div>
      <div class="actions">{children}</div>
    </div>
  );
}

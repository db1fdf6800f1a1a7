// Keeps the address and the browser's history in step.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Screen, State } from "./address";

/** What a screen is given: its state, and two ways to change it. */
export interface Route<S extends Screen> {
  state: State<S>;
  /** A step that the back button undoes. */
  go(change: Partial<State<S>>): void;
  /** A change to the present step. */
  amend(change: Partial<State<S>>): void;
}

interface History {
  fragment: string;
  push(fragment: string): void;
  replace(fragment: string): void;
}

/** Browsers refuse to rewrite the address as fast as a held key repeats, for some seconds. */
const RETRY_MS = 250;

/** The fragment that is shown is the truth, and the address bar follows it as soon as it may. */
export function useHistory(): History {
  const [fragment, setFragment] = useState(location.hash);
  const due = useRef<{ isStep: boolean; timer?: number }>({ isStep: false }).current;
  const write = (next: string): void => {
    clearTimeout(due.timer);
    try {
      history[due.isStep ? "pushState" : "replaceState"](null, "", next);
    } catch {
      // Some browsers throw, and others do nothing. The address tells for both.
    }
    if (location.hash === next) due.isStep = false;
    else due.timer = window.setTimeout(write, RETRY_MS, next);
  };
  useLayoutEffect(() => {
    const follow = (): void => {
      clearTimeout(due.timer);
      due.isStep = false;
      setFragment(location.hash);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const replace = (next: string): void => {
    setFragment(next);
    write(next);
  };
  return {
    fragment,
    replace,
    push(next) {
      due.isStep ||= next !== fragment;
      replace(next);
    },
  };
}

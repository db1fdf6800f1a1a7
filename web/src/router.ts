// Keeps the address and the browser's history in step.

import { useEffect, useRef, useState } from "preact/hooks";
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

/** Browsers refuse to rewrite the address as fast as a held key repeats. */
const REPLACE_DELAY_MS = 150;

export function useHistory(): History {
  const [fragment, setFragment] = useState(location.hash);
  const timer = useRef<number | undefined>(undefined);
  const show = (next: string): void => {
    clearTimeout(timer.current);
    setFragment(next);
  };
  useEffect(() => {
    const follow = (): void => show(location.hash);
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return {
    fragment,
    push(next) {
      if (next === fragment) return;
      if (location.hash !== fragment) history.replaceState(null, "", fragment);
      history.pushState(null, "", next);
      show(next);
    },
    replace(next) {
      show(next);
      timer.current = window.setTimeout(
        () => history.replaceState(null, "", next),
        REPLACE_DELAY_MS,
      );
    },
  };
}

import { useLayoutEffect } from "preact/hooks";

/** The usual bounds of a double click. Not every browser counts a double tap's clicks. */
const DOUBLE_MS = 500;
const DOUBLE_PIXELS = 32;

/** A board's squares are left out, since two quick clicks on them are two moves. */
const CONTROLS = ".button, button:not([data-place])";

interface Click {
  event: MouseEvent;
  control: Element | null;
  label: string | undefined;
}

/** Preact may reuse an element for another control, and then only its label tells them apart. */
function isReplaced({ control, label }: Click): boolean {
  return control !== null && (!control.isConnected || control.textContent !== label);
}

/** Ignores the rest of a double click once another control has taken the place of the first. */
export function useDoubleClickGuard(): void {
  useLayoutEffect(() => {
    let first: Click | undefined;
    const guard = (event: MouseEvent): void => {
      // A key's click has no `detail`.
      if (event.detail === 0) return;
      const isSecond =
        first &&
        (event.detail > 1 || event.timeStamp - first.event.timeStamp < DOUBLE_MS) &&
        Math.hypot(event.x - first.event.x, event.y - first.event.y) < DOUBLE_PIXELS;
      if (isSecond && first && isReplaced(first)) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        const control = (event.target as Element).closest(CONTROLS);
        first = { event, control, label: control?.textContent };
      }
    };
    addEventListener("click", guard, true);
    return () => removeEventListener("click", guard, true);
  }, []);
}

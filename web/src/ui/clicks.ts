import { useLayoutEffect } from "preact/hooks";

/** The usual bounds of a double click. Not every browser counts a double tap's clicks. */
const DOUBLE_MS = 500;
const DOUBLE_PIXELS = 32;

/** Ignores the rest of a double click once its control is gone, since another has taken its place. */
export function useDoubleClickGuard(): void {
  useLayoutEffect(() => {
    let first: { event: MouseEvent; control: Element | null } | undefined;
    const guard = (event: MouseEvent): void => {
      // A key's click has no `detail`.
      if (event.detail === 0) return;
      const isSecond =
        first &&
        (event.detail > 1 || event.timeStamp - first.event.timeStamp < DOUBLE_MS) &&
        Math.hypot(event.x - first.event.x, event.y - first.event.y) < DOUBLE_PIXELS;
      if (isSecond && first?.control?.isConnected === false) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        first = { event, control: (event.target as Element).closest(".button") };
      }
    };
    addEventListener("click", guard, true);
    return () => removeEventListener("click", guard, true);
  }, []);
}

import { useEffect } from "preact/hooks";

/**
 * Keeps a keyboard's place when the focused control is removed. The focus goes back to the button
 * that had it before, or else to the page's main part.
 */
export function useFocusRecovery(): void {
  useEffect(() => {
    let focused: HTMLElement | undefined;
    let before: HTMLElement | undefined;
    const follow = ({ target }: FocusEvent): void => {
      if (target instanceof HTMLElement && target !== focused)
        [before, focused] = [focused, target];
    };
    const observer = new MutationObserver(() => {
      if (focused?.isConnected !== false || document.activeElement !== document.body) return;
      const button = before?.isConnected && before.matches("main button") ? before : undefined;
      (button ?? document.querySelector("main"))?.focus({ preventScroll: true });
    });
    addEventListener("focusin", follow);
    observer.observe(document.body, { childList: true, subtree: true });
    return () => {
      removeEventListener("focusin", follow);
      observer.disconnect();
    };
  }, []);
}

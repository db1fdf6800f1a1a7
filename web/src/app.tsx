// The frame around every screen: the navigation, and the choice of screen by the address.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { hasProof } from "../generated/engine";
import { type Address, CONTEST_SIDE, link, read, type Screen, type State } from "./address";
import { useEngine } from "./engine/task";
import { type Route, useHistory } from "./router";
import { Check } from "./screens/check";
import { Explore } from "./screens/chomp/explore";
import { Play } from "./screens/chomp/play";
import { Judge } from "./screens/dwarves/judge";
import { Place } from "./screens/dwarves/place";
import { Proof } from "./screens/tromino/proof";
import { FIRST_BOARD, Tile } from "./screens/tromino/tile";
import { useDoubleClickGuard } from "./ui/clicks";
import { LinkButton } from "./ui/controls";
import { useFocusRecovery } from "./ui/focus";
import { Notice } from "./ui/notice";
import { Screen as Stage } from "./ui/stage";

interface Tab {
  screen: Screen;
  name: string;
  /** Where the tab leads before its screen has been visited. */
  start?: string;
}

const FIRST_TILING = link("tromino", FIRST_BOARD);

const SECTIONS: { name: string; tabs: [Tab, ...Tab[]] }[] = [
  {
    name: "Chomp",
    tabs: [
      { screen: "chomp", name: "Play" },
      { screen: "explore", name: "Explore" },
    ],
  },
  {
    name: "Tromino",
    tabs: [
      { screen: "tromino", name: "Tile", start: FIRST_TILING },
      { screen: "proof", name: "Proof", start: link("proof", FIRST_BOARD) },
    ],
  },
  {
    name: "Dwarves",
    tabs: [
      { screen: "dwarves", name: "Place" },
      { screen: "judge", name: "Be the judge", start: link("judge", { side: CONTEST_SIDE }) },
    ],
  },
  { name: "Check", tabs: [{ screen: "check", name: "Check" }] },
];

const SCREENS: { [S in Screen]: (route: Route<S>) => VNode } = {
  chomp: Play,
  explore: Explore,
  tromino: Tile,
  proof: Proof,
  dwarves: Place,
  judge: Judge,
  check: Check,
};

export function App(): VNode {
  const { fragment, push, replace } = useHistory();
  const address = useMemo<Address | Error>(() => read(fragment), [fragment]);
  const screen = address instanceof Error ? undefined : address.screen;
  const section = SECTIONS.find(({ tabs }) => tabs.some((tab) => tab.screen === screen));
  const title = section?.name ?? "Bad address";
  useEffect(() => {
    document.title = `${title} · presolved`;
  }, [title]);
  // The link to another screen may be far down the page.
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [screen]);
  useFocusRecovery();
  useDoubleClickGuard();
  const engine = useEngine();
  const isReady = engine.status.kind === "done";

  // Each tab leads back to where its screen was left, and Proof to a board that was made since.
  const visited = useRef(new Map<Screen, string>()).current;
  if (isReady && !(address instanceof Error)) {
    if (address.screen === "tromino" && fragment !== (visited.get("tromino") ?? FIRST_TILING)) {
      const board = { size: address.state.size, holes: address.state.holes };
      if (hasProof(board)) visited.set("proof", link("proof", board));
    }
    visited.set(address.screen, fragment || "#");
  }
  const target = (tab: Tab): string => visited.get(tab.screen) ?? tab.start ?? link(tab.screen, {});

  function show<S extends Screen>({ screen, state }: { screen: S; state: State<S> }): VNode {
    const Shown: (route: Route<S>) => VNode = SCREENS[screen];
    const changed = (change: Partial<State<S>>): string => link(screen, { ...state, ...change });
    return (
      <Shown state={state} go={(it) => push(changed(it))} amend={(it) => replace(changed(it))} />
    );
  }

  return (
    <>
      <header>
        <span class="brand">presolved</span>
        <nav aria-label="Puzzles">
          {SECTIONS.map((it) => (
            <a key={it.name} href={target(it.tabs[0])} aria-current={it === section}>
              {it.name}
            </a>
          ))}
        </nav>
      </header>
      <main tabIndex={-1}>
        <div class="title">
          <h1>{title}</h1>
          {section && section.tabs.length > 1 && (
            <nav class="segments" aria-label={title}>
              {section.tabs.map((tab) => (
                <a
                  key={tab.screen}
                  href={target(tab)}
                  aria-current={tab.screen === screen && "page"}
                >
                  {tab.name}
                </a>
              ))}
            </nav>
          )}
        </div>
        {address instanceof Error ? (
          <Notice heading="This link cannot be opened" message={address.message}>
            <LinkButton href={link("chomp", {})}>Play Chomp instead</LinkButton>
          </Notice>
        ) : isReady ? (
          show(address)
        ) : (
          // No control is offered before it can respond.
          <Stage task={engine} scene={undefined} waiting="Loading…" />
        )}
      </main>
      <footer>
        Everything is worked out in your browser. Nothing is sent anywhere. Licences:{" "}
        <a href="licenses-rust.txt">Rust</a>, <a href="licenses-javascript.txt">JavaScript</a>.
      </footer>
    </>
  );
}

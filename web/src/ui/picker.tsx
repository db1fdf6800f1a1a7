import type { VNode } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { unlessRefused } from "../engine/module";
import { Choice, sizeOptions } from "./controls";
import { sentence } from "./words";

interface Props<Board> {
  value: string;
  presets: string[];
  help: string;
  /** Has the engine read a text, or throws. Two texts for one board get the same name. */
  read(text: string): Board;
  onSet(board: Board): void;
}

/** A choice of boards, and a field for any other. A typo or an unchanged board changes nothing. */
export function BoardPicker<Board extends { name: string }>(props: Props<Board>): VNode {
  const { value, presets, help, read, onSet } = props;
  const [draft, setDraft] = useState(value);
  const [problem, setProblem] = useState("");
  const edit = (text: string): void => {
    setDraft(text);
    setProblem("");
  };
  useLayoutEffect(() => edit(value), [value]);
  const helpId = useId();

  const set = (text: string): void => {
    try {
      const board = read(text);
      edit(board.name);
      if (board.name !== unlessRefused(() => read(value))?.name) onSet(board);
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    set(draft);
  };
  return (
    <form onSubmit={submit}>
      <Choice legend="Board" value={value} options={sizeOptions(presets)} onChange={set} />
      <div class="entry">
        <input
          aria-label="Any other board"
          aria-describedby={helpId}
          aria-invalid={problem !== ""}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          required
          value={draft}
          onInput={(event) => edit(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          Set
        </button>
      </div>
      <div class="help" id={helpId}>
        {problem && (
          <p class="problem" role="alert">
            {sentence(problem)}
          </p>
        )}
        <p>{help}</p>
      </div>
    </form>
  );
}

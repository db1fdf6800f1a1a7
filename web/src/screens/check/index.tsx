// A contest's input gets its answers, and a solution's output its verdict.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Puzzle, Suggestion } from "../../../generated/engine";
import type { State } from "../../address";
import { type Task, useTask } from "../../engine/task";
import type { Route } from "../../router";
import { Button, Choice } from "../../ui/controls";
import { Progress } from "../../ui/progress";
import { SourceBox } from "./box";
import { useFiles } from "./files";
import { AnswerCard, Suggested, Verdict } from "./results";
import { type Box, type Change, type Source, sourcesOf, textOf } from "./sources";

/** Each example's output has a fault, to show what a verdict looks like. */
const FORMATS: Record<Puzzle, { help: string; example: Record<Box, string> }> = {
  chomp: {
    help: "The input is a count, and then lines “K p q r”: a label and three row lengths. Each gets a line “K L”, or “K W column row” with a winning bite.",
    example: { input: "3\n1 4 4 4\n2 5 5 3\n3 7 4 2\n", output: "1 W 3 2\n2 L\n3 W 2 2\n" },
  },
  tromino: {
    help: "The input is M, for a board of side 2^M, and then the hole's row and column. The output has a line for each piece, with the row and column of its three cells, or a grid of the pieces' numbers.",
    example: {
      input: "2\n1 1\n",
      output: "2 3 3 2 3 3\n1 2 2 1 2 2\n1 3 1 4 2 4\n3 1 4 1 4 2\n3 3 4 3 4 4\n",
    },
  },
  dwarves: {
    help: "The input is the number of points, for the adaptive judge, or “hack”, that number, and a 0 (black) or a 1 (white) for each. The output is all that a solution printed: its points, and then its line.",
    example: { input: "hack\n3\n0 1 0\n", output: "0 0\n8 0\n4 0\n2 0 2 9\n" },
  },
};

function isExample({ input, output }: Change): boolean {
  return Object.values(FORMATS).some(
    ({ example }) => example.input === input && example.output === output,
  );
}

export function Check(route: Route<"check">): VNode {
  const { puzzle, format } = route.state;
  const { input, output, change } = sourcesOf(route);
  const [replaced, setReplaced] = useState<{ state: State<"check">; isUndone: boolean }>();
  // A verdict is brought into view, unless that would take a box or a setting from under a finger.
  const isAwaited = useRef(true);
  useLayoutEffect(() => {
    const expectVerdict = (): void => {
      isAwaited.current = true;
    };
    addEventListener("hashchange", expectVerdict);
    return () => removeEventListener("hashchange", expectVerdict);
  }, []);
  const edit = (next: Change, isTyped = false): void => {
    clearNote();
    isAwaited.current = !isTyped;
    // One example in place of another loses nothing, so Undo still leads to the user's own texts.
    const keepsUndo =
      replaced?.isUndone === false && isExample({ input, output }) && isExample(next);
    if (!isTyped && !keepsUndo) setReplaced({ state: route.state, isUndone: false });
    change(next, isTyped);
  };
  const { note, clearNote, load } = useFiles(input === "" ? "input" : "output", edit);

  const options = (...sources: Source[]): { key: string; subject: string } => ({
    key: JSON.stringify([
      puzzle,
      format,
      sources.map((it) => (typeof it === "string" ? it : it.id)),
    ]),
    subject: puzzle,
  });
  const test = input === "" ? undefined : { puzzle, format, input: textOf(input) };
  const attempt = test && output !== "" ? { test, output: textOf(output) } : undefined;
  const verdict = useTask("check", attempt, options(input, output));
  const answers = useTask("answer", test, options(input));

  const doubted = test && verdict.status.kind !== "asked" && !verdict.answer?.isAccepted;
  const reading = doubted ? { test, output: textOf(output) } : undefined;
  const suggestion = useTask("suggest", reading, {
    key: `${doubted} ${options(input, output).key}`,
  });

  const results = useRef<HTMLDivElement>(null);
  const isSettled = (task: Task<unknown>): boolean => !["asked", "slow"].includes(task.status.kind);
  const isRuled = attempt !== undefined && isSettled(verdict) && isSettled(suggestion);
  useLayoutEffect(() => {
    if (!isRuled || !isAwaited.current) return;
    isAwaited.current = false;
    results.current?.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });
  });

  const sourceBox = (box: Box, label: string, placeholder: string): VNode => (
    <SourceBox
      box={box}
      label={label}
      placeholder={placeholder}
      source={box === "input" ? input : output}
      onChange={(source, isTyped) => edit({ [box]: source }, isTyped)}
      onFiles={(files) => load(files, box)}
    />
  );
  const swapped = { input: output, output: input };
  const follow = ({ isSwapped, ...settings }: Suggestion): void =>
    edit({ ...settings, ...(isSwapped && swapped) });
  const choose = (settings: Change): void => {
    isAwaited.current = false;
    change(settings);
  };
  const undo = (): void => {
    if (!replaced) return;
    clearNote();
    isAwaited.current = false;
    // What was typed since then must not be lost either.
    setReplaced({ state: route.state, isUndone: !replaced.isUndone });
    route.go(replaced.state);
  };
  const advice = test
    ? "Your output is empty. Add all that the solution printed for this input."
    : "The input is empty. Add the test that this output answers.";

  return (
    <div class="check">
      <Progress tasks={[verdict, answers]} />
      <div class="card setup">
        <Choice
          legend="Puzzle"
          value={puzzle}
          options={[
            ["chomp", "Chomp"],
            ["tromino", "Tromino"],
            ["dwarves", "Dwarves"],
          ]}
          onChange={(puzzle) => choose({ puzzle })}
        />
        {puzzle === "tromino" && (
          <Choice
            legend="Output"
            value={format}
            options={[
              ["cells", "Cells"],
              ["grid", "Grid"],
            ]}
            onChange={(format) => choose({ format })}
          />
        )}
        <div class="choices">
          <Button onClick={() => edit({ ...FORMATS[puzzle].example, format: "cells" })}>
            Try an example
          </Button>
          <Button disabled={input === output} onClick={() => edit(swapped)}>
            Swap
          </Button>
          <Button disabled={!replaced} onClick={undo}>
            {replaced?.isUndone ? "Redo" : "Undo"}
          </Button>
        </div>
        <p class="help">{FORMATS[puzzle].help}</p>
      </div>
      {sourceBox("input", "Input", "Paste or drop a contest's input, to get its answers.")}
      {sourceBox("output", "Your output", "Add a solution's output, to get the verdict.")}
      <div class="results" aria-live="polite" ref={results}>
        {note?.isProblem === false && <p class="note help">{note.text}</p>}
        {(test || output !== "") && (
          <Verdict task={verdict} attempt={attempt} advice={advice}>
            {suggestion.answer && (
              <Suggested
                suggestion={suggestion.answer}
                puzzle={puzzle}
                format={format}
                onFollow={follow}
              />
            )}
          </Verdict>
        )}
        {test && <AnswerCard task={answers} name={`${puzzle}.out`} />}
      </div>
      {note?.isProblem && (
        <div class="banner">
          <p role="alert">{note.text}</p>
          <Button onClick={clearNote}>Close</Button>
        </div>
      )}
    </div>
  );
}

// A contest's input gets its answers, and a solution's output its verdict.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Puzzle } from "../../../generated/engine";
import { useTask } from "../../engine/task";
import type { Route } from "../../router";
import { Button, Choice } from "../../ui/controls";
import { AnswerCard, Verdict } from "./results";
import { SourceBox } from "./source";
import { type Attachment, bytesOf, type Source } from "./text";

type Box = "input" | "output";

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

/** Kept outside the screen, so that a visit to another tab does not lose them. */
let kept: Partial<Record<Box, Attachment>> = {};

export function Check({ state, go, amend }: Route<"check">): VNode {
  const { puzzle, format } = state;
  const [attachments, setAttachments] = useState(kept);
  kept = attachments;
  const input: Source = state.input || (attachments.input ?? "");
  const output: Source = state.output || (attachments.output ?? "");
  const change = (box: Box, source: Source): void => {
    const isText = typeof source === "string";
    setAttachments({ ...attachments, [box]: isText ? undefined : source });
    amend({ [box]: isText ? source : "" });
  };

  const keyOf = (...sources: Source[]): string =>
    JSON.stringify([puzzle, format, ...sources.map((it) => (typeof it === "string" ? it : it.id))]);
  const test = input === "" ? undefined : { puzzle, input: bytesOf(input) };
  const answers = useTask("answer", test, keyOf(input));
  const attempt = test && output !== "" ? { test, output: bytesOf(output), format } : undefined;
  const verdict = useTask("check", attempt, keyOf(input, output));

  return (
    <div class="check">
      <div class="card setup">
        <Choice
          legend="Puzzle"
          value={puzzle}
          options={[
            ["chomp", "Chomp"],
            ["tromino", "Tromino"],
            ["dwarves", "Dwarves"],
          ]}
          onChange={(puzzle) => go({ puzzle })}
        />
        {puzzle === "tromino" && (
          <Choice
            legend="Output"
            value={format}
            options={[
              ["cells", "Cells"],
              ["grid", "Grid"],
            ]}
            onChange={(format) => go({ format })}
          />
        )}
        <Button onClick={() => go({ ...FORMATS[puzzle].example, format: "cells" })}>
          Try an example
        </Button>
        <p class="help">{FORMATS[puzzle].help}</p>
      </div>
      <SourceBox
        label="Input"
        placeholder="Paste or drop a contest's input, to get its answers."
        source={input}
        onChange={(source) => change("input", source)}
      />
      <SourceBox
        label="Your output"
        placeholder="Add a solution's output, to get the verdict."
        source={output}
        onChange={(source) => change("output", source)}
      />
      <div class="results" aria-live="polite">
        {attempt && <Verdict task={verdict} output={output} />}
        {test && <AnswerCard task={answers} name={`${puzzle}.out`} />}
      </div>
    </div>
  );
}

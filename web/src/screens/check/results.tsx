// The verdict and the answers.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type {
  Answers,
  Attempt,
  Format,
  Puzzle,
  Ruling,
  Suggestion,
} from "../../../generated/engine";
import { link } from "../../address";
import type { Task } from "../../engine/task";
import { Button, LinkButton } from "../../ui/controls";
import { Download, save } from "../../ui/download";
import { Headline } from "../../ui/headline";
import { Failure } from "../../ui/notice";
import { sentence } from "../../ui/words";
import { Evidence } from "./evidence";
import { Listing } from "./listing";

function titleOf({ isAccepted, listing }: Ruling): string {
  if (isAccepted) return "Accepted";
  if (listing?.suspect) return `Rejected on line ${listing.suspect} or ${listing.faulty}`;
  if (listing?.faulty !== undefined) return `Rejected on line ${listing.faulty}`;
  return listing?.lines.length
    ? "Rejected: the output is too short"
    : "Rejected: the output is empty";
}

interface VerdictProps {
  task: Task<Ruling>;
  attempt: Attempt | undefined;
  /** What to do, while there is no attempt. */
  advice: string;
  children: ComponentChildren;
}

export function Verdict({ task, attempt, advice, children }: VerdictProps): VNode {
  const ruling = attempt && task.recent;
  const evidence = ruling?.evidence;
  return (
    <section class="card verdict" aria-label="Verdict" data-status={task.status.kind}>
      {!attempt && <Headline title="No verdict yet">{advice}</Headline>}
      {task.status.kind === "slow" && <h2>Checking…</h2>}
      <Failure task={task} refusal="No verdict" />
      {ruling && (
        <Headline tone={ruling.isAccepted ? "good" : "bad"} title={titleOf(ruling)}>
          {sentence(ruling.reason)}
        </Headline>
      )}
      {ruling?.caveat && <p class="advice">{ruling.caveat}</p>}
      {children}
      {ruling?.listing && <Listing label="Around the fault" listing={ruling.listing} />}
      {evidence && <Evidence evidence={evidence} />}
      {evidence && (
        <div class="actions">
          <Download name="verdict.svg" call="drawVerdict" question={attempt}>
            Download picture
          </Download>
          {evidence.puzzle === "chomp" && (
            <LinkButton href={link("explore", { board: evidence.position })}>
              Explore this position
            </LinkButton>
          )}
        </div>
      )}
    </section>
  );
}

interface SuggestedProps {
  suggestion: Suggestion;
  /** The present settings. */
  puzzle: Puzzle;
  format: Format;
  onFollow(suggestion: Suggestion): void;
}

export function Suggested({ suggestion, puzzle, format, onFollow }: SuggestedProps): VNode {
  const { isSwapped } = suggestion;
  const clues = [
    isSwapped && "the input and the output seem to be the wrong way round",
    suggestion.puzzle !== puzzle && `the input fits the ${suggestion.puzzle} puzzle`,
    suggestion.format !== format && `the output fits the ${suggestion.format} format`,
  ];
  return (
    <div class="advice">
      <p>{sentence(clues.filter(Boolean).join(", and "))}</p>
      <Button primary onClick={() => onFollow(suggestion)}>
        {isSwapped ? "Swap them" : "Check it that way"}
      </Button>
    </div>
  );
}

function Copy({ text }: { text: string }): VNode {
  const [attempt, setAttempt] = useState<{ text: string; label: string }>();
  const copy = async (): Promise<void> => navigator.clipboard.writeText(text);
  const report = (label: string) => (): void => setAttempt({ text, label });
  return (
    <Button onClick={() => copy().then(report("Copied"), report("The browser refused to copy"))}>
      {attempt?.text === text ? attempt.label : "Copy answers"}
    </Button>
  );
}

export function AnswerCard({ task, name }: { task: Task<Answers>; name: string }): VNode {
  const answers = task.recent;
  return (
    <section class="card" data-status={task.status.kind}>
      <h2>Answers</h2>
      <Failure task={task} refusal="No answers" />
      {answers?.notes.map((note) => (
        <p key={note} class="help">
          {sentence(note)}
        </p>
      ))}
      {answers && (
        <div aria-live="off" class="answers">
          <Listing label="Answers" listing={answers.listing} />
          <div class="actions">
            <Button onClick={() => save(name, answers.text, "text/plain")}>Download answers</Button>
            <Copy text={answers.text} />
          </div>
        </div>
      )}
    </section>
  );
}

// The verdict and the answers.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Answers, Ruling } from "../../../generated/engine";
import { link } from "../../address";
import type { Task } from "../../engine/task";
import { Button, Card } from "../../ui/controls";
import { Download } from "../../ui/download";
import { Headline, Progress } from "../../ui/stage";
import { Listing } from "./listing";
import type { Source } from "./text";

const SHOWN_ANSWERS = 1000;

/** What either card shows in place of a result. */
function Pending({ task }: { task: Task<unknown> }): VNode {
  return (
    <>
      <Progress task={task} />
      {task.status.kind === "cancelled" && <Button onClick={task.retry}>Try again</Button>}
      {task.status.kind === "failed" && <p class="problem">{task.status.message}</p>}
    </>
  );
}

export function Verdict({ task, output }: { task: Task<Ruling>; output: Source }): VNode {
  // A verdict on an earlier text must not pass for one on this.
  const ruling = task.status.kind === "slow" ? undefined : task.answer;
  return (
    <section class="card" aria-label="Verdict">
      {!ruling && (
        <h2>{task.status.kind === "failed" ? "No verdict: the input is at fault" : "Verdict"}</h2>
      )}
      <Pending task={task} />
      {ruling && (
        <>
          <Headline
            tone={ruling.isAccepted ? "good" : "bad"}
            title={ruling.isAccepted ? "Accepted" : "Rejected"}
          >
            {ruling.reason}
          </Headline>
          {ruling.line !== undefined && (
            <Listing label="Around the fault" source={output} count={5} faulty={ruling.line} />
          )}
          {ruling.picture && <Picture svg={ruling.picture} />}
          <div class="actions">
            {ruling.picture && (
              <Download name="verdict.svg" contents={() => ruling.picture ?? ""}>
                Download picture
              </Download>
            )}
            {ruling.position && (
              <a class="button" href={link("explore", { board: ruling.position })}>
                Explore this position
              </a>
            )}
          </div>
        </>
      )}
    </section>
  );
}

function Picture({ svg }: { svg: string }): VNode {
  const source = useMemo(
    () => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
    [svg],
  );
  useEffect(() => () => URL.revokeObjectURL(source), [source]);
  return <img class="picture" src={source} alt="The verdict, drawn on the board" />;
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
  const answers = task.status.kind === "slow" ? undefined : task.answer;
  return (
    <Card title="Answers">
      <Pending task={task} />
      {answers?.notes.map((note) => (
        <p key={note} class="help">
          {note}
        </p>
      ))}
      {answers && (
        <div aria-live="off" class="answers">
          <Listing label="Answers" source={answers.text} count={SHOWN_ANSWERS} />
          <div class="actions">
            <Download name={name} contents={() => answers.text}>
              Download answers
            </Download>
            <Copy text={answers.text} />
          </div>
        </div>
      )}
    </Card>
  );
}

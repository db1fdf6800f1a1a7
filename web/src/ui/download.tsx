import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./controls";
import { sentence } from "./words";

interface Props {
  name: string;
  contents(): Promise<string> | string;
  disabled?: boolean;
  children: string;
}

/** A button that saves a file, which is made only when it is asked for. */
export function Download({ name, contents, disabled, children }: Props): VNode {
  const [failure, setFailure] = useState("");
  const save = async (): Promise<void> => {
    const type = name.endsWith(".svg") ? "image/svg+xml" : "text/plain";
    const anchor = document.createElement("a");
    anchor.href = URL.createObjectURL(new Blob([await contents()], { type }));
    anchor.download = name;
    anchor.click();
    // Some browsers read the file only after they have asked where to put it.
    setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
    setFailure("");
  };
  return (
    <>
      <Button
        disabled={disabled}
        onClick={() => save().catch((it: Error) => setFailure(it.message))}
      >
        {children}
      </Button>
      {failure && <p role="alert">{sentence(failure)}</p>}
    </>
  );
}

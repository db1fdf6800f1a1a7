// Buttons, fields and cards.

import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";

interface ButtonProps {
  onClick(): void;
  /** The button stays focusable, so that a keyboard does not lose its place. */
  disabled?: boolean;
  primary?: boolean;
  children: ComponentChildren;
}

export function Button({ onClick, disabled, primary, children }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      {children}
    </button>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="card">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface ChoiceProps<T> {
  legend: string;
  value: T;
  options: [value: NoInfer<T>, label: string][];
  onChange(value: T): void;
}

export function Choice<T>({ legend, value, options, onChange }: ChoiceProps<T>): VNode {
  const name = useId();
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class="segments">
        {options.map(([option, label]) => (
          <label key={label}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** Options for a choice of sizes, such as `4x7`. */
export function sizeOptions(sizes: string[]): [string, string][] {
  return sizes.map((size) => [size, size.replace("x", "×")]);
}

interface SizeProps {
  value: string;
  presets: string[];
  help: string;
  onChange(value: string): void;
}

/** A choice of boards, and a field for any other. The library reads what is typed. */
export function BoardPicker({ value, presets, help, onChange }: SizeProps): VNode {
  const [draft, setDraft] = useState(value);
  useLayoutEffect(() => setDraft(value), [value]);
  const helpId = useId();
  const submit = (event: Event): void => {
    event.preventDefault();
    if (draft.trim()) onChange(draft.trim());
  };
  return (
    <form onSubmit={submit}>
      <Choice legend="Board" value={value} options={sizeOptions(presets)} onChange={onChange} />
      <div class="entry">
        <input
          aria-label="Any other board"
          aria-describedby={helpId}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          required
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          Set
        </button>
      </div>
      <p class="help" id={helpId}>
        {help}
      </p>
    </form>
  );
}

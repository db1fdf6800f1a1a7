// Buttons, fields and cards.

import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { range } from "./places";

interface ButtonProps {
  onClick(): void;
  /** The button stays focusable, so that a keyboard does not lose its place. */
  disabled?: boolean;
  primary?: boolean;
  /** The name of a button that shows only a sign. */
  label?: string;
  children: ComponentChildren;
}

export function Button({ onClick, disabled, primary, label, children }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      {children}
    </button>
  );
}

/** A link that looks like a button. With nowhere to lead, it is a disabled button. */
export function LinkButton({ href, children }: { href?: string; children: string }): VNode {
  return href ? (
    <a class="button" href={href}>
      {children}
    </a>
  ) : (
    <button type="button" class="button" aria-disabled>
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

interface CountProps {
  label: string;
  value: number;
  most: number;
  onChange(value: number): void;
}

/** A choice of a number from 1 up. */
export function CountPicker({ label, value, most, onChange }: CountProps): VNode {
  return (
    <label class="labelled">
      {label}
      <select value={value} onChange={(event) => onChange(+event.currentTarget.value)}>
        {range(1, most).map((count) => (
          <option key={count} value={count}>
            {count}
          </option>
        ))}
      </select>
    </label>
  );
}

interface ViewProps {
  /** Each of its buttons is disabled if it has no action. */
  zoom?: { onIn?(): void; onOut?(): void };
  /** Leads back to what the message is about. */
  onReturn?(): void;
}

export function ViewButtons({ zoom, onReturn }: ViewProps): VNode {
  const button = (label: string, sign: string, action?: () => void): VNode => (
    <Button label={label} disabled={!action} onClick={() => action?.()}>
      {sign}
    </Button>
  );
  return (
    <div class="view-buttons">
      {button("Show the place in question", "◎", onReturn)}
      {zoom && button("Zoom out", "−", zoom.onOut)}
      {zoom && button("Zoom in", "+", zoom.onIn)}
    </div>
  );
}

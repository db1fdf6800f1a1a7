import { clamp, type Span } from "../places";

/** A board's rows or its columns. An index counts them from 0, from the top or the left. */
export class Axis {
  readonly count: number;
  private readonly first: number;
  private readonly step: number;

  constructor([first, last]: Span) {
    this.count = Math.abs(last - first) + 1;
    this.first = first;
    this.step = last < first ? -1 : 1;
  }

  numberAt(index: number): number {
    return this.first + index * this.step;
  }

  indexOf(number: number): number {
    return (number - this.first) * this.step;
  }

  /** The index that is nearest to any position along the axis. */
  nearest(position: number): number {
    return clamp(Math.floor(position), 0, this.count - 1);
  }

  /** A span of indices, with a margin on each side as far as the axis goes. */
  widened([first, last]: Span, margin: number): Span {
    return [this.nearest(first - margin), this.nearest(last + margin)];
  }

  /** The digits in the longest number. */
  get digits(): number {
    return `${Math.max(this.first, this.numberAt(this.count - 1))}`.length;
  }
}

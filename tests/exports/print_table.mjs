// Prints what the exported module says of every position, as the CSV export's columns do.

import { COLUMNS, lookup } from "./chomp.mjs";

const lines = [];
const print = (...lengths) => {
  try {
    lines.push([...lengths, ...lookup(...lengths).map((column) => column || "")].join(","));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
};

// Most of what follows is refused, and a trace for each refusal is slow.
Error.stackTraceLimit = 0;
for (const wrong of [3.5, "3", null, undefined, Number.NaN]) print(wrong, 0, 0);
const lengths = Array.from({ length: COLUMNS + 4 }, (_, index) => index - 1);
for (const bottom of lengths) {
  for (const middle of lengths) {
    for (const top of lengths) print(bottom, middle, top);
  }
}
console.log(lines.join("\n"));

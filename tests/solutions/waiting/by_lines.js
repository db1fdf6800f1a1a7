// Wins at dwarves. Like most solutions for Node, it exits only once its input has ended.
const input = require("node:readline").createInterface({ input: process.stdin });

let remaining = -1;
let leftColour = "";
let [left, middle, right] = [0, 0, 1e9];

input.on("line", (line) => {
  if (remaining < 0) {
    remaining = Number(line);
  } else {
    leftColour ||= line;
    [left, right] = line === leftColour ? [middle, right] : [left, middle];
    middle = Math.floor((left + right) / 2);
    remaining -= 1;
  }
  console.log(remaining > 0 ? `${middle} 1` : `${left} 0 ${right} 2`);
});

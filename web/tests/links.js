// What the tests of every browser share: the released links, and a reader of boards.

import { readFileSync } from "node:fs";

// People keep links, so every later version must open these. Add to them, and remove none.
export const links = JSON.parse(readFileSync(new URL("links.json", import.meta.url)));

/**
 * Runs in the page. Only the squares in view exist, so it scrolls over the board, and gives every
 * square's label. Given a place, it stops as soon as that square exists.
 */
export async function scanBoard(place) {
  const scroller = document.querySelector(".scroller");
  const labels = new Map();
  const read = () => {
    for (const it of document.querySelectorAll("[data-place]")) {
      labels.set(it.dataset.place, it.getAttribute("aria-label"));
    }
    return labels.has(place);
  };
  if (!scroller || read()) return [...labels.values()];
  const scroll = async (left, top) => {
    scroller.scrollTo(left, top);
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  };
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = scroller;
  for (let top = 0; top < scrollHeight; top += clientHeight) {
    for (let left = 0; left < scrollWidth; left += clientWidth) {
      await scroll(left, top);
      if (read()) return [...labels.values()];
    }
  }
  await scroll(scrollLeft, scrollTop);
  return [...labels.values()];
}

// What the pages of a challenge share.

import { element, write } from "./dom.js";
import { counted } from "./text.js";

const SIGNS = { won: "✓", lost: "✗", unfinished: "…" };
const MEANINGS = { won: "solved", lost: "not solved", unfinished: "still playing" };

/** How one person did on one word: short for the eye, and in words for a screen reader. */
export function mark({ outcome, misses, assisted }) {
  const short = `${SIGNS[outcome]} ${misses}${assisted ? "*" : ""}`;
  const long = `${MEANINGS[outcome]}, ${counted(misses, "miss", "misses")}${assisted ? ", with a hint" : ""}`;
  return element(
    "span",
    { class: `mark ${outcome}`, title: long },
    element("span", { "aria-hidden": true }, short),
    element("span", { class: "unseen" }, long),
  );
}

export function writeCover({ title, words }) {
  document.title = `${title} · Hangmind`;
  write({ title, size: `A challenge · ${counted(words, "word")}` });
}

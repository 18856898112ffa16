// A clue as its players will see it, in which a click hides or shows a word.

import { element } from "./dom.js";
import { tr } from "./text.js";
import { makeToolbar } from "./toolbar.js";

/** A row's `hidden` and `shown` words, after a click on `word`. A second click undoes the first. */
export function toggled({ hidden = [], shown = [] }, { word, masked }) {
  const without = (words) => words.filter((other) => other !== word);
  if (hidden.includes(word) || shown.includes(word)) {
    return { hidden: without(hidden), shown: without(shown) };
  }
  return masked ? { hidden, shown: [...shown, word] } : { hidden: [...hidden, word], shown };
}

export class CluePreview {
  #words = element("span", { class: "clue-words", role: "toolbar", dir: "auto" });
  #onToggle;
  #drawn = "";
  node = element("div", { class: "seen small", hidden: "" }, `${tr("Players see:")} `, this.#words);

  constructor(onToggle) {
    this.#onToggle = onToggle;
    makeToolbar(this.#words);
  }

  draw({ clue, pieces }) {
    const state = JSON.stringify(pieces);
    if (state === this.#drawn) return;
    this.#drawn = state;
    const buttons = () => [...this.#words.querySelectorAll("button")];
    const focused = buttons().indexOf(document.activeElement);
    this.#words.replaceChildren(...pieces.map((it) => (it.word ? this.#button(it) : it.text)));
    this.#words.setAttribute("aria-label", clue);
    this.node.hidden = !clue;
    buttons()[0]?.setAttribute("tabindex", 0);
    buttons()[focused]?.focus();
  }

  #button(piece) {
    const { text: word, masked } = piece;
    const label = masked ? tr("Show “{word}”", { word }) : tr("Hide “{word}”", { word });
    const attributes = { type: "button", tabindex: -1, title: label, "aria-label": label };
    const button = element("button", attributes, masked ? "…" : word);
    button.classList.toggle("masked", masked);
    button.addEventListener("click", () => this.#onToggle(piece));
    return button;
  }
}

// The on-screen keyboard: one tab stop, with arrows to move within it.

import { element } from "./dom.js";
import { tr } from "./text.js";
import { makeToolbar } from "./toolbar.js";

const SPOKEN = {
  untried: (letter) => letter,
  hit: (letter) => tr("{letter}, in the word", { letter }),
  miss: (letter) => tr("{letter}, not in the word", { letter }),
};

export class Keyboard {
  #buttons = new Map();

  constructor(node, { keys, direction }, onPress) {
    node.dir = direction;
    for (const { letter, label } of keys) {
      const button = element("button", { tabindex: this.#buttons.size ? -1 : 0 }, label);
      button.addEventListener("click", () => onPress(letter));
      this.#buttons.set(letter, button);
    }
    const { length } = keys;
    const inEvenRows = (most) => Math.ceil(length / Math.ceil(length / most));
    node.style.setProperty("--narrow", length <= 28 ? 7 : length <= 32 ? 8 : 9);
    node.style.setProperty("--wide", inEvenRows(Math.min(Math.ceil(length / 3), 13)));
    node.style.setProperty(
      "--widest",
      inEvenRows(Math.min(Math.ceil(length / 2), length <= 42 ? 14 : 20)),
    );
    node.replaceChildren(...this.#buttons.values());
    makeToolbar(node, () => Number(getComputedStyle(node).getPropertyValue("--columns")));
  }

  draw(keys) {
    for (const { letter, label, state } of keys) {
      const button = this.#buttons.get(letter);
      button.className = state;
      button.setAttribute("aria-label", SPOKEN[state](label));
      // Not `disabled`, which would drop the focus from the key that was just pressed.
      button.setAttribute("aria-disabled", state !== "untried");
    }
  }

  setBusy(letter, busy) {
    this.#buttons.get(letter)?.setAttribute("aria-busy", busy);
  }
}

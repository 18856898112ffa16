// From the keys of a real keyboard to the letter that was meant.

import { toast } from "./dom.js";
import { tr } from "./text.js";
import { isLetter } from "./word.js";

const MODIFIERS = ["Shift", "AltGraph", "Alt", "Control", "CapsLock"];

let accentPending = false;

/** Is this key press the page's own, and not a shortcut, a field's or an input method's? */
export function isPlainKey(event) {
  const shortcut =
    (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  return !(shortcut || event.repeat || isComposing(event) || event.target.matches("input"));
}

/** Safari ends a composition before the key that ends it, and marks that key only by its code. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/**
 * The letter that a key press means, if any. Outside a text field, some systems send a dead key
 * and then the bare letter. Taking ~ and n for N would cost a life that was meant for Ñ.
 */
export function letterOf({ key }, { keys, language }) {
  if (MODIFIERS.includes(key)) return null;
  const accented = accentPending;
  accentPending = key === "Dead";
  if (!isLetter(key)) return null;
  const letter = key.toLocaleLowerCase(language || "en");
  if (!accented) return letter;
  const variants = keys
    .map((each) => each.letter)
    .filter((each) => each !== letter && each.normalize("NFD").startsWith(letter));
  if (variants.length < 2) return variants[0] ?? letter;
  toast(tr("The accent did not come through. Pick that letter on the screen."));
  return null;
}

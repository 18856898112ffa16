// The row of blanks.

import { element } from "./dom.js";
import { capitals } from "./text.js";

const isLetter = (character) => /\p{L}/u.test(character);

/**
 * Draw `shown` in `node`, marking the letters that `pattern` lacks as never found, and those that
 * `before` lacks as new. `blank(place)` may supply the element for an empty place.
 */
export function drawWord(node, { shown, language, pattern = shown, before = pattern, blank }) {
  const characters = [...capitals(shown, language)];
  // A ligature is one character in a spelling and two in a pattern, and so shifts every place.
  const aligned = (text) => ([...text].length === characters.length ? [...text] : characters);
  const [found, earlier] = [aligned(pattern), aligned(before)];
  const slot = (character, place) => {
    if (character === "_") return blank?.(place) ?? element("span", { class: "slot" });
    const kind = !isLetter(character) ? "sign" : found[place] === "_" ? "withheld" : "found";
    const fresh = earlier[place] === "_" ? " fresh" : "";
    return element("span", { class: `slot ${kind}${fresh}` }, character);
  };

  const groups = [element("span", { class: "group" })];
  characters.forEach((character, place) => {
    if (character === " ") groups.push(element("span", { class: "group" }));
    else groups.at(-1).append(slot(character, place));
  });
  const longest = Math.max(...groups.map((group) => group.children.length));
  // The longer a phrase, the more of it goes on a line, so that it takes few lines.
  node.style.setProperty("--span", Math.max(longest, 2.3 * Math.sqrt(characters.length)));
  node.lang = language;
  node.replaceChildren(...groups);
}

// Answering the computer's guess, by marking the blanks where it stands.

import { $, element, write } from "./dom.js";
import { capitals, tr } from "./text.js";
import { isLetter } from "./word.js";

/** Digits that follow each other sooner than this make one number, if a blank has it. */
const NUMBER_MS = 700;

let typed = { number: "", at: 0 };

const blanks = () => [...$("word").querySelectorAll("button")];

const isMarked = (blank) => blank.getAttribute("aria-pressed") === "true";

const numbered = (number) => blanks().find((blank) => blank.dataset.number === number);

export const markedPlaces = () =>
  blanks()
    .filter(isMarked)
    .map((blank) => Number(blank.dataset.place));

/** A blank's number counts the letters, and no spaces or hyphens. */
export function markable(game, place) {
  const upToHere = [...game.pattern].slice(0, place + 1);
  const number = upToHere.filter((each) => each === "_" || isLetter(each)).length;
  const blank = element("button", {
    class: "slot",
    "data-place": place,
    "data-number": number,
    "aria-label": tr("Place {number}", { number }),
    "aria-pressed": false,
  });
  blank.addEventListener("click", (event) => {
    const marked = !isMarked(blank);
    blank.setAttribute("aria-pressed", marked);
    blank.textContent = marked ? capitals(game.proposal, game.language) : "";
    drawQuestion(game);
    if (event.detail) focusQuestion();
  });
  return blank;
}

/** From here Enter answers, where on a button it would press that button. */
export const focusQuestion = () => $("question").focus({ preventScroll: true });

export function drawQuestion(game) {
  const letter = capitals(game.proposal, game.language);
  write({
    question: game.wording.question,
    answer: markedPlaces().length
      ? tr("Yes, that is every {letter}", { letter })
      : tr("No, there is no {letter}", { letter }),
  });
}

export function onAnsweringKey(event) {
  const { key, target } = event;
  if (/^\d$/.test(key)) typeDigit(key, event.timeStamp);
  else typed.number = "";
  if (key === "Enter" && (isMarked(target) || !target.matches("a, button, select"))) {
    event.preventDefault();
    $("answer").click();
  }
}

function typeDigit(digit, at) {
  const continues = at - typed.at < NUMBER_MS && numbered(typed.number + digit);
  // The first digit was taken for a whole number, so what it did is taken back.
  if (continues) numbered(typed.number)?.click();
  typed = { number: continues ? typed.number + digit : digit, at };
  numbered(typed.number)?.click();
  focusQuestion();
}

// Draws a game. It shows what the server sent, and decides nothing.

import { timeLeft } from "./clock.js";
import { $, element, isolated, show, toast, write } from "./dom.js";
import { drawEnding, placeIn, shieldEnding } from "./ending.js";
import { drawQuestion, markable } from "./marking.js";
import { isOver } from "./memory.js";
import { drawScene } from "./scene.js";
import { capitals, dayName, tr } from "./text.js";
import { drawWord } from "./word.js";

const MOST_PIPS = 18;

export const isGuessing = (game) => !isOver(game) && !game.in_mind;

/** `run` is the challenge that the game is part of, if any; `before` the game as last drawn. */
export function drawBoard(game, run, before) {
  const { wording } = game;
  const title = run?.title ?? wording.title;
  document.title = `${title} · Hangmind`;
  holdHeight($("notes"), !isOver(game));
  write({ title, news: isOver(game) ? "" : wording.news, misses: missed(game) });
  $("tags").replaceChildren(...tags(game, run).map((tag) => element("li", {}, tag)));
  if (run) $("tags").prepend(element("li", { class: "player", dir: "auto" }, run.name));
  $("title").classList.toggle("one-line", !run);
  $("news").classList.toggle("two-lines", game.pattern.includes(" "));
  drawHelps(game, run, before);
  drawScene(game);
  drawLives(game);
  drawBlanks(game, before);
  show({
    guessing: isGuessing(game),
    hint: isGuessing(game),
    solve: isGuessing(game),
    whole: isGuessing(game) && $("solve").getAttribute("aria-expanded") === "true",
    undo: game.practice || game.in_mind,
    "hand-over": run,
    assisted: game.assisted,
    answering: game.proposal,
    ending: isOver(game),
  });
  $("undo").setAttribute("aria-disabled", !game.can_undo);
  write({ "hand-over": run?.kind === "class" ? tr("Change class") : tr("Hand over") });
  if (game.proposal) drawQuestion(game);
  if (isOver(game)) drawEnding(game, run);
  if (isOver(game) && before && !isOver(before)) shieldEnding();
}

/** What a screen reader should hear when the board goes from `before` to `game`. */
export function narration(game, before) {
  const { news, spoken, lives_left: lives, closing, question } = game.wording;
  if (isOver(game)) {
    const fresh = closing.filter((sentence) => !before?.wording.closing.includes(sentence));
    const verdict = game.awaits_verdict ? tr("Was it cheating? Give your verdict.") : "";
    const noMove = game.out_of_time || (before && isOver(before));
    return [noMove ? "" : news, ...fresh, verdict].join(" ").trim();
  }
  const fresh = helps(game).filter((hint) => !before || !helps(before).includes(hint));
  if (before?.wording.news === news && !isOver(before)) {
    return (fresh.length ? fresh : helps(game)).join(" ");
  }
  const time = !before && game.seconds_left ? [timeLeft(game.seconds_left)] : [];
  return [news, `${spoken}.`, `${lives}.`, ...time, ...fresh, question].join(" ").trim();
}

/** Scrolling to a hint would move the keys, so one that is out of sight is shown at the top too. */
export function bringHintToView() {
  const newest = $("hints").firstChild;
  if (newest?.getBoundingClientRect().bottom > innerHeight)
    toast(...newest.cloneNode(true).childNodes);
}

/** As a screen reader is to hear them. */
const helps = ({ wording }) => [...wording.spoken_hints, wording.remark].filter(Boolean);

/** A clue with a picture is there twice, as the picture's name would tell the answer. */
function helpParts(spoken, index, { wording, clue }) {
  const seen = wording.hints[index] ?? spoken;
  const parts = isolated(seen, index ? null : clue);
  if (seen === spoken) return parts;
  return [
    element("span", { "aria-hidden": true }, ...parts),
    element("span", { class: "unseen" }, spoken),
  ];
}

/** A page that got shorter while scrolled to its foot would slide the keys under a finger. */
function holdHeight(node, held) {
  node.style.minHeight = held ? `${node.getBoundingClientRect().height}px` : "";
}

/** A clue that is there from the start displaces nothing, and so can stand by the word. */
function drawHelps(game, run, before) {
  const hints = helps(game).map((spoken, index) => helpParts(spoken, index, game));
  const byTheWord = run && game.clue && (!before || $("clue").hasChildNodes());
  $("clue").replaceChildren(...(byTheWord ? hints.shift() : []));
  // The newest first, as a phone may have room to show only one.
  $("hints").replaceChildren(...hints.reverse().map((parts) => element("li", {}, ...parts)));
}

function tags(game, run) {
  return [
    run?.words > 1 &&
      tr("Word {number} of {total}", { number: placeIn(run, game), total: run.words }),
    game.day && dayName(game.day),
    game.language && tr("Words: {language}", { language: game.language_name }),
    game.wording.category,
  ].filter(Boolean);
}

function missed(game) {
  // While the keyboard shows, it tells of every miss but a whole word.
  const isWord = (miss) => [...miss].length > 1;
  const misses = game.misses.filter((miss) => isWord(miss) || !isGuessing(game));
  const guesses = capitals(
    misses.map((word) => (isWord(word) ? tr("“{word}”", { word }) : word)).join(", "),
    game.language,
  );
  return misses.length ? tr("Missed: {guesses}", { guesses }) : "";
}

function drawLives({ lives, starting_lives: all, wording }) {
  const pip = (_, index) => element("span", { class: index < lives ? null : "spent" });
  $("pips").replaceChildren(...Array.from({ length: all <= MOST_PIPS ? all : 0 }, pip));
  write({ lives: wording.lives_left });
}

function drawBlanks(game, before) {
  const { language, direction, pattern } = game;
  const word = $("word");
  // Playing on may end on another word, so none is named until that is turned down.
  const named = game.can_play_on ? {} : game;
  drawWord(word, {
    shown: game.proposal ? pattern : (named.spelled_secret ?? game.spelled),
    language,
    direction,
    pattern,
    before: before?.pattern,
    blank: game.proposal ? (place) => markable(game, place) : undefined,
  });
  word.setAttribute("role", game.proposal ? "group" : "img");
  const spoken = named.secret ?? game.wording.spoken;
  word.setAttribute("aria-label", tr("The word: {word}", { word: spoken }));
}

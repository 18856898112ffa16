import { get } from "../api.js";
import { bringHintToView, drawBoard, isGuessing, narration } from "../board.js";
import { setClock } from "../clock.js";
import {
  $,
  announce,
  copy,
  fail,
  onEachPress,
  onReturn,
  onUse,
  open,
  show,
  toast,
  write,
} from "../dom.js";
import { drawProgress } from "../ending.js";
import { Keyboard } from "../keyboard.js";
import { link, pageId } from "../links.js";
import { focusQuestion, markedPlaces, onAnsweringKey } from "../marking.js";
import { adopt, isOver, noteEnding, recall } from "../memory.js";
import { RemoteGame } from "../moves.js";
import { getRun, handOver, playNext } from "../runs.js";
import { forOthers, playLevel } from "../start.js";
import { tr } from "../text.js";
import { isComposing, isPlainKey, letterOf } from "../typing.js";

/** Nobody reads a new question and answers it sooner than this: such a press was a doubled one. */
const GLANCE_MS = 400;

const remote = new RemoteGame((action) => `/api/v1/games/${pageId}${action}${themed()}`, present);
let game = null;
let run = null;
let keyboard = null;
let drawnAt = 0;
let complaint = null;
let boardLink = null;

/** A challenge keeps the theme that its maker chose; any other game follows the player's. */
function themed() {
  const { theme } = recall().choices;
  return !run && $("game").dataset.themes.split(" ").includes(theme) ? `?theme=${theme}` : "";
}

function present(next, before) {
  game = next;
  keyboard ??= new Keyboard($("keyboard"), game, guess);
  keyboard.draw(game.keys);
  drawBoard(game, run, before);
  drawnAt = performance.now();
  if ($("problem").textContent === complaint) toast("");
  announce(narration(game, before));
  noteEnding(game);
  if (before) keepFocus(before);
  setClock(game.seconds_left, askIfTimeIsUp);
  if (run && isOver(game)) catchUpWithRun();
  if (game.awaits_par && !game.can_play_on) findPar();
  // Ready before the click, as Safari lets a page copy only at once.
  if (game.board && game.wording.share) {
    boardLink ??= forOthers(link("home", "", { board: game.board }));
  }
}

function askIfTimeIsUp() {
  remote.refresh().catch((error) => {
    if (!error.isGone) return toast(error.message);
    setClock(null);
    fail(error);
  });
}

/** Its points have changed, and its maker may have added or dropped a word meanwhile. */
async function catchUpWithRun() {
  run = await getRun(run.id).catch(() => run);
  drawProgress(run, game);
}

/** Move the focus on when the game ends, or when what held it has gone. */
function keepFocus(before) {
  const focused = document.activeElement;
  const lost = !focused.offsetParent;
  if (isOver(game)) {
    if (lost || !isOver(before)) $("result").focus();
  } else if (game.proposal) {
    if (lost || !before.proposal) $("question").focus();
  } else if (lost && (focused !== document.body || isOver(before))) {
    $("keyboard").querySelector("[tabindex='0']").focus();
  }
}

/** Make a move, and tell whether it went through. */
async function move(action, body, isWanted) {
  try {
    await remote.move(action, body, isWanted);
    return true;
  } catch (error) {
    complaint = error.message;
    toast(complaint);
    return false;
  }
}

/** A move that makes the game this browser's own, whoever dealt it. */
function play(action, body, isWanted = () => true) {
  return move(action, body, () => {
    const wanted = isWanted();
    if (wanted && !run) adopt(game);
    return wanted;
  });
}

async function guess(letter) {
  keyboard.setBusy(letter, true);
  await play("guess", { guess: letter }, () => {
    const tried = game.keys.find((key) => key.letter === letter && key.state !== "untried");
    if (tried && isGuessing(game)) {
      announce(tr("{letter} has been tried already.", { letter: tried.label }));
    }
    return !tried && isGuessing(game);
  });
  keyboard.setBusy(letter, false);
}

const undo = () => play("undo", {}, () => game.can_undo);

async function hint() {
  if (await move("hint", {}, isGuessing)) bringHintToView();
}

/** The player did not ask for this, so a failure gets no message. A late answer is still drawn. */
function findPar() {
  write({ par: tr("Working out par for this board…") });
  remote.move("par", {}, () => game.awaits_par).catch(() => write({ par: "" }));
}

function offerWholeWord(offered) {
  show({ whole: offered });
  $("solve").setAttribute("aria-expanded", offered);
  (offered ? $("whole").elements.guess : $("solve")).focus();
}

document.addEventListener("keydown", (event) => {
  if (!game || !isPlainKey(event)) return;
  if (event.key === "Backspace") undo();
  if (game.proposal) onAnsweringKey(event);
  if (!isGuessing(game)) return;
  const letter = letterOf(event, game);
  if (letter) guess(letter);
  else if (event.key === "?") hint();
});
$("whole").addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !isComposing(event)) offerWholeWord(false);
});
onUse($("solve"), () => offerWholeWord($("whole").hidden));
onUse($("whole"), async () => {
  const word = $("whole").elements.guess.value;
  if (!(await play("guess", { guess: word }, () => isGuessing(game)))) return;
  $("whole").reset();
  if (isGuessing(game)) offerWholeWord(false);
});
onEachPress($("hint"), hint);
onEachPress($("undo"), () => {
  // The next Enter is meant for the game, and must not find the focus still on this button.
  if (game.proposal) focusQuestion();
  else $("word").focus({ preventScroll: true });
  undo();
});
onUse($("answer"), async () => {
  const places = markedPlaces();
  if (!places.length && performance.now() - drawnAt < GLANCE_MS) return;
  await play("answer", { guess: game.proposal, places });
});
onUse($("naming"), () => move("secret", { secret: $("naming").elements.secret.value }));
onUse($("cheated"), () => move("verdict", { cheated: true }));
onUse($("honest"), () => move("verdict", { cheated: false }));
onUse($("play-on"), () => move("play-on"));
onUse($("give-up"), () => move("give-up"));
// The reveal names the word, after which there is no playing on.
$("reveal").addEventListener("click", async (event) => {
  if (!game.can_play_on) return;
  event.preventDefault();
  if (await move("give-up")) location.assign($("reveal").href);
});
onUse($("copy"), async () => copy([game.wording.share, await boardLink].join("\n").trim()));
onUse($("next"), () => playNext(run));
onUse($("hand-over"), () => handOver(run));
onUse($("again"), () => {
  const { level, language, list, theme, practice } = game;
  return playLevel({ level, language, list, theme, practice });
});

open(async () => {
  run = await get(`/site/games/${pageId}/run`);
  await remote.refresh();
  onReturn(() => remote.catchUp());
  addEventListener("online", () => remote.catchUp());
});

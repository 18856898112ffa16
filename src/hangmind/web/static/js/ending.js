// The panel that takes the keyboard's place when a game is over.

import { $, element, isolated, pictured, show, write } from "./dom.js";
import { link } from "./links.js";
import { pointsText } from "./marks.js";
import { isSettled } from "./memory.js";
import { tr } from "./text.js";

/** A finger that is on its way to the next key lands within this time. */
const STRAY_TAP_MS = 1200;

let shieldTimer;

export const placeIn = (run, game) => run.games.findIndex(({ id }) => id === game.id) + 1;

export function drawEnding(game, run) {
  const { closing, definition, share } = game.wording;
  const [result, ...rest] = closing;
  const repeats = !run && !game.day && !game.in_mind && game.list;
  write({ result, share });
  $("closing").replaceChildren(
    ...rest.map((sentence) => element("p", {}, ...isolated(sentence, game.secret))),
    element("p", { id: "par", class: "soft" }),
    element("p", { class: "definition", dir: "auto" }, ...pictured(definition ?? "")),
  );
  $("reveal").href = link("reveal", game.reveal, { theme: game.theme });
  $("reveal").classList.toggle("primary", !game.can_play_on);
  if (run) drawProgress(run, game);
  show({
    verdict: game.awaits_verdict,
    naming: game.in_mind && game.secret === null,
    onward: isSettled(game),
    "play-on": game.can_play_on,
    "give-up": game.can_play_on,
    share: share && !game.can_play_on,
    copy: share && !game.can_play_on,
    next: run,
    reveal: !run,
    again: repeats,
    menu: !run && !repeats,
  });
}

/** What comes next, and the points, once `run` has heard that `game` is over. */
export function drawProgress(run, game) {
  const { word, points } = run.games[placeIn(run, game) - 1];
  const known = word !== null && points !== null;
  const values = known && { points: pointsText(points), total: run.points };
  write({
    next: nextStep(run, game),
    points: known ? tr("{points} for this word, and {total} in all.", values) : "",
  });
}

function nextStep(run, game) {
  if (placeIn(run, game) < run.words) return tr("Next word");
  return run.kind === "class" ? tr("See how the class did") : tr("See how you did");
}

/** The ending's buttons appear where keys were, so they take no taps until the tapping stops. */
export function shieldEnding() {
  $("game").classList.add("shielded");
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => $("game").classList.remove("shielded"), STRAY_TAP_MS);
}

$("game").addEventListener("pointerdown", () => $("game").matches(".shielded") && shieldEnding());

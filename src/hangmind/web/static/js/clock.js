// The countdown of a word that has a time limit. It only shows the time: the server keeps it.

import { $, show, write } from "./dom.js";
import { trPlural } from "./text.js";

const TICK_MS = 250;
const RETRY_MS = 2000;
/** A screen reader is told the time when it falls to each of these seconds. */
const WARNINGS = [60, 30, 10];

let ticker;

export const timeLeft = (seconds) =>
  trPlural("{count} second left.", "{count} seconds left.", Math.ceil(seconds));

/** `seconds` is null if no clock is running. `onZero` is run until the clock is set again. */
export function setClock(seconds, onZero) {
  clearTimeout(ticker);
  show({ clock: seconds !== null });
  if (seconds === null) return write({ "clock-news": "" });
  // The date, unlike `performance.now()`, runs on while a phone sleeps.
  const end = Date.now() + seconds * 1000;
  let shown = Math.ceil(seconds);
  const tick = () => {
    const left = Math.max(Math.ceil((end - Date.now()) / 1000), 0);
    write({ clock: `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` });
    $("clock").classList.toggle("urgent", left <= WARNINGS.at(-1));
    if (left && WARNINGS.some((at) => left <= at && at < shown)) {
      write({ "clock-news": timeLeft(left) });
    }
    shown = left;
    ticker = setTimeout(tick, left ? TICK_MS : RETRY_MS);
    if (!left) onZero();
  };
  tick();
}

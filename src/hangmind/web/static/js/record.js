// The player's record on the front page.

import { post } from "./api.js";
import { $, element, show, write } from "./dom.js";
import { recall } from "./memory.js";
import { number, percent, tr, trPlural } from "./text.js";

/** The histogram is of `level` if that has been played, and else of all games. */
export async function drawRecord(level) {
  const results = recall().results.map((it) => ({
    level: it.level,
    won: it.won,
    assisted: it.assisted,
    verdict_right: it.verdictRight ?? null,
    misses: it.misses ?? null,
  }));
  const tallies = results.length ? await post("/site/tallies", { results }) : [];
  show({ record: tallies.length });
  if (!tallies.length) return;
  const all = tallies.at(-1);
  $("tallies").replaceChildren(...(tallies.length > 2 ? tallies : tallies.slice(0, 1)).map(row));
  drawHistogram(tallies.find((tally) => tally.level === level && tally.misses.length) ?? all);
  write({ "record-note": notes(all).filter(Boolean).join(" ") });
}

function row({ title, games, wins, streak, best_streak: best }) {
  const figures = [number(games), percent(wins / games), number(streak), number(best)];
  const cells = figures.map((figure) => element("td", { class: "number" }, figure));
  return element("tr", {}, element("th", { scope: "row" }, title), ...cells);
}

const notes = ({ verdicts, right_verdicts: right, assisted_wins: assisted }) => [
  verdicts &&
    trPlural(
      "You got {right} of {count} verdict right.",
      "You got {right} of {count} verdicts right.",
      verdicts,
      { right },
    ),
  assisted &&
    trPlural(
      "{count} assisted win added to no streak.",
      "{count} assisted wins added to no streak.",
      assisted,
    ),
  tr("This record is kept in your browser."),
];

function drawHistogram({ title, misses: games }) {
  const most = Math.max(0, ...games);
  const column = (count, misses) =>
    element(
      "li",
      { "--share": count / most },
      element("span", { class: "column", "aria-hidden": true }, count ? number(count) : ""),
      element("span", { "aria-hidden": true }, number(misses)),
      element(
        "span",
        { class: "unseen" },
        trPlural("Games with {count} miss: {games}", "Games with {count} misses: {games}", misses, {
          games: count,
        }),
      ),
    );
  show({ spread: most });
  write({ "spread-title": tr("Games by their number of misses: {level}", { level: title }) });
  $("histogram").replaceChildren(...games.map(column));
}
